"""Lays out a sysop's .ANS file as an ANSI viewer does, in one pass.

Only cells come out, so none of the file's own codes can reach a caller.
"""

import re
from typing import NamedTuple

from yowzie.terminal import sauce
from yowzie.terminal.canvas import Row
from yowzie.terminal.grid import Grid
from yowzie.terminal.pen import Pen

_TAB_COLUMNS = 8
# What a PC shows for the control codes, and for 0xFF. Tab, LF, CR and ESC never get this far.
_PICTURES = str.maketrans(
    "".join(map(chr, range(0x20))) + "\x7f\xa0\xad", " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂ -"
)
# No search for a sequence's end goes past the next ESC, which keeps the time linear.
_PIECE = re.compile(
    r"""
      (?P<text> [^\x1b\t\r\n]+ )
    | (?P<motion> [\t\n] | \r+ | \x1b[78c] )
    | \x1b\[ [MN|] [^\x0e\x1b]*+ \x0e                     # music
    | \x1b\[ (?P<numbers> [0-9;:]*+ ) (?P<code> [@-~] )
    | \x1b\[ \?33 (?P<ice> [hl] )
    | \x1b\[ [ -?]*+ [@-~]?                               # modes, fonts, and codes cut short
    | \x1b [\]PX^_] [^\x07\x1b]*+ (?: \x07 | \x1b\\ )     # titles, palettes, sixels
    | \x1b [ -/]*+ [0-~]?                                 # character sets, and all else
    """,
    re.VERBOSE,
)


class Art(NamedTuple):
    rows: tuple[Row, ...]
    columns: int
    cut: bool  # it has more rows than a grid holds


def lay_out(file: bytes, encoding: str) -> Art:
    """Draw a file's art on a grid. Raises UnicodeError if the file is not in that encoding."""
    picture, hints = sauce.split(file)
    viewer = _Viewer(hints)
    for piece in _PIECE.finditer(picture.decode(encoding)):
        viewer.take(piece)
    return Art(viewer.grid.rows(), hints.columns, viewer.grid.cut)


class _Viewer:
    """Obeys the text and codes of a file, piece by piece, on a grid."""

    def __init__(self, hints: sauce.Hints) -> None:
        self.grid = Grid(hints.columns)
        self._pen = Pen(hints.ice)
        self._saved = (0, 0)

    def take(self, piece: re.Match[str]) -> None:
        if piece["text"]:
            # A BOM is among what is not printable.
            for char in filter(str.isprintable, piece["text"].translate(_PICTURES)):
                self.grid.put(self._pen.cell(char))
        elif piece["motion"]:
            self._motion(piece["motion"][-1])
        elif piece["code"] == "m":
            self._pen.select(_numbers(_without_colons(piece["numbers"])))
        elif piece["code"]:
            self._code(piece["code"], _numbers(piece["numbers"]))
        elif piece["ice"]:
            self._pen.ice = piece["ice"] == "h"

    def _motion(self, last: str) -> None:
        grid = self.grid
        match last:
            case "\r":
                grid.move(grid.row, 0)
            case "\n":
                grid.move(grid.row + 1, 0)
            case "\t":
                grid.move(grid.row, (grid.column // _TAB_COLUMNS + 1) * _TAB_COLUMNS)
            case "7":
                self._saved = grid.row, grid.column
            case "8":
                grid.move(*self._saved)
            case "c":
                grid.clear()
                self._pen.reset()

    def _code(self, code: str, numbers: list[int]) -> None:
        """Act on one escape code, by its last letter."""
        grid, first = self.grid, numbers[0]
        count = first or 1
        match code:
            case "A" | "F":
                grid.move(grid.row - count, grid.column if code == "A" else 0)
            case "B" | "E":
                grid.move(grid.row + count, grid.column if code == "B" else 0)
            case "C":
                grid.move(grid.row, grid.column + count)
            case "D":
                grid.move(grid.row, grid.column - count)
            case "G":
                grid.move(grid.row, count - 1)
            case "d":
                grid.move(count - 1, grid.column)
            case "H" | "f":
                grid.move(count - 1, numbers[1] - 1 if len(numbers) > 1 else 0)
            case "s":
                self._motion("7")
            case "u":
                self._motion("8")
            case "J":
                self._erase_screen(first)
            case "K" if first <= 2:
                start = grid.column if first == 0 else 0
                end = grid.column + 1 if first == 1 else grid.columns
                grid.fill(start, end, self._pen.cell(" "))
            case "X":
                grid.fill(grid.column, grid.column + count, self._pen.cell(" "))
            case "t" if len(numbers) == 4 and first <= 1:  # PabloDraw's true color
                self._pen.select([38 if first else 48, 2, *numbers[1:]])

    def _erase_screen(self, part: int) -> None:
        grid = self.grid
        if part == 0:
            grid.fill(grid.column, grid.columns)
            grid.erase_below()
        elif part == 1:
            grid.fill(0, grid.column + 1)
            grid.erase_above()
        elif part == 2:
            grid.clear()


def _without_colons(numbers: str) -> str:
    """Spell `38:5:N` and `38:2::R:G:B` with semicolons. Other such groups style underlines."""
    groups = (group.replace("::", ":") for group in numbers.split(";"))
    kept = (group for group in groups if ":" not in group or group.startswith(("38:", "48:")))
    return ";".join(kept).replace(":", ";")


def _numbers(text: str) -> list[int]:
    """One that is left out is 0. Six digits already reach past any edge."""
    return [int(number.lstrip("0")[:6] or 0) for number in re.split("[;:]", text)]
