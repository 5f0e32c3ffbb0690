"""A signed-in caller's settings and games. A guest's last only as long as the call."""

import secrets
from contextlib import suppress
from datetime import date

from yowzie.coach.opponents import OPPONENTS
from yowzie.rules.game import Game
from yowzie.session.ending import CallEnded, Ending
from yowzie.session.house import House
from yowzie.store import daily, games, players
from yowzie.store.names import Player, Via
from yowzie.store.players import Change, Profile, Taken
from yowzie.store.records import Newer, StoreError
from yowzie.store.saved import SEED_BYTES, Mode, SavedGame


class Seat:
    def __init__(self, house: House, player: Player | None, unregistered: bool = False) -> None:
        self.house = house
        self.player = player
        self.profile = Profile(*player or (Via.PORT, "Guest"))
        self.games: dict[Mode, SavedGame | None] = dict.fromkeys(Mode)
        # Nothing is stored for a new name until it does something, so scanners leave no trace.
        self.unregistered = unregistered
        self._files = house.folder.of(player) if player else None

    async def load_profile(self) -> None:
        if self._files and (profile := await self.house.on_disk(players.load, self._files)):
            self.profile = profile
            # On the port the first spelling stands; a BBS has the last word on its own names.
            if profile.via is not Via.BBS:
                self.player = Player(profile.via, profile.name)
        elif self._files and self._files.player.via is not Via.PORT:
            self.unregistered = True

    async def register(self) -> None:
        if self._files and self.unregistered:
            try:
                await self.house.on_disk(players.register, self._files, None)
            except Taken:
                raise CallEnded(Ending.NAME_TAKEN) from None
            except Newer:
                pass  # it is on file, and must be left alone
            self.unregistered = False

    async def remember(self, change: Change) -> None:
        """The change holds for this call even if it cannot be stored."""
        self.profile = change(self.profile)
        if self._files:
            await self.register()
            await self.house.on_disk(players.update, self._files, change)

    async def load(self, mode: Mode) -> SavedGame | None:
        if self._files:
            known, self.games[mode] = self.games[mode], None
            saved = await self.house.on_disk(games.load, self._files, mode, known)
            if saved and mode is Mode.VERSUS and saved.opponent not in OPPONENTS:
                raise Newer
            self.games[mode] = saved
        return self.games[mode]

    async def begun_today(self) -> int:
        for mode in Mode:
            with suppress(StoreError):
                await self.load(mode)
        today = date.today()
        return max((g.number for g in self.games.values() if g and g.day == today), default=0)

    async def begin(
        self, mode: Mode, number: int, replacing: SavedGame | None, opponent: str = ""
    ) -> SavedGame:
        today = date.today()
        if mode is Mode.DAILY:
            seed = await self.house.on_disk(daily.seed, self.house.folder, today)
        else:
            seed = secrets.token_bytes(SEED_BYTES)
        game = Game.new(seed, self.house.config.bonus_at)
        new = SavedGame(secrets.token_hex(8), mode, today, number, opponent, game).begun()
        if self._files:
            await self.register()
            await self.house.on_disk(games.begin, self._files, new, replacing)
        self.games[mode] = new
        return new

    async def extend(self, saved: SavedGame, entry: str) -> SavedGame:
        """Saves before it returns. Raises Overtaken or StoreError, having changed nothing."""
        new = saved.after(entry)
        if self._files:
            await self.house.on_disk(games.extend, self._files, saved, new)
        self.games[saved.mode] = new
        return new
