"""The colors that art asks for, brought to the inks that every terminal has."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import dist

from yowzie.terminal.canvas import BLACK, BRIGHT, WHITE, Ink, on
from yowzie.terminal.strokes import Cell

# A VGA card's sixteen colors, in the order of inks.
_PALETTE = [
    tuple(bytes.fromhex(color))
    for color in (
        *("000000", "aa0000", "00aa00", "aa5500", "0000aa", "aa00aa", "00aaaa", "aaaaaa"),
        *("555555", "ff5555", "55ff55", "ffff55", "5555ff", "ff55ff", "55ffff", "ffffff"),
    )
]
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
# Each glyph, and the one that looks the same once the two colors are swapped.
_NEGATIVES = dict(zip(" ▀▄▌▐░▒▓", "█▄▀▐▌▓▒░", strict=True))


class Pen:
    """The colors and attributes in force at some point in a file of ANSI art."""

    def __init__(self, ice: bool) -> None:
        self.ice = ice  # blinking stands for a bright background; otherwise it is dropped
        self.reset()

    def reset(self) -> None:
        self._fore, self._back = WHITE, BLACK
        self._bold = self._blink = self._reverse = self._hidden = False

    def select(self, numbers: list[int]) -> None:
        """Obey the numbers of a color code (SGR)."""
        rest = iter(numbers)
        for number in rest:
            if number == 0:
                self.reset()
            elif number in (1, 22):
                self._bold = number == 1
            elif number in (5, 6, 25):
                self._blink = number != 25
            elif number in (7, 27):
                self._reverse = number == 7
            elif number in (8, 28):
                self._hidden = number == 8
            elif 30 <= number <= 37 or 90 <= number <= 97:
                self._fore = number % 10 | (BRIGHT if number >= 90 else 0)
            elif 40 <= number <= 47 or 100 <= number <= 107:
                self._back = number % 10 | (BRIGHT if number >= 100 else 0)
            elif number == 38:
                self._fore = _extended(rest, self._fore)
            elif number == 48:
                self._back = _extended(rest, self._back)
            elif number == 39:
                self._fore = WHITE
            elif number == 49:
                self._back = BLACK
            elif number == 58:
                _extended(rest, BLACK)  # an underline's color, whose numbers are not codes

    def cell(self, char: str) -> Cell:
        """What to paint for a character in the present colors."""
        fore, back = self._fore, self._back
        if self._reverse:
            fore, back = back, fore
        if self._bold:
            fore |= BRIGHT
        if self._blink and self.ice:
            back |= BRIGHT
        return _paintable(" " if self._hidden else char, fore, back)


@lru_cache(maxsize=4096)
def _paintable(char: str, fore: int, back: int) -> Cell:
    """A cell in inks that can be sent. None has a bright background, so a block stands in."""
    if fore == back:
        char = " "
    if back & BRIGHT:
        if char == " " or (char in _NEGATIVES and not fore & BRIGHT):
            char, fore, back = _NEGATIVES[char], back, fore
        elif fore == back & ~BRIGHT and char != "█":
            fore, back = back, fore  # or the text would vanish into the dimmed background
    ink: Ink = (WHITE if char == " " else fore) | on(back & ~BRIGHT)
    return char, ink


def _extended(rest: Iterator[int], otherwise: int) -> int:
    """Take `5;N` or `2;R;G;B`, and give the nearest of the sixteen colors."""
    kind = next(rest, None)
    if kind == 5 and (number := next(rest, 256)) < 256:
        return _of_256(number)
    if kind == 2 and len(levels := tuple(islice(rest, 3))) == 3:
        return _nearest(levels)
    return otherwise


def _of_256(number: int) -> int:
    if number < 16:
        return number
    if number >= 232:
        return _nearest((8 + 10 * (number - 232),) * 3)
    return _nearest(tuple(_CUBE_LEVELS[(number - 16) // step % 6] for step in (36, 6, 1)))


@lru_cache(maxsize=1024)
def _nearest(levels: tuple[int, ...]) -> int:
    return min(range(len(_PALETTE)), key=lambda color: dist(_PALETTE[color], levels))
