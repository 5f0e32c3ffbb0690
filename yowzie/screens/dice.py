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


def five_dice(dice: Dice, graphics: bool) -> list[Row]:
    festive = len(set(dice)) == 1
    each = [die(at, face, graphics, festive) for at, face in zip(_COLUMNS, dice, strict=True)]
    return [a + b + c + d + e for a, b, c, d, e in zip(*each, strict=True)]


@lru_cache(maxsize=128)
def labels(marked: frozenset[int], mark: str) -> Row:
    """Each die's number, and a word beside those that are marked."""
    spans = []
    for position, column in zip(POSITIONS, _COLUMNS, strict=True):
        spans.append((column + 3, f"[{position}]", theme.KEY))
        if position in marked:
            spans.append((column + 7, mark, theme.STRONG))
    return tuple(spans)
