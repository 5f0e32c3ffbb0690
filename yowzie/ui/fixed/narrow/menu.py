"""The main menu in a small window: ways to play, today's news as far as it fits, and the rest."""

from yowzie.terminal.canvas import Row, flow
from yowzie.ui import fitting
from yowzie.ui.fitting import Pieces
from yowzie.ui.fixed.choices import row_of
from yowzie.ui.fixed.menu import keyed_with_state
from yowzie.ui.fixed.narrow.rows import ROOMY, keyed, packed, paragraph, rule
from yowzie.ui.fixed.renderer import Area, Renderer, overlaid
from yowzie.ui.parts import Choice, Menu
from yowzie.ui.text import Inline, Name, Phrase, Text, Tone

_BRIEF_LABELS = {
    "Score checking": "Checking",
    "Score check bell": "Bell",
    "IBM graphics": "Graphics",
}
_CHOICES_COLUMNS = 34  # beside the news


def draw(part: Menu, area: Area, renderer: Renderer) -> list[Row]:
    news, others = (_keys(choices) for choices in (part.aside[:1], part.aside[1:]))
    under, foot = rule(area, "", *others), _strip(part.places, area, Tone.LABEL)
    foot += _strip(tuple(each for each in part.settings if each.state), area, Tone.QUIET)
    top = paragraph(part.announcement, area)
    if area.columns < ROOMY:
        room = area.rows - len(top) - len(part.choices) - len(foot) - 2
        today = _today(part, area._replace(rows=room))
        if today or others:
            today.append(under)
        return [*top, *_choices(part, area), rule(area, "Today", *news), *today, *foot]
    left = Area(area.left, max(_CHOICES_COLUMNS, area.columns // 2 - 2))
    right = Area(left.right + 4, area.columns - left.columns - 3, len(part.choices))
    choices = [rule(area), *_choices(part, left)]
    today = [rule(right, "Today", *news), *_today(part, right)]
    return [*top, *overlaid(choices, today), under, *foot]


def _keys(choices: tuple[Choice, ...]) -> Pieces:
    pieces: Pieces = []
    for choice in choices:
        if choice.key:
            pieces += [("  ", Tone.TEXT), *keyed(choice.key, fitting.as_text(choice.label))]
    return pieces[1:]


def _choices(menu: Menu, area: Area) -> list[Row]:
    return [row_of(each, area, Tone.LABEL if each.key else Tone.TEXT) for each in menu.choices]


def _strip(choices: tuple[Choice, ...], area: Area, tone: Tone) -> list[Row]:
    brief = (
        each._replace(label=_BRIEF_LABELS.get(str(each.label), each.label)) for each in choices
    )
    return packed((keyed_with_state(each, tone) for each in brief), area)


def _today(menu: Menu, area: Area) -> list[Row]:
    """The caution in full, and then as many lines as there are rows for."""
    caution, lines = paragraph(menu.caution, area), list[Inline]()
    if today := menu.today:
        daily = today.daily[0] if today.daily else None
        for what, best in ("Daily", daily), ("Month", today.month), ("Record", today.record):
            if best:
                name = Name(best.name, Tone.KEY if best.mine else Tone.LABEL)
                lines.append(Phrase((f"{what:7}", Text(f"{best.score} ", Tone.STRONG), name)))
        lines = lines or ["No high score yet. Set one!"]
    scores = [flow(area.left, *fitting.on_one_line(s, area.columns, Tone.QUIET)) for s in lines]
    rows = caution + scores[: max(0, area.rows - len(caution))]
    for story in today.stories if today else ():
        told = paragraph(fitting.in_brief(story), area)
        if len(rows) + len(told) <= area.rows:
            rows += told
    return rows
