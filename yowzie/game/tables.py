"""Following tables, and settling them.

No job runs for tables. Whoever comes to the menu closes those that are due, and posts their
results. A death half-way leaves the rest to the next caller.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from yowzie.game.background import Background
from yowzie.game.bulletins import Bulletins
from yowzie.game.coach_runner import CoachRunner
from yowzie.game.presence import Presence
from yowzie.game.storage import Storage
from yowzie.store import tables
from yowzie.store.database import Database
from yowzie.store.names import Player
from yowzie.store.records import Record
from yowzie.store.scores import score_line, unfinished_seat_line
from yowzie.store.table import Table

if TYPE_CHECKING:
    from yowzie.game.live_table import LiveTable

_TOTALS_KEPT = 2000


class Tables:
    """The tables, as all the callers of one process share them."""

    def __init__(
        self,
        storage: Storage,
        background: Background,
        presence: Presence,
        coach: CoachRunner,
        bulletins: Bulletins,
        has_a_cup: bool,
    ) -> None:
        self._has_a_cup = has_a_cup
        self._storage, self._background = storage, background
        self._presence, self._coach, self._bulletins = presence, coach, bulletins
        self._live: dict[str, LiveTable] = {}
        self._posting: dict[str, asyncio.Task[None]] = {}  # by the ids of its games
        self._computer_totals: dict[tuple[str, str], int] = {}  # by table and opponent
        presence.changes.always_tell(self._look_who_is_on)

    async def load(self, table_id: str) -> Table:
        return await self._storage.read(tables.load, table_id)

    async def exists(self, table_id: str) -> bool:
        return await self._storage.read(tables.exists, table_id)

    async def totals(self, table: Table) -> dict[int, int]:
        """The total of each finished game, by seat. Show them only to those who may see all."""
        from yowzie.game.live_table import computer_at  # most calls never need it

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
        from yowzie.game.live_table import LiveTable  # most calls never need it

        def read(db: Database, known: Table | None) -> Table:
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
        if self._has_a_cup and await self._storage.read(tables.a_cup_round_has_ended):
            from yowzie.game import cup  # which is needed once in two days

            await self._storage.write_synced(cup.advance)
            self._bulletins.refresh()
        if await self._storage.read(lambda db: tables.overdue(db) or tables.unposted(db, player)):
            await asyncio.shield(self._background.start(self._settle(player)))

    async def _settle(self, player: Player | None) -> None:
        storage = self._storage
        while await storage.read(tables.overdue):
            await storage.write_synced(tables.close_overdue)
        while True:
            due = await storage.read(tables.unposted, player)
            # A game that another caller is posting is waited for, and not reviewed again.
            if new := [each for each in due if each.saved.id not in self._posting]:
                task = self._background.start(self._post(new))
                self._posting |= {each.saved.id: task for each in new}
            await asyncio.gather(*{self._posting[each.saved.id] for each in due})
            if len(due) < tables.SETTLED_AT_ONCE:
                return

    async def _post(self, games: list[tables.Unposted]) -> None:
        try:
            lines = [await self._line(each) for each in games]
            await self._storage.write_synced(tables.post, lines)
        finally:
            for each in games:
                del self._posting[each.saved.id]
        self._bulletins.refresh()

    async def _line(self, unposted: tables.Unposted) -> Record:
        """The score line for a seat's game: as finished, or else as given up."""
        table_id, saved = unposted
        if not saved.game.over:
            return unfinished_seat_line(saved) | {"table": table_id}
        review = await self._coach.review(saved.game)
        return score_line(saved, review.cost) | {"table": table_id}

    def _look_who_is_on(self) -> None:
        for live in self._live.values():
            live.look_who_is_on()
