"""One player's place at a table, as a source of a game."""

from yowzie.features.play.sources import GameState, Hints, Rival, Saving
from yowzie.features.tables import stakes
from yowzie.features.tables.standings import standings_of
from yowzie.features.tables.waiting import is_untaken
from yowzie.game.accounts import Account
from yowzie.game.live_table import LiveTable, names_at
from yowzie.game.seats import Seated, Where
from yowzie.game.services import Services
from yowzie.rules.game import Move
from yowzie.rules.turns import last_turn
from yowzie.store import tables, talk
from yowzie.store.errors import StoreError
from yowzie.store.names import LONGEST_TALK
from yowzie.store.saved_games import Overtaken, SavedGame
from yowzie.ui.game_parts import Talk, TalkLine

_CHALLENGE_MADE = "You have made a challenge. Whoever takes it gets the same dice."


class TableGame:
    """A game that the player has begun at a table: a GameSource, and also its Company."""

    def __init__(
        self, services: Services, account: Account, live: LiveTable, site_url: str
    ) -> None:
        self.live, self._site_url = live, site_url
        self._services, self._account = services, account
        self._rival: int | None = None  # the seat whose card is shown, once one is chosen
        self._kept: tuple[object, GameState] | None = None  # a state, after what it was made from
        number = live.table.seat_of(account.player)
        if number is None or live.table.seats[number].saved is None:
            raise tables.NoSuchTable
        self.number = number
        self.changes = live.changes_for[number]  # everything but the rolls of other seats

    @property
    def saved(self) -> SavedGame:
        saved = self.live.table.seats[self.number].saved
        if saved is None:
            raise tables.NoSuchTable
        return saved

    async def state(self) -> GameState:
        # A roll changes nothing but a game, so all the rest is kept.
        made_from = self.live.edition, self._rival
        if self._kept is None or self._kept[0] != made_from:
            self._kept = made_from, self._state_among(await self.live.seen_by(self._account.player))
        return self._kept[1]._replace(game=self.saved.game)

    def _state_among(self, seats: list[Seated]) -> GameState:
        """The state, given the seats as the player sees them."""
        table, game, rivals = self.live.table, self.saved.game, _rivals(seats)
        rival = None
        if rivals:
            seat = seats[self._rival if self._rival in rivals else rivals[0]]
            theirs = seat.game or table.start
            rival = Rival(seat.name, theirs.card, last_turn(theirs))
        aside = ""
        if game.turn == 1:
            aside = _CHALLENGE_MADE if is_untaken(table) else stakes.in_full(table)
        return GameState(
            game,
            label=stakes.in_brief(table).capitalize(),
            hints=Hints.NONE,
            rival=rival,
            side=standings_of(seats, table.has_room, table.is_a_challenge),
            talk=self.talk(),
            company=self,
            rivals=len(rivals),
            aside=aside,
            link=self.link(),
            called_off=table.closed,
        )

    async def submit(self, move: Move) -> Saving:
        storage, login, old = self._services.storage, self._account.login, self.saved
        try:
            await storage.write(tables.move, self.live.id, login, old, old.after(move))
        except Overtaken:
            storage.poll()
            return Saving.CAUGHT_UP
        except tables.Closed:
            await self._services.tables.settle()
            storage.poll()
            raise
        return Saving.SAVED

    async def held(self) -> frozenset[int] | None:
        return await self._account.held(self.saved)

    async def hold(self, dice: frozenset[int]) -> None:
        await self._account.hold(self.saved, dice)

    async def pay_for_hints(self) -> Saving:
        raise StoreError("there are no hints at a table")

    async def post(self) -> None:
        """Post the finished game, and any others if the table has closed."""
        if self.saved.game.over and not self.saved.posted:
            self._services.finished_games.take(self._account.address, self.saved.id)
        await self._services.tables.settle(self._account.player)

    async def next_rival(self) -> None:
        rivals = _rivals(await self.live.seen_by(self._account.player))
        if rivals:
            at = rivals.index(self._rival) if self._rival in rivals else 0
            self._rival = rivals[(at + 1) % len(rivals)]

    async def say(self, text: str) -> None:
        if words := self._services.config.blocked_words:
            from yowzie.store.blocked_words import is_blocked  # which most doors never need

            if await self._services.storage.on_a_thread(is_blocked, text, words):
                raise tables.Refused("That was not sent: it has a word that is not allowed here.")
        await self._services.storage.write(talk.say, self.live.id, self._account.login, text)

    def link(self) -> str:
        """Where to send somebody, while a seat is still to be taken, if the site's URL is known."""
        table, url = self.live.table, self._site_url
        awaited = table.has_room or any(seat.invited for seat in table.seats)
        return f"{url}/t/{table.id}" if url and awaited and not table.closed else ""

    def talk(self) -> Talk | None:
        """What has been said, but by those who are banned or muted. None if talk is off."""
        if not self._services.config.chat:
            return None
        table = self.live.table
        if not table.talk:
            return Talk((), longest=LONGEST_TALK)
        names = names_at(table)
        heard = [(self.number, seat) not in table.unheard for seat in range(len(names))]
        lines = ((n, said) for n, said in enumerate(table.talk) if heard[said.seat])
        shown = tuple(TalkLine(n, names[said.seat], said.text) for n, said in lines)
        return Talk(shown, longest=LONGEST_TALK)


def _rivals(seats: list[Seated]) -> list[int]:
    """The other seats, those of people who have begun first."""
    others = [n for n, seat in enumerate(seats) if not (seat.mine or seat.declined)]
    return sorted(others, key=lambda n: (seats[n].turns is None, seats[n].where is Where.COMPUTER))
