"""Works out how wide a table's columns are on a terminal, and lines up its rows."""

from typing import NamedTuple

from yowzie.terminal.canvas import Ink
from yowzie.ui import fitting
from yowzie.ui.fitting import Pieces
from yowzie.ui.parts import Column, Table, TableRow
from yowzie.ui.text import Inline, Text, Tone

_GAP = 2
_KEYS = Column(tone=Tone.KEY)


class Layout(NamedTuple):
    """A table with a width for every column. If its rows have keys, they are its first column."""

    table: Table
    gap: int
    pictures: bool
    crowded: bool  # the column that stretches has less than it needs

    def heads(self, ink: Ink) -> Pieces:
        return self.line(TableRow(tuple(column.head for column in self.table.columns)), ink)

    def line(self, row: TableRow, ink: Ink | None = None) -> Pieces:
        line: Pieces = []
        for column, cell in zip(self.table.columns, row.cells, strict=True):
            tone = ink or row.tone or column.tone
            pieces = fitting.on_one_line(cell, column.width, tone, self.pictures)
            padding = (" " * (column.width - fitting.width(pieces)), tone)
            line += [padding, *pieces] if column.figures else [*pieces, padding]
            line.append((" " * self.gap, tone))
        return line[:-1]


def lay_out(table: Table, room: int, pictures: bool = False, may_drop: bool = True) -> Layout:
    """Fit a table into so many columns, by closing the gaps and then by dropping columns."""
    if any(row.key for row in table.rows):
        rows = (r._replace(cells=(Text(r.key.upper(), Tone.KEY), *r.cells)) for r in table.rows)
        table = table._replace(columns=(_KEYS, *table.columns), rows=tuple(rows))
    while True:
        widths = [_width(table, number, pictures) for number in range(len(table.columns))]
        stretch = next((n for n, column in enumerate(table.columns) if column.stretch), None)
        least = 0 if stretch is None else table.columns[stretch].width
        spare = room - sum(width for n, width in enumerate(widths) if n != stretch)
        gaps = len(widths) - 1
        gap = _GAP if spare - _GAP * gaps >= least or not may_drop else 1
        spare -= gap * gaps
        first_to_go = max(range(len(widths)), key=lambda n: table.columns[n].drop)
        if spare >= least or not (may_drop and table.columns[first_to_go].drop):
            break
        table = only(table, [n for n in range(len(widths)) if n != first_to_go])
    if stretch is not None:
        widths[stretch] = max(1, min(spare, max(widths[stretch], fitting.LONGEST_NAME)))
        table = _in_brief_if_need_be(table, stretch, widths[stretch])
    columns = (c._replace(width=width) for c, width in zip(table.columns, widths, strict=True))
    return Layout(table._replace(columns=tuple(columns)), gap, pictures, spare < least)


def only(table: Table, numbers: list[int]) -> Table:
    """A table with only some of its columns."""
    rows = (row._replace(cells=tuple(row.cells[n] for n in numbers)) for row in table.rows)
    return table._replace(columns=tuple(table.columns[n] for n in numbers), rows=tuple(rows))


def _width(table: Table, number: int, pictures: bool) -> int:
    column = table.columns[number]
    if column.width and not column.stretch:
        return column.width
    cells: list[Inline] = [column.head, *(row.cells[number] for row in table.rows)]
    widths = (fitting.width(fitting.pieces_of(cell, pictures=pictures)) for cell in cells)
    return max(2 if column.figures else 0, *widths)


def _in_brief_if_need_be(table: Table, number: int, width: int) -> Table:
    """If one cell of a column must be put in brief, all are, so that they read alike."""
    cells = (fitting.with_short_names(row.cells[number], width) for row in table.rows)
    if all(fitting.width(cell) <= width for cell in cells):
        return table
    rows = []
    for row in table.rows:
        brief = fitting.in_brief(row.cells[number])
        rows.append(row._replace(cells=(*row.cells[:number], brief, *row.cells[number + 1 :])))
    return table._replace(rows=tuple(rows))
