"""The top of the game screen: five dice on felt, or their lean likeness."""

from functools import cache, lru_cache

from yowzie.rules.dice import Dice
from yowzie.rules.game import POSITIONS
from yowzie.terminal.canvas import COLUMNS, Row, Tile, centered
from yowzie.ui.fixed import inks, pixels
from yowzie.ui.fixed.dice import Colors, large_die, small_die
from yowzie.ui.fixed.lettering import FELT, FELT_ROWS
from yowzie.ui.fixed.renderer import Look, overlaid
from yowzie.ui.game_parts import Tag, Throw
from yowzie.ui.text import Tone

_LARGE_AT = [3 + 15 * place for place in range(len(POSITIONS))]
_SMALL_AT = [9 + 13 * place for place in range(len(POSITIONS))]
_LARGE_TOP, _SMALL_TOP = 2, 3  # rows of the screen
_BANNER = centered(("  * * *   Y  O  W  Z  I  E  !   * * *  ", inks.FANFARE))
_IN_LEAN_LOOKS = {Tag.NEW: "*", Tag.PICKED: "roll", Tag.HELD: "held"}

Tags = tuple[Tag, ...]


[_EDGE] = pixels.drawn(["g" * COLUMNS, "y" * COLUMNS], 0)  # of the table, which the dice stand on
_TABLE = [*[FELT] * (FELT_ROWS - 2), _EDGE]


def rows_around_the_dice(throw: Throw, look: Look) -> list[Row]:
    """Nine rows with the felt, the dice's tags and any fanfare, for the dice to lie on."""
    banner = _BANNER if throw.five_alike else ()
    if look.rich:
        return [FELT + banner, *_TABLE, _large_tags(throw.tags)]
    return [banner, _small_tags(throw.tags), (), (), (), (), (), _NUMBERS, ()]


def dice_tiles(throw: Throw, look: Look) -> tuple[Tile, ...]:
    if throw.five_alike:
        return tuple([_tile(n, face, Colors.RUBY, look) for n, face in enumerate(throw.dice)])
    colors = _colors(throw.tags)
    return tuple([_tile(n, face, colors[n], look) for n, face in enumerate(throw.dice)])


@lru_cache(maxsize=1024)
def _colors(tags: Tags) -> tuple[Colors, ...]:
    return tuple(Colors.GOLD if tag.stays else Colors.IVORY for tag in tags)


@cache
def _tile(place: int, face: int, colors: Colors, look: Look) -> Tile:
    if look.rich:
        return Tile(_LARGE_TOP, _LARGE_AT[place], _large(_LARGE_AT[place], face, colors))
    lean = Colors.IVORY if colors is Colors.GOLD else colors  # its tag says that it stays
    return Tile(_SMALL_TOP, _SMALL_AT[place], small_die(_SMALL_AT[place], face, look, lean))


def outer_dice(dice: Dice) -> list[Row]:
    """The first and last of five large dice where they lie in play, and the table's edge."""
    ends = (_large(_LARGE_AT[place], dice[place], Colors.IVORY) for place in (0, -1))
    return [(), *overlaid([*[()] * (FELT_ROWS - 2), _EDGE], *ends)]


@cache
def _large(column: int, face: int, colors: Colors) -> list[Row]:
    die = large_die(face, colors)
    standing = pixels.with_shadow(pixels.blank(13, 14, "g"), die, 0, 0)
    return pixels.drawn([*standing[:-1], "y" * 13], column)


@lru_cache(maxsize=1024)
def _large_tags(tags: Tags) -> Row:
    row: Row = ()
    for position, at, tag in zip(POSITIONS, _LARGE_AT, tags, strict=True):
        # On black, in the ink of what is typed: a change of ink would double a key's cost.
        ink = Tone.KEY if tag.stays else Tone.STRONG
        row += ((at + 4, f"{position} {tag.value}", ink),)
    return row


_NUMBERS: Row = tuple(
    (at + 3, f"[{n}]", Tone.KEY) for n, at in zip(POSITIONS, _SMALL_AT, strict=True)
)


@lru_cache(maxsize=1024)
def _small_tags(tags: Tags) -> Row:
    placed = zip(_SMALL_AT, tags, strict=True)
    said = ((at, _IN_LEAN_LOOKS.get(tag, tag.value)) for at, tag in placed if tag.value)
    return tuple((at + min(3, 9 - len(text)), text, Tone.STRONG) for at, text in said)
