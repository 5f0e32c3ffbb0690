"""What is stored about renames. `renaming.py` carries them out.

Each name has a note of the latest rename that it was in, by which a call knows that its player
has changed. The games that changed hands are listed by id, a line for each rename. So a later
holder of the old name has none of them, and no edit of the score file shifts what is covered.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from yowzie.store import files, jsonlines
from yowzie.store.folder import Folder
from yowzie.store.jsonlines import Fault
from yowzie.store.names import Player
from yowzie.store.records import (
    Damaged,
    Format,
    Newer,
    Record,
    day_field,
    field,
    list_field,
    player_field,
)

FORMAT = Format()


class Rename(NamedTuple):
    id: str
    old: Player
    new: Player
    merges: bool  # the new name had settings or a password, and keeps them
    daily: date  # on which either name last had daily dice
    done: bool = False  # until it is, neither name may play


class Renamed(NamedTuple):
    """What the lines of all the renames come to."""

    owners: dict[str, Player]  # by a game's id
    renames: set[str]  # their ids
    faults: dict[int, Fault]  # by line number


def parse_note(data: bytes) -> Rename:
    record = FORMAT.decode(data)
    return Rename(
        field(record, "id", str),
        _player(record, "old_via", "old_name"),
        _player(record, "via", "name"),
        field(record, "merges", bool),
        day_field(record, "daily"),
        field(record, "done", bool),
    )


def noted_in(path: Path) -> Rename | None:
    """The rename in a note, if there is one that can be read."""
    with suppress(Damaged, Newer):
        if data := files.read(path):
            return parse_note(data)
    return None


def note(folder: Folder, player: Player, rename: Rename) -> None:
    """Write the note of a player whose lock is held."""
    more = {"merges": rename.merges, "daily": rename.daily.isoformat(), "done": rename.done}
    files.replace(folder.of(player).renamed, FORMAT.encode(_record(rename) | more))


def noted(folder: Folder) -> list[Rename]:
    """The latest rename of every name that has been in one."""
    notes = map(noted_in, sorted(folder.players.glob("*.renamed")))
    return list(dict.fromkeys(rename for rename in notes if rename))


def read(folder: Folder) -> Renamed:
    """Whose the renamed games are now. Of two lines with one game, the later counts."""
    renamed = Renamed({}, set(), {})
    data = folder.renamed.read_bytes() if folder.renamed.exists() else b""
    for number, line in enumerate(data.splitlines(), 1):
        for value in jsonlines.on_line(line):
            if value is Fault.TORN:  # that rename is unfinished, or has its line further down
                continue
            try:
                record = FORMAT.upgraded(value)
                owner, ids = _player(record, "via", "name"), list_field(record, "ids", str)
                renamed.renames.add(field(record, "id", str))
            except Newer:
                renamed.faults[number] = Fault.NEWER
            except Damaged:
                renamed.faults[number] = Fault.DAMAGED
            else:
                renamed.owners.update(dict.fromkeys(filter(str.isprintable, ids), owner))
    return renamed


def add(folder: Folder, rename: Rename, ids: Iterable[str]) -> None:
    """Give some games to the new name, unless this rename has its line already."""
    with files.locked(folder.lock):
        if rename.id not in read(folder).renames:
            line = FORMAT.encode(_record(rename) | {"ids": sorted(set(ids))})
            files.append_line(folder.renamed, line)


def _record(rename: Rename) -> Record:
    return {
        "id": rename.id,
        "old_via": rename.old.realm,
        "old_name": rename.old.name,
        "via": rename.new.realm,
        "name": rename.new.name,
    }


def _player(record: Record, via: str, name: str) -> Player:
    player = player_field(record, via, name)
    if not player.name:
        raise Damaged("no name")
    return player
