"""Shows screens on a web page: a third display, beside the painter and the printer.

Each message is a JSON object of the parts that have changed. The page's types.js lists them.
"""

import json
from typing import Protocol

from yowzie.dialog.display import Display
from yowzie.dialog.entry import LONGEST_ENTRY
from yowzie.screens.frame import Keepsake, Screen, Status, compose
from yowzie.screens.touch import blocks, pad_of
from yowzie.terminal.canvas import COLUMNS, ROWS, Canvas
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.keyed import by_touch
from yowzie.terminal.line import Line
from yowzie.terminal.runs import runs

BROWSER = Terminal(Ansi.COLOR, Charset.UTF8, graphics=True)

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class PageLine(Line, Protocol):
    touch: bool
    hidden: bool  # what is typed is a password
    kept: dict[str, str]


class PageDisplay(Display):
    in_browser = True

    def __init__(self, line: PageLine) -> None:
        super().__init__(line, BROWSER)
        self._page = line
        self._sent: dict[str, object] = {}
        self._canvas: Canvas | None = None
        self._showing: object = None

    @property
    def kind(self) -> str:
        return "browser"

    @property
    def touch(self) -> bool:
        return self._page.touch

    @property
    def overwritten(self) -> bool:
        return self._interjections != self._page.interjections

    @property
    def ansi(self) -> Ansi:
        return Ansi.COLOR if self.touch else self.chosen.ansi

    def keep(self, name: str, value: str) -> None:
        self._page.kept[name] = value

    def show(self, screen: Screen, status: Status) -> None:
        showing = self.ansi, self.chosen.graphics, self._page.interjections
        if showing != self._showing:
            self._showing, self._interjections = showing, self._page.interjections
            self.redraw()
        sheet = screen.sheet(blocks.COLUMNS if self.touch else COLUMNS + 1)
        typing = "password" if self._page.hidden else "text" if self.typing else ""
        parts: dict[str, object] = {
            "view": "touch" if self.touch else "screen" if self.fixed else "text",
            "sheet": [paragraph.text for paragraph in sheet.paragraphs if paragraph.text],
            "prompt": sheet.prompt,
            "entry": sheet.entry,
            "message": sheet.message,
            "typing": typing,
            "status": status,
            "kept": dict(self._page.kept),
        }
        if self.touch:
            pad = pad_of(screen)
            parts["title"], parts["pad"], parts["actions"] = pad.title, pad.blocks, pad.actions
            parts["label"], parts["longest"] = pad.label, pad.longest or LONGEST_ENTRY + 1
            parts["status"] = status._replace(warning=by_touch(status.warning))
        else:
            parts["actions"] = blocks.buttons_for(screen.actions)
        changed = {name: part for name, part in parts.items() if self._sent.get(name) != part}
        self._sent = parts
        if self.fixed and not self.touch:
            changed |= self._changed_rows(compose(screen, self._fixed_look, status))
        self._tell(changed)

    def redraw(self) -> None:
        self._sent, self._canvas = {}, None

    def answered(self, echo: str = "") -> None:
        """A page has no line to end."""

    def ring(self) -> None:
        self._tell({"bell": True})

    def close(self, farewell: str, keepsake: Keepsake | None = None) -> None:
        parts: dict[str, object] = {"farewell": [*(keepsake.lines if keepsake else ()), farewell]}
        if keepsake and self.fixed and not self.touch:
            rows = keepsake.rows(self._fixed_look)
            parts |= self._changed_rows(Canvas((*rows, *[()] * (ROWS - len(rows))), (len(rows), 0)))
        self._tell(parts)

    def _changed_rows(self, canvas: Canvas) -> dict[str, object]:
        old, self._canvas = self._canvas, canvas
        charset = Charset.UTF8 if self.chosen.graphics else Charset.ASCII
        parts: dict[str, object] = {}
        if old is None or (old.columns, len(old.rows)) != (canvas.columns, len(canvas.rows)):
            old, parts["size"] = None, (canvas.columns, len(canvas.rows))
        if old is None or old.cursor != canvas.cursor:
            parts["cursor"] = canvas.cursor
        if rows := {
            y: runs(row, self.ansi is Ansi.MONO, charset, canvas.columns)
            for y, row in enumerate(canvas.rows)
            if old is None or old.rows[y] != row
        }:
            parts["rows"] = rows
        return parts

    def _tell(self, parts: dict[str, object]) -> None:
        if parts:
            self._page.write(_encode(parts).encode(errors="replace"))
