"""How a game was played: luck against choices."""

from typing import NamedTuple

from yowzie.coach.review import Decision, Review
from yowzie.screens import theme, words
from yowzie.screens.frame import MARGIN, Page, panel
from yowzie.terminal.canvas import Ink, Row, ending_at, flow
from yowzie.terminal.printer import Paragraph, Sheet

_TITLE = "How you played"
_WORST = 3
_BAR_COLUMNS = 30
_AT = MARGIN + 1


class HowYouPlayed(NamedTuple):
    total: int
    review: Review

    def page(self, graphics: bool) -> Page:
        expected, luck, cost = self._parts()
        scale = _BAR_COLUMNS / max(_BAR_COLUMNS, abs(luck), cost)

        def part(label: str, figure: str, ink: Ink, size: float = 0) -> Row:
            bar = "■" * round(abs(size) * scale)
            return (_AT, label, theme.QUIET), ending_at(36, figure, ink), (39, bar, ink)

        body = [
            (),
            *panel(
                [
                    part("Perfect play expects", f"{expected:.1f}", theme.LABEL),
                    part("The dice gave you", f"{luck:+.1f}", _for_sign(luck), luck),
                    part("Your choices cost", f"-{cost:.1f}", theme.BAD, cost),
                    part("Your score", f"{self.total:.1f}", theme.STRONG),
                    (),
                    ((_AT, self._found(), theme.TEXT),),
                ]
            ),
            (),
            ((MARGIN, self._heading(), theme.LABEL),),
        ]
        if worst := self.review.mistakes[:_WORST]:
            head = f"Turn Dice       {'You':22}{'Better':21}Cost"
            body += panel([((MARGIN, head, theme.QUIET),), *map(_mistake_row, worst)])
        return Page(_TITLE, body, words.PRESS_ENTER, "`Enter` go on")

    def sheet(self, columns: int) -> Sheet:
        expected, luck, cost = self._parts()
        lines = [
            f"Perfect play expects {expected:7.1f}",
            f"The dice gave you    {luck:+7.1f}",
            f"Your choices cost    {f'-{cost:.1f}':>7}",
            f"Your score           {self.total:7.1f}",
            self._found(),
            self._heading(),
            *(
                f"Turn {d.turn}, with {words.faces(d.dice)}: you {words.chose(d.made)}."
                f" Better to {words.to_choose(d.best)}, by {d.cost:.1f}."
                for d in self.review.mistakes[:_WORST]
            ),
        ]
        paragraphs = [Paragraph(_TITLE + ".", heading=True), Paragraph("\n".join(lines))]
        return Sheet(paragraphs, words.PRESS_ENTER)

    def _parts(self) -> tuple[float, float, float]:
        """To a tenth. Luck takes up the rounding, so that the figures shown add up."""
        expected, cost = round(self.review.expected, 1), round(self.review.cost, 1)
        return expected, round(self.total - expected + cost, 1) + 0.0, cost

    def _found(self) -> str:
        choices = len(self.review.decisions)
        best = choices - len(self.review.mistakes)
        return f"You found the best choice {words.count(best, 'time')} out of {choices}."

    def _heading(self) -> str:
        return (
            "Perfect play! Nobody could have chosen better.",
            "Your one slip",
            "Your two slips",
            "Your three costliest choices",
        )[min(_WORST, len(self.review.mistakes))]


def _for_sign(luck: float) -> Ink:
    return theme.GOOD if luck >= 0 else theme.BAD


def _mistake_row(decision: Decision) -> Row:
    made = words.chose(decision.made)
    return flow(
        MARGIN,
        (f"{decision.turn:3}  {words.faces(decision.dice)}  {made:22}", theme.TEXT),
        (f"{words.to_choose(decision.best):21}", theme.GOOD),
        (f"{decision.cost:4.1f}", theme.BAD),
    )
