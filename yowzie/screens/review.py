"""How a game was played: luck against choices."""

from typing import NamedTuple

from yowzie.coach.opponents import USUAL_COSTS
from yowzie.coach.review import Decision, Review
from yowzie.rules.game import Game
from yowzie.screens import actions, dice, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.charts import bars
from yowzie.screens.frame import MARGIN, Look, Page
from yowzie.screens.panels import Panel, side_by_side
from yowzie.terminal.canvas import Ink, Row, ending_at
from yowzie.terminal.printer import Paragraph, Sheet

REPLAY = actions.letter("v", "view the replay")
TRY_MISTAKES = actions.letter("t", "try your slips again")

TITLE = "How you played"
_WORST = 3
_BAR_COLUMNS = 10
_CHART_ROWS = 5
_SUM, _CHART, _SLIPS = Panel(0, 47), Panel(48, 78), Panel(0, 78)
_DICE_AT, _YOU_AT, _BETTER_AT = 11, 27, 50
LABELS = (
    "A perfect player's average",
    "Your luck with the dice",
    "Your choices cost",
    "Your score",
)


def costs_in_words(review: Review) -> str:
    """What a chart of cost by turn shows."""
    turns = enumerate(review.costs_by_turn, 1)
    costly = [words.glued(f"{cost:.1f} in turn {turn}") for turn, cost in turns if cost >= 0.05]
    return f"Choices cost {', '.join(costly) or 'nothing'}."


class HowYouPlayed(NamedTuple):
    game: Game
    review: Review
    more: Actions = ()

    @property
    def actions(self) -> Actions:
        trying = (TRY_MISTAKES,) if self.review.mistakes else ()
        return actions.go_on("go on"), REPLAY, *trying, *self.more

    def page(self, look: Look) -> Page:
        _, luck, cost = self._parts()
        scale = _BAR_COLUMNS / max(_BAR_COLUMNS, abs(luck), cost)
        inks = theme.LABEL, theme.GOOD if luck >= 0 else theme.BAD, theme.BAD, theme.STRONG
        sizes = 0, abs(luck) * scale, cost * scale, 0
        parts = [
            *map(_part, LABELS, self.figures(), inks, sizes),
            (),
            ((_SUM.text_at, self.found(), theme.TEXT),),
        ]
        chart = _CHART.around(self._chart(), look, "Cost by turn") if look.color else []
        summed = _SUM.around(parts, look, "Luck and skill") if look.color else parts
        scale_row: Row = ((MARGIN, self.scale(), theme.TEXT),)
        body = [
            (),
            *side_by_side(summed, chart),
            scale_row,
            ((MARGIN, self.verdict(), theme.KEY),),
        ]
        if worst := self.review.mistakes[:_WORST]:
            heads = (2, "Turn Roll Dice"), (_YOU_AT, "You"), (_BETTER_AT, "Better"), (73, "Cost")
            rows: list[Row] = [tuple((at, head, theme.QUIET) for at, head in heads)]
            for decision in worst:
                if look.color:
                    rows.append(())
                rows.append(_mistake_row(decision, look))
            body += _SLIPS.around(rows, look, self.heading())
        else:
            body.append(((_SUM.text_at, self.heading(), theme.GOOD),))
        return Page(TITLE, body, words.PRESS_ENTER)

    def sheet(self, columns: int) -> Sheet:
        lines = [
            *(f"{label:26}{n:>8}" for label, n in zip(LABELS, self.figures(), strict=True)),
            self.found(),
            self.scale(),
            self.verdict(),
            self.heading(),
            *self.slips(),
            instructions(self.actions),
        ]
        text = "\n".join(filter(None, lines))
        return Sheet([Paragraph(TITLE + ".", heading=True), Paragraph(text)], words.PRESS_ENTER)

    def _parts(self) -> tuple[float, float, float]:
        """Expected, luck and cost, to a tenth."""
        review = self.review
        return round(review.expected, 1), review.rounded_luck, round(review.cost, 1)

    def figures(self) -> tuple[str, ...]:
        expected, luck, cost = self._parts()
        return f"{expected:.1f}", f"{luck:+z.1f}", f"-{cost:.1f}", f"{self.game.card.total:.1f}"

    def scale(self) -> str:
        shark, rookie = USUAL_COSTS[self.game.rules.name]
        return f"Slips cost the computer's Shark {shark} points a game, and its Rookie {rookie}."

    def verdict(self) -> str:
        usual, cost = USUAL_COSTS[self.game.rules.name], round(self.review.cost)
        if cost <= usual.shark:
            return f"At {cost}, you chose at least as well as Shark."
        if cost <= usual.rookie:
            return f"At {cost}, you came between the two."
        return f"At {cost}, there is much to gain: the replay shows where."

    def _chart(self) -> list[Row]:
        costs, at = self.review.costs_by_turn, _CHART.text_at + 1
        lines = bars(costs, _CHART_ROWS, max(10, *costs), gap=" ")
        rows: list[Row] = [((at, line, theme.BAD),) for line in lines]
        return [*rows, ((at, "1   3   5   7   9   11  13", theme.QUIET),)]

    def found(self) -> str:
        choices = len(self.review.decisions)
        best = choices - len(self.review.mistakes)
        return f"{best} of your {choices} choices {'was' if best == 1 else 'were'} the best."

    def slips(self) -> list[str]:
        """The costliest choices, in words."""
        return [
            f"Turn {slip.turn}, roll {slip.roll}, with {words.faces(slip.dice)}:"
            f" you {words.played(slip.made, slip.offers)}."
            f" Better to {words.to_play(slip.best, slip.offers)}, by {slip.cost:.1f} points."
            for slip in self.review.mistakes[:_WORST]
        ]

    def heading(self) -> str:
        return (
            "Perfect play! Nobody could have chosen better.",
            "Your one slip",
            "Your two slips",
            "Your three costliest choices",
        )[min(_WORST, len(self.review.mistakes))]


def _part(label: str, figure: str, ink: Ink, size: float) -> Row:
    return (
        (_SUM.text_at, label, theme.QUIET),
        ending_at(_SUM.text_end - _BAR_COLUMNS - 1, figure, ink),
        (_SUM.text_end - _BAR_COLUMNS + 1, "■" * round(size), ink),
    )


def _mistake_row(decision: Decision, look: Look) -> Row:
    if look.rich:
        thrown = dice.tiles(_DICE_AT, decision.dice, look)
    else:
        ink = theme.STRONG if look.color else theme.TEXT
        thrown = ((_DICE_AT + 1, words.faces(decision.dice), ink),)
    return (
        ending_at(4, str(decision.turn), theme.TEXT),
        ending_at(9, str(decision.roll), theme.TEXT),
        *thrown,
        (_YOU_AT, words.played(decision.made, decision.offers, short=True), theme.TEXT),
        (_BETTER_AT, words.to_play(decision.best, decision.offers, short=True), theme.GOOD),
        ending_at(_SLIPS.text_end, f"{decision.cost:.1f}", theme.BAD),
    )
