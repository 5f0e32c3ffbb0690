"""The thirteen boxes and what dice pay in them."""

from enum import IntEnum
from functools import cache

from yowzie.rules.dice import FACES, Dice


class Box(IntEnum):
    ONES = 0
    TWOS = 1
    THREES = 2
    FOURS = 3
    FIVES = 4
    SIXES = 5
    THREE_OF_A_KIND = 6
    FOUR_OF_A_KIND = 7
    FULL_HOUSE = 8
    SMALL_STRAIGHT = 9
    LARGE_STRAIGHT = 10
    YOWZIE = 11
    CHANCE = 12

    @property
    def letter(self) -> str:
        return LETTERS[self]

    @property
    def label(self) -> str:
        return LABELS[self]


LETTERS = "ABCDEFGHIJKLM"
LABELS = (
    *("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"),
    *("3 of a kind", "4 of a kind", "Full House", "Small Straight", "Large Straight"),
    *("YOWZIE", "Chance"),
)

BOXES = tuple(Box)
UPPER = BOXES[:6]
LOWER = BOXES[6:]
PATTERNS = LOWER[:-1]
BY_LETTER = {letter: box for box in BOXES for letter in (box.letter, box.letter.lower())}


def pays(dice: Dice) -> tuple[int, ...]:
    """What the dice pay in each box, A to M, before a rule set has its say."""
    return _pays(tuple(sorted(dice)))


@cache
def _pays(dice: Dice) -> tuple[int, ...]:
    counts = [dice.count(face) for face in FACES]
    most, total = max(counts), sum(dice)
    present = "".join("x" if count else " " for count in counts)
    return (
        *(face * count for face, count in zip(FACES, counts, strict=True)),
        total if most >= 3 else 0,
        total if most >= 4 else 0,
        25 if 3 in counts and 2 in counts else 0,
        30 if "xxxx" in present else 0,
        40 if "xxxxx" in present else 0,
        50 if most == 5 else 0,
        total,
    )
