"""A finished game, split into what perfect play expects, luck, and the cost of choices.

The expected final score moves only when dice fall (luck) or a choice is made (cost), so
total = expected + luck - cost, whatever was played.
"""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from yowzie.coach import values
from yowzie.coach.turn import Choice, Ranked, Turn, best_of, choice_of
from yowzie.rules.card import Card
from yowzie.rules.dice import ROLLS, Dice
from yowzie.rules.game import TURNS, Game
from yowzie.rules.rule_sets import Offers

# A choice that costs less than this shows as 0.0, and is as good as the best.
SLIP = 0.05


class Decision(NamedTuple):
    """One move of a game, as the coach sees it."""

    card: Card
    roll: int
    dice: Dice
    made: Choice
    best: Choice
    luck: float  # of the throw that led to it
    cost: float

    @property
    def turn(self) -> int:
        return self.card.filled + 1

    @property
    def offers(self) -> Offers:
        return self.card.offers(self.dice)

    @property
    def ranking(self) -> list[Ranked]:
        """Every choice, best first. It is worked out anew, since few reviews are ever replayed."""
        return Turn.perfect(self.card).rank(self.dice, ROLLS - self.roll)

    @property
    def is_a_slip(self) -> bool:
        return self.cost >= SLIP


class Review(NamedTuple):
    expected: float
    decisions: Sequence[Decision]

    @classmethod
    def of(cls, game: Game, decisions: Sequence[Decision]) -> "Review":
        return cls(values.card_to_come(Card(game.rules)), decisions)

    @property
    def luck(self) -> float:
        return fsum(decision.luck for decision in self.decisions)

    @property
    def rounded_luck(self) -> float:
        """A whole game's luck to a tenth, such that the rounded figures add up to its total."""
        total = round(self.expected + self.luck - self.cost)
        return rounded_luck(total, self.expected, self.rounded_cost)

    @property
    def rounded_cost(self) -> float:
        """The cost to a tenth, by way of the hundredths that a score line keeps."""
        return round(round(self.cost, 2), 1)

    @property
    def cost(self) -> float:
        return fsum(decision.cost for decision in self.decisions)

    @property
    def costs_by_turn(self) -> list[float]:
        costs = [0.0] * TURNS
        for decision in self.decisions:
            costs[decision.turn - 1] += decision.cost
        return costs

    @property
    def mistakes(self) -> list[Decision]:
        """The choices that were not the best, the costliest first."""
        costly = (decision for decision in self.decisions if decision.is_a_slip)
        return sorted(costly, key=lambda decision: -decision.cost)


def rounded_luck(total: int, expected: float, rounded_cost: float) -> float:
    """The luck that, to a tenth, makes up the rest of a total."""
    return round(total - round(expected, 1) + rounded_cost, 1)


def judge(finished: Game) -> Iterator[Decision]:
    """Weigh each move of a game, one at a time, so that a server can attend to others between."""
    game = finished.restarted()
    for move in finished.moves:
        if game.roll == 1:
            turn, before = Turn.perfect(game.card), values.card_to_come(game.card)
        worths = turn.choices(game.dice, ROLLS - game.roll)
        best, made = best_of(worths), choice_of(move, game.dice)
        luck, cost = worths[best] - before, worths[best] - worths[made]
        yield Decision(game.card, game.roll, game.dice, made, best, luck, cost)
        game, before = game.play(move), worths[made]
