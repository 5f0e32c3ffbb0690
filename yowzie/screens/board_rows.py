"""A score board's title, notes and rows, for a screen, plain text, a bulletin or a web page."""

from functools import lru_cache

from yowzie.screens import theme, words
from yowzie.screens.board_layouts import LAYOUTS
from yowzie.store.boards import Board, Entry, Kind
from yowzie.store.modes import OWN_MODES
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Ink

_SHORTEST_NAME = 14
_FEWEST_COLUMNS_FOR_PAIRS = 50


def board_lines(board: Board, columns: int) -> list[tuple[str, Ink]]:
    """A heading and the entries. Where the figures crowd the name they get a line of their own."""
    if not board.entries:
        return [(when_empty(board), theme.TEXT)]
    return list(_lines(board.kind, tuple(board.entries), columns))


@lru_cache(maxsize=64)  # most games change none of the boards in the bulletins
def _lines(kind: Kind, entries: tuple[Entry, ...], columns: int) -> list[tuple[str, Ink]]:
    cells = [[c.head, *(str(c.value(e)) for e in entries)] for c in LAYOUTS[kind].columns]
    first, *rest = ([cell.rjust(max(2, *map(len, column))) for cell in column] for column in cells)
    figures = ["  ".join(row) for row in zip(*rest, strict=True)]
    room = columns - len(first[0]) - 2
    crowded_pairs = entries[0].rival is not None and columns < _FEWEST_COLUMNS_FOR_PAIRS
    stacked = crowded_pairs or room - len(figures[0]) - 2 < _SHORTEST_NAME
    room = room if stacked else min(words.LONGEST_NAME, room - len(figures[0]) - 2)
    names = [LAYOUTS[kind].who, *(who(entry, room) for entry in entries)]
    inks = [theme.QUIET, *map(ink_of, entries)]
    return [
        (
            f"{lead}  {name}\n    {row}" if stacked else f"{lead}  {glyphs.pad(name, room)}  {row}",
            ink,
        )
        for lead, name, row, ink in zip(first, names, figures, inks, strict=True)
    ]


def who(entry: Entry, room: int) -> str:
    if entry.rival is None:
        return words.player(entry, room)
    each = (room - 3) // 2
    return f"{words.player(entry, each)} v {words.name_of(*entry.rival, each)}"


def ink_of(entry: Entry) -> Ink:
    if entry.mine:
        return theme.GOOD
    return theme.MEDALS[entry.rank - 1] if entry.rank <= len(theme.MEDALS) else theme.TEXT


def rules_of(board: Board) -> str:
    return f"{board.rules.capitalize()} rules"


def title_of(board: Board) -> str:
    layout = LAYOUTS[board.kind]
    return layout.title if board.current else layout.past_title.format(day=board.day)


def about(board: Board) -> str:
    if board.kind is Kind.HEAD_TO_HEAD and any(entry.mine for entry in board.entries):
        return "Your own head-to-head records at tables."
    layout = LAYOUTS[board.kind]
    return layout.about if board.current else layout.past_about


def what_counts(board: Board) -> str:
    """Which kinds of game a board counts, if the sysop has chosen others than the usual."""
    if not LAYOUTS[board.kind].by_best_game or set(board.ranked) == set(OWN_MODES):
        return ""
    *others, last = (words.KINDS_OF_GAME[kind] for kind in board.ranked)
    return f"It counts {', '.join(others)} and {last}." if others else f"It counts only {last}."


def when_empty(board: Board) -> str:
    if board.first:
        return "There are no more rows."
    return LAYOUTS[board.kind].when_empty if board.current else "No games count for this board."
