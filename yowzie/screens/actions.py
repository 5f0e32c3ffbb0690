"""What can be done on a screen.

A screen declares its actions once. The key bar, the instructions in plain text and the keys that a
call accepts all come from them, so none of these can offer a key that is refused.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from yowzie.screens import words
from yowzie.terminal.keys import Key


class Told(IntEnum):
    """Where an action is offered."""

    EVERYWHERE = auto()
    IN_THE_BAR = auto()  # and not in plain text, where it would be of no use or no news
    BY_THE_SCREEN = auto()  # which lists it in its own way


class Action(NamedTuple):
    name: str  # of its key or keys, as shown
    label: str
    keys: tuple[str, ...]  # as a call gives them, with letters in lower case
    told: Told = Told.EVERYWHERE
    each: tuple[str, ...] = ()  # a button's label for each key, if they do different things


Actions = tuple[Action, ...]

PAGE_STEPS = {Key.ENTER: 1, " ": 1, Key.RIGHT: 1, "b": -1, Key.LEFT: -1}
SIDE_STEPS: dict[str, int] = {Key.LEFT: -1, Key.RIGHT: 1}


def letter(key: str, label: str) -> Action:
    """The action of one letter or sign."""
    return Action(key.upper(), label, (key,))


def enter(label: str) -> Action:
    return Action("Enter", label, (Key.ENTER,))


def go_on(label: str) -> Action:
    """Enter, at a prompt that says to press it."""
    return enter(label)._replace(told=Told.IN_THE_BAR)


def leave(label: str = "menu", *also: str) -> Action:
    return Action("Q", label, ("q", Key.ESC, *also))


def numbers(count: int, label: str) -> Action:
    name = "1" if count == 1 else f"1-{count}"
    digits = tuple(str(number) for number in range(1, count + 1))
    return Action(name, label, digits, each=digits)


def sideways(label: str) -> Action:
    return Action("Left Right", label, (Key.LEFT, Key.RIGHT), Told.IN_THE_BAR, ("Previous", "Next"))


def turning(onward: str, back: str) -> Actions:
    """The two ways to turn a page. PAGE_STEPS says how far each key goes."""
    return (
        Action("Enter", onward, tuple(key for key, step in PAGE_STEPS.items() if step > 0)),
        Action("B", back, tuple(key for key, step in PAGE_STEPS.items() if step < 0)),
    )


def accepted(actions: Iterable[Action]) -> set[str]:
    return {key for action in actions for key in action.keys}


def instructions(actions: Iterable[Action]) -> str:
    """The actions as a sentence of plain text, or "" if there are none to tell of."""
    told = [f"{each.name} {each.label}" for each in actions if each.told is Told.EVERYWHERE]
    return f"Keys: {', '.join(map(words.glued, told))}." if told else ""


REMATCH = letter("r", "rematch")
