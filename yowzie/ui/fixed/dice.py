"""Dice with pips, in two sizes."""

from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

from yowzie.rules.dice import Dice
from yowzie.terminal.canvas import Row
from yowzie.ui.fixed import inks, pixels
from yowzie.ui.fixed.renderer import Area, Look, Renderer, overlaid
from yowzie.ui.text import Tone

if TYPE_CHECKING:
    from yowzie.ui.game_parts import Throw  # which the logo's die can do without

PIPS = {
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}


class Colors(StrEnum):
    """The colors of a die: its face, its lower edge, its pips, and the pip of a 1."""

    IVORY = "Wwkr"
    GOLD = "Yykr"
    RUBY = "rkWW"


def draw(part: "Throw", area: Area, renderer: Renderer) -> list[Row]:
    """One of several throws: its label, five small dice, and their tags."""
    label: list[Row] = [(), (), ((area.left + 2, part.label, Tone.LABEL),)]
    dice, tags = [], []
    for place, (face, tag) in enumerate(zip(part.dice, part.tags, strict=True)):
        at = area.left + 12 * (place + 1)
        dice.append(small_die(at, face, renderer.look, Colors.GOLD if tag.stays else Colors.IVORY))
        tags.append((at + 2, tag.value, Tone.KEY))
    return [*overlaid(label, *dice), tuple(tags)]


def large_die(face: int, colors: Colors = Colors.IVORY) -> list[str]:
    """A picture of 12 by 12 pixels, and one more row for the edge that it stands on."""
    front, edge, pip, ace = colors.value
    body = [f".{front * 10}.", *[front * 12] * 10, f"{edge}{front * 10}{edge}", f".{edge * 10}."]
    for row, pips in enumerate(PIPS[face]):
        for column, mark in enumerate(pips):
            if mark == "o":
                color = ace if face == 1 else pip
                body = pixels.stamped(body, [color * 2] * 2, 2 + 3 * column, 2 + 3 * row)
    return body


@cache
def small_die(column: int, face: int, look: Look, colors: Colors = Colors.IVORY) -> list[Row]:
    """A die of five rows and nine columns, on black."""
    if look.rich:
        return pixels.drawn(_small_picture(face, colors), column)
    rows = [" ".join(pips) for pips in PIPS[face]]
    if not look.graphics:
        edge, pips = (Tone.TEXT, Tone.STRONG) if colors is Colors.IVORY else (Tone.KEY, Tone.KEY)
        return [
            ((column, ".-------.", edge),),
            *(((column, "|       |", edge), (column + 2, row.upper(), pips)) for row in rows),
            ((column, "'-------'", edge),),
        ]
    return [
        ((column, "▄▄▄▄▄▄▄▄▄", Tone.TEXT),),
        *(((column, f"  {row.replace('o', '■')}  ", inks.DIE),) for row in rows),
        ((column, "▀▀▀▀▀▀▀▀▀", Tone.TEXT),),
    ]


def _small_picture(face: int, colors: Colors) -> list[str]:
    front, edge, pip, ace = colors.value
    paint = str.maketrans(" o", front + (ace if face == 1 else pip))
    top, middle, bottom = (f"  {' '.join(pips)}  ".translate(paint) for pips in PIPS[face])
    plain = front * 9
    rounded = [f"k{front * 7}k", plain, top, plain, middle, plain, bottom, plain]
    return [*rounded, f"{edge}{front * 7}{edge}", f"k{edge * 7}k"]


def in_brackets(dice: Dice) -> str:
    return "".join(f"[{face}]" for face in dice)
