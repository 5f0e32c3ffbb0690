"""A player's latest game in each mode. A change counts only if it extends what is saved.

That is what keeps two calls under one name from forking a game. Moves are appended without
fsync: they survive any death of the process, though not always a power cut.
"""

from functools import partial

from yowzie.store import files
from yowzie.store.folder import PlayerFiles
from yowzie.store.saved import Mode, SavedGame, parse


class Overtaken(Exception):
    """Another call got there first."""


def load(mine: PlayerFiles, mode: Mode, known: SavedGame | None = None) -> SavedGame | None:
    return files.load(mine.games[mode], partial(_parse, known), mine.lock)


def _parse(known: SavedGame | None, journal: bytes) -> SavedGame:
    """There is no need to replay a journal that has not changed."""
    return known if known and known.journal == journal else parse(journal)


def begin(mine: PlayerFiles, new: SavedGame, replacing: SavedGame | None) -> None:
    with files.locked(mine.lock):
        _write_over(mine, replacing, new)


def extend(mine: PlayerFiles, old: SavedGame, new: SavedGame) -> None:
    path = mine.games[old.mode]
    with files.locked(mine.lock):
        if not files.append_if(path, old.journal, new.journal[len(old.journal) :]):
            _write_over(mine, old, new)


def _write_over(mine: PlayerFiles, expected: SavedGame | None, new: SavedGame) -> None:
    path = mine.games[new.mode]
    if files.load(path, partial(_parse, expected), None) != expected:
        raise Overtaken
    files.replace(path, new.journal)
