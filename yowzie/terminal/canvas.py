"""A picture of one fixed screen. It is made of tuples, so that rows can be cached and compared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yowzie.terminal.glyphs import width

# Only art uses column 80: SyncTERM and Qodem wrap there at once, and scroll from the last cell.
COLUMNS = 79
ROWS = 24

# An ink is a foreground color, perhaps with BRIGHT, perhaps with on(a background color).
Ink = int
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8


def on(color: int) -> Ink:
    return color << 4


Span = tuple[int, str, Ink]  # column from 0, text, ink
Row = tuple[Span, ...]  # later spans cover earlier ones


class Tile:
    """A small picture that is often swapped for another, such as a die or a box of the card.

    It holds all that shows in its place. Tiles are told apart by identity, so a renderer that keeps
    them lets a painter remember what it takes to turn one into another.
    """

    __slots__ = ("left", "place", "rows", "top")

    def __init__(self, top: int, left: int, rows: Sequence[Row]) -> None:
        self.top, self.left, self.rows = top, left, rows
        self.place = top, left, len(rows)  # one tile can be swapped for another with the same

    def numbered_rows(self) -> Iterator[tuple[int, Row]]:
        return enumerate(self.rows, self.top)


class Canvas(NamedTuple):
    background: tuple[Row, ...]
    cursor: tuple[int, int]  # row and column, from 0
    columns: int = COLUMNS  # if there are more, the last row must leave its last one empty
    tiles: tuple[Tile, ...] = ()  # on top of the background, and clear of each other

    @property
    def rows(self) -> tuple[Row, ...]:
        """The whole picture."""
        rows = list(self.background)
        for tile in self.tiles:
            for y, row in tile.numbered_rows():
                rows[y] += row
        return tuple(rows)


def flow(column: int, *pieces: tuple[str, Ink]) -> Row:
    """Pieces of text, one after another."""
    spans = []
    for text, ink in pieces:
        spans.append((column, text, ink))
        column += width(text)
    return tuple(spans)


def centered(*pieces: tuple[str, Ink]) -> Row:
    return flow((COLUMNS - sum(width(text) for text, _ in pieces)) // 2, *pieces)


def ending_at(column: int, text: str, ink: Ink) -> Span:
    """Text whose last character is in that column."""
    return column + 1 - width(text), text, ink
