"""A view as plain text."""

from collections.abc import Iterable, Iterator

from yowzie.terminal.printer import Paragraph, Sheet
from yowzie.ui import columns as table_columns
from yowzie.ui import fitting
from yowzie.ui.actions import Action, Shown
from yowzie.ui.fitting import as_text, glued
from yowzie.ui.game_parts import Cards, GameArea, Standings, Talk, Throw
from yowzie.ui.parts import (
    MOTTO,
    Centered,
    Chart,
    Choice,
    Choices,
    Link,
    Masthead,
    Menu,
    Panel,
    Part,
    SideBySide,
    Table,
    TableRow,
    Tabs,
    Terms,
    Today,
    Verbatim,
)
from yowzie.ui.plain import game
from yowzie.ui.text import Phrase, Text
from yowzie.ui.view import View

_MENU_ON_ONE_LINE = 60  # columns, at least
_INDENT = "    "


def render(view: View, columns: int) -> Sheet:
    """A view for a line of so many columns."""
    first = view.parts[0] if view.parts else None
    keys = keys_in_words(view.actions)
    if isinstance(first, GameArea):
        side = _paragraphs(first.side, columns) if first.side else ()
        body = game.area(first, view, columns, list(side), keys)
    else:
        tabs = (part for part in view.parts if isinstance(part, Tabs))
        chosen = (f": {part.showing or part.titles[part.chosen]}" for part in tabs)
        title = f"{view.title}{''.join(chosen)}."
        body = [Paragraph(title, heading=True)] if view.title else []
        for part in sorted(view.parts, key=lambda part: isinstance(part, Tabs)):
            body += _paragraphs(part, columns)
        body += [Paragraph(view.advice.with_keys), Paragraph(keys, _page_of(view))]
        body = [each._replace(occasion=(title, each.occasion)) for each in body]
    return Sheet(
        [each for each in body if each.text], view.prompt, view.entry, view.message.with_keys
    )


def keys_in_words(actions: Iterable[Action]) -> str:
    """The actions as a sentence, or "" if there are none to tell of."""
    told = [
        glued(f"{each.name} {each.plain_label or each.label}")
        for each in actions
        if each.shown is Shown.EVERYWHERE
    ]
    return f"Keys: {', '.join(told)}." if told else ""


def _page_of(view: View) -> tuple[Part, ...]:
    """The parts that change when a page is turned. The keys are printed again whenever they do."""
    return tuple(part for part in view.parts if isinstance(part, Panel | SideBySide | Table))


def _paragraphs(part: Part, columns: int) -> Iterator[Paragraph]:
    match part:
        case Text() | Phrase():
            yield Paragraph(as_text(part))
        case Centered():
            yield Paragraph(as_text(part.text))
        case Verbatim():
            yield Paragraph("\n".join(["", *part.lines, ""]))
        case Link():
            yield Paragraph(part.in_words.text)
        case Terms():
            names = (" ".join(filter(None, [term.keys, term.name])) for term in part.terms)
            lines = (f"{n}: {as_text(t.meaning)}" for n, t in zip(names, part.terms, strict=True))
            yield Paragraph("\n".join(lines))
        case Table():
            yield Paragraph("\n".join(filter(None, [part.caption, *table_lines(part, columns)])))
        case Choices():
            yield from _choices(part)
        case Tabs() if part.name:
            tabs = (glued(f"{number} {title}") for number, title in enumerate(part.titles, 1))
            yield Paragraph(f"{part.name}: {', '.join(tabs)}.")
        case Chart():
            yield Paragraph(part.summary)
        case Masthead() if part.pitches:
            yield Paragraph("\n".join(filter(None, ["\nY O W Z I E", MOTTO, part.caption])))
        case Menu():
            yield from _menu(part, columns)
        case Panel() if not part.extra:
            inside = [each for inner in part.parts for each in _paragraphs(inner, columns)]
            if any(each.text for each in inside):
                yield Paragraph(part.title and f"{part.title}:")
                yield from (each._replace(occasion=(part.title, each.occasion)) for each in inside)
                yield Paragraph(keys_in_words(part.actions), inside[0])
        case SideBySide():
            for inner in part.parts:
                yield from _paragraphs(inner, columns)
        case Throw():
            yield Paragraph(game.throw_in_words(part))
        case Standings() if not part.extra:
            yield Paragraph(game.standings_in_words(part))
        case Talk():
            yield from game.talk(part)
        case Cards():
            yield from game.cards(part, columns)


def table_lines(table: Table, columns: int) -> list[str]:
    """A table with nothing left out.

    If its figures crowd the names they get a second line, and failing that each row is a sentence.
    """
    numbers = range(len(table.columns))
    table = table_columns.only(
        table, [n for n in numbers if any(as_text(row.cells[n]).strip("■") for row in table.rows)]
    )
    natural = (column if column.stretch else column._replace(width=0) for column in table.columns)
    table = table._replace(columns=tuple(natural))
    margin = " " if any(row.mine for row in table.rows) else ""  # for the > that points one out
    room = columns - 1 - len(margin)
    if table.columns[-1].stretch:  # sentences, which may as well wrap
        room = 10 * columns
    halves = [table_columns.lay_out(table, room, may_drop=False)]
    if halves[0].crowded:
        split = 1 + next((n for n, column in enumerate(table.columns) if column.stretch), 0)
        rest = table_columns.only(table, list(range(split, len(table.columns))))
        rest = rest._replace(rows=tuple(row._replace(key="") for row in rest.rows))
        first = table_columns.only(table, list(range(split)))
        halves = [table_columns.lay_out(half, room, may_drop=False) for half in (first, rest)]
        if halves[0].crowded:
            return [_row_in_words(table, row) for row in table.rows]
    rows = [[half.heads(0) for half in halves]] if table.has_heads else []
    rows += ([half.line(half.table.rows[n]) for half in halves] for n in range(len(table.rows)))
    marks = [">" if row.mine else margin for row in table.rows]
    return [
        mark + f"\n{_INDENT}".join(fitting.joined(half).rstrip() for half in row)
        for mark, row in zip([margin, *marks] if table.has_heads else marks, rows, strict=True)
    ]


def _row_in_words(table: Table, row: TableRow) -> str:
    cells = zip(table.columns, map(as_text, row.cells), strict=True)
    told = (glued(f"{each.head}: {text}" if each.head else text) for each, text in cells if text)
    return f"{'>' if row.mine else ''}{row.key.upper()} {', '.join(told)}.".lstrip()


def _choices(part: Choices) -> Iterator[Paragraph]:
    group = ""
    for choice in part.choices:
        if choice.group != group:
            group = choice.group
            yield Paragraph(f"{group}:")
        state = f": {choice.state}" if choice.state else ""
        about = f". {choice.about}" if choice.about else ""
        yield Paragraph(f"{choice.key.upper()} {as_text(choice.label)}{state}{about}".strip())


def _menu(menu: Menu, columns: int) -> Iterator[Paragraph]:
    def listed(choice: Choice) -> str:
        state = f" ({choice.state})" if choice.state else ""
        return glued(f"{choice.key.upper()} {as_text(choice.label)}") + state

    # A printed line cannot change, so states and the countdown are printed again only when a
    # label changes or moves, as the daily dice's does at midnight.
    labels = tuple(each.label for each in menu.choices + menu.aside)
    between = "\n" if columns < _MENU_ON_ONE_LINE else ", "
    yield Paragraph(menu.announcement.text)
    for group in menu.choices, menu.aside + menu.places:
        choices = between.join(listed(each) for each in group if each.key)
        yield Paragraph(choices, (group is menu.choices, labels), once=True)
    for setting in menu.settings:
        if setting.state:
            key = setting.key.upper() or " "
            yield Paragraph(f"{key} {as_text(setting.label)}: {setting.state}")
    if menu.today:
        yield from map(Paragraph, _today(menu.today))
    yield Paragraph(
        f"New daily dice in {glued(menu.new_dice_in)}.", ("countdown", labels), once=True
    )
    yield Paragraph(menu.caution.text)


def _today(today: Today) -> Iterator[str]:
    if today.daily:
        leaders = (glued(f"{leader.name} {leader.score}") for leader in today.daily)
        yield f"Today's dice: {', '.join(leaders)}."
    if record := today.record:
        yield f"High score {record.score} by {record.name}."
    else:
        yield "No high score yet. Set one!"
    for story in today.stories[:1]:
        yield f"News: {as_text(story)}"
