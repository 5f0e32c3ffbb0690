"""The logo and large figures."""

from functools import cache

from yowzie.screens import theme
from yowzie.screens.dice import die
from yowzie.terminal.canvas import COLUMNS, Row

# The O is a die.
_Y = ("██    ██", "██▄  ▄██", " ▀████▀ ", "   ██   ", "   ██   ")
_WZIE = (
    "██      ██  ████████  ██████  ████████",
    "██      ██      ▄██▀    ██    ██",
    "██ ▄██▄ ██    ▄██▀      ██    ██████",
    "████▀▀████  ▄██▀        ██    ██",
    "██▀    ▀██  ████████  ██████  ████████",
)
_FIGURES = (
    "▄████▄  ▄██   ▄████▄ ▄████▄ ██  ██ ██████ ▄████▄ ██████ ▄████▄ ▄████▄",
    "██  ██ ▀▀██   ▀▀  ██ ▀▀  ██ ██  ██ ██     ██         ██ ██  ██ ██  ██",
    "██  ██   ██     ▄██▀   ███  ██████ █████▄ █████▄   ▄██  ▄████▄ ▀█████",
    "██  ██   ██   ▄██▀   ▄▄  ██     ██     ██ ██  ██   ██   ██  ██     ██",
    "▀████▀ ██████ ██████ ▀████▀     ██ █████▀ ▀████▀   ██   ▀████▀ ▀████▀",
)
_FIGURE_COLUMNS = 7


@cache
def logo(graphics: bool) -> list[Row]:
    return [
        ((10, y, ink), *o, (31, wzie, ink))
        for y, o, wzie, ink in zip(_Y, die(20, 5, graphics), _WZIE, theme.FLAME, strict=True)
    ]


def large(number: int) -> list[Row]:
    """Centered."""
    starts = [int(digit) * _FIGURE_COLUMNS for digit in str(number)]
    rows: list[Row] = []
    for figures, ink in zip(_FIGURES, theme.FLAME, strict=True):
        text = "  ".join(figures[start : start + _FIGURE_COLUMNS - 1] for start in starts)
        rows.append((((COLUMNS - len(text)) // 2, text, ink),))
    return rows
