"""Players' settings and passwords.

A password has a file of its own, so that damage to the settings can never unlock a name.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from yowzie.store import files
from yowzie.store.folder import Folder, PlayerFiles
from yowzie.store.names import Player, Via, tidy
from yowzie.store.records import DAMAGE, SetAside, StoreError, decode, encode, typed


class Profile(NamedTuple):
    via: Via
    name: str
    checking: bool = True
    bell: bool = False
    cursor_keys: bool = False
    # By kind of terminal. Never changed in place.
    ansi: dict[str, str] = {}  # noqa: RUF012
    graphics: dict[str, bool] = {}  # noqa: RUF012
    heard: tuple[str, ...] = ()  # the latest news that was told
    had_password: bool = False


Change = Callable[[Profile], Profile]


class Claim(Enum):
    """What it takes to sign in under a name."""

    FREE = auto()  # new, or its password was cleared: a password may be chosen
    OPEN = auto()
    LOCKED = auto()


class Taken(Exception):
    """Somebody else has just claimed the name."""


def parse(data: bytes) -> Profile:
    record = decode(data)
    return Profile(
        Via(record["via"]),
        tidy(record["name"]),
        typed(record["checking"], bool),
        typed(record["bell"], bool),
        typed(record["cursor_keys"], bool),
        {kind: typed(value, str) for kind, value in record["ansi"].items()},
        {kind: typed(value, bool) for kind, value in record["graphics"].items()},
        tuple(typed(news, str) for news in record["heard"]),
        typed(record["had_password"], bool),
    )


def load(mine: PlayerFiles) -> Profile | None:
    return files.load(mine.profile, parse, mine.lock)


def update(mine: PlayerFiles, change: Change) -> None:
    """Apply a change to what is on file now, so that two calls don't undo each other's."""
    with files.locked(mine.lock):
        _update(mine, change)


def _update(mine: PlayerFiles, change: Change) -> None:
    old = None
    with suppress(SetAside):
        old = files.load(mine.profile, parse, None)
    new = change(old or Profile(*mine.player, had_password=mine.password.exists()))
    if new != old:
        files.replace(mine.profile, encode(new._asdict()))


def claim(mine: PlayerFiles) -> Claim:
    if mine.password.exists():
        return Claim.LOCKED
    data = files.read(mine.profile)
    with suppress(StoreError, *DAMAGE):
        if data is None or parse(data).had_password:
            return Claim.FREE
    return Claim.OPEN


def register(mine: PlayerFiles, password: bytes | None) -> None:
    """Put a name on file, with a hashed password or none."""
    with files.locked(mine.lock):
        now = claim(mine)
        if now is Claim.LOCKED or (password and now is Claim.OPEN):
            raise Taken
        if password:
            files.replace(mine.password, password)
        _update(mine, lambda profile: profile._replace(had_password=bool(password)))


def clear_password(mine: PlayerFiles) -> None:
    """The next caller with the name is offered one, whether or not it had one."""
    with files.locked(mine.lock):
        mine.password.unlink(missing_ok=True)
        _update(mine, lambda profile: profile._replace(had_password=True))


def everyone(folder: Folder) -> Iterator[Player]:
    """The players whose files can be read."""
    for path in folder.players.glob("*.json"):
        with suppress(StoreError, *DAMAGE):
            profile = parse(files.read(path) or b"")
            yield Player(profile.via, profile.name)
