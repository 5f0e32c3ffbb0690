"""A try at the daily dice, in a few lines to paste to friends.

They tell how well each turn was played, and name no die, box or turn's points.
"""

from datetime import date
from typing import NamedTuple

from yowzie.coach.review import TIE, Review
from yowzie.rules.game import TURNS
from yowzie.screens import actions, theme, words
from yowzie.screens.actions import Actions
from yowzie.screens.frame import MARGIN, Look, Page, marked
from yowzie.screens.title import masthead
from yowzie.store.stories import DailyPlace
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Row
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

# Signs that chat programs leave alone. A turn that cost less than _SLIGHT gets the second.
_PERFECT, _NEARLY, _SLIPPED = "#", "+", "."
_SLIGHT = 2
ADVICE = "Copy these lines and paste them to friends. They give no dice away."
LEGEND = (
    f"A sign for each turn: `{_PERFECT}` perfect, `{_NEARLY}` cost under {_SLIGHT} points,"
    f" `{_SLIPPED}` cost more."
)


class Sharing(NamedTuple):
    board_name: str
    day: date
    total: int
    review: Review
    place: DailyPlace | None

    @property
    def actions(self) -> Actions:
        return (actions.go_on("go on")._replace(keys=(Key.ENTER, Key.ESC, "q")),)

    def lines(self) -> list[str]:
        """What is pasted. Apart from the board's name it is ASCII, and fits 40 columns."""
        signs = "".join(map(_sign, self.review.costs_by_turn))
        score, streak = f"{self.total} points", ""
        if place := self.place:
            score += f", {words.ordinal(place.place)} of {place.players} so far"
            streak = f"{place.streak} days in a row" if place.streak > 1 else ""
        lines = (
            f"Yowzie {words.daily_dice(self.day).lower()}, {self.day.isoformat()}",
            score,
            f"[{signs}] {signs.count(_PERFECT)}/{TURNS} turns perfect",
            streak,
            self.board_name and f"at {self.board_name}",
        )
        return [line for line in lines if line]

    def page(self, look: Look) -> Page:
        # Nothing shares a row with the lines, so selecting them takes no frame along.
        rule: Row = ((0, "─" * COLUMNS, theme.FRAME),)
        body = [
            *masthead(self.board_name, look),
            (),
            ((MARGIN, ADVICE, theme.LABEL),),
            rule,
            (),
            *(((0, glyphs.clip(line, COLUMNS), theme.STRONG),) for line in self.lines()),
            (),
            rule,
            marked(MARGIN, LEGEND, theme.QUIET),
        ]
        return Page("", body, words.PRESS_ENTER)

    def sheet(self, columns: int) -> Sheet:
        text = "\n".join(["", *self.lines(), "", LEGEND.replace("`", "")])
        return Sheet([Paragraph(f"\n{ADVICE}"), Paragraph(text)], words.PRESS_ENTER)


def _sign(cost: float) -> str:
    """How a turn is marked, by what its choices cost."""
    if cost <= TIE:
        return _PERFECT
    return _NEARLY if cost < _SLIGHT else _SLIPPED
