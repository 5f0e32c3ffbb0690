"""Which tables concern a player, so that no list ever has to look through them all.

Each player has a folder with an empty file for each of their tables, and so has "anybody". A table
stays there until its results are posted. It is then marked as done, and only the latest few such
are kept.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yowzie.store import files
from yowzie.store.folder import Folder
from yowzie.store.names import Player
from yowzie.store.records import new_id
from yowzie.store.table import is_a_tables_id
from yowzie.system.new_files import make_folder, opener

RECENT_RESULTS = 9
_DONE = ".done"


class Ids(NamedTuple):
    """The newest first."""

    current: list[str]
    done: list[str]


def of(folder: Folder, player: Player | None) -> Ids:
    """The tables of a player or, with None, those that anybody may join."""
    try:
        names = sorted(os.listdir(_list(folder, player)), reverse=True)
    except FileNotFoundError:
        return Ids([], [])
    current = [name for name in names if is_a_tables_id(name)]
    marked = [name.removesuffix(_DONE) for name in names if name.endswith(_DONE)]
    return Ids(current, [each for each in marked if is_a_tables_id(each) and each not in current])


def add(folder: Folder, player: Player | None, entry: str) -> None:
    make_folder(_list(folder, player))
    os.close(opener(_list(folder, player) / entry, os.O_WRONLY))


def drop(folder: Folder, player: Player | None, entry: str) -> None:
    with suppress(FileNotFoundError, PermissionError):  # on Windows, another is deleting it
        (_list(folder, player) / entry).unlink()


def forget(folder: Folder, player: Player | None, table_id: str) -> None:
    """Take a table off a list, whether it is current or done."""
    drop(folder, player, table_id + _DONE)
    drop(folder, player, table_id)


def mark_done(folder: Folder, player: Player, table_id: str) -> None:
    add(folder, player, table_id + _DONE)
    drop(folder, player, table_id)
    for old in of(folder, player).done[RECENT_RESULTS:]:
        drop(folder, player, old + _DONE)


def hand_over(folder: Folder, old: Player, new: Player) -> None:
    """Move a renamed player's tables to the list of their new name."""
    ids = of(folder, old)
    for table_id in ids.done:
        mark_done(folder, new, table_id)
    for table_id in ids.current:
        add(folder, new, table_id)
    for table_id in (*ids.done, *ids.current):
        forget(folder, old, table_id)


def ring(folder: Folder) -> None:
    """Tell every process that somebody's list has grown."""
    with open(folder.bell, "wb", opener=opener) as bell:
        bell.write(new_id().encode())


def last_ring(folder: Folder) -> bytes | None:
    return files.read(folder.bell)


def _list(folder: Folder, player: Player | None) -> Path:
    return folder.tables / "of" / (player.key if player else "anybody")
