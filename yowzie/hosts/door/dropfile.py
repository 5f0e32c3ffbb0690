"""Finds and reads the file in which a BBS says who is calling."""

import os
import re
from pathlib import Path

from yowzie.errors import Problem
from yowzie.hosts.door import synchronet
from yowzie.hosts.door.drop import Drop, Link
from yowzie.hosts.door.dropformats import BBSDEV, DOOR32, FORMATS, Format, chain_window
from yowzie.hosts.door.droplines import Lines
from yowzie.system import explain

LARGEST_FILE = 64 * 1024
VARIABLE = "BBSDEV_DRP"


def named_by_the_host() -> str | None:
    """The path of the BBSDEV.DRP that the environment names."""
    return os.environ.get(VARIABLE) or None


def read(named: str, encoding: str) -> Drop:
    """Read a drop file, given its path or its folder, and the terminal's details beside it."""
    path, data = _load(named)
    if len(data) > LARGEST_FILE:
        raise Problem(f"{path}: is over {LARGEST_FILE // 1024} KiB; expected a short drop file")
    drop = _format(named, path).read(Lines(path, data), encoding)
    if drop.user is None and "?" in drop.name and not any(map(str.isalnum, drop.name)):
        # A BBS may write ??? for every alias that it cannot spell, and they would be one player.
        raise Problem(
            f"{path}: the alias has ? in place of its letters, and there is no user number to tell"
            " its caller from others; have the BBS write DOOR32.SYS"
        )
    terminal = synchronet.callers_terminal(path.parent)
    window = drop.window if any(drop.window) else _wwivs_window(drop) or terminal.window
    if terminal.commodore:
        drop = drop._replace(ansi=False, commodore=True)
    return drop._replace(window=window, keys=terminal.charset)


def link(named: str) -> Link:
    """What a drop file says of the caller's line, however bad the rest of it is."""
    try:
        path, data = _load(named)
    except Problem:
        return Link()
    return _format(named, path).link(Lines(path, data))


def _wwivs_window(drop: Drop) -> tuple[int, int] | None:
    """The window in the CHAIN.TXT that WWIV writes beside its DOOR32.SYS."""
    if not drop.link.host_is_wwiv:
        return None
    try:
        chain = Lines(*_load(str(drop.path.with_name("chain.txt"))))
    except Problem:
        return None
    return chain_window(chain) if chain.user(1) == drop.user else None


def _load(named: str) -> tuple[Path, bytes]:
    try:
        path = _find(Path(named).absolute())
        with open(path, "rb") as file:
            return path, file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem(f"{named}: cannot be read: {explain(error)}") from None


def _format(named: str, path: Path) -> Format:
    for kind in FORMATS:
        if _is_called(path, kind.file_name):
            return kind
    return BBSDEV if named == named_by_the_host() else DOOR32


def _find(path: Path) -> Path:
    found = _in_any_case(path)
    if found.is_dir():
        for kind in FORMATS:
            if match := _only(found, kind.file_name):
                return _find(match)
        raise Problem(
            f"{path}: expected DOOR32.SYS, DOOR.SYS, CHAIN.TXT, DORINFOx.DEF or BBSDEV.DRP in it"
        )
    if not found.is_file():
        raise Problem(f"{path}: no such file; expected a drop file or its folder")
    return found


def _in_any_case(path: Path) -> Path:
    if path.exists() or path == path.parent:
        return path
    folder = _in_any_case(path.parent)
    return (folder.is_dir() and _only(folder, re.escape(path.name))) or path


def _only(folder: Path, name: str) -> Path | None:
    """The one file of that name, if any. Guessing between two could admit the wrong caller."""
    matches = sorted(path for path in folder.iterdir() if _is_called(path, name) and path.exists())
    if len(matches) > 1:
        raise Problem(
            f"{folder}: has both {matches[0].name} and {matches[1].name}; name one exactly"
        )
    return matches[0] if matches else None


def _is_called(path: Path, name: str) -> bool:
    return re.fullmatch(name, path.name, re.IGNORECASE) is not None
