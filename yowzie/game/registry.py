"""Who may have a name that nobody vouches for: taking a new one, and proving an old one."""

import hmac
import logging
from contextlib import suppress
from typing import NamedTuple

from yowzie.coach.opponents import OPPONENTS
from yowzie.config import Config
from yowzie.game.background import DebouncedTask
from yowzie.game.quota import Quota
from yowzie.game.scoreboard import NotReady, Scoreboard
from yowzie.game.storage import Storage
from yowzie.game.throttle import Throttle
from yowzie.log import quoted
from yowzie.store import blocked_words, credentials, guests, lookalikes, passwords, players
from yowzie.store.credentials import Device
from yowzie.store.database import Database
from yowzie.store.errors import Damaged, Newer, StoreError
from yowzie.store.guests import Guest
from yowzie.store.names import Player, Realm, fold
from yowzie.store.players import Claim, Login
from yowzie.system.worker_pool import WorkerPool

NEW_NAMES_AN_HOUR = 30
# "You" and "Guest" are what the screens call other people.
_RESERVED = "sysop", "moderator", "Yowzie", "You", "Guest", *(o.name for o in OPPONENTS.values())

log = logging.getLogger(__name__)


class Reserved(Exception):
    """No caller may take a name that looks like this."""


class Proof(NamedTuple):
    """A caller has given a name's password, or one of its codes."""

    login: Login
    code: Device | None = None  # which is spent only when they enter


class Registry:
    """Gives out names, and checks passwords and codes, for every port."""

    def __init__(
        self, config: Config, storage: Storage, scoreboard: Scoreboard, snapshot: DebouncedTask
    ) -> None:
        self.new_names = Quota(config, NEW_NAMES_AN_HOUR, "new names")
        self.throttle = Throttle()
        self._config = config
        self._storage, self._scoreboard, self._snapshot = storage, scoreboard, snapshot
        self._hashing = WorkerPool(1)  # one at a time, since each takes 19 MiB

    async def claim(self, player: Player) -> Claim:
        """What it takes to sign in under a name. Raises Banned."""
        await self._take_in_the_scores()
        return await self._storage.read(players.claim, player)

    async def owners(self, *spellings: str) -> list[Player]:
        """Whom a caller who gives a name may be: a port's player, or this BBS's. Raises Banned."""
        await self._take_in_the_scores()
        return await self._storage.read(players.owners, spellings)

    async def check_new_name(self, player: Player, address: str | None) -> None:
        """Raise Reserved, Lookalike, Banned or TooSoon, unless a name may be taken."""
        self.new_names.check(address, player.key)
        # A name in another script loads a large table, which must not happen in a transaction.
        if await self._storage.on_a_thread(is_reserved, player.name, self._config):
            raise Reserved
        words = self._config.blocked_words
        if await self._storage.on_a_thread(blocked_words.is_blocked, player.name, words):
            raise Reserved
        while await self._storage.read(lookalikes.is_behind):
            await self._storage.write_synced(lookalikes.store_some_looks)
        await self._storage.write_synced(lookalikes.refuse_lookalikes, player)

    async def is_the_sign_up_code(self, typed: str, place: str) -> bool:
        """Whether a new name may be taken with that. Wrong tries are slowed as passwords are."""
        wanted = self._config.sign_up_code

        async def check() -> bool:
            return hmac.compare_digest(_closed_up(typed), _closed_up(wanted.text if wanted else ""))

        return wanted is None or await self.throttle.attempt(place, check)

    async def take_name(
        self,
        player: Player,
        password: str,
        device: Device | None,
        place: str,
        was: Guest | None = None,
    ) -> Login:
        """Give a name that needs no proof its first credentials. Raises Taken or Lookalike.

        A new name gets the games of the guest that a browser was. No other does, or a player
        could play as a guest and keep only the good games.
        """
        assert password or device
        hashed = await self._hashed(password)

        def take(db: Database) -> tuple[Login, Claim]:
            # In one transaction, so that two lookalikes cannot both get in.
            lookalikes.store_some_looks(db)
            lookalikes.refuse_lookalikes(db, player)
            claim = players.claim(db, player)
            login = _with_credentials(db, players.take_name(db, player), hashed, device)
            if was and claim is Claim.NEW:
                guests.hand_over(db, was, login)
            return login, claim

        login, claim = await self._storage.write_synced(take)
        if claim is Claim.OPEN:
            log.info("%s had no password, and is claimed from %s", quoted(player.name), place)
        self._snapshot.soon()
        return login

    async def prove(
        self, owners: list[Player], typed: str, place: str, or_code: bool = True
    ) -> Proof | None:
        """Whose password or code was typed, if it is one of theirs. Wrong tries are slowed."""
        proof = None

        async def check() -> bool:
            nonlocal proof
            proof = await self._by_code(owners, typed) if or_code else None
            for player in owners:
                proof = proof or await self._by_password(player, typed)
            return proof is not None

        return proof if await self.throttle.attempt(place, check) else None

    async def enter(self, proof: Proof, password: str, device: Device | None) -> Login:
        """Spend a proof's code, and add any new password or device. Raises AccessRevoked."""
        if not (proof.code or password or device):
            return proof.login
        hashed = await self._hashed(password)

        def enter(db: Database) -> Login:
            if proof.code:
                credentials.spend(db, proof.code)
            return _with_credentials(db, proof.login, hashed, device)

        login = await self._storage.write_synced(enter)
        self._snapshot.soon()
        return login

    async def set_password(self, login: Login, password: str) -> None:
        hashed = await self._hashing.call(passwords.hashed, password)
        await self._storage.write_synced(players.set_password, login, hashed)
        self._snapshot.soon()

    async def end_device(self, login: Login, credential: int) -> None:
        await self._storage.write_synced(credentials.end, login, credential)
        self._snapshot.soon()

    async def end_everything(self, login: Login) -> None:
        """End the password and the devices of a player whom a BBS vouches for."""
        await self._storage.write_synced(players.clear_password, login.player)
        self._snapshot.soon()

    async def has_password(self, player: Player) -> bool:
        return await self._storage.read(players.password_of, player) is not None

    async def would_be_locked_out(self, player: Player, without: int | None = None) -> bool:
        """Whether a player has no lasting way in, leaving one of their devices aside."""
        if player.realm is not Realm.PORT or await self.has_password(player):
            return False
        devices = await self._storage.read(credentials.devices_of, player)
        return all(d.id == without or d.kind is credentials.Kind.SHARED_BROWSER for d in devices)

    async def _by_code(self, owners: list[Player], typed: str) -> Proof | None:
        if (code := credentials.as_a_code(typed)) is None:
            return None
        holder = await self._storage.read(credentials.holder_of_code, code)
        if holder is None or not any(map(holder.is_same, owners)):
            return None
        login, _ = await self._storage.read(players.as_of_now, holder)
        return Proof(login, code)

    async def _by_password(self, player: Player, typed: str) -> Proof | None:
        login, stored = await self._storage.read(players.as_of_now, player)
        try:
            if stored is None or not await self._hashing.call(passwords.matches, typed, stored):
                return None
        except (Damaged, Newer):
            log.warning("%s is locked until `yowzie players clear-password`", quoted(player.name))
            return None
        if passwords.is_outdated(stored):
            anew = await self._hashing.call(passwords.hashed, typed)
            with suppress(StoreError):  # the old one will do until the next call
                await self._storage.write(players.replace_hash, player, stored, anew)
        return Proof(login)

    async def _hashed(self, password: str) -> bytes | None:
        return await self._hashing.call(passwords.hashed, password) if password else None

    async def _take_in_the_scores(self) -> None:
        """Read any new lines of the score file, so that their players' names count as taken."""
        with suppress(NotReady):
            await self._scoreboard.ask_briefly(lambda boards: None)


def is_reserved(name: str, config: Config) -> bool:
    """Whether a name looks like the sysop's, the game's, the board's or a computer opponent's."""
    its_looks = lookalikes.looks(name)
    return any(
        its_looks & lookalikes.looks(each) for each in (*_RESERVED, config.board_name) if each
    )


def _with_credentials(
    db: Database, login: Login, hashed: bytes | None, device: Device | None
) -> Login:
    number = players.register(db, login)
    if hashed:
        players.set_password(db, login, hashed)
    if device is None:
        return login
    return Login(login.player, credential=credentials.add(db, number, device).id)


def _closed_up(code: str) -> bytes:
    return "".join(fold(code).split()).encode()
