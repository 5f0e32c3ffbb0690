"""One player's place at a table, as a source of a game."""

import asyncio
from contextlib import suppress

from yowzie import dates
from yowzie.rules.game import Move, write_move
from yowzie.rules.turns import last_turn
from yowzie.screens import words
from yowzie.screens.card import Rival
from yowzie.screens.seats import Seated, Standings, Where
from yowzie.screens.talk import Talk
from yowzie.services.accounts import Account
from yowzie.services.live_table import LiveTable, names_at
from yowzie.services.shared import Services
from yowzie.services.sources import GameState, Hints, Saving
from yowzie.store import journal, tables
from yowzie.store.journal import Mark, Overtaken, SavedGame
from yowzie.store.records import StoreError
from yowzie.store.table import Table


async def post_own_game(services: Services, account: Account, table: Table) -> None:
    """Post the player's game at a table, if it is finished and not yet posted."""
    number = table.seat_of(account.player)
    if number is None or not (saved := table.seats[number].saved):
        return
    if saved.game.over and not saved.posted:
        services.finished_games.take(account.address, saved.id)
        await services.tables.post(table, table.seats[number])
        with suppress(StoreError, Overtaken):  # posting it again would do no harm
            await _extend(services, account, table, number, saved, Mark.POSTED)


async def _extend(
    services: Services, account: Account, table: Table, seat: int, saved: SavedGame, entry: str
) -> SavedGame:
    new, at = saved.after(entry), services.storage.folder.table(table.id)
    path = at.journal(seat)
    await services.storage.files.run(journal.extend, account.own_files, saved, new, path)
    return new


class TableGame:
    """A GameSource, and the Company in it. The player has begun their game at the table."""

    def __init__(self, services: Services, account: Account, live: LiveTable) -> None:
        self.live = live
        self._services, self._account = services, account
        self._rival: int | None = None  # the seat whose card is shown, once one is chosen
        number = live.table.seat_of(account.player)
        if number is None or live.table.seats[number].saved is None:
            raise tables.Unreadable
        self.number = number
        self.changes = live.changes_for[number]

    @property
    def saved(self) -> SavedGame:
        saved = self.live.table.seats[self.number].saved
        if saved is None:
            raise tables.Unreadable
        return saved

    async def state(self) -> GameState:
        seats = await self.live.seen_by(self._account.player)
        rivals = self._rivals(seats)
        shown = self._rival if self._rival in rivals else next(iter(rivals), None)
        return GameState(
            self.saved.game,
            label="At a table",
            hints=Hints.NONE,
            rival=None if shown is None else self.as_rival(seats[shown]),
            side=Standings(tuple(seats), self.live.table.has_room),
            talk=self.talk(),
            company=self,
            rivals=len(rivals),
            aside=self.link() if self.saved.game.turn == 1 else "",
            called_off=self.live.table.closed,
        )

    async def submit(self, move: Move) -> Saving:
        live = self.live
        if live.table.closed or dates.now() >= live.table.deadline:
            await self._services.tables.settle(live.table)
            raise StoreError("the table has closed")
        try:
            new = await _extend(
                self._services, self._account, live.table, self.number, self.saved, write_move(move)
            )
        except Overtaken:
            await self._services.tables.changed(live.id)
            return Saving.CAUGHT_UP
        seat = live.table.seats[self.number]._replace(saved=new)
        live.followed.update(live.table.with_seat(self.number, seat))
        return Saving.SAVED

    async def pay_for_hints(self) -> Saving:
        raise StoreError("there are no hints at a table")

    async def post(self) -> None:
        """Post the finished game, and close the table if it is due. A hang-up stops neither."""

        async def post() -> None:
            load = self._services.tables.load
            await post_own_game(self._services, self._account, await load(self.live.id))
            await self._services.tables.settle(await load(self.live.id))

        await asyncio.shield(self._services.background.start(post()))

    async def next_rival(self) -> None:
        rivals = self._rivals(await self.live.seen_by(self._account.player))
        if rivals:
            at = rivals.index(self._rival) if self._rival in rivals else 0
            self._rival = rivals[(at + 1) % len(rivals)]

    async def say(self, text: str) -> None:
        storage, mine = self._services.storage, self._account.own_files
        await storage.files.run(tables.say, storage.folder, self.live.id, mine, text)
        await self._services.tables.changed(self.live.id)

    def link(self) -> str:
        """Where to send somebody, while a seat is still to be taken and the sysop has said."""
        table, url = self.live.table, self._services.config.web_url
        awaited = table.has_room or any(seat.to_play and not seat.saved for seat in table.seats)
        return f"Link: {url}/t/{table.id}" if url and awaited and not table.closed else ""

    def talk(self) -> Talk | None:
        """What has been said, but for those whom the player has muted. None if talk is off."""
        if not self._services.config.chat:
            return None
        table, muted = self.live.table, self._account.friends.muted
        if not table.talk:
            return Talk(())
        names = names_at(table)
        heard = [not (seat.player and seat.player.key in muted) for seat in table.seats]
        lines = ((n, said) for n, said in enumerate(table.talk) if heard[said.seat])
        return Talk(tuple((n, names[said.seat], words.inert(said.text)) for n, said in lines))

    def as_rival(self, seat: Seated) -> Rival:
        game = seat.game or self.live.table.start
        return Rival(seat.name, game.card, last_turn(game))

    def _rivals(self, seats: list[Seated]) -> list[int]:
        """The other seats, those of people who have begun first."""
        others = [n for n, seat in enumerate(seats) if not (seat.mine or seat.declined)]
        return sorted(
            others, key=lambda n: (seats[n].turns is None, seats[n].where is Where.COMPUTER)
        )
