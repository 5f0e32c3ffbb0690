"""All the boards as one document, for `yowzie scores` and for a BBS to show."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from yowzie.screens import theme, words
from yowzie.screens.board_rows import board_lines, rules_of, title_of, what_counts
from yowzie.store.boards import Board, Entry, Named
from yowzie.store.names import Player
from yowzie.terminal.canvas import COLUMNS, Ink
from yowzie.terminal.glyphs import pad

# Hosts make display codes out of @, |, %, ^, ~, brackets and more, so only these are let through.
_HARMLESS = " ._-'()!?*+=,:/"


def bulletin(board_name: str, boards: Sequence[Board]) -> list[tuple[str, Ink]]:
    lines = [(title_bar(board_name, dateline(boards)), theme.BAR_KEY)]
    for board in boards:
        lines += [("", theme.TEXT), (f" {title_of(board)}", theme.LABEL)]
        lines.append((" " + "─" * (COLUMNS - 2), theme.FRAME))
        lines += [(f" {text}", ink) for text, ink in board_lines(board, COLUMNS - 2)]
        if note := what_counts(board):
            lines.append((f" {note}", theme.QUIET))
    return lines


def dateline(boards: Sequence[Board]) -> str:
    """The rules, and today's date unless all the boards are of other times."""
    return rules_of(boards[0]) + next((f", {board.day}" for board in boards if board.current), "")


def title_bar(board_name: str, at_the_right: str) -> str:
    return (
        pad(f" Y O W Z I E   {board_name}", COLUMNS - len(at_the_right) - 2) + f" {at_the_right} "
    )


def for_a_host(board_name: str, boards: Sequence[Board]) -> list[tuple[str, Ink]]:
    """A bulletin with nothing in a name that a BBS could take for one of its display codes."""
    lines = bulletin(safe_for_a_host(board_name), list(map(with_inert_names, boards)))
    return [(without_at(text), ink) for text, ink in lines]


def without_at(text: str) -> str:
    """Text whose names are inert, with the league's tags written as a host can take them."""
    return text.replace("@", words.IN_PLACE_OF_AT)


def with_inert_names(board: Board) -> Board:
    return board._replace(entries=list(map(_with_inert_names, board.entries)))


@lru_cache(maxsize=256)
def _with_inert_names(entry: Entry) -> Entry:
    if rival := entry.rival:
        rival = _inert_named(rival)
    if entry.whole_bbs:
        return entry._replace(name=safe_for_a_host(entry.name))
    player, marked = _inert_named(Named(Player(entry.realm, entry.name), entry.ambiguous))
    return entry._replace(name=player.name, ambiguous=marked, rival=rival)


def _inert_named(named: Named) -> Named:
    realm, alias = named.player.realm, named.player.alias
    return Named(Player.of_alias(realm, safe_for_a_host(alias)), bool(words.mark_of(*named)))


def safe_for_a_host(name: str) -> str:
    return "".join(
        char if char in _HARMLESS or unicodedata.category(char)[0] in "LMN" else "_"
        for char in name
    )
