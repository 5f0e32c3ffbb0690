"""The general parts that look different in a small window."""

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row, ending_at, flow
from yowzie.ui import fitting
from yowzie.ui.columns import Layout, lay_out
from yowzie.ui.fixed import terms
from yowzie.ui.fixed.choices import KEY_COLUMNS, row_of
from yowzie.ui.fixed.dice import in_brackets
from yowzie.ui.fixed.narrow.rows import keyed, packed, paragraph, rule, stack
from yowzie.ui.fixed.renderer import Area, Renderer
from yowzie.ui.fixed.table import draw_row
from yowzie.ui.fixed.tabs import tab
from yowzie.ui.game_parts import Talk
from yowzie.ui.parts import (
    Choices,
    Panel,
    Picture,
    SideBySide,
    Table,
    TableRow,
    Tabs,
    Terms,
    Verbatim,
)
from yowzie.ui.text import Name, Phrase, Text, Tone

_TERMS_SIDE_BY_SIDE = 73  # columns, from which a term, its meaning and its dice share a row
_LINES_OF_TALK = 4  # while the player is writing


def draw(
    part: Panel | SideBySide | Table | Choices | Tabs | Terms | Verbatim | Talk | Picture,
    area: Area,
    renderer: Renderer,
) -> list[Row]:
    area = area._replace(rows=0)  # what does not fit scrolls
    match part:
        case Panel():
            return _panel(part, area, renderer)
        case SideBySide():
            return stack(part.parts, area, renderer)
        case Table():
            return _table(part, area, renderer)
        case Choices():
            return _choices(part, area)
        case Tabs():
            return packed(([tab(t, n == part.chosen)] for n, t in enumerate(part.titles)), area, 0)
        case Terms():
            return _terms(part, area, renderer)
        case Verbatim():
            lines = glyphs.wrap("\n".join(part.lines), area.columns + 2)
            return [rule(area), *(((0, line, Tone.STRONG),) for line in lines), rule(area)]
        case Talk():
            return _talk(part, area)
        case Picture():
            return []


def _panel(panel: Panel, area: Area, renderer: Renderer) -> list[Row]:
    if panel.extra:
        return []
    return [
        rule(area, panel.brief_title or panel.title),
        *stack(panel.parts, area, renderer),
        *paragraph(panel.caption, area, Tone.QUIET),
        *packed((keyed(action.name, action.label) for action in panel.actions), area),
    ]


def _choices(part: Choices, area: Area) -> list[Row]:
    """A long state that does not fit beside its label goes under it."""
    rows: list[Row] = []
    group, under = "", Area(area.left + KEY_COLUMNS, area.columns - KEY_COLUMNS)
    for choice in part.choices:
        if choice.group != group:
            group = choice.group
            rows += paragraph(group, area, Tone.STRONG)
        beside = under.columns - glyphs.width(fitting.as_text(choice.label)) - 1
        if glyphs.width(choice.short_state or choice.state) <= max(beside, under.columns // 2):
            rows.append(row_of(choice, area))
        else:
            rows.append(row_of(choice._replace(state="", short_state=""), area))
            rows += paragraph(choice.state, under, choice.tone)
        rows += paragraph(choice.about, under, Tone.QUIET)
    return rows


def _table(table: Table, area: Area, renderer: Renderer) -> list[Row]:
    layout = lay_out(table, area.columns, renderer.look.rich)
    rows: list[Row] = [(ending_at(area.right, table.caption, Tone.QUIET),)] if table.caption else []
    if table.has_heads:
        rows.append(flow(area.left, *layout.heads(Tone.QUIET)))
    for row in layout.table.rows:
        for line in _wrapped(row, layout):
            rows += draw_row(line, layout, area)
    return rows


def _wrapped(row: TableRow, layout: Layout) -> list[TableRow]:
    """A row, and more under it if the column that stretches holds more words than fit."""
    for at, (column, cell) in enumerate(zip(layout.table.columns, row.cells, strict=True)):
        if column.stretch and isinstance(cell, str | Text | Phrase):
            rows = []
            for line in fitting.wrapped(cell, column.width, row.tone or column.tone):
                words = Phrase(tuple(Text(text, Tone(ink)) for text, ink in line))
                rows.append(row._replace(cells=(*row.cells[:at], words, *row.cells[at + 1 :])))
                row = TableRow(("",) * len(row.cells), row.tone)
            return rows
    return [row]


def _terms(part: Terms, area: Area, renderer: Renderer) -> list[Row]:
    if area.columns >= _TERMS_SIDE_BY_SIDE:
        return terms.draw(part, area, renderer)
    rows: list[Row] = []
    for term in part.terms:
        name = Text(term.keys and f"{term.keys} ", Tone.KEY), Text(term.name, Tone.LABEL)
        head = flow(area.left, *fitting.on_one_line(Phrase(name), area.columns))
        rows.append((*head, ending_at(area.right, in_brackets(term.example), Tone.STRONG)))
        rows += paragraph(term.meaning, Area(area.left + 2, area.columns - 2))
    return rows


def _talk(talk: Talk, area: Area) -> list[Row]:
    rows: list[Row] = []
    for line in talk.lines[-(_LINES_OF_TALK if talk.whole else 1) :]:
        name = Name(f"{fitting.fit_name(line.name, 10)}: ", Tone.KEY)
        rows += paragraph(Phrase((name, line.text)), area, Tone.STRONG)
    return rows
