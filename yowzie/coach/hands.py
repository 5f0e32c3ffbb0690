"""Every hand of none to five dice, in one order, with the hands one die away.

A kept hand is worth the mean of the six hands with one die more, and the best keep from a hand
is the hand itself or the best keep from one with a die fewer. Walking those links costs about a
twentieth of listing each keep's outcomes.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from yowzie.rules.boxes import pays
from yowzie.rules.dice import DICE, FACES, Dice

KEEPS = 210  # the hands of fewer than five dice; the 252 full ones follow


class Hands(NamedTuple):
    place: dict[Dice, int]  # of each hand, its dice sorted
    larger: list[list[int]]  # for each keep, the six hands with one die more
    smaller: list[list[int]]  # for each hand, those with one die fewer
    pays: list[tuple[int, ...]]  # for each box, what each full hand pays


@cache
def hands() -> Hands:
    every = [
        hand for size in range(DICE + 1) for hand in combinations_with_replacement(FACES, size)
    ]
    place = {hand: i for i, hand in enumerate(every)}
    # With a digit for the count of each face, adding a die is adding a number.
    numbers = [sum([10**face for face in hand]) for hand in every]
    numbered = {number: i for i, number in enumerate(numbers)}
    dice = [10**face for face in FACES]
    larger = [[numbered[number + die] for die in dice] for number in numbers[:KEEPS]]
    smaller: list[list[int]] = [[] for _ in every]
    for keep, grown in enumerate(larger):
        for hand in grown:
            smaller[hand].append(keep)
    return Hands(place, larger, smaller, list(zip(*map(pays, every[KEEPS:]), strict=True)))
