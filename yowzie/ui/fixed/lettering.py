"""Large words and figures on felt, in pixels with color and graphics, or else in characters."""

from functools import cache, lru_cache

from yowzie.terminal.canvas import COLUMNS, Ink, Row
from yowzie.ui.fixed import inks, pixels
from yowzie.ui.fixed.dice import large_die, small_die
from yowzie.ui.fixed.renderer import Look
from yowzie.ui.text import Tone

FELT_ROWS = 8  # the dice's tags, or a rail, make one more below


def _shaded(ink: Ink, shade: Ink) -> Row:
    return (0, " " * COLUMNS, ink), (0, "▒░", shade), (COLUMNS - 2, "░▒", shade)


FELT, RAIL = _shaded(inks.FELT, inks.FELT_SHADE), _shaded(inks.RAIL, inks.RAIL_SHADE)

# From top to bottom of a letter that is ten pixels high.
_FLAME = "YYYY1122RR"
_EMBERS = "WWWWwwwwww"
_INSET = 2  # the felt's shaded edge

LOGO = (
    "####...####...............###......###.#########..#######.#########",
    "####...####...............###......###.#########..#######.#########",
    ".###...###................###......###.##...####....###...###....##",
    ".####.####................###..##..###.....####.....###...###......",
    "..#######.................###.####.###....####......###...#######..",
    "...#####..................###.####.###...####.......###...#######..",
    "....###...................############..####........###...###......",
    "....###...................#####..#####.####...##....###...###....##",
    "..#######..................####..####..#########..#######.#########",
    "..#######..................###....###..#########..#######.#########",
)
# In the logos of characters too, the O is a die.
_BLOCK_Y = ("██    ██", "██▄  ▄██", " ▀████▀ ", "   ██   ", "   ██   ")
_BLOCK_WZIE = (
    "██      ██  ████████  ██████  ████████",
    "██      ██      ▄██▀    ██    ██",
    "██ ▄██▄ ██    ▄██▀      ██    ██████",
    "████▀▀████  ▄██▀        ██    ██",
    "██▀    ▀██  ████████  ██████  ████████",
)
_ASCII_Y = ("`8b    d8'", " `8b  d8'", "  `8bd8'", "    88", "   d88b")
_ASCII_WZIE = (
    "88      88  d8888888  Y8888P  8888888b",
    "88      88     .d8P'    88    88",
    "88  db  88   .d8P'      88    888888",
    "88.dPYb.88 .d8P'        88    88",
    "`88P  Y88'  8888888P  d8888b  8888888P",
)
NEWS = (
    "###...###.########.###......###..########",
    "####..###.###...##.###......###.####...##",
    "#####.###.###......###..##..###.#####....",
    "#########.######...###.####.###..#######.",
    "###.#####.###......############....######",
    "###..####.###...##.#####..#####.##...####",
    "###...###.########..###....###..########.",
)
# A 3 and a 5, for the left and the right.
_NEWS_DICE = (
    (".WWWWWWW.", "WWWWWWkWW", "WWWWWWWWW", "WWWWkWWWW", "WWWWWWWWW", "WWkWWWWWW", "wWWWWWWWw"),
    (".WWWWWWW.", "WWkWWWkWW", "WWWWWWWWW", "WWWWkWWWW", "WWWWWWWWW", "WWkWWWkWW", "wWWWWWWWw"),
)
_FIGURES = (
    "▄████▄  ▄██   ▄████▄ ▄████▄ ██  ██ ██████ ▄████▄ ██████ ▄████▄ ▄████▄",
    "██  ██ ▀▀██   ▀▀  ██ ▀▀  ██ ██  ██ ██     ██         ██ ██  ██ ██  ██",
    "██  ██   ██     ▄██▀   ███  ██████ █████▄ █████▄   ▄██  ▄████▄ ▀█████",
    "██  ██   ██   ▄██▀   ▄▄  ██     ██     ██ ██  ██   ██   ██  ██     ██",
    "▀████▀ ██████ ██████ ▀████▀     ██ █████▀ ▀████▀   ██   ▀████▀ ▀████▀",
)
_FIGURE_COLUMNS = 7
_IN_ASCII = str.maketrans("█▄▀", '8o"')
_UPPER_HALF, _LOWER_HALF = str.maketrans("█▀▄ ", "##.."), str.maketrans("█▀▄ ", "#.#.")


@cache
def logo(look: Look) -> list[Row]:
    """The YOWZIE logo, in seven rows."""
    if look.rich:
        felt = pixels.blank(COLUMNS - 2 * _INSET, 14, "g")
        felt = pixels.with_shadow(felt, pixels.tinted(LOGO, _FLAME), 3, 2)
        felt = pixels.with_shadow(felt, large_die(5), 15, 0)
        return [FELT + row for row in pixels.drawn(felt, _INSET)]
    y, wzie = (_BLOCK_Y, _BLOCK_WZIE) if look.graphics else (_ASCII_Y, _ASCII_WZIE)
    parts = zip(y, small_die(20, 5, look), wzie, inks.FLAME, strict=True)
    left = 10 if look.graphics else 9
    return [(), *(((left, y, ink), *o, (31, rest, ink)) for y, o, rest, ink in parts), ()]


@cache
def news() -> list[Row]:
    """The word NEWS between two dice, in five rows."""
    felt = pixels.blank(COLUMNS - 4, 10, "g")
    felt = pixels.with_shadow(felt, pixels.tinted(NEWS, "YYY11RR"), 17, 1)
    for x, die in zip((4, 62), _NEWS_DICE, strict=True):
        felt = pixels.with_shadow(felt, [*die, ".wwwwwww."], x, 0)
    return [FELT + row for row in pixels.drawn(felt, 2)]


def in_blocks(number: int, look: Look) -> list[str]:
    """A number as five lines of characters."""
    starts = [int(digit) * _FIGURE_COLUMNS for digit in str(number)]
    lines = [
        "  ".join(figures[start : start + _FIGURE_COLUMNS - 1] for start in starts)
        for figures in _FIGURES
    ]
    return lines if look.graphics else [line.translate(_IN_ASCII) for line in lines]


@lru_cache(maxsize=32)
def large(number: int, look: Look, blazing: bool = True) -> list[Row]:
    """A number in the middle of as many rows as the felt has."""
    lines = in_blocks(number, look)
    left = (COLUMNS - len(lines[0])) // 2
    if look.rich:
        shape = [line.translate(half) for line in lines for half in (_UPPER_HALF, _LOWER_HALF)]
        felt = pixels.blank(len(lines[0]) + 1, 2 * FELT_ROWS, "g")
        felt = pixels.with_shadow(felt, pixels.tinted(shape, _FLAME if blazing else _EMBERS), 0, 2)
        return [FELT + row for row in pixels.drawn(felt, left)]
    by_row = inks.FLAME if blazing else [Tone.TEXT] * len(lines)
    return [(), (), *(((left, line, ink),) for line, ink in zip(lines, by_row, strict=True)), ()]
