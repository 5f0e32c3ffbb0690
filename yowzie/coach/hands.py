"""Every hand of none to five dice, in one order, with the hands one die away.

A kept hand is worth the mean of the six hands with one die more, and the best keep from a hand
is the hand itself or the best keep from one with a die fewer. Walking those links costs about a
twentieth of listing each keep's outcomes.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from yowzie.rules.boxes import BOXES, pays
from yowzie.rules.dice import DICE, FACES, Dice

KEEPS = 210  # the hands of fewer than five dice; the 252 full ones follow


class Hands(NamedTuple):
    """Hands are named by their place in the order."""

    place: dict[Dice, int]  # of each hand, its dice sorted
    larger: list[list[int]]  # for each keep, the six hands with one die more
    paying: list[dict[int, list[int]]]  # for each box, the full hands that pay so many points


@cache
def hands() -> Hands:
    every = [
        hand for size in range(DICE + 1) for hand in combinations_with_replacement(FACES, size)
    ]
    place = {hand: i for i, hand in enumerate(every)}
    larger = [[place[tuple(sorted((*keep, face)))] for face in FACES] for keep in every[:KEEPS]]
    paying: list[dict[int, list[int]]] = [{} for _ in BOXES]
    for hand in every[KEEPS:]:
        for box, points in enumerate(pays(hand)):
            paying[box].setdefault(points, []).append(place[hand])
    return Hands(place, larger, paying)


@cache
def keeps_from(hand: Dice) -> dict[Dice, int]:
    """All that can be kept of five sorted dice for a roll, in sorted order, with their places."""
    keeps = {keep for size in range(DICE) for keep in combinations(hand, size)}
    return {keep: hands().place[keep] for keep in sorted(keeps)}
