"""The sysop's art, a windowful at a time, with the prompt under it."""

from typing import NamedTuple

from yowzie.screens import theme, words
from yowzie.screens.actions import Action, Actions, go_on
from yowzie.screens.frame import Drawing, Look, Status, key_bar
from yowzie.terminal.art import Art
from yowzie.terminal.canvas import COLUMNS, ROWS, Canvas, Row
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Sheet

# However tall a window claims to be, painting it must not hold up other callers.
TALLEST = 60
_PROMPT = words.PRESS_ENTER + " "
_MORE = Action("Space", "more", (" ", Key.DOWN, Key.RIGHT))
_BACK = Action("Up", "back", (Key.UP, Key.LEFT))
_ON = go_on("menu")
PAGES_TURNED = {**dict.fromkeys(_MORE.keys, 1), **dict.fromkeys(_BACK.keys, -1)}


class Welcome(NamedTuple):
    art: Art
    top: int = 0  # the first of its rows on show

    def turned(self, pages: int, window: tuple[int, int]) -> "Welcome":
        """So many pages further down, stopping at either end."""
        height = _height(window)
        top = min(self.top, self._last_top(height)) + pages * (height - 2)
        return self._replace(top=max(0, min(top, self._last_top(height))))

    @property
    def actions(self) -> Actions:
        return _MORE, _BACK, _ON

    def page(self, look: Look) -> Drawing:
        return self._canvas

    def sheet(self, columns: int) -> Sheet:
        """The screen in plain text, for a window that has shrunk since the art went up."""
        return Sheet([], words.PRESS_ENTER)

    def _canvas(self, window: tuple[int, int], status: Status) -> Canvas:
        height = _height(window)
        last_top = self._last_top(height)
        top = min(self.top, last_top)
        # The art is never on the window's last row, whose last cell would scroll the screen.
        footer: list[Row] = [((0, _PROMPT, theme.STRONG),)]
        if last_top or status.warning:
            useful = {_MORE: top < last_top, _BACK: top > 0, _ON: True}
            footer.append(key_bar(tuple(filter(useful.get, useful)), status.warning, None))
        shown = self.art.rows[top : top + height - len(footer)]
        rows = (*shown, *footer, *[()] * (height - len(shown) - len(footer)))
        columns = max(COLUMNS, min(self.art.columns, window[0] or COLUMNS + 1))
        return Canvas(rows, (len(shown), len(_PROMPT)), columns)

    def _last_top(self, height: int) -> int:
        """Art that fits needs a row for the prompt. Art that does not needs one for keys too."""
        rows = len(self.art.rows)
        return 0 if rows < height else rows - (height - 2)


def _height(window: tuple[int, int]) -> int:
    return max(ROWS, min(window[1], TALLEST))
