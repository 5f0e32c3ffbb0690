"""Dice with pips."""

from functools import cache, lru_cache

from yowzie.rules.dice import Dice
from yowzie.rules.game import POSITIONS
from yowzie.screens import theme
from yowzie.terminal.canvas import RED, Row

_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
_COLUMNS = [9 + 13 * place for place in range(len(POSITIONS))]
NUMBERS: Row = tuple(
    (at + 3, f"[{n}]", theme.KEY) for n, at in zip(POSITIONS, _COLUMNS, strict=True)
)


@cache
def die(column: int, face: int, graphics: bool, festive: bool = False) -> list[Row]:
    """Five rows, nine columns wide."""
    if not graphics:
        edge, ink = (theme.BAD, theme.KEY) if festive else (theme.TEXT, theme.STRONG)
        return [
            ((column, ".-------.", edge),),
            *(
                ((column, "|       |", edge), (column + 2, pips.upper(), ink))
                for pips in _PIPS[face]
            ),
            ((column, "'-------'", edge),),
        ]
    edge, ink = (RED, theme.FANFARE) if festive else (theme.TEXT, theme.DIE)
    return [
        ((column, "▄▄▄▄▄▄▄▄▄", edge),),
        *(((column, f"  {pips.replace('o', '■')}  ", ink),) for pips in _PIPS[face]),
        ((column, "▀▀▀▀▀▀▀▀▀", edge),),
    ]


@lru_cache(maxsize=4096)
def five_dice(dice: Dice, graphics: bool) -> list[Row]:
    festive = len(set(dice)) == 1
    each = [die(at, face, graphics, festive) for at, face in zip(_COLUMNS, dice, strict=True)]
    return [a + b + c + d + e for a, b, c, d, e in zip(*each, strict=True)]


@lru_cache(maxsize=128)
def marks(marked: frozenset[int], word: str) -> Row:
    """A word above some of the dice."""
    return tuple((_COLUMNS[position - 1] + 3, word, theme.STRONG) for position in marked)
