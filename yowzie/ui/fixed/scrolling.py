"""Scrolls a view that is too tall for a small window."""

from yowzie.terminal.canvas import Row
from yowzie.ui.actions import accepted
from yowzie.ui.view import Purpose, View

_STEPS = {">": 1, "<": -1}
_UNSHIFTED_STEPS = {".": 1, ",": -1}  # not in a typed move, which may be 1,3,5


class Scroller:
    """Which of a view's rows are on show."""

    def __init__(self) -> None:
        self.top = self._last_top = self._height = 0

    def shown(self, view: View, rows: list[Row], height: int) -> list[Row]:
        """The rows that fit. A view that takes text cannot scroll, and shows its last rows."""
        last_top = max(0, len(rows) - height)
        if _takes_text(view):
            self._last_top = 0
            return rows[last_top:]
        self.top, self._last_top, self._height = min(self.top, last_top), last_top, height
        return rows[self.top : self.top + height]

    @property
    def mark(self) -> str:
        """The keys that would show more, or nothing if all is on show."""
        if not self._last_top:
            return ""
        back = "< " if self.top > 0 else ""
        onward = " >" if self.top < self._last_top else ""
        return f"{back}more{onward}"

    def scroll(self, view: View, key: str) -> bool:
        """Act on a key if it scrolls, and say whether it did. An action goes back to the top."""
        if not self._last_top or _takes_text(view):
            return False
        if key in (keys := accepted(view.actions)) or key.lower() in keys:
            self.top = 0
            return False
        step = (_STEPS if view.field else _STEPS | _UNSHIFTED_STEPS).get(key, 0)
        # One row stays in view, to read on from.
        self.top = max(0, min(self.top + step * max(1, self._height - 1), self._last_top))
        return bool(step)


def _takes_text(view: View) -> bool:
    return view.field is not None and view.field.purpose is not Purpose.MOVE
