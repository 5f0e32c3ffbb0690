"""One turn worked out exactly: what each choice is worth, given what filling a box is worth."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from yowzie.coach import values
from yowzie.coach.hands import KEEPS, hands
from yowzie.rules.boxes import UPPER, Box
from yowzie.rules.card import BONUS, Card
from yowzie.rules.dice import DICE, FACES, Dice
from yowzie.rules.game import Move

# The faces to keep, sorted, or the box to fill.
Choice = Dice | Box


class Ranked(NamedTuple):
    choice: Choice
    expected: float


class Turn:
    def __init__(self, card: Card, worth: Callable[[Box, int], float]) -> None:
        """Work out one turn on a card.

        `worth` values so many points in a box, with all that follows from filling it.
        """
        self._card = card
        self._worth = {
            box: {points: worth(box, points) for points in set(hands().pays[box])}
            for box in card.open_boxes
        }
        self._kept: list[list[float]] = []  # each hand's worth, with one roll left and with two

    @classmethod
    def perfect(cls, card: Card) -> "Turn":
        """The turn as perfect play sees it: in points still to come, with any Bonus to earn."""
        open_set, needed, rules = values.open_set(card), card.needed, card.rules
        to_come = values.values_of(rules.name).to_come

        def worth(box: Box, points: int) -> float:
            left = max(0, needed - points) if box in UPPER else needed
            bonus = BONUS if needed and not left else 0
            extras = rules.earns_extras(points if box is Box.YOWZIE else card.boxes[Box.YOWZIE])
            return points + bonus + to_come(open_set ^ 1 << box, left, extras)

        return cls(card, worth)

    def rank(self, dice: Dice, rolls_left: int) -> list[Ranked]:
        """Every choice, best first."""
        ranked = self._boxes(dice)
        if rolls_left:
            kept, place = self._keeps(rolls_left), hands().place
            faces = sorted(dice)
            keeps = {keep for size in range(DICE) for keep in combinations(faces, size)}
            ranked += [Ranked(keep, kept[place[keep]]) for keep in sorted(keeps)]
        return sorted(ranked, key=lambda option: -option.expected)

    def _boxes(self, dice: Dice) -> list[Ranked]:
        """What each box that the dice may fill is worth."""
        extra, offers = self._card.extra_for(dice), self._card.offers(dice)
        return [Ranked(box, extra + self._worth[box][points]) for box, points in offers.items()]

    def _keeps(self, rolls_left: int) -> list[float]:
        while len(self._kept) < rolls_left:
            self._kept.append(_averaged(_chosen(self._kept[-1]) if self._kept else self._scored()))
        return self._kept[rolls_left - 1]

    def _scored(self) -> list[float]:
        by_box = [map(worth.__getitem__, hands().pays[box]) for box, worth in self._worth.items()]
        best = list(map(max, zip(*by_box, strict=True)))
        if self._card.rules.extra_yowzie:  # then five alike do not simply pay
            for dice in ((face,) * DICE for face in FACES):
                best[hands().place[dice] - KEEPS] = max(worth for _, worth in self._boxes(dice))
        return best


def _averaged(full: list[float]) -> list[float]:
    """From the worth of each full hand, that of each hand once the rest is thrown."""
    worth = [0.0] * KEEPS + full
    larger = hands().larger
    for keep in reversed(range(KEEPS)):
        a, b, c, d, e, f = larger[keep]
        worth[keep] = (worth[a] + worth[b] + worth[c] + worth[d] + worth[e] + worth[f]) / 6
    return worth


def _chosen(kept: list[float]) -> list[float]:
    """From the worth of each keep, that of each full hand when the best part of it is kept."""
    best = kept.copy()
    for hand, smaller in enumerate(hands().smaller):
        for fewer in smaller:
            if best[fewer] > best[hand]:
                best[hand] = best[fewer]
    return best[KEEPS:]


def choice_of(move: Move, dice: Dice) -> Choice:
    if isinstance(move, Box):
        return move
    return tuple(sorted(face for die, face in enumerate(dice, 1) if die not in move))


def move_for(choice: Choice, dice: Dice) -> Move:
    """The move that makes a choice. Of dice that show the same face, the leftmost are kept."""
    if isinstance(choice, Box):
        return choice
    return tuple(
        die for die, face in enumerate(dice, 1) if dice[:die].count(face) > choice.count(face)
    )
