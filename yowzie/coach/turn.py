"""One turn worked out exactly: what each choice is worth, given what filling a box is worth."""

from functools import lru_cache
from typing import NamedTuple

from yowzie.coach import values
from yowzie.coach.hands import KEEPS, hands, keeps_from
from yowzie.rules.boxes import UPPER, Box
from yowzie.rules.card import BONUS, Card
from yowzie.rules.dice import DICE, FACES, Dice
from yowzie.rules.game import Move

# The faces to keep, sorted, or the box to fill.
Choice = Dice | Box
# For each open box, what it is worth to fill it with so many points.
BoxWorths = dict[Box, dict[int, float]]


class Ranked(NamedTuple):
    choice: Choice
    expected: float


class Turn:
    def __init__(self, card: Card, box_worths: BoxWorths) -> None:
        self._card, self._box_worths = card, box_worths
        self._kept: list[list[float]] = []  # each hand's worth, with one roll left and with two

    @staticmethod
    @lru_cache(maxsize=32)  # every game opens on the same card, and a hint is asked roll by roll
    def perfect(card: Card) -> "Turn":
        """The turn as perfect play sees it: in points still to come, with any Bonus to earn."""
        open_set, needed, rules = values.open_set(card), card.needed, card.rules
        to_come = values.values_of(rules.name).to_come
        extras = rules.earns_extras(card.boxes[Box.YOWZIE])
        box_worths: BoxWorths = {}
        for box in card.open_boxes:
            rest, paying = open_set ^ 1 << box, hands().paying[box]
            worths = box_worths[box] = {}
            if box is Box.YOWZIE:
                for points in paying:
                    worths[points] = points + to_come(rest, needed, rules.earns_extras(points))
            elif needed and box in UPPER:
                for points in paying:
                    bonus = BONUS if points >= needed else 0
                    worths[points] = points + bonus + to_come(rest, max(0, needed - points), extras)
            else:
                later = to_come(rest, needed, extras)
                for points in paying:
                    worths[points] = points + later
        return Turn(card, box_worths)

    def choices(self, dice: Dice, rolls_left: int) -> dict[Choice, float]:
        """What each choice is worth. Of those that tie, the first in this order is the best."""
        extra, box_worths = self._card.extra_for(dice), self._box_worths
        worths: dict[Choice, float] = {
            box: extra + box_worths[box][points] for box, points in self._card.offers(dice).items()
        }
        if rolls_left:
            kept = self._keeps(rolls_left)
            for keep, place in keeps_from(tuple(sorted(dice))).items():
                worths[keep] = kept[place]
        return worths

    def best(self, dice: Dice, rolls_left: int) -> Choice:
        return best_of(self.choices(dice, rolls_left))

    def rank(self, dice: Dice, rolls_left: int) -> list[Ranked]:
        """Every choice, best first."""
        worths = self.choices(dice, rolls_left)
        order = sorted(worths, key=worths.__getitem__, reverse=True)
        return [Ranked(choice, worths[choice]) for choice in order]

    def _keeps(self, rolls_left: int) -> list[float]:
        while len(self._kept) < rolls_left:
            worth = _chosen(self._kept[-1]) if self._kept else self._scored()
            _average(worth)
            self._kept.append(worth)
        return self._kept[rolls_left - 1]

    def _scored(self) -> list[float]:
        """The worth of each full hand in its best box."""
        place, _, paying = hands()
        # Any hand is worth this much, so the many ways to score less need not be looked at.
        least = max(min(worths.values()) for worths in self._box_worths.values())
        best = [least] * len(place)
        for box, worths in self._box_worths.items():
            for points, worth in worths.items():
                if worth > least:
                    for hand in paying[box][points]:
                        if worth > best[hand]:
                            best[hand] = worth
        if self._card.rules.extra_yowzie:  # then five alike do not simply pay
            for dice in ((face,) * DICE for face in FACES):
                best[place[dice]] = max(self.choices(dice, 0).values())
        return best


def _average(worth: list[float]) -> None:
    """From the worth of each full hand, fill in that of each keep once the rest is thrown."""
    larger = hands().larger
    for keep in reversed(range(KEEPS)):
        a, b, c, d, e, f = larger[keep]
        worth[keep] = (worth[a] + worth[b] + worth[c] + worth[d] + worth[e] + worth[f]) / 6.0


def _chosen(kept: list[float]) -> list[float]:
    """From the worth of each keep, that of each hand when the best part of it is kept."""
    best = kept.copy()
    for keep, larger in enumerate(hands().larger):
        worth = best[keep]
        for hand in larger:
            if worth > best[hand]:
                best[hand] = worth
    return best


def best_of(worths: dict[Choice, float]) -> Choice:
    return max(worths, key=worths.__getitem__)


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
