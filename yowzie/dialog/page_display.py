"""Shows views on a web page.

Each message is a JSON object of what has changed. The page's types.js lists its fields.
"""

import json
from collections import deque

from yowzie.dialog.display import Display
from yowzie.dialog.entry import LONGEST_ENTRY
from yowzie.dialog.page_keyboard import PageAction, PageKeyboard, question_of
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.glyphs import AT, Charset
from yowzie.terminal.line import Line
from yowzie.ui.html.document import tab_title
from yowzie.ui.html.page import Page
from yowzie.ui.view import Status, View

BROWSER = Terminal(Ansi.COLOR, Charset.UTF8, graphics=True)

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class PageDisplay(Display):
    in_browser = True
    kind = "browser"  # for which no choices are ever stored
    overwritten = short_of_room = False

    def __init__(self, line: Line, actions: deque[PageAction]) -> None:
        super().__init__(line, BROWSER)
        self.keyboard = self._keyboard = PageKeyboard(line, actions, self._tell_of_a_drop)
        self._page = Page()
        self._sent: dict[str, object] = {"done": 0}
        self._tumbles = False

    def show(self, view: View, status: Status) -> None:
        if self._keyboard.has_talk_for(view):
            return  # the page keeps its own field, with the text in case that is refused
        if view.field and not view.field.longest:
            # One more than is allowed, so that an entry which is too long is refused, not cut.
            view = view._replace(field=view.field._replace(longest=LONGEST_ENTRY + 1))
        html = self._page.update(view, status, self.address)
        now: dict[str, object] = {
            "parts": self._page.part_count,
            "prompt": view.prompt.replace(AT, "@"),
            "at": question_of(view),
            "confirms": view.confirms,
            "address": self.address,
            "title": tab_title(view.title, status.waiting),
            "done": self._keyboard.done,
        }
        changed = {name: value for name, value in now.items() if self._sent.get(name) != value}
        if html:
            changed["html"] = html
        # An answer is announced even if it is the same as the last.
        message = view.message
        if "done" in changed and message.text and (message.is_trouble or not html):
            changed["refusal" if message.is_trouble else "again"] = message.text.replace(AT, "@")
        if self._tumbles:
            changed["tumble"] = True
        self._sent, self._tumbles = now, False
        self._tell(changed)

    def tumbles_by_itself(self) -> bool:
        self._tumbles = True
        return True

    def open_sign_in_form(self) -> bool:
        self._tell({"signIn": self.address})
        return True

    def redraw(self) -> None:
        """A page is never garbled."""

    def answered(self, echo: str = "") -> None:
        """A page has no line to end."""

    def ring(self) -> None:
        self._tell({"bell": True})

    def close(self, farewell: str, last_view: View | None = None) -> None:
        self._tell({"farewell": farewell.replace(AT, "@")})

    def _tell_of_a_drop(self) -> None:
        self._sent["done"] = self._keyboard.done
        self._tell({"done": self._keyboard.done, "dropped": True})

    def _tell(self, message: dict[str, object]) -> None:
        if message:
            self._line.write(_encode(message).encode(errors="replace"))
