"""Text as a given terminal can show it: how wide it is, and what stands in for what it lacks.

A character here is what a reader takes for one: a letter with its accents, a flag, or an emoji with
its skin tone. It is measured and cut whole, and takes the same number of columns in every character
set, so a layout is made once. Control codes never get through.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate, islice


class Charset(StrEnum):
    CP437 = "cp437"
    UTF8 = "utf-8"
    ASCII = "ascii"


# Keeps two words on one line when text is wrapped. It is sent as a space.
GLUE = "\xa0"

# The @ before a league's tag. Nobody can type it, so it is never taken for a host's display code.
AT = "\x01"
# Persian and other scripts need these two. A terminal is sent the one that joins no emoji.
JOINERS = "\u200c\u200d"
_SENT_AS = str.maketrans(AT + JOINERS, "@" + JOINERS[0] * 2)

# What CP437 has. Every terminal agrees that these are one column wide.
ORDINARY = frozenset(bytes([*range(0x20, 0x7F), *range(0x80, 0x100)]).decode("cp437"))
_STAND_INS = dict(zip("═─║│╔╗╚╝╤╧╟╢┼█▄▀■·", "=-||+++++++++#.'#.", strict=True))
# For art: the PC's glyphs whose bytes are control codes, and lines and blocks that it never had.
_NEAR_IN_CP437 = {
    **dict(
        zip("☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂", "oO****∙■o■ôQƒƒ*><|!PS■|^v><└-^v^", strict=True)
    ),
    **dict(zip("╭╮╰╯━┃┏┓┗┛┣┫┳┻╋╱╲╳▶◀●", "┌┐└┘─│┌┐└┘├┤┬┴┼/\\X><∙", strict=True)),
    **dict(zip("▁▂▃▅▆▇▔▉▊▋▍▎▏▕▖▗▘▝▙▛▜▟▚▞", "_▄▄▄██▀██▌▌▌│▐▄▄▀▀████▒▒", strict=True)),
}


def is_space(char: str) -> bool:
    """Whether a code point is a space of any kind, such as a no-break or a thin one."""
    return unicodedata.category(char) == "Zs"


def characters(text: str) -> Sequence[str]:
    """Text as its characters, each of two columns at most."""
    return text if text.isascii() or ORDINARY.issuperset(text) else _characters(text)


@lru_cache(maxsize=1024)
def _characters(text: str) -> tuple[str, ...]:
    from wcwidth import iter_graphemes  # slow to import, and most calls never need it

    found: list[str] = []
    rest = iter(text)
    for cluster in iter_graphemes(_harmless(text)):
        char = "".join(islice(rest, len(cluster)))
        # A wider one, such as a skin tone on a letter, is drawn in parts.
        found += [char] if _columns(char) <= 2 else list(char)
    return tuple(found)


def _harmless(text: str) -> str:
    """Text with a plain space for each odd one, such as GLUE, and ? for what is not printable."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in JOINERS else " " if is_space(char) else "?"
        for char in text.translate(_SENT_AS)
    )


@lru_cache(maxsize=4096)
def _columns(char: str) -> int:
    if char in ORDINARY:
        return 1
    from wcwidth import wcswidth

    return max(0, wcswidth(_harmless(char)))


def width(text: str) -> int:
    if text.isascii() or ORDINARY.issuperset(text):
        return len(text)
    return sum(map(_columns, _characters(text)))


def clip(text: str, columns: int) -> str:
    """The start of the text, ending in two dots if it had to be cut."""
    if width(text) <= columns:
        return text
    return head(text, max(0, columns - 2)) + ".."


def head(text: str, columns: int) -> str:
    """As much of the start of the text as fits."""
    chars = characters(text)
    return "".join(chars[: _how_many_fit(chars, columns)])


def tail(text: str, columns: int) -> str:
    """As much of the end of the text as fits."""
    if width(text) <= columns:
        return text
    chars = characters(text)
    return "".join(chars[len(chars) - _how_many_fit(chars[::-1], columns) :])


def _how_many_fit(chars: Sequence[str], columns: int) -> int:
    if isinstance(chars, str):  # of which each takes one column
        return max(0, min(len(chars), columns))
    return bisect_right(list(accumulate(map(_columns, chars))), columns)


def without_last(text: str) -> str:
    """The text less its last character."""
    return "".join(characters(text)[:-1])


def pad(text: str, columns: int) -> str:
    text = clip(text, columns)
    return text + " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    """Break at spaces, and inside a word only if it is wider than a line."""
    lines = []
    for rest in text.split("\n"):
        while width(rest) > columns:
            fits = len(head(rest, columns) or characters(rest)[0])
            space = rest.rfind(" ", 1, fits + 1)
            end = space if space > 0 else fits
            lines.append(rest[:end].rstrip(" "))
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return lines


def shown(text: str, charset: Charset) -> str:
    """The text with a stand-in for each character that the terminal lacks."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(_shown(char, charset) for char in characters(_harmless(text)))


@lru_cache(maxsize=4096)
def _shown(char: str, charset: Charset) -> str:
    if char.isascii() or charset is Charset.UTF8:
        return char
    columns, near = _columns(char), _stand_in(char[0], charset)
    return near.ljust(columns) if near and 0 < _columns(char[0]) <= columns else "?" * columns


def _stand_in(char: str, charset: Charset) -> str:
    """One column that will do for one code point, or ""."""
    if charset is Charset.CP437 and char in ORDINARY:
        return char
    if charset is Charset.CP437 and char in _NEAR_IN_CP437:
        return _NEAR_IN_CP437[char]
    if char in _STAND_INS:
        return _STAND_INS[char]
    bare = unicodedata.normalize("NFKD", char)[0]
    return bare if _columns(char) == 1 and bare.isascii() else ""
