"""A whole fixed screen: the title bar, message, prompt and key bar around a view's parts."""

from functools import lru_cache

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, ROWS, Canvas, Ink, Row, Tile, ending_at, flow
from yowzie.ui.actions import Actions, Shown
from yowzie.ui.fitting import fit_name
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.renderer import MARGIN, WIDE, Area, Renderer, Size, drawing_module
from yowzie.ui.parts import Masthead
from yowzie.ui.text import Text, Tone
from yowzie.ui.view import Status, View

SPREAD = COLUMNS - MARGIN  # the width of a line of text
# The least that holds the dice, the card, three rows of message, the prompt and the keys.
SMALLEST = Size(38, 20)
_TALLEST = 30  # or the prompt would be far from the game
_ABOVE_THE_PROMPT = ROWS - 2
_EMPTY_BAR = (0, " " * COLUMNS, inks.BAR)
# The parts that fill a wide screen, and the modules whose `screen` draws them.
_WHOLE_SCREENS = {"Welcome": "art", "GameArea": "game"}


@lru_cache(maxsize=64)
def size_for(window: tuple[int, int]) -> Size | None:
    """The size of the screens for a window, or None if it is too small for any. 0 is unknown."""
    columns, rows = window
    # The last column is never written on, since some terminals wrap there at once.
    size = Size(min(columns - 1, COLUMNS) if columns else COLUMNS, min(rows or ROWS, _TALLEST))
    if size.columns < SMALLEST.columns or size.rows < SMALLEST.rows:
        return None
    return WIDE if size.columns == COLUMNS and size.rows >= ROWS else size


def render(view: View, renderer: Renderer, status: Status, window: tuple[int, int]) -> Canvas:
    """The screen for a view."""
    if renderer.size != WIDE:
        module = "narrow.frame"
    elif not (module := _WHOLE_SCREENS.get(type(view.parts[0]).__name__, "")):
        return around(renderer.stack(view.parts, Area()), (), view, renderer, status)
    canvas: Canvas = drawing_module(module).screen(view, renderer, status, window)
    return canvas


def around(
    body: list[Row], tiles: tuple[Tile, ...], view: View, renderer: Renderer, status: Status
) -> Canvas:
    """A screen that has a view's title bar, message, prompt and keys around its drawn parts."""
    first = view.parts[0]
    under_the_logo = isinstance(first, Masthead) and first.word == "YOWZIE"
    rows = [] if under_the_logo else [renderer.kept(_title_bar, view.title, status)]
    rows += body
    rows += [()] * (_ABOVE_THE_PROMPT - len(rows))
    foot = renderer.kept(_foot, view.advice, view.message, under_the_logo)
    rows[_ABOVE_THE_PROMPT - len(foot) :] = foot
    prompt = view.prompt + " "
    prompt += glyphs.tail(view.entry, SPREAD - glyphs.width(prompt) - 1)
    rows.append(((MARGIN, prompt, Tone.STRONG),))
    who = status if under_the_logo else None
    rows.append(renderer.kept(key_bar, view.actions, status.warning, who))
    return Canvas(tuple(rows), (ROWS - 2, MARGIN + glyphs.width(prompt)), COLUMNS, tiles)


def parting(view: View, renderer: Renderer) -> Canvas:
    """A view's parts alone, to stay on the screen after the call."""
    columns, height = renderer.size
    if renderer.size == WIDE:
        rows = renderer.stack(view.parts, Area())
    else:
        stack = drawing_module("narrow.rows").stack
        rows = stack(view.parts, Area(1, columns - 2), renderer)[2 - height :]
    return Canvas((*rows, *[()] * (height - len(rows))), (len(rows) + 1, 0), columns)


def _foot(advice: Text, message: Text, under_the_logo: bool) -> list[Row]:
    """The rows above the prompt. Advice leaves one for a message, unless it is under the logo."""
    rows = _lines(advice) + _lines(message)
    return [*rows, ()] if rows and not (under_the_logo or message.text) else rows


def _lines(text: Text) -> list[Row]:
    if not text.text:
        return []
    return [((MARGIN, line, text.tone),) for line in glyphs.wrap(text.with_keys, SPREAD)[:2]]


def _title_bar(title: str, status: Status) -> Row:
    return (
        _EMPTY_BAR,
        (1, "Y O W Z I E", inks.BAR_KEY),
        (15, fit_name(status.name, 20), inks.BAR),
        (37, glyphs.clip(title, 32), inks.BAR),
        ending_at(COLUMNS - 2, status.time_left, inks.BAR),
    )


@lru_cache(maxsize=256)
def key_bar(actions: Actions, warning: Text, status: Status | None) -> Row:
    """The actions, as many as fit, and who is calling if no title bar says so."""
    if warning.text:
        return ((0, glyphs.pad(f" {warning.with_keys}", COLUMNS), inks.FANFARE),)
    who = f"{fit_name(status.name, 24)}   {status.time_left}".strip() if status else ""
    pieces: list[tuple[str, Ink]] = []
    room = COLUMNS - glyphs.width(who) - (2 if who else 0)
    for action in actions:
        needed = len(action.name) + glyphs.width(action.label) + 3
        if action.shown is not Shown.BY_A_PART and needed <= room:
            pieces += [(action.name, inks.BAR_KEY), (f" {action.label}  ", inks.BAR)]
            room -= needed
    spans = tuple((column, text.rstrip(), ink) for column, text, ink in flow(1, *pieces))
    return (_EMPTY_BAR, *spans, ending_at(COLUMNS - 2, who, inks.BAR))
