"""A table. One that has no frame round it has a bar for its heads."""

from yowzie.terminal.canvas import Row, ending_at, flow
from yowzie.ui.columns import Layout, lay_out
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.renderer import MARGIN, Area, Renderer
from yowzie.ui.parts import Table, TableRow
from yowzie.ui.text import Tone


def draw(part: Table, area: Area, renderer: Renderer) -> list[Row]:
    layout = lay_out(part, area.columns, renderer.look.rich)
    rows: list[Row] = []
    for row in layout.table.rows:
        if part.airy and renderer.look.color and not row.after_a_gap:
            rows.append(())
        rows += draw_row(row, layout, area)
    if not part.has_heads:
        return rows
    if area.framed:
        gap: list[Row] = [()] if area.rows >= len(rows) + 2 else []
        return [flow(area.left, *layout.heads(Tone.QUIET)), *gap, *rows]
    bar = (area.left - MARGIN, " " * (area.columns + 2 * MARGIN), inks.PICKED)
    caption = ending_at(area.right, part.caption, inks.PICKED)
    return [(bar, *flow(area.left, *layout.heads(inks.PICKED)), caption), *rows]


def draw_row(row: TableRow, layout: Layout, area: Area) -> list[Row]:
    """One row of a table, with a pointer if it is the player's and a colon over it after a gap."""
    pointer = ((area.left - 1, ">", Tone.KEY),) if row.mine else ()
    line = pointer + flow(area.left, *layout.line(row))
    return [((area.left + 1, ":", Tone.TEXT),), line] if row.after_a_gap else [line]
