"""The sysop's welcome art: read for each call, and laid out again only when it has changed."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from yowzie.errors import Problem
from yowzie.store.folder import read_named_file
from yowzie.terminal import sauce
from yowzie.terminal.art import Art, lay_out
from yowzie.terminal.grid import MOST_ROWS

LARGEST_FILE = 256 * 1024
_UPPER_BYTES = bytes(range(0xA0, 0x100))

_laid_out = lru_cache(maxsize=1)(lay_out)


def load(path: Path, encoding: str) -> Art:
    """Read the art and lay it out. Blocks, on the disk and on the layout."""
    file = _read(path)
    try:
        return _laid_out(file, encoding)
    except UnicodeError:
        advice = _other_encoding(file, encoding) or (
            f"is not in {encoding}; set welcome_encoding to how it was saved, which for most art"
            " is cp437"
        )
        raise Problem(f"[game] welcome: {path} {advice}") from None


def flaws(path: Path, encoding: str) -> Iterator[str]:
    """Why art that can be shown will not look as it was meant to."""
    if load(path, encoding).cut:
        yield f"[game] welcome: {path} has over {MOST_ROWS} rows, and the rest are not shown"
    if advice := _other_encoding(_read(path), encoding):
        yield f"[game] welcome: {path} {advice}"


def _other_encoding(file: bytes, encoding: str) -> str:
    """What shows that a file is in another encoding, and what to set; or ""."""
    picture, hints = sauce.split(file)
    # This comes first, since art that is converted to UTF-8 keeps its old SAUCE record.
    with suppress(UnicodeError):
        if not picture.decode("utf-8").isascii():
            if "█".encode().decode(encoding, "replace") == "█":
                return ""
            return f"is in UTF-8, not {encoding}; set welcome_encoding = utf-8"
    meant = _encoding_of(hints.font)
    if meant and _UPPER_BYTES.decode(meant, "replace") != _UPPER_BYTES.decode(encoding, "replace"):
        return (
            f"is in {meant}, not {encoding}, by its SAUCE font {hints.font!r};"
            f" set welcome_encoding = {meant}"
        )
    return ""


def _encoding_of(font: str) -> str:
    """The encoding that a SAUCE font stands for, or "". Editors write a bare IBM VGA unasked."""
    if font.lower().startswith("amiga"):
        return "latin-1"
    if page := re.fullmatch(r"IBM \w+ ([0-9]{3})", font):
        with suppress(LookupError):
            return codecs.lookup(f"cp{page[1]}").name
    return ""


def _read(path: Path) -> bytes:
    return read_named_file("[game] welcome", path, LARGEST_FILE)
