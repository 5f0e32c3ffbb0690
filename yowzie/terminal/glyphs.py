"""Text as a given terminal can show it: how wide it is, and what stands in for what it lacks.

A character takes the same number of columns in every character set, so a layout is made once.
Control codes never get through.
"""

import unicodedata
from enum import Enum
from functools import lru_cache


class Charset(Enum):
    CP437 = "cp437"
    UTF8 = "utf-8"
    ASCII = "ascii"

    __hash__ = object.__hash__  # Enum's own is written in Python, and this is in most caches' keys


# Keeps two words on one line when text is wrapped. It is sent as a space.
GLUE = "\xa0"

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


def char_width(char: str) -> int:
    if char in ORDINARY or not char.isprintable():
        return 1
    from wcwidth import wcwidth  # slow to import, and most calls never need it

    return max(0, wcwidth(char))


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(char_width, text))


def clip(text: str, columns: int) -> str:
    """The start of the text, ending in two dots if it had to be cut."""
    if width(text) <= columns:
        return text
    return head(text, max(0, columns - 2)) + ".."


def head(text: str, columns: int) -> str:
    """As much of the start of the text as fits."""
    text = text[: 2 * columns]
    while width(text) > columns:
        text = text[:-1]
    return text


def tail(text: str, columns: int) -> str:
    """As much of the end of the text as fits."""
    while text and width(text) > columns:
        text = text[1:]
    return text


def pad(text: str, columns: int) -> str:
    text = clip(text, columns)
    return text + " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    """Break at spaces, and inside a word only if it is wider than a line."""
    lines = []
    for rest in text.split("\n"):
        while width(rest) > columns:
            fits = columns
            while width(rest[:fits]) > columns:
                fits -= 1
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
    return "".join(_shown(char, charset) for char in text)


@lru_cache(maxsize=4096)
def _shown(char: str, charset: Charset) -> str:
    if char == GLUE:
        return " "
    if not char.isprintable():
        return "?"
    if char.isascii() or charset is Charset.UTF8:
        return char
    if charset is Charset.CP437 and char in ORDINARY:
        return char
    if charset is Charset.CP437 and char in _NEAR_IN_CP437:
        return _NEAR_IN_CP437[char]
    if char in _STAND_INS:
        return _STAND_INS[char]
    bare = unicodedata.normalize("NFKD", char)[0]
    columns = char_width(char)
    return bare if columns == 1 and bare.isascii() else "?" * columns
