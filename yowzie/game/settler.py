"""Closes the tables that are due, and posts their games.

No job runs for this: whoever comes to the menu does it. A death half-way leaves the rest to the
next caller.
"""

import asyncio

from yowzie.game.background import Background
from yowzie.game.bulletins import Bulletins
from yowzie.game.coach_runner import CoachRunner
from yowzie.game.scoreboard import Scoreboard
from yowzie.game.storage import Storage
from yowzie.store import tables
from yowzie.store.names import Player
from yowzie.store.records import Record
from yowzie.store.scores import score_line, unfinished_seat_line


class Settler:
    def __init__(
        self,
        storage: Storage,
        background: Background,
        coach: CoachRunner,
        scoreboard: Scoreboard,
        bulletins: Bulletins,
    ) -> None:
        self._storage, self._background = storage, background
        self._coach, self._scoreboard, self._bulletins = coach, scoreboard, bulletins
        self._posting: dict[str, asyncio.Task[None]] = {}  # by the ids of its games

    async def settle(self, player: Player | None) -> None:
        """Close what is due, and post closed tables' games and a player's finished ones."""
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
            await self._scoreboard.post(tables.post, lines)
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
