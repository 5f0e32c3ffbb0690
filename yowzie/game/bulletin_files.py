"""Writes the bulletins. A file of the sysop's that has the name of one is left alone."""

import json
import logging
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yowzie.config import Config
from yowzie.store.boards import Board, Kind, kinds_of_board
from yowzie.store.results.news import news
from yowzie.store.results.queries import Boards
from yowzie.store.stories import Story
from yowzie.system import explain, in_use
from yowzie.system.new_files import replacing
from yowzie.terminal.glyphs import Charset

if TYPE_CHECKING:
    from yowzie.store.cup import Cup

NOT_OURS = "is no bulletin of Yowzie's, so it is left alone; move it away to get that bulletin"
_EVERY_BOARD, _TODAY, _CUP = "bulletin", "today", "cup"
# How every release has begun a bulletin of each form, less its colors. One for a BBS has a title
# bar that ends in the date, or eight rows of logo and then the rules and the date.
_TITLE = rb"( Y O W Z I E   .*|(.*\n){8} .*(Classic|Standard) rules, )\d{4}-\d\d-\d\d ?\r?\n"
_BEGINNINGS = {
    "ans": _TITLE,
    "asc": _TITLE,
    "html": rb"(?s)<!DOCTYPE html>.*</svg><h1>YOWZIE</h1>",
    "json": rb'\{"month": \[.*\], "all_time": \[',
}
_BEGINNING_BYTES = 32 * 1024

log = logging.getLogger(__name__)


class Contents(NamedTuple):
    """What the bulletins tell."""

    boards: list[Board]
    stories: list[Story]
    cup: "Cup"

    @classmethod
    def of(cls, boards: Boards) -> "Contents":
        from yowzie.store import cups  # which a door's menu can do without

        return cls(boards.every_board(), news(boards), cups.load(boards.db))


class _Bulletin(NamedTuple):
    path: Path
    shows: str  # every board, today, the cup, or one kind of board
    form: str  # ans, asc, html or json


# Each bulletin's latest text, after what it was made from. Most games change few of them.
_made: dict[_Bulletin, tuple[object, bytes]] = {}


def write(config: Config, contents: Contents) -> bool:
    """Replace the bulletins whose text has changed. Returns False if any must be tried again."""
    wanted = _wanted(config, contents.boards[0].in_a_league)
    failures = [each for each in wanted if not _put(each, _text(config, each, contents))]
    if not config.cup:
        with suppress(OSError):  # they are tried again with the next change
            _withdraw(set(_wanted(config._replace(cup=True), False)) - set(wanted))
    return not failures


def any_missing(config: Config, in_a_league: bool) -> bool:
    return not all(os.path.lexists(each.path) for each in _wanted(config, in_a_league))


def in_the_way(config: Config, in_a_league: bool) -> list[Path]:
    """The files that have a bulletin's name, but were not written by Yowzie."""
    return [each.path for each in _wanted(config, in_a_league) if not _may_replace(each)]


def withdraw_the_leagues(config: Config) -> None:
    """Delete the bulletins that only a league has, which would otherwise stay as they are."""
    _withdraw(set(_wanted(config, True)) - set(_wanted(config, False)))


def _withdraw(bulletins: set[_Bulletin]) -> None:
    for each in bulletins:
        if _may_replace(each):
            each.path.unlink(missing_ok=True)


def _text(config: Config, bulletin: _Bulletin, contents: Contents) -> bytes:
    """A bulletin's bytes, which are rendered only if something that it shows has changed."""
    sources = config, _shown_in(bulletin, contents)
    if bulletin not in _made or _made[bulletin][0] != sources:
        _made[bulletin] = sources, _rendered(config, bulletin, contents)
    return _made[bulletin][1]


def _shown_in(bulletin: _Bulletin, contents: Contents) -> object:
    """The parts of the contents that a bulletin is rendered from."""
    boards = {board.kind.value: board for board in contents.boards}
    if bulletin.shows == _TODAY:
        return boards[Kind.DAILY], boards[Kind.MONTH], contents.stories
    if bulletin.shows == _CUP:
        return boards[Kind.DAILY], contents.cup
    if bulletin.shows in boards:
        return boards[bulletin.shows]
    return contents.boards, contents.cup


def _rendered(config: Config, bulletin: _Bulletin, contents: Contents) -> bytes:
    # A door's menu should not wait for these to load.
    from yowzie.reports import bulletins
    from yowzie.reports.scores_json import scores_json
    from yowzie.reports.scores_page import scores_page
    from yowzie.terminal.document import as_line

    name, color = config.board_name, bulletin.form == "ans"
    cup = contents.cup if config.cup else None
    if bulletin.form == "html":
        return f"{scores_page(name, contents.boards, cup)}\n".encode()
    if bulletin.form == "json":
        return f"{json.dumps(scores_json(contents.boards, cup))}\n".encode()
    charset = Charset(config.charset) if color else Charset.ASCII
    boards = {board.kind: board for board in contents.boards}
    if bulletin.shows == _EVERY_BOARD:
        rows = bulletins.every_board(name, contents.boards, cup, for_a_host=True)
    elif bulletin.shows == _TODAY:
        rows = bulletins.today(
            name, boards[Kind.DAILY], boards[Kind.MONTH], contents.stories, color
        )
    elif bulletin.shows == _CUP:
        rows = bulletins.the_cup(name, boards[Kind.DAILY], contents.cup, color)
    else:
        rows = bulletins.one_board(name, boards[Kind(bulletin.shows)], color)
    return "".join(as_line(row, charset, color) + "\r\n" for row in rows).encode(charset.value)


def _put(bulletin: _Bulletin, data: bytes) -> bool:
    path = bulletin.path
    try:
        if not _may_replace(bulletin):
            log.warning("%s %s", path, NOT_OURS)
        elif _start_of(path, len(data) + 1) != data:
            _replace(path, data)
    except OSError as error:
        log.error("the bulletin %s was not written: %s", path, explain(error))
        return False
    return True


def _replace(path: Path, data: bytes) -> None:
    try:
        with replacing(path, private=False) as draft:
            draft.write_bytes(data)
    except OSError as error:
        if not in_use(error):
            raise
        # Windows will not replace a file that a BBS is showing, but it can often be written.
        with open(path, "r+b") as file:
            file.write(data)
            file.truncate()


def _may_replace(bulletin: _Bulletin) -> bool:
    """Whether a bulletin's path holds nothing, or a bulletin of this or an earlier release."""
    path = bulletin.path
    if path.is_symlink() or (path.exists() and not path.is_file()):
        return False
    try:
        start = re.sub(rb"\x1b\[[\d;]*m", b"", _start_of(path, _BEGINNING_BYTES))
    except PermissionError as error:
        return in_use(error)  # then writing it fails too, and is tried again later
    return not start or re.match(_BEGINNINGS[bulletin.form], start) is not None


def _start_of(path: Path, most: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(most)
    except (FileNotFoundError, NotADirectoryError):
        return b""


@lru_cache(maxsize=2)
def _wanted(config: Config, in_a_league: bool) -> tuple[_Bulletin, ...]:
    """The bulletins to write. A file that the settings name is never taken for another."""
    named, usual = [], [("scores", "html"), ("scores", "json")]
    screens = _TODAY, *kinds_of_board(in_a_league), *[_CUP] * config.cup
    for path, form in (config.ansi_bulletin, "ans"), (config.ascii_bulletin, "asc"):
        if path:
            named.append(_Bulletin(path, _EVERY_BOARD, form))
            usual += [(shows, form) for shows in screens]
    others = config.file, config.welcome, config.log, *(each.path for each in named)
    taken = {_spelled_one_way(path) for path in others if path}
    in_the_folder = (_Bulletin(config.directory / f"{n}.{form}", n, form) for n, form in usual)
    return *named, *(each for each in in_the_folder if _spelled_one_way(each.path) not in taken)


def _spelled_one_way(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))
