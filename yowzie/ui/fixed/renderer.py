"""Draws the parts of one call's views as rows, and keeps them for as long as they are the same."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from itertools import zip_longest
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from yowzie.terminal.canvas import COLUMNS, ROWS, Row
from yowzie.ui.fixed.scrolling import Scroller
from yowzie.ui.parts import Part
from yowzie.ui.view import View

T = TypeVar("T")

# The module that draws each kind of part. It is loaded when first needed, so a door starts sooner.
_MODULES = {
    "Text": "text",
    "Phrase": "text",
    "Meter": "text",
    "Centered": "text",
    "Verbatim": "text",
    "Link": "text",
    "Terms": "terms",
    "Table": "table",
    "Choices": "choices",
    "Tabs": "tabs",
    "Chart": "chart",
    "Picture": "portraits",
    "Masthead": "title",
    "Menu": "menu",
    "Panel": "panel",
    "SideBySide": "panel",
    "Throw": "dice",
    "Standings": "standings",
    "Talk": "talk",
    "Cards": "cards",
}
# In a small window these take their place. The other parts are drawn alike at any size.
_NARROW_MODULES = {
    **_MODULES,
    **dict.fromkeys(("Verbatim", "Terms", "Table", "Tabs", "Picture"), "narrow.parts"),
    **dict.fromkeys(("Panel", "SideBySide", "Choices", "Talk"), "narrow.parts"),
    "Masthead": "narrow.title",
    "Menu": "narrow.menu",
    "Throw": "narrow.dice",
    "GameArea": "narrow.game",
    "ScoreCard": "narrow.card",
    "Cards": "narrow.card",
}
MARGIN = 2


class Look(NamedTuple):
    """What a fixed screen can show."""

    color: bool
    graphics: bool  # IBM's lines and blocks, and not just ASCII

    @property
    def rich(self) -> bool:
        """Whether pictures can be drawn. The other looks are lean, and quick on a slow line."""
        return self.color and self.graphics


class Size(NamedTuple):
    """The part of a window that a screen uses."""

    columns: int
    rows: int


WIDE = Size(COLUMNS, ROWS)


class Area(NamedTuple):
    """Where a part's text goes. A panel's frame is two columns outside that."""

    left: int = MARGIN
    columns: int = COLUMNS - 2 * MARGIN
    rows: int = 0  # that are left for it, if they are counted
    framed: bool = False

    @property
    def right(self) -> int:
        """The last column for text."""
        return self.left + self.columns - 1


class Renderer:
    def __init__(self, look: Look, size: Size = WIDE) -> None:
        self.look, self.size = look, size
        self.scroller = Scroller()
        self._modules = _MODULES if size == WIDE else _NARROW_MODULES
        self._drawn: dict[tuple[type, Area], tuple[object, list[Row]]] = {}
        self._kept: dict[object, tuple[object, Any]] = {}

    def kept(self, function: Callable[..., T], *arguments: object) -> T:
        """The result of a function, which is called again only when its arguments change."""
        known = self._kept.get(function)
        if known is None or known[0] != arguments:
            known = self._kept[function] = arguments, function(*arguments)
        result: T = known[1]
        return result

    def draw(self, part: Any, area: Area) -> list[Row]:
        """A part as rows, which the caller must not change."""
        place = type(part), area
        known = self._drawn.get(place)
        if known is None or known[0] != part:
            drawer = drawing_module(self._modules[type(part).__name__]).draw
            known = self._drawn[place] = part, drawer(part, area, self)
        return known[1]

    def stack(self, parts: Iterable[Part], area: Area) -> list[Row]:
        """Parts, one under another."""
        rows: list[Row] = []
        for part in parts:
            rows += self.draw(part, area._replace(rows=max(0, area.rows - len(rows))))
        return rows

    def scroll(self, view: View, key: str) -> bool:
        """Act on a key if it scrolls the view on show, and say whether it did."""
        return self.scroller.scroll(view, key)

    def forget(self) -> None:
        """Let go of what was drawn, once another screen has taken its place."""
        self._drawn.clear()
        self._kept.clear()
        self.scroller.top = 0


@cache
def drawing_module(name: str) -> ModuleType:
    """A module of this package, which is imported when it is first wanted."""
    return import_module(f"yowzie.ui.fixed.{name}")


def overlaid(*layers: Iterable[Row]) -> list[Row]:
    """Several drawings on the same rows. Later ones cover earlier ones."""
    return [sum(rows, ()) for rows in zip_longest(*layers, fillvalue=())]
