"""Players' settings, and who holds a name.

A password has a file of its own, so that damage to the settings can never unlock a name.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from enum import Enum, auto
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from yowzie.store import files, renames
from yowzie.store.folder import Folder, PlayerFiles
from yowzie.store.names import Player
from yowzie.store.records import (
    Damaged,
    Format,
    Newer,
    Record,
    SetAside,
    StoreError,
    day_field,
    field,
    list_field,
    map_field,
    player_field,
)
from yowzie.system.new_files import PRIVATE, opener


def _unchanged(record: Record) -> Record:
    """Upgrade to version 2, whose realm may be a league's, which 1.0.0 would take for damage."""
    return record


FORMAT = Format((_unchanged,))


class Profile(NamedTuple):
    """What is remembered about a player, apart from games and the password."""

    player: Player
    checking: bool = True
    bell: bool = False
    cursor_keys: bool = False
    browser_cursor_keys: bool = True
    tumble: bool = True
    ansi: Mapping[str, str] = MappingProxyType({})  # by kind of terminal
    graphics: Mapping[str, bool] = MappingProxyType({})  # likewise
    heard: tuple[str, ...] = ()  # the latest news that was told
    had_password: bool = False


Change = Callable[[Profile], Profile]


class Claim(Enum):
    """What it takes to sign in under a name."""

    NEW = auto()  # it is not on file, and a password may be chosen
    CLEARED = auto()  # a password may be chosen anew
    OPEN = auto()
    LOCKED = auto()


class Shut(Exception):
    """This call may not go on under its name."""


class Taken(Shut):
    """Somebody else has claimed the name since this call signed in."""


class Banned(Shut):
    """The sysop has banned the name."""


class Renamed(Shut):
    """Since this call signed in, the player has been renamed or merged with another."""


class BeingRenamed(Shut):
    """The name is in a rename that has not finished."""


class Lookalike(Exception):
    """A new name could be mistaken for one that is in use."""

    def __init__(self, other: Player) -> None:
        self.other = other


def parse(data: bytes) -> Profile:
    record = FORMAT.decode(data)
    return Profile(
        player_field(record),
        checking=field(record, "checking", bool),
        bell=field(record, "bell", bool),
        cursor_keys=field(record, "cursor_keys", bool),
        # 1.0.0 writes neither of these.
        browser_cursor_keys=record.get("browser_cursor_keys") is not False,
        tumble=record.get("tumble") is not False,
        ansi=map_field(record, "ansi", str),
        graphics=map_field(record, "graphics", bool),
        heard=tuple(list_field(record, "heard", str)),
        had_password=field(record, "had_password", bool),
    )


def encode(profile: Profile) -> bytes:
    return FORMAT.encode(
        {
            "via": profile.player.realm,
            "name": profile.player.name,
            "checking": profile.checking,
            "bell": profile.bell,
            "cursor_keys": profile.cursor_keys,
            "browser_cursor_keys": profile.browser_cursor_keys,
            "tumble": profile.tumble,
            "ansi": dict(profile.ansi),
            "graphics": dict(profile.graphics),
            "heard": profile.heard,
            "had_password": profile.had_password,
        },
        version=2 if profile.player.realm.tag else 1,
    )


def admit(mine: PlayerFiles) -> None:
    """Raise Shut if the name is banned, or has been in a rename since this was first asked."""
    if mine.ban.exists():
        raise Banned
    rename = renames.noted_in(mine.renamed)
    if rename and mine.rename_id not in (None, rename.id):
        raise Renamed
    if rename and not rename.done:
        raise BeingRenamed
    if mine.rename_id is None:
        mine.rename_id = rename.id if rename else ""


def confirm(mine: PlayerFiles) -> None:
    """Raise Shut unless the call is admitted, and gave whatever password the name has now."""
    admit(mine)
    if files.read(mine.password) not in (None, mine.proof):
        raise Taken


@contextmanager
def held(mine: PlayerFiles) -> Iterator[None]:
    """Lock a player's files for a call that is about to change them, if they are still its own."""
    with files.locked(mine.lock):
        confirm(mine)
        yield


def load(mine: PlayerFiles) -> Profile | None:
    admit(mine)
    return files.load_guarded(mine.profile, parse, mine.lock)


def update(mine: PlayerFiles, change: Change) -> None:
    """Apply a change to what is on file now, so that two calls don't undo each other's."""
    with held(mine):
        _update(mine, change)


def _update(mine: PlayerFiles, change: Change) -> None:
    old = None
    with suppress(SetAside):
        old = files.load(mine.profile, parse)
    new = change(old or Profile(mine.player, had_password=mine.password.exists()))
    if new != old:
        files.replace(mine.profile, encode(new))


def claim(mine: PlayerFiles) -> Claim:
    admit(mine)
    if mine.password.exists():
        return Claim.LOCKED
    data = files.read(mine.profile)
    if data is None:
        return Claim.NEW
    with suppress(Newer, Damaged):
        if parse(data).had_password:
            return Claim.CLEARED
    return Claim.OPEN


def register(mine: PlayerFiles, password: bytes | None) -> None:
    """Put a name on file, with a hashed password or none."""
    with files.locked(mine.lock):
        if not password:
            confirm(mine)
        elif files.read(mine.password) != password:  # or a try that ended Busy got this far
            confirm(mine)
            if claim(mine) is Claim.OPEN:
                raise Taken
            files.replace(mine.password, password)
        try:
            _update(mine, lambda profile: profile._replace(had_password=bool(password)))
        except OSError:
            if password:  # the caller is told that it was not saved, and may try the name again
                files.remove(mine.password)
            raise


def set_password(mine: PlayerFiles, password: bytes) -> None:
    """Put a new hashed password on a name that is on file. Only this call goes on under it."""
    with held(mine):
        files.replace(mine.password, password)
        mine.proof = password
        # The password stands by now. Settings that cannot be changed only lack the note of it.
        with suppress(StoreError, OSError):
            _update(mine, lambda profile: profile._replace(had_password=True))


def clear_password(mine: PlayerFiles) -> None:
    """Have the next caller with the name offered a password, whether or not it had one."""
    with files.locked(mine.lock):
        files.remove(mine.tickets)
        files.remove(mine.password)
        _update(mine, lambda profile: profile._replace(had_password=True))


def parse_seen(data: bytes) -> date:
    return day_field(FORMAT.decode(data), "day")


def last_seen(whose: PlayerFiles) -> date:
    """The day of the player's last call that was noted, or `date.min`."""
    with suppress(Damaged, Newer, PermissionError):
        return parse_seen(files.read(whose.seen) or b"")
    return date.min


def note_seen(mine: PlayerFiles, day: date) -> None:
    """Note the day of a call. It takes no lock, so that a door's start need not load any."""
    if last_seen(mine) != day:
        with open(mine.seen, "wb", opener=partial(opener, mode=PRIVATE)) as file:
            file.write(FORMAT.encode({"day": day.isoformat()}))


def named_in(path: Path) -> Player | None:
    """The player whose settings are in a file, if it can be read."""
    try:
        return parse(files.read(path) or b"").player
    except (Newer, Damaged, PermissionError):
        return None


def everyone(folder: Folder) -> list[Player]:
    """The players whose files can be read. For commands, as it may wait."""
    paths = folder.players.glob("*.json")
    named = (files.waiting_for_locks(partial(named_in, path)) for path in paths)
    return [player for player in named if player]
