"""Where a choice leads if the rest of the turn is played perfectly, and why it is worth what it is.

A choice's worth is the sum of three parts: the points of this turn, the hope of the Bonus, and
what the boxes that stay open will bring.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from yowzie.coach import values
from yowzie.coach.turn import Choice, Turn
from yowzie.rules.boxes import Box
from yowzie.rules.card import Card
from yowzie.rules.dice import DICE, FACES, Dice
from yowzie.rules.game import Game

_AIMS = 2


class Outlook(NamedTuple):
    choice: Choice
    # The boxes that bring most of this turn's points, each with the chance of scoring there.
    aims: tuple[tuple[Box, float], ...]
    this_turn: float
    bonus: float  # what the Bonus adds to the rest of the game, counting one that is earned now
    open_boxes: float  # what the later turns would bring if there were no Bonus

    @property
    def expected(self) -> float:
        return self.this_turn + self.bonus + self.open_boxes


def outlooks(position: Game, choices: Iterable[Choice]) -> Iterator[Outlook | None]:
    """The outlook of each choice. Yields None between short steps of the work."""
    card, turn = position.card, Turn.perfect(position.card)
    best: dict[tuple[Dice, int], Choice] = {}
    for choice in choices:
        # The chance of each way for the turn to end: a box, its points, and any extra.
        endings: dict[tuple[Box, int, int], float] = defaultdict(float)
        made = [(position.dice, choice, 1.0)]
        for rolls_left in reversed(range(-1, position.rolls_left)):
            kept: dict[Dice, float] = defaultdict(float)
            for dice, chosen, chance in made:
                if isinstance(chosen, Box):
                    endings[chosen, card.offers(dice)[chosen], card.extra_for(dice)] += chance
                else:
                    kept[chosen] += chance
            thrown: dict[Dice, float] = defaultdict(float)
            for keep, chance in kept.items():
                yield None
                for faces, odds in _throws(DICE - len(keep)):
                    thrown[tuple(sorted(keep + faces))] += chance * odds
            for dice in thrown:
                if (dice, rolls_left) not in best:
                    yield None
                    best[dice, rolls_left] = turn.best(dice, rolls_left)
            made = [(dice, best[dice, rolls_left], chance) for dice, chance in thrown.items()]
        yield _summed(card, choice, endings)


def _summed(card: Card, choice: Choice, endings: dict[tuple[Box, int, int], float]) -> Outlook:
    to_come = values.values_of(card.rules.name).to_come
    brought, chances = dict.fromkeys(card.open_boxes, 0.0), dict.fromkeys(card.open_boxes, 0.0)
    bonus = open_boxes = 0.0
    for (box, points, extra), chance in endings.items():
        after = card.fill(box, points)
        extras = card.rules.earns_extras(after.boxes[Box.YOWZIE])
        without_bonus = to_come(values.open_set(after), 0, extras)
        brought[box] += chance * (points + extra)
        chances[box] += chance * (points > 0)
        bonus += chance * (after.bonus - card.bonus + values.card_to_come(after) - without_bonus)
        open_boxes += chance * without_bonus
    richest = sorted(brought, key=lambda box: -brought[box])[:_AIMS]
    aims = tuple((box, chances[box]) for box in richest if chances[box])
    return Outlook(choice, aims, sum(brought.values()), bonus, open_boxes)


@cache
def _throws(dice: int) -> list[tuple[Dice, float]]:
    """Each way that so many dice can fall, whatever their order, with its chance."""
    return [
        (faces, factorial(dice) / prod(map(factorial, Counter(faces).values())) / 6**dice)
        for faces in combinations_with_replacement(FACES, dice)
    ]
