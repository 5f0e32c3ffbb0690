"""A signed-in caller's settings and latest games."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any, Protocol, TypeVar

from yowzie import dates, words
from yowzie.game.services import Services
from yowzie.store import guests, players, saved_games, visits
from yowzie.store.database import Database
from yowzie.store.errors import StoreError
from yowzie.store.guests import Guest
from yowzie.store.modes import OWN_MODES, Mode
from yowzie.store.names import fold
from yowzie.store.players import Change, Login, Profile
from yowzie.store.saved_games import Owner, SavedGame
from yowzie.store.visits import Origin

T = TypeVar("T")
U = TypeVar("U", bound="Unstored")

GUEST = "Guest"


def means_a_guest(typed_name: str) -> bool:
    return fold(typed_name) == fold(GUEST)


class Unstored(Protocol):
    """What a feature keeps in memory for a guest, until they take a name."""

    def store(self, db: Database, login: Login) -> None: ...


class Account:
    """A caller's settings and games. Changes are saved at once.

    A guest's are kept for a day in a browser, and otherwise for the call.
    Whatever uses the database raises AccessRevoked once the name is banned, renamed or signed out.
    """

    def __init__(self, services: Services, owner: Owner | None, on_file: bool = True) -> None:
        """Open a caller's account. With no owner this is a guest of whom nothing is stored.

        A name that a host vouches for may not be `on_file` yet. It is once it does something.
        """
        self.owner = owner  # whom things are stored for
        self._login = owner if isinstance(owner, Login) else None
        self.player = self._login.player if self._login else None
        self._on_file = on_file
        self.address: str | None = None  # that the hourly quotas count against
        self._origin: Origin | None = None  # of the call, once it is noted
        self.is_new = True  # they have never filled a box, as far as their saved games show
        self.profile = Profile()
        self.games: dict[Mode, SavedGame] = {}
        self._unstored: dict[type, Any] = {}
        self.party_turn = 0  # of the saved game of pass and play, if there is one
        self._begun = date.min, 0  # a day, and the games of every kind that were begun on it
        self._services, self._storage = services, services.storage

    @property
    def name(self) -> str:
        return self.player.name if self.player else GUEST

    @property
    def shown_name(self) -> str:
        """The name as other players are shown it."""
        return words.name_of(self.player, ambiguous=False) if self.player else GUEST

    @property
    def login(self) -> Login:
        if self._login is None:
            raise StoreError("a guest has nothing on file")
        return self._login

    @property
    def unfinished(self) -> frozenset[Mode]:
        """The modes in which a game has been begun and not yet posted."""
        return frozenset(mode for mode, saved in self.games.items() if not saved.posted)

    def unstored(self, kind: type[U]) -> U:
        """A feature's in-memory data for this guest, by its class. It is made on first use."""
        found: U = self._unstored.setdefault(kind, kind())
        return found

    async def load_profile(self) -> None:
        if isinstance(self.owner, Guest):
            self.profile = await self._storage.read(guests.profile, self.owner)
        if not self._login:
            return
        await self._storage.read(players.bind, self._login)
        if stored := await self._storage.read(players.load, self._login):
            player, self.profile = stored
            self._on_file = True
            # The first spelling of a typed name stands. A BBS has the last word on its own names.
            if not player.realm.is_a_bbs:
                self.player = player

    def note_call(self, origin: Origin) -> None:
        """Have the call counted, and its player noted as seen today."""
        self._origin = origin
        self._note(calls=1)

    def note_game(self) -> None:
        """Have a finished game counted for the way by which the call came."""
        self._note(games=1)

    def _note(self, calls: int = 0, games: int = 0) -> None:
        """Write in the background, so that no caller waits for it or is told if it fails."""
        player, origin, on_file = self.player, self._origin, self._on_file
        if origin is None:
            return

        def note(db: Database) -> None:
            visits.note(db, player, origin, calls, games)
            if player and on_file:
                players.note_call(db, player, dates.today())

        self._services.background.start(self._storage.write(note))

    async def register(self) -> None:
        """Store the player in the database, unless they are there already."""
        if self._login and not self._on_file:
            await self._storage.write_synced(players.register, self._login)
            await self._now_on_file()

    async def become(self, named: "Account") -> None:
        """Give a guest a new name that is on file, and store their games and settings under it.

        Finished games then wait to be posted. If this raises, they are still a guest.
        """
        login, chosen = named.login, self.profile
        games = {mode: saved._replace(posted=False) for mode, saved in self.games.items()}

        def store(db: Database) -> None:
            players.update(db, login, lambda _: chosen)
            for saved in games.values():
                saved_games.begin(db, login, saved, None)
            for each in self._unstored.values():
                each.store(db, login)

        await self._storage.write_synced(store)
        self.player, self.games = named.player, games
        self.owner = self._login = login
        await self._now_on_file()

    async def remember(self, change: Change) -> None:
        """Change the profile. The change holds for this call even if it cannot be stored."""
        self.profile = change(self.profile)
        if self._login:
            await self.register()
            await self._storage.write_synced(players.update, self._login, change)
        elif isinstance(self.owner, Guest):
            self._services.guests.take(self.address, self.owner.cookie)
            await self._storage.write(guests.update, self.owner, change)

    async def load(self, mode: Mode) -> SavedGame | None:
        """The latest game of a mode, as it is on file now."""
        if not self.owner:
            return self.games.get(mode)
        saved = await self._storage.read(saved_games.load, self.owner, mode, self.games.get(mode))
        if saved is None:
            self.games.pop(mode, None)
        else:
            self.games[mode] = saved
            self.is_new &= not saved.game.card.filled
        return saved

    async def load_all(self) -> None:
        """Read the latest games, which another call may have changed."""
        if player := self.player:
            today = dates.today()
            self._begun = today, await self._storage.read(saved_games.begun_on, player, today)
        for mode in OWN_MODES:
            await self.load(mode)
        if self.owner:
            self.party_turn = await self._storage.read(saved_games.party_turn, self.owner)

    def begun_today(self) -> int:
        """How many games the player has begun today, going by those last read."""
        latest = [self._begun, *((saved.day, saved.number) for saved in self.games.values())]
        return max((number for day, number in latest if day == dates.today()), default=0)

    async def begin(self, new: SavedGame, replacing: SavedGame | None) -> None:
        """Store a new game. Raises Overtaken unless `replacing` is still the latest."""
        await self.store_new(saved_games.begin, new, replacing)
        self.games[new.mode] = new

    async def store_new(
        self, begin: Callable[[Database, Owner, T, T | None], None], new: T, replacing: T | None
    ) -> None:
        """Have the store begin a game or a party, if anything of this caller is stored."""
        if self._login:
            await self.register()
            await self._storage.write_synced(begin, self._login, new, replacing)
        elif isinstance(self.owner, Guest):
            self._services.guests.take(self.address, self.owner.cookie)
            await self._storage.write(begin, self.owner, new, replacing)

    async def save(self, old: SavedGame, new: SavedGame) -> None:
        """Store a move or a hint. Raises Overtaken or StoreError, having changed nothing."""
        if self.owner:
            await self._storage.write(saved_games.save, self.owner, old, new)
        self.games[new.mode] = new

    async def held(self, saved: SavedGame) -> frozenset[int] | None:
        """The dice that are held, or None if none has been touched since the last move."""
        if self.owner:
            with suppress(StoreError):
                return await self._storage.read(saved_games.held, saved)
        return None

    async def hold(self, saved: SavedGame, dice: frozenset[int]) -> None:
        if self.owner:
            with suppress(StoreError):  # the next move will tell of it
                await self._storage.write(saved_games.hold, saved, dice)

    async def _now_on_file(self) -> None:
        self._on_file = True
        self._note()  # the call was counted as nobody's
        await self._storage.read(players.bind, self.login)
