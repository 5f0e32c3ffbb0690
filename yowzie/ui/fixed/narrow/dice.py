"""Five dice across a small window, as large as it has room for."""

from functools import cache

from yowzie.rules.dice import DICE
from yowzie.terminal.canvas import BLACK, RED, ROWS, WHITE, YELLOW, Row, on
from yowzie.ui.fixed import pixels
from yowzie.ui.fixed.dice import PIPS, Colors
from yowzie.ui.fixed.narrow.rows import paragraph
from yowzie.ui.fixed.renderer import Area, Look, Renderer, overlaid
from yowzie.ui.game_parts import Tag, Throw
from yowzie.ui.text import Tone

_DIE_COLUMNS = 7
_WIDEST_SPACING = 11
_BRIEF_TAGS = {Tag.BETTER_KEPT: "KEEP!", Tag.BETTER_ROLLED: "ROLL!"}
_PIXELS = {Colors.IVORY: "W", Colors.GOLD: "Y", Colors.RUBY: "R"}
_BACKGROUNDS = {Colors.IVORY: WHITE, Colors.GOLD: YELLOW, Colors.RUBY: RED}


def draw(part: Throw, area: Area, renderer: Renderer) -> list[Row]:
    """The dice over their numbers and tags, and under their label if they have one."""
    columns, spacing = renderer.size.columns, _spacing(renderer)
    left = (columns - spacing * (DICE - 1) - _DIE_COLUMNS) // 2
    dice, tags = [], []
    for place, (face, tag) in enumerate(zip(part.dice, part.tags, strict=True)):
        at = left + spacing * place
        colors = Colors.GOLD if tag.stays else Colors.RUBY if part.five_alike else Colors.IVORY
        dice.append(die(at, face, renderer, colors))
        words = tag.value if part.label else _BRIEF_TAGS.get(tag, f"{place + 1} {tag.value}")
        tags.append((at + 1, words, Tone.KEY if tag.stays else Tone.STRONG))
    return [*paragraph(part.label, area, Tone.LABEL), *overlaid(*dice), tuple(tags)]


def die(at: int, face: int, renderer: Renderer, colors: Colors = Colors.IVORY) -> list[Row]:
    """A die in four rows with the gap above it, or in three with none if the window is short."""
    if renderer.size.rows < ROWS:
        return _in_characters(at, face, colors, renderer.look)
    # Dice of pixels fill their columns, so they need a column between them.
    if renderer.look.rich and _spacing(renderer) > _DIE_COLUMNS:
        return _in_pixels(at, face, colors)
    return [(), *_in_characters(at, face, colors, renderer.look)]


def picture(face: int, colors: Colors = Colors.IVORY) -> list[str]:
    """A die of seven pixels by seven, under a row of black."""
    front = _PIXELS[colors]
    paint = str.maketrans(" o", front + "k")
    top, middle, bottom = (f" {' '.join(pips)} ".translate(paint) for pips in PIPS[face])
    plain = front * _DIE_COLUMNS
    return ["k" * _DIE_COLUMNS, plain, top, plain, middle, plain, bottom, plain]


def _spacing(renderer: Renderer) -> int:
    """The columns from one die's left edge to the next one's."""
    return min(_WIDEST_SPACING, (renderer.size.columns + 1) // DICE)


@cache
def _in_pixels(at: int, face: int, colors: Colors) -> list[Row]:
    return pixels.drawn(picture(face, colors), at)


@cache
def _in_characters(at: int, face: int, colors: Colors, look: Look) -> list[Row]:
    """A die of three rows, in reverse video. Blocks widen it by half a column on each side."""
    color = _BACKGROUNDS[colors] if look.color else WHITE
    sides: Row = ((at, "▐     ▌", color),) if look.graphics else ()
    lines = (" ".join(pips).replace("o", "■" if look.graphics else "O") for pips in PIPS[face])
    return [(*sides, (at + 1, line, BLACK | on(color))) for line in lines]
