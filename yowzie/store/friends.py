"""What is kept about a player for tables. Release 1.0.0 would drop it from their settings."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from yowzie.store import files, players
from yowzie.store.folder import PlayerFiles
from yowzie.store.records import Damaged, Format, Newer, SetAside, day_field, field, list_field

FORMAT = Format()


class Friends(NamedTuple):
    muted: frozenset[str] = frozenset()  # the keys of those players
    day: date = date.min  # on which they last began a game at a table
    number: int = 0  # of that game, among all that they began that day


def parse(data: bytes) -> Friends:
    record = FORMAT.decode(data)
    muted = frozenset(filter(str.isprintable, list_field(record, "muted", str)))
    return Friends(muted, day_field(record, "day"), field(record, "number", int))


def load(whose: PlayerFiles) -> Friends:
    """What is on file, or the defaults if that cannot be read."""
    return _read(whose.friends)


def update(mine: PlayerFiles, change: Callable[[Friends], Friends]) -> Friends:
    with players.held(mine):
        old = None
        with suppress(SetAside):
            old = files.load(mine.friends, parse)
        new = change(old or Friends())
        _write(mine.friends, new)
    return new


def take_in(mine: PlayerFiles, other: PlayerFiles) -> None:
    """Add to a player's record that of another name of theirs. Both locks are held."""
    ours, theirs = load(mine), load(other)
    if theirs != Friends():
        muted = (ours.muted | theirs.muted) - {mine.player.key, other.player.key}
        day, number = max((ours.day, ours.number), (theirs.day, theirs.number))
        _write(mine.friends, Friends(muted, day, number))


def mute_instead(path: Path, old_key: str, new_key: str) -> None:
    """Keep a renamed player muted, if the record in this file has them so."""
    if old_key in _read(path).muted:
        with files.locked(path.with_suffix(".lock")):
            stored = _read(path)
            muted = (stored.muted | {new_key}) - {old_key, path.stem}
            _write(path, stored._replace(muted=muted))


def _read(path: Path) -> Friends:
    with suppress(Damaged, Newer):
        if data := files.read(path):
            return parse(data)
    return Friends()


def _write(path: Path, kept: Friends) -> None:
    record = {"muted": sorted(kept.muted), "day": kept.day.isoformat(), "number": kept.number}
    files.replace(path, FORMAT.encode(record))
