"""What a phone is sent for a screen."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from yowzie.screens.frame import Screen
from yowzie.screens.touch.blocks import Block, Button
from yowzie.terminal.keyed import by_touch


class Pad(NamedTuple):
    title: str
    blocks: Sequence[Block]
    actions: Sequence[Button]  # which stay at the bottom, under the thumb
    label: str = ""  # of the field, if there is something to write
    longest: int = 0  # that the field takes, if it should stop there

    @classmethod
    def of(
        cls,
        title: str,
        parts: Sequence[Block | None],
        actions: Sequence[Button],
        label: str = "",
        longest: int = 0,
    ) -> "Pad":
        """A pad without the parts that have nothing to show."""
        shown = (part for part in parts if part and part.get("text", part.get("buttons", True)))
        return cls(title, list(shown), actions, by_touch(label), longest)


@singledispatch
def pad_of(screen: Screen) -> Pad:
    """A screen as a phone shows it. Each kind of screen registers its own layout."""
    raise NotImplementedError(f"{type(screen).__name__} has no layout for a phone")
