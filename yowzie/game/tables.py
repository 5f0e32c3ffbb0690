"""Loads, follows and settles tables for a process's callers.

Most calls never come to a table, so the modules for one are imported when they are first needed.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from yowzie.game.background import Background
from yowzie.game.bulletins import Bulletins
from yowzie.game.coach_runner import CoachRunner
from yowzie.game.presence import Presence
from yowzie.game.scoreboard import Scoreboard
from yowzie.game.storage import Storage
from yowzie.store import table_status
from yowzie.store.database import Database
from yowzie.store.names import Player

if TYPE_CHECKING:
    from yowzie.game.live_table import LiveTable
    from yowzie.game.settler import Settler
    from yowzie.store.table import Table

_TOTALS_KEPT = 2000


class Tables:
    """The tables, as all the callers of one process share them."""

    def __init__(
        self,
        storage: Storage,
        background: Background,
        presence: Presence,
        coach: CoachRunner,
        scoreboard: Scoreboard,
        bulletins: Bulletins,
        has_a_cup: bool,
    ) -> None:
        self._scoreboard, self._has_a_cup = scoreboard, has_a_cup
        self._storage, self._background = storage, background
        self._presence, self._coach, self._bulletins = presence, coach, bulletins
        self._live: dict[str, LiveTable] = {}
        self._computer_totals: dict[tuple[str, str], int] = {}  # by table and opponent
        presence.changes.always_tell(self._look_who_is_on)

    async def load(self, table_id: str) -> "Table":
        from yowzie.store import tables

        return await self._storage.read(tables.load, table_id)

    async def exists(self, table_id: str) -> bool:
        return await self._storage.read(table_status.exists, table_id)

    async def totals(self, table: "Table") -> dict[int, int]:
        """The total of each finished game, by seat. Show them only to those who may see all."""
        from yowzie.game.live_table import computer_at

        totals, known = {}, self._computer_totals
        for number, seat in enumerate(table.seats):
            if seat.player is None:
                if (total := known.get((table.id, seat.opponent))) is None:
                    turns = await self._coach.run(computer_at(seat).play_out(table.start))
                    total = known[table.id, seat.opponent] = turns[-1].card.total
                    if len(known) > _TOTALS_KEPT:
                        del known[next(iter(known))]
                totals[number] = total
            elif seat.saved and seat.finished:
                totals[number] = seat.saved.game.card.total
        return totals

    @asynccontextmanager
    async def follow(self, table_id: str) -> AsyncIterator["LiveTable"]:
        from yowzie.game.live_table import LiveTable
        from yowzie.store import tables

        def read(db: Database, known: "Table | None") -> "Table":
            return tables.load(db, table_id, known)

        async with (
            self._presence.following(),
            self._storage.follow(tables.topic_of(table_id), read) as followed,
        ):
            if table_id not in self._live:
                self._live[table_id] = LiveTable(followed, self._presence, self._coach)
            try:
                yield self._live[table_id]
            finally:
                if followed.followers == 1:
                    self._live.pop(table_id).close()

    async def settle(self, player: Player | None = None) -> None:
        """Close the tables that are due, and post their games and any that a player has finished.

        A hang-up does not stop it.
        """
        if self._has_a_cup and await self._storage.read(table_status.a_cup_round_has_ended):
            from yowzie.game import cup  # which is needed once in two days

            await self._storage.write_synced(cup.advance)
            self._bulletins.refresh()
        if await self._storage.read(table_status.any_to_settle, player):
            await asyncio.shield(self._background.start(self._settler.settle(player)))

    @cached_property
    def _settler(self) -> "Settler":
        from yowzie.game.settler import Settler

        return Settler(
            self._storage, self._background, self._coach, self._scoreboard, self._bulletins
        )

    def _look_who_is_on(self) -> None:
        for live in self._live.values():
            live.look_who_is_on()
