"""Finding tables, following them, and posting what happened at them.

No job runs for tables. Whoever reads one also settles it: closes it if it is due, and posts its
results. All of that can be done twice without harm, so a death half-way leaves it to the next.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from yowzie import dates
from yowzie.services.background import Background
from yowzie.services.bulletins import Bulletins
from yowzie.services.following import Follower
from yowzie.services.presence import Presence
from yowzie.services.scoreboard import Scoreboard
from yowzie.services.storage import Storage
from yowzie.services.thinking import Thinker
from yowzie.store import table_lists, tables
from yowzie.store.folder import Folder
from yowzie.store.names import Player
from yowzie.store.records import StoreError
from yowzie.store.scores import score_line, unfinished_seat_line
from yowzie.store.table import Seat, Table, is_a_tables_id

if TYPE_CHECKING:
    from yowzie.services.live_table import LiveTable

# A list shows so many of the tables that anybody may join. A few of the oldest are also read,
# so that none stays unclosed for ever.
_NEWEST_OPEN, _OLDEST_OPEN = 27, 3

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self,
        storage: Storage,
        background: Background,
        follower: Follower,
        presence: Presence,
        thinker: Thinker,
        scoreboard: Scoreboard,
        bulletins: Bulletins,
    ) -> None:
        self._folder, self._disk, self._background = storage.folder, storage.files, background
        self._follower, self._presence, self._thinker = follower, presence, thinker
        self._scoreboard, self._bulletins = scoreboard, bulletins
        self._live: dict[str, LiveTable] = {}
        self._logged: set[str] = set()
        presence.changes.always_tell(self._look_who_is_on)

    async def load(self, table_id: str) -> Table:
        return await self._disk.run(tables.load, self._folder, table_id)

    async def exists(self, code: str) -> bool:
        """Whether some text is the id of a table that is on file."""
        return is_a_tables_id(code) and await self._disk.run(self._folder.table(code).events.exists)

    async def current(self, player: Player) -> list[Table]:
        """A player's tables that were still to be settled."""
        ids = (await self._disk.run(table_lists.of, self._folder, player)).current
        return await self._settled(player, ids)

    async def open_to_anybody(self) -> list[Table]:
        """The tables that were last known to have room for anybody."""
        ids = (await self._disk.run(table_lists.of, self._folder, None)).current
        if len(ids) > _NEWEST_OPEN + _OLDEST_OPEN:
            ids = ids[:_NEWEST_OPEN] + ids[-_OLDEST_OPEN:]
        return await self._settled(None, ids)

    async def recent(self, player: Player) -> list[Table]:
        """A player's latest closed tables."""
        ids = await self._disk.run(table_lists.of, self._folder, player)
        return await self._readable(player, ids.done)

    @asynccontextmanager
    async def follow(self, table_id: str) -> AsyncIterator["LiveTable"]:
        from yowzie.services.live_table import LiveTable  # most calls never need it

        glance, read = (
            partial(tables.stamps, self._folder),
            partial(tables.load, self._folder, table_id),
        )
        async with (
            self._presence.following(),
            self._follower.follow(table_id, glance, read) as followed,
        ):
            if table_id not in self._live:
                self._live[table_id] = LiveTable(followed, self._presence, self._thinker)
            try:
                yield self._live[table_id]
            finally:
                if followed.followers == 1:
                    self._live.pop(table_id).close()

    async def changed(self, table_id: str) -> None:
        """Pass on at once an event that this process has added to a table."""
        await self._follower.refresh(table_id)

    async def settle(self, table: Table) -> Table:
        """Close a table if it is due, and post what is left of it. A hang-up does not stop it."""
        if not (table.closed or table.is_due(dates.now())):
            return table
        return await asyncio.shield(self._background.start(self._settle(table.id)))

    async def post(self, table: Table, seat: Seat) -> None:
        """Put a seat's game in the score file: as finished, or else as given up."""
        if not (seat.player and seat.saved) or seat.saved.posted:
            return
        game = seat.saved.game
        if game.over:
            review = await self._thinker.review(game)
            line = score_line(seat.player, seat.saved, review.cost)
        else:
            line = unfinished_seat_line(seat.player, seat.saved)
        await self._scoreboard.post(line | {"table": table.id})
        self._bulletins.refresh()

    async def _settle(self, table_id: str) -> Table:
        table = await self._disk.run(tables.close, self._folder, table_id)
        if table.closed:
            for seat in table.seats:
                await self.post(table, seat)
            await self._disk.run(_strike_off, self._folder, table)
            await self.changed(table_id)
        return table

    async def _settled(self, whose: Player | None, ids: Iterable[str]) -> list[Table]:
        """Read and settle some tables of a list, and drop those that no longer belong on it."""
        found = []
        for table in await self._readable(whose, ids):
            with suppress(StoreError):  # then it is settled another time
                table = await self.settle(table)
                # A death in the middle of joining leaves an entry with no seat behind it.
                stray = table.closed and table.seat_of(whose) is None
                if stray or (whose is None and not table.has_room):
                    await self._disk.run(table_lists.drop, self._folder, whose, table.id)
            found.append(table)
        return found

    async def _readable(self, whose: Player | None, ids: Iterable[str]) -> list[Table]:
        found = []
        for table_id in ids:
            try:
                found.append(await self.load(table_id))
            except StoreError as error:
                if await self._disk.run(tables.was_never_made, self._folder, table_id):
                    await self._disk.run(table_lists.forget, self._folder, whose, table_id)
                elif table_id not in self._logged:
                    self._logged.add(table_id)
                    log.warning("table %s is left out of the lists: %s", table_id, error)
        return found

    def _look_who_is_on(self) -> None:
        for live in self._live.values():
            live.look_who_is_on()


def _strike_off(folder: Folder, table: Table) -> None:
    """Take a settled table off the lists of current ones."""
    for seat in table.seats:
        if seat.player and seat.saved:
            table_lists.mark_done(folder, seat.player, table.id)
        elif seat.player:
            table_lists.drop(folder, seat.player, table.id)
    table_lists.drop(folder, None, table.id)
