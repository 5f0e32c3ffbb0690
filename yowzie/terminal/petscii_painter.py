"""Canvas to PETSCII. Only what changed is sent.

A cell there has one color and black: a character in that color, or reversed. The cursor moves a
step at a time, and the window's last column is never written, because that wraps at once.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from yowzie.terminal import glyphs, petscii
from yowzie.terminal.canvas import BLACK, BLUE, BRIGHT, RED, WHITE, Canvas, Ink, Row
from yowzie.terminal.codes import REVERSE
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.strokes import Device, cells

# The blocks that exist only as the reverse of another character.
_NEGATIVES = {"█": " ", "▀": "▄", "▐": "▌"}
_HALVES = "▀▄▌▐"
# An ink's colors from the darkest to the lightest.
_BY_LIGHTNESS = (0, 4, 8, 2, 1, 5, 3, 6, 12, 9, 13, 7, 10, 14, 11, 15)


class _Cell(NamedTuple):
    code: int
    color: int | None  # None if it shows none
    reverse: bool


_BLANK = _Cell(ord(" "), None, False)


class _Pen:
    """Writes cells, and keeps track of what that does to the terminal."""

    def __init__(self, palette: bytes, at: tuple[int, int], color: int, reverse: bool) -> None:
        self._palette = palette
        self.at, self.color, self.reverse = at, color, reverse
        self.sent = bytearray()

    def move(self, row: int, column: int) -> None:
        down, right = row - self.at[0], column - self.at[1]
        vertical = petscii.DOWN * down + petscii.UP * -down
        ways = [
            vertical + petscii.RIGHT * right + petscii.LEFT * -right,
            petscii.HOME + petscii.DOWN * row + petscii.RIGHT * column,
        ]
        if row:
            # By way of the row above, so that RETURN is never sent on the last row and scrolls.
            above = petscii.DOWN * (down - 1) + petscii.UP * (1 - down)
            ways.append(above + petscii.RETURN + petscii.RIGHT * column)
        way = min(ways, key=len)
        self.sent += way
        self.at, self.reverse = (row, column), self.reverse and petscii.RETURN not in way

    def choose(self, color: int | None, reverse: bool) -> None:
        if color is not None and color != self.color:
            self.sent.append(self._palette[color])
            self.color = color
        if reverse != self.reverse:
            self.sent += petscii.REVERSE_ON if reverse else petscii.REVERSE_OFF
            self.reverse = reverse

    def write(self, row: int, column: int, cell: _Cell) -> None:
        if self.at != (row, column):
            self.move(row, column)
        self.choose(cell.color, cell.reverse)
        self.sent.append(cell.code)
        self.at = row, column + 1


class PetsciiPainter:
    def __init__(self, mono: bool, charset: Charset, window_columns: int) -> None:
        """`charset` is CP437 for lines and blocks, or ASCII to do without them."""
        self._device = Device(mono, charset, min(window_columns, 80) - 1)
        self._palette = petscii.COLORS_AT_80 if window_columns >= 80 else petscii.COLORS_AT_40
        self._shown: Canvas | None = None
        self._pen = self._on_a_clear_screen()

    def forget(self) -> None:
        """The screen may hold anything: the next paint starts afresh."""
        self._shown = None

    def paint(self, canvas: Canvas) -> bytes:
        shown, last, pens = self._shown, self._pen, []
        if shown and len(shown.background) == len(canvas.background):
            pens.append(_Pen(self._palette, last.at, last.color, last.reverse))
            self._draw(pens[0], shown.rows, canvas)
        # Erasing costs a byte a cell, so after a large change it can pay to clear the screen.
        if not pens or len(pens[0].sent) > canvas.columns * 4:
            pens.append(self._on_a_clear_screen())
            self._draw(pens[-1], ((),) * len(canvas.background), canvas)
        self._shown, self._pen = canvas, min(pens, key=lambda pen: len(pen.sent))
        return bytes(self._pen.sent)

    def leave(self) -> bytes:
        """Reset the color and wipe from the cursor's row down, for ordinary text to follow."""
        if (shown := self._shown) is None:
            return petscii.CLEAR
        top = shown.cursor[0]
        rows = tuple(row if y < top else () for y, row in enumerate(shown.rows))
        wipe = self.paint(Canvas(rows, (top, 0), shown.columns))
        self.forget()
        return wipe + petscii.REVERSE_OFF + petscii.LIGHT_GRAY

    def _on_a_clear_screen(self) -> _Pen:
        pen = _Pen(self._palette, (0, 0), WHITE, False)
        pen.sent += petscii.CLEAR
        return pen

    def _draw(self, pen: _Pen, old_rows: tuple[Row, ...], canvas: Canvas) -> None:
        for y, (was, now) in enumerate(zip(old_rows, canvas.rows, strict=True)):
            if was != now:
                pairs = zip(_cells(was, self._device), _cells(now, self._device), strict=True)
                for x, (old, new) in enumerate(pairs):
                    if old != new:
                        pen.write(y, x, new)
        row, column = canvas.cursor
        pen.move(min(row, len(canvas.background) - 1), min(column, self._device.columns))


@lru_cache(maxsize=1024)
def _cells(row: Row, device: Device) -> tuple[_Cell, ...]:
    return tuple(_cell(char, ink) for char, ink in cells(row, *device))


@cache
def _cell(char: str, ink: Ink) -> _Cell:
    """The nearest that one color and black can come to a character of CP437 in some ink."""
    fore, back = (BLACK, WHITE) if ink & REVERSE else (ink & 15, ink >> 4 & 7)
    if char == "█" or back == BLACK:
        color, reverse = fore, False
    elif char in _HALVES:
        # The lighter half is kept, so that a die keeps its shape and its pips.
        color = max(fore, back, key=_BY_LIGHTNESS.index)
        reverse = color != fore
    elif char in "▓▒░" and fore != BLACK:
        color = {"▓": fore, "▒": back | BRIGHT, "░": back}[char]
        char, reverse = "█", False
    else:
        color, reverse = back, True
    if color in (BLUE, RED):
        color |= BRIGHT  # these are too dark to be read against black
    if char in _NEGATIVES:
        char, reverse = _NEGATIVES[char], not reverse
    if color == BLACK or (char == " " and not reverse):
        return _BLANK
    if char not in petscii.CHARACTERS:
        char = glyphs.shown(char, Charset.ASCII)
    return _Cell(petscii.CHARACTERS[char], color, reverse)
