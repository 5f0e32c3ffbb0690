"""A whole small screen: the title bar, message, prompt and keys around parts that may scroll."""

from functools import lru_cache

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import BLACK, RED, Canvas, Row, ending_at, on
from yowzie.ui.actions import Actions, Shown
from yowzie.ui.fitting import Pieces, fit_name
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.narrow.rows import packed, paragraph, stack
from yowzie.ui.fixed.renderer import Area, Renderer
from yowzie.ui.parts import Masthead, Part, Table, Welcome
from yowzie.ui.text import Text, Tone
from yowzie.ui.view import Status, View

_WARNING = BLACK | on(RED)
_KEY_ROWS = 2
_NAME_APART = 3  # from a title, so that they are not read as one
_LEAST_BODY_ROWS = 4  # however long a message is
_LEAST_ENTRY_COLUMNS = 6
_MARK_COLUMNS = len(" < more >")


def screen(view: View, renderer: Renderer, status: Status, window: tuple[int, int]) -> Canvas:
    columns, height = renderer.size
    area = Area(1, columns - 2)
    if isinstance(view.parts[0], Welcome):  # art is 80 columns wide, so the logo stands in
        view = view._replace(parts=[Masthead("")], actions=view.actions[-1:])
    keys = _warning(status.warning, area) or _key_bar(view.actions, columns)
    *question, prompt = glyphs.wrap(view.prompt, area.columns - _LEAST_ENTRY_COLUMNS)
    foot = paragraph(view.advice, area) + paragraph(view.message, area)
    foot += [((area.left, line, Tone.STRONG),) for line in question]
    above = height - len(keys) - 1
    foot = foot[max(0, len(foot) + _LEAST_BODY_ROWS - above) :]
    title, body = _title_and_body(view, area._replace(rows=above - len(foot)), renderer, status)
    rows = title + renderer.scroller.shown(view, body, above - len(foot) - len(title))
    rows += [()] * (above - len(foot) - len(rows))

    mark = renderer.scroller.mark
    room = area.columns - glyphs.width(prompt) - 1 - (_MARK_COLUMNS if mark else 0)
    prompt += " " + glyphs.tail(view.entry, room)
    last: Row = ((area.left, prompt, Tone.STRONG),)
    if mark:
        last += (ending_at(columns - 1, mark, Tone.KEY),)
    elif not (title or view.field):
        last += (ending_at(area.right, _who(status, room - 2), Tone.QUIET),)
    cursor = above, area.left + glyphs.width(prompt)
    return Canvas((*rows, *foot, last, *keys), cursor, columns)


def _title_and_body(
    view: View, area: Area, renderer: Renderer, status: Status
) -> tuple[list[Row], list[Row]]:
    """The title bar and the view's parts. The logo replaces the bar if all fits under it."""
    # What the prompt asks for comes first, where it is seen without scrolling.
    parts, title = sorted(view.parts, key=_offers_rows, reverse=True), view.title
    if isinstance(first := parts[0], Masthead) and first.word == "YOWZIE":
        if len(body := stack(parts, area, renderer)) <= area.rows:
            return [], body
        parts, title = parts[1:], first.caption or title
    bar = renderer.kept(_title_bar, title, status, renderer.size.columns)
    return [bar], stack(parts, area._replace(rows=area.rows - 1), renderer)


def _offers_rows(part: Part) -> bool:
    """Whether a part is a table whose rows can be picked."""
    return isinstance(part, Table) and any(row.key for row in part.rows)


def _who(status: Status, columns: int, apart: int = 0) -> str:
    """The time left, after the caller's name if there is room for that."""
    if len(status.time_left) > columns:
        return ""
    room = columns - len(status.time_left) - 2 - apart
    name = fit_name(status.name, room) if room >= min(12, glyphs.width(status.name)) else ""
    return f"{name}  {status.time_left}".strip()


def _title_bar(title: str, status: Status, columns: int) -> Row:
    text = glyphs.clip(f"YOWZIE  {title}", columns - 3 - len(status.time_left))
    who = _who(status, columns - 3 - glyphs.width(text), _NAME_APART)
    bar = (0, " " * columns, inks.PICKED)
    return bar, (1, text, inks.PICKED), ending_at(columns - 2, who, inks.PICKED)


def _warning(warning: Text, area: Area) -> list[Row]:
    lines = glyphs.wrap(warning.with_keys, area.columns) if warning.text else []
    return [((0, glyphs.pad(f" {line}", area.columns + 2), _WARNING),) for line in lines[:3]]


@lru_cache(maxsize=64)
def _key_bar(actions: Actions, columns: int) -> list[Row]:
    """Every key, in two rows. If there are many, some go without their labels."""
    area = Area(1, columns - 1)
    listed = [action for action in actions if action.shown is not Shown.BY_A_PART]
    items: list[Pieces] = [[(action.name, Tone.KEY)] for action in listed]
    # "/" is the hardest key to guess, so it is the first to get its label.
    for item, action in sorted(zip(items, listed, strict=True), key=lambda it: it[1].name != "/"):
        item.append((glyphs.clip(f" {action.label}", area.columns - len(action.name)), Tone.QUIET))
        if len(packed(items, area, 1, in_order=False)) > _KEY_ROWS:
            item.pop()
    return min(packed(items, area), packed(items, area, 1, in_order=False), key=len)
