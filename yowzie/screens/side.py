"""The panel beside the card."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from yowzie.screens import dice, portraits, theme, words
from yowzie.screens.card import Rival
from yowzie.screens.frame import Look
from yowzie.screens.panels import Panel
from yowzie.terminal.canvas import Row, ending_at

SIDE = Panel(61, 78)
SIDE_ROWS = 8


class Side(Hashable, Protocol):
    def rows(self, look: Look) -> Sequence[Row]:
        """The panel with its frame, or nothing if this look goes without."""

    def text(self) -> str:
        """What plain text needs to be told of it."""


class Target(NamedTuple):
    label: str
    name: str
    score: int


class Targets(NamedTuple):
    """The scores to beat."""

    targets: tuple[Target, ...]

    def rows(self, look: Look) -> Sequence[Row]:
        return _targets(self, look) if look.color and self.targets else ()

    def text(self) -> str:
        return ""


class Portrait(NamedTuple):
    """A computer opponent, over the dice that it ended its last turn with."""

    rival: Rival

    def rows(self, look: Look) -> Sequence[Row]:
        turn = self.rival.last_turn
        face = portraits.face(self.rival.opponent or "", SIDE.left + 1, look, cropped=True)
        last = dice.tiles(SIDE.text_at, turn.throws[-1], look) if turn else ()
        return SIDE.around([*face, last], look, self.rival.name)

    def text(self) -> str:
        return ""


@lru_cache(maxsize=32)
def _targets(side: Targets, look: Look) -> list[Row]:
    rows: list[Row] = []
    for label, name, score in side.targets:
        rows.append(((SIDE.text_at, label, theme.QUIET),))
        figure = ending_at(SIDE.text_end, str(score), theme.STRONG)
        rows += [
            ((SIDE.text_at, words.fitted(name, SIDE.room - 5), theme.TEXT), figure),
            (),
        ]
    return SIDE.around(rows[:SIDE_ROWS], look, "To beat", SIDE_ROWS)
