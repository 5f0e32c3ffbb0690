"""The sysop's art, a windowful at a time, with the prompt under it."""

from yowzie.terminal.art import Art
from yowzie.terminal.canvas import COLUMNS, ROWS, Canvas, Row
from yowzie.ui.fixed.frame import key_bar
from yowzie.ui.fixed.renderer import Renderer
from yowzie.ui.parts import Welcome
from yowzie.ui.text import Tone
from yowzie.ui.view import Status, View

# However tall a window claims to be, painting it must not hold up other callers.
TALLEST = 60


def screen(view: View, renderer: Renderer, status: Status, window: tuple[int, int]) -> Canvas:
    [part] = view.parts
    assert isinstance(part, Welcome)
    height, last_top, prompt = _height(window), last_top_of(part.art, window), view.prompt + " "
    top = min(part.top, last_top)
    # The art is never on the window's last row, whose last cell would scroll the screen.
    footer: list[Row] = [((0, prompt, Tone.STRONG),)]
    if last_top or status.warning.text:
        more, back, go_on = view.actions
        useful = {more: top < last_top, back: top > 0, go_on: True}
        footer.append(key_bar(tuple(filter(useful.get, useful)), status.warning, None))
    shown = part.art.rows[top : top + height - len(footer)]
    rows = (*shown, *footer, *[()] * (height - len(shown) - len(footer)))
    columns = max(COLUMNS, min(part.art.columns, window[0] or COLUMNS + 1))
    return Canvas(rows, (len(shown), len(prompt)), columns)


def turned(part: Welcome, pages: int, window: tuple[int, int]) -> Welcome:
    """The art so many pages further down, stopping at either end."""
    last_top = last_top_of(part.art, window)
    top = min(part.top, last_top) + pages * (_height(window) - 2)
    return part._replace(top=max(0, min(top, last_top)))


def last_top_of(art: Art, window: tuple[int, int]) -> int:
    """Art that fits needs a row for the prompt. Art that does not needs one for keys too."""
    rows, height = len(art.rows), _height(window)
    return 0 if rows < height else rows - (height - 2)


def _height(window: tuple[int, int]) -> int:
    return max(ROWS, min(window[1], TALLEST))
