"""A signed-in caller's settings and latest games."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from enum import Enum, auto

from yowzie import dates
from yowzie.screens import words
from yowzie.services.preferences import Preferences
from yowzie.services.shared import Services
from yowzie.store import friends, journal, players, renames
from yowzie.store.folder import PlayerFiles
from yowzie.store.friends import Friends
from yowzie.store.journal import SavedGame
from yowzie.store.modes import OWN_MODES, Mode
from yowzie.store.names import Player, Realm, fold
from yowzie.store.players import Change, Profile
from yowzie.store.records import Newer, SetAside, StoreError

GUEST = "Guest"


def means_a_guest(typed_name: str) -> bool:
    return fold(typed_name) == fold(GUEST)


class Standing(Enum):
    """Whether a name is on file. A new one is stored only once it does something."""

    ON_FILE = auto()
    VOUCHED_FOR = auto()  # not yet, and nobody else can take it
    UNCLAIMED = auto()  # not yet, and it goes to whoever is first


class Account:
    """Every change is on disk before it returns, except a guest's, which last for the call.

    Any call that touches the disk raises Shut once the name is banned, renamed or another's.
    """

    def __init__(
        self,
        services: Services,
        player: Player | None,
        standing: Standing = Standing.ON_FILE,
        proof: bytes | None = None,
    ) -> None:
        """Open a caller's account.

        With no player this is a guest. `proof` is the stored password that was matched.
        """
        self.player = player
        self.standing = standing
        self.address: str | None = None  # that the hourly quotas count against
        self.is_new = True  # they have never filled a box, as far as their journals show
        self.profile = Profile(player or Player(Realm.PORT, GUEST))
        self.friends = Friends()
        self.games: dict[Mode, SavedGame] = {}
        self._services, self._disk = services, services.storage.files
        self._preferences = Preferences(self._disk, services.background)
        self._files = services.storage.folder.of(player, proof) if player else None

    @property
    def name(self) -> str:
        return self.player.name if self.player else GUEST

    @property
    def safe_name(self) -> str:
        """The name as other players are shown it."""
        return words.name_of(self.player, ambiguous=False) if self.player else GUEST

    @property
    def own_files(self) -> PlayerFiles:
        if self._files is None:
            raise StoreError("a guest has no files")
        return self._files

    @property
    def unfinished(self) -> frozenset[Mode]:
        """The modes in which a game has been begun and not yet posted."""
        return frozenset(mode for mode, saved in self.games.items() if not saved.posted)

    async def load_profile(self) -> None:
        if self._files and (profile := await self._disk.run(players.load, self._files)):
            self.profile = profile
            if self.standing is Standing.VOUCHED_FOR:
                self.standing = Standing.ON_FILE
            # The first spelling of a typed name stands. A BBS has the last word on its own names.
            if not profile.player.realm.is_a_bbs:
                self.player = profile.player

    async def admit(self) -> None:
        """Raise Shut if the player has been banned or renamed."""
        if self._files:
            await self._disk.run(players.admit, self._files)

    def note_call(self) -> None:
        """Have it noted, in the background, that a player on file has called today."""
        if self._files and self.standing is Standing.ON_FILE:
            noting = self._disk.try_once(players.note_seen, self._files, dates.today())
            self._services.background.start(noting)

    async def had_the_dice_before_a_rename(self, day: date) -> bool:
        """Whether the player had a day's dice under either name of a rename."""
        player = self.own_files.player
        rename = await self._disk.run(renames.noted_in, self.own_files.renamed)
        if rename is None or rename.daily != day:
            return False
        # A BBS that still sends an old alias sends the same person. On the port it is anybody's.
        return player.realm is not Realm.PORT or player.is_same(rename.new)

    async def register(self) -> None:
        """Put the name on file, unless it is."""
        if not self._files or self.standing is Standing.ON_FILE:
            return
        with suppress(Newer):  # it is on file, and must be left alone
            if self.standing is Standing.UNCLAIMED:
                await self._services.registry.register(self._files.player, None)
            else:
                await self._disk.run(players.register, self._files, None)
        self.standing = Standing.ON_FILE

    async def become(self, named: "Account", finished: SavedGame) -> None:
        """Give a guest a new name that is on file, and store their games and settings under it.

        If this raises, they are still a guest.
        """
        mine, chosen = named.own_files, self.profile
        unfinished = [saved for saved in self.games.values() if not saved.posted]
        games = {saved.mode: saved for saved in (*unfinished, finished)}

        def with_settings(stored: Profile) -> Profile:
            return chosen._replace(player=stored.player, had_password=stored.had_password)

        await self._disk.run(players.update, mine, with_settings)
        for saved in games.values():
            await self._disk.run(journal.begin, mine, saved, None)
        self.player, self._files, self.standing = named.player, mine, Standing.ON_FILE
        self.profile, self.games = chosen._replace(player=mine.player), games

    async def set_password(self, password: str) -> None:
        """Set or change the password. Other calls under the name end at their next change."""
        mine, registry = self.own_files, self._services.registry
        if self.standing is Standing.UNCLAIMED:
            mine.proof = await registry.register(mine.player, password)
            self.standing = Standing.ON_FILE
        else:
            await registry.set_password(mine, password)

    async def remember(self, change: Change) -> None:
        """Change the profile. The change holds for this call even if it cannot be stored."""
        self.profile = change(self.profile)
        if self._files:
            await self.register()
            await self._preferences.store(self._files, change)

    async def load_friends(self) -> None:
        if self._files:
            self.friends = await self._disk.run(friends.load, self._files)

    async def change_friends(self, change: Callable[[Friends], Friends]) -> None:
        self.friends = await self._disk.run(friends.update, self.own_files, change)

    async def load(self, mode: Mode) -> SavedGame | None:
        """The latest game of a mode, as it is on file now."""
        if not self._files:
            return self.games.get(mode)
        try:
            saved = await self._disk.run(journal.load, self._files, mode, self.games.get(mode))
        except SetAside:
            self.games.pop(mode, None)
            raise
        if saved is None:
            self.games.pop(mode, None)
        else:
            self.games[mode] = saved
            self.is_new &= not saved.game.card.filled
        return saved

    async def load_all(self) -> None:
        """Read whichever of the latest games can be read."""
        with suppress(StoreError):
            await self.load_friends()
        for mode in OWN_MODES:
            with suppress(StoreError):
                await self.load(mode)

    def begun_today(self) -> int:
        """How many games the player has begun today, going by those last read."""
        today = dates.today()
        latest: list[SavedGame | Friends] = [*self.games.values(), self.friends]
        return max((each.number for each in latest if each.day == today), default=0)

    async def begin(self, new: SavedGame, replacing: SavedGame | None) -> None:
        """Store a new game. Raises Overtaken unless `replacing` is still the latest."""
        if self._files:
            await self.register()
            await self._disk.run(journal.begin, self._files, new, replacing)
            self._services.follower.update(self._files.games[new.mode], new)
        self.games[new.mode] = new

    async def extend(self, saved: SavedGame, entry: str) -> SavedGame:
        """Add to a game's journal. Raises Overtaken or StoreError, having changed nothing."""
        new = saved.after(entry)
        if self._files:
            await self._disk.run(journal.extend, self._files, saved, new)
            self._services.follower.update(self._files.games[new.mode], new)
        self.games[saved.mode] = new
        return new
