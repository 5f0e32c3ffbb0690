"""The sysop's welcome art: read for each call, and laid out again only when it has changed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from yowzie.errors import Problem
from yowzie.system import explain
from yowzie.terminal import sauce
from yowzie.terminal.art import Art, lay_out
from yowzie.terminal.grid import MOST_ROWS

LARGEST_FILE = 256 * 1024
# A BOM, or two box or block characters, in UTF-8. In CP437 these would be gibberish.
_SIGNS_OF_UTF8 = re.compile(rb"\A\xef\xbb\xbf|(\xe2[\x94-\x96][\x80-\xbf]){2}")

_laid_out = lru_cache(maxsize=1)(lay_out)


def load(path: Path, encoding: str) -> Art:
    """Read the art and lay it out. Blocks, on the disk and on the layout."""
    try:
        return _laid_out(_read(path), encoding)
    except UnicodeError:
        raise Problem(
            f"[game] welcome: {path} is not in {encoding}; set welcome_encoding to how it was"
            " saved, which for most art is cp437"
        ) from None


def flaws(path: Path, encoding: str) -> Iterator[str]:
    """Why art that can be shown will not look as it was meant to."""
    if load(path, encoding).cut:
        yield f"[game] welcome: {path} has over {MOST_ROWS} rows, and the rest are not shown"
    picture, _ = sauce.split(_read(path))
    if _SIGNS_OF_UTF8.search(picture) and "█".encode().decode(encoding, "replace") != "█":
        yield f"[game] welcome: {path} is in UTF-8, not {encoding}; set welcome_encoding = utf-8"


def _read(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            picture = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem(f"[game] welcome: {path} cannot be read: {explain(error)}") from None
    if len(picture) > LARGEST_FILE:
        raise Problem(f"[game] welcome: {path} is over {LARGEST_FILE // 1024} KiB")
    return picture
