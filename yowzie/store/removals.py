"""The games that a sysop has taken off the boards: a line of ids for each removal."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from yowzie.store import files, jsonlines
from yowzie.store.folder import Folder
from yowzie.store.jsonlines import Fault
from yowzie.store.names import Player
from yowzie.store.records import Damaged, Format, Newer, list_field
from yowzie.system.new_files import SHARED

FORMAT = Format()


class Removals(NamedTuple):
    ids: set[str]
    faults: dict[int, Fault]  # by line number


def read(folder: Folder) -> Removals:
    removals = Removals(set(), {})
    data = folder.removed.read_bytes() if folder.removed.exists() else b""
    torn: dict[int, bytes] = {}  # as much of each such line as tells whose games they were
    for number, line in enumerate(data.splitlines(), 1):
        for value in jsonlines.on_line(line):
            if value is Fault.TORN:
                torn[number] = line.strip(b"\0").partition(b'"ids":')[0]
                continue
            try:
                ids = list_field(FORMAT.upgraded(value), "ids", str)
            except Newer:
                removals.faults[number] = Fault.NEWER
            except Damaged:
                removals.faults[number] = Fault.DAMAGED
            else:
                removals.ids.update(filter(str.isprintable, ids))
                # Removing that player again makes up for a removal that a kill cut short.
                torn = {at: start for at, start in torn.items() if not line.startswith(start)}
    removals.faults.update(dict.fromkeys(torn, Fault.TORN))
    return removals


def add(folder: Folder, player: Player, ids: Iterable[str]) -> int:
    """Take some of a player's games off the boards. Returns how many were not off already."""
    with files.locked(folder.lock):
        new = sorted(set(ids) - read(folder).ids)
        if new:
            line = FORMAT.encode({"via": player.realm, "name": player.name, "ids": new})
            files.append_line(folder.removed, line)
    return len(new)


def undo(folder: Folder, ids: Iterable[str]) -> int:
    """Put some games back on the boards. Returns how many were off.

    Their ids are struck from the file, so that release 1.0.0 takes it the same way.
    """
    with files.locked(folder.lock):
        before = read(folder)
        back = before.ids.intersection(ids)
        if back:
            lines = enumerate(folder.removed.read_bytes().splitlines(), 1)
            kept = (_without(line, back, number in before.faults) for number, line in lines)
            files.replace(folder.removed, b"".join(kept), SHARED)
    return len(back)


def _without(line: bytes, back: set[str], has_a_fault: bool) -> bytes:
    """What is left of a line without some ids. One that names none of them stays as it is."""
    values = list(jsonlines.on_line(line))
    if values == [Fault.TORN] and not has_a_fault:
        return b""  # the line that made up for it may be going too
    left, changed = [], False
    for value in values:
        with suppress(Damaged, Newer):
            record = FORMAT.upgraded(value)
            ids = [each for each in list_field(record, "ids", str) if each not in back]
            changed |= ids != record["ids"]
            if ids:
                left.append(FORMAT.encode(record | {"ids": ids}))
    return b"".join(left) if changed else line + b"\n"
