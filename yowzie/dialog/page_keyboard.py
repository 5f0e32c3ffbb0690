"""What a player does on a web page, handed to the call as keys."""

import unicodedata
import zlib
from collections import deque
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from yowzie.dialog.entry import edited
from yowzie.dialog.keyboard import Keyboard, Navigated, WholeLine
from yowzie.terminal.keys import NARROW_FORMS, KeyDecoder
from yowzie.terminal.line import Line
from yowzie.ui.game_parts import GameArea
from yowzie.ui.html.markup import KEYS_BY_NAME
from yowzie.ui.view import Purpose, View


class PageAction(NamedTuple):
    """A press, a submitted field, or a link that was followed."""

    at: str = ""  # the `question_of` the view that it answers
    key: str = ""  # a character, or a browser's name for a key
    text: str | None = None  # for the view's field or, with a key, for the talk that this opens
    go: str | None = None  # an address


def question_of(view: View) -> str:
    """An id for what a view asks. In a game it changes with each move, and with nothing else."""
    asked: object = view.title, view.prompt
    for part in view.parts:
        if isinstance(part, GameArea) and part.card.pickable:
            asked = view.title, len(part.card.game.moves), part.card.game.dice
    return f"{zlib.crc32(repr(asked).encode()):x}"


class PageKeyboard(Keyboard):
    """Drops an action whose question has passed, so that a second tap never rolls twice."""

    def __init__(self, line: Line, actions: deque[PageAction], on_drop: Callable[[], None]) -> None:
        super().__init__(line, KeyDecoder("utf-8"), b"")
        self.done = 0  # how many actions have been taken or dropped
        self._actions, self._on_drop = actions, on_drop
        self._talk: str | None = None  # that came with the last key
        self._going_to: str | None = None

    def listen(self, now: float) -> None:
        """Leave the actions be: only a call that is showing a view can tell which still hold."""

    def has_talk_for(self, view: View) -> bool:
        """Whether a view asks for a line of talk that came with the key which led to it."""
        purpose = view.field.purpose if view.field else None
        return self._talk is not None and purpose is Purpose.TALK

    def has_keys(self, view: View, now: float) -> bool:
        if self.has_talk_for(view):
            self._keys.append(_line_of(self._talk or "", as_typed=True))
        self._talk = None
        while self._actions and not self._keys:
            action = self._actions.popleft()
            self.done += 1
            if action.go is not None:
                self._going_to = action.go
                self._keys.append("")
            elif action.at == question_of(view) and (key := _key_of(action, view)) is not None:
                self._keys.append(key)
                self._talk = action.text if action.key else None
            else:
                self._on_drop()
        return bool(self._keys)

    def take(self, as_typed: bool = False) -> str:
        key, address, self._going_to = self._keys.popleft(), self._going_to, None
        if address is not None:
            raise Navigated(address)
        return key


def _key_of(action: PageAction, view: View) -> str | None:
    if action.key in KEYS_BY_NAME:
        return KEYS_BY_NAME[action.key]
    if view.field is None:
        return action.key if len(action.key) == 1 and action.key.isprintable() else None
    if action.text is None:
        return None
    return _line_of(action.text, as_typed=view.field.purpose is Purpose.TALK)


def _line_of(text: str, as_typed: bool) -> WholeLine:
    """A field's text, as it would have come out if typed on a terminal."""
    keys = KeyDecoder("utf-8").feed(_without_controls(text).encode(errors="ignore"))
    return WholeLine(reduce(edited, keys if as_typed else map(NARROW_FORMS.get, keys, keys), ""))


def _without_controls(text: str) -> str:
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)


def entry_of(text: str) -> str:
    """A name or a password from a form, as it would have come out if typed on a terminal."""
    return str(_line_of(text, as_typed=False))
