"""Framed panels, and putting rows side by side."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from yowzie.screens import theme
from yowzie.screens.frame import Look
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Row, flow


class Panel(NamedTuple):
    """A frame between two columns, perhaps with a divider at a third."""

    left: int
    right: int
    divider: int | None = None

    @property
    def text_at(self) -> int:
        return self.left + 2

    @property
    def text_end(self) -> int:
        """The last column for text."""
        return self.right - 2

    @property
    def room(self) -> int:
        return self.right - self.left - 3

    def around(
        self, rows: Sequence[Row], look: Look, title: str = "", height: int = 0
    ) -> list[Row]:
        """Some rows inside the frame, with blank ones after them up to a height."""
        inside = [*rows, *[()] * (height - len(rows))]
        top, first, sides, last, bottom = _frame(self, look.color, title)
        edges = [first, *[sides] * (len(inside) - 2), last][-len(inside) :]
        return [top, *(edge + row for edge, row in zip(edges, inside, strict=True)), bottom]


@lru_cache(maxsize=256)
def _frame(panel: Panel, color: bool, title: str) -> tuple[Row, Row, Row, Row, Row]:
    """The top, the sides of the first, middle and last rows, and the bottom."""
    left, right, divider = panel
    across = "═" * (right - left - 1)
    top: Row = ((left, f"╔{across}╗", theme.FRAME),)
    sides: Row = ((left, "║", theme.FRAME), (right, "║", theme.FRAME))
    bottom: Row = ((left, f"╚{across}╝", theme.FRAME),)
    if divider is not None:
        top += ((divider, "╤", theme.FRAME),)
        sides += ((divider, "│", theme.FRAME),)
        bottom += ((divider, "╧", theme.FRAME),)
    first = last = sides
    if color:  # light catches two corners
        top += ((left, "╔══", theme.LABEL),)
        first += ((left, "║", theme.LABEL),)
        last += ((right, "║", theme.LABEL),)
        bottom += ((right - 2, "══╝", theme.LABEL),)
    if title:
        top += ((left + 3, f" {glyphs.clip(title, panel.room - 3)} ", theme.KEY),)
    return top, first, sides, last, bottom


def tabs(titles: Iterable[str], chosen: int) -> Row:
    """The titles of some pages, with one of them chosen. They close up if they must."""
    titles, pieces = list(titles), []
    gap = " " if sum(len(title) + 3 for title in titles) < COLUMNS else ""
    for number, title in enumerate(titles):
        tab = (f"[{title}]", theme.PICKED) if number == chosen else (f" {title} ", theme.QUIET)
        pieces += [tab, (gap, theme.TEXT)]
    return flow(2, *pieces)


def side_by_side(*parts: Iterable[Row]) -> list[Row]:
    """Parts of the same rows, put together. Later ones cover earlier ones."""
    return [sum(rows, ()) for rows in zip_longest(*parts, fillvalue=())]
