"""Who may have a name that nobody vouches for: passwords, and the rules for new names."""

import asyncio
import logging
from contextlib import suppress

from yowzie.config import Config
from yowzie.services.quota import Quota
from yowzie.services.scoreboard import Scoreboard
from yowzie.services.storage import Storage
from yowzie.services.throttle import Throttle
from yowzie.store import bans, files, passwords, players
from yowzie.store.folder import PlayerFiles
from yowzie.store.index.queries import Boards
from yowzie.store.lookalikes import NamesInUse, looks
from yowzie.store.names import Player
from yowzie.store.players import Banned, Claim, Lookalike
from yowzie.store.records import Damaged, Newer, StoreError

NEW_NAMES_AN_HOUR = 30
_NO_GAPS = str.maketrans("", "", " ._-'")

log = logging.getLogger(__name__)


def _looks_closed_up(player: Player) -> set[str]:
    return looks(player.name.translate(_NO_GAPS) or player.name)


class Registry:
    def __init__(self, config: Config, storage: Storage, scoreboard: Scoreboard) -> None:
        self.new_names = Quota(config, NEW_NAMES_AN_HOUR, "new names")
        self._storage, self._scoreboard = storage, scoreboard
        self._hashing, self._naming = storage.lane(), storage.lane()
        self.throttle = Throttle()
        self._names, self._refreshing = NamesInUse(storage.folder), asyncio.Lock()

    async def claim(self, player: Player) -> Claim:
        """What it takes to sign in under a name. Raises Shut if nothing will do."""
        return await self._storage.files.run(players.claim, self._storage.folder.of(player))

    async def is_in_use(self, player: Player) -> bool:
        """Whether a name is on file, or has games on the boards."""
        if await self.claim(player) is not Claim.NEW:
            return True
        return any(player.is_same(other) for other in await self._entrants())

    async def on_file(self) -> list[Player]:
        """Every player who has settings stored, in any realm."""
        return await self._naming.run(self._names.on_file)

    async def unbanned(self, among: list[Player]) -> list[Player]:
        """Those of some players who are not banned."""
        folder = self._storage.folder
        banned = {each.identity for each in await self._storage.files.run(bans.everyone, folder)}
        return [player for player in among if player.identity not in banned]

    async def refuse_lookalikes(self, player: Player) -> None:
        """Raise Lookalike if a name that is not on file resembles one in use, or Banned."""
        await self._refresh_names()
        await self._naming.run(self._refuse_lookalikes, player)

    async def register(self, player: Player, password: str | None) -> bytes | None:
        """Put a name on file, and return its stored password. Raises Taken or Lookalike."""
        proof = await self._hashing.run(passwords.hashed, password) if password else None
        await self._refresh_names()
        await self._naming.run(self._register, player, proof)
        return proof

    async def set_password(self, mine: PlayerFiles, password: str) -> None:
        """Set or change the password of a name that is on file. Raises Taken."""
        proof = await self._hashing.run(passwords.hashed, password)
        await self._storage.files.run(players.set_password, mine, proof)

    async def prove(self, player: Player, password: str, place: str) -> bytes | None:
        """The stored password if this is it, else None. Wrong tries from one place are slowed."""
        path = self._storage.folder.of(player).password
        proof = None

        async def check() -> bool:
            nonlocal proof
            proof = await self._storage.files.run(files.read, path)
            return proof is not None and await self._hashing.run(passwords.matches, password, proof)

        try:
            return proof if await self.throttle.attempt(place, check) else None
        except (Damaged, Newer):
            # Setting it aside would unlock the name, so that is left to the sysop.
            log.error("%s cannot be read; `yowzie players clear-password` ends it", path)
            raise StoreError("its password cannot be read") from None

    async def _entrants(self) -> list[Player]:
        """Those on the boards. They have no files if their scores were brought from elsewhere."""
        with suppress(StoreError):
            return await self._scoreboard.ask_briefly(Boards.players)
        return []

    async def _refresh_names(self) -> None:
        async with self._refreshing:
            if self._names.stale:
                await self._naming.run(self._names.refresh, await self._entrants())

    def _refuse_lookalikes(self, player: Player) -> None:
        self._refuse_dodges(player)
        if other := self._names.lookalike(player):
            raise Lookalike(other)

    def _refuse_dodges(self, player: Player) -> None:
        """Raise Banned if a new name is a banned one of any realm, but for its spacing."""
        folder = self._storage.folder
        banned = {look for each in bans.everyone(folder) for look in _looks_closed_up(each)}
        if banned and banned & _looks_closed_up(player) and not folder.of(player).profile.exists():
            raise Banned

    def _register(self, player: Player, proof: bytes | None) -> None:
        # In one go on one thread, so that two lookalikes cannot both get in.
        self._refuse_lookalikes(player)
        players.register(self._storage.folder.of(player), proof)
        self._names.add(player)
