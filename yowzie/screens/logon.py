"""Bulletins that fit a BBS's logon screen: what is going on today, and each board by itself.

Nothing in them can be taken for a host's display code, which rules out the logo's ASCII drawing.
"""

from collections.abc import Sequence

from yowzie.screens import portraits, theme, words
from yowzie.screens.board_rows import (
    about,
    board_lines,
    ink_of,
    title_of,
    what_counts,
    when_empty,
)
from yowzie.screens.bulletin import (
    dateline,
    safe_for_a_host,
    title_bar,
    with_inert_names,
    without_at,
)
from yowzie.screens.frame import Look
from yowzie.screens.news import story_text
from yowzie.screens.panels import side_by_side
from yowzie.screens.title import masthead
from yowzie.store.boards import TOP, Board
from yowzie.store.stories import Story
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Row, ending_at

# The last row of a 24-row terminal is left for the BBS's own prompt.
MOST_ROWS = 23
_LEADERS = 5
_LEFT, _RIGHT = 1, COLUMNS - 2
_HALF = 36
_TROPHY_AT = 67
_RICH = Look(color=True, graphics=True)


def today(
    board_name: str, daily: Board, month: Board, stories: Sequence[Story], color: bool
) -> list[Row]:
    """Today's dice beside the month's leaders, and as much of the news as there is room for."""
    rows = _top(board_name, daily, color)
    rows += side_by_side(
        _leaders("Today's dice", daily, _LEFT),
        _leaders(f"{month.day:%B}'s leaders", month, _RIGHT - _HALF + 1),
    )
    if stories:
        rows += [(), _heading("News", _LEFT, _RIGHT)]
    for story in stories:
        lines = glyphs.wrap(story_text(story, _inert_with_its_tag), _RIGHT - _LEFT - 2)
        if len(rows) + len(lines) > MOST_ROWS:
            break
        rows.append(((_LEFT + 1, "·", theme.KEY), (_LEFT + 3, lines[0], theme.TEXT)))
        rows += [((_LEFT + 3, line, theme.TEXT),) for line in lines[1:]]
    return rows


def one_board(board_name: str, board: Board, color: bool) -> list[Row]:
    """The top of a board."""
    board = with_inert_names(board._replace(entries=board.entries[:TOP]))
    columns = (_TROPHY_AT - 2 if color else _RIGHT) - _LEFT
    table = [((_LEFT, without_at(text), ink),) for text, ink in board_lines(board, columns)]
    trophy = portraits.trophy(_TROPHY_AT, _RICH) if color and board.entries else []
    notes = filter(None, [about(board), what_counts(board)])
    return [
        *_top(board_name, board, color),
        _heading(title_of(board), _LEFT, _RIGHT),
        *side_by_side(table, [(), *trophy]),
        *(((_LEFT, note, theme.QUIET),) for note in notes),
    ]


def _inert_with_its_tag(name: str) -> str:
    return safe_for_a_host(without_at(name))


def _top(board_name: str, board: Board, color: bool) -> list[Row]:
    name, day = safe_for_a_host(board_name), dateline([board])
    if color:
        return [*masthead(name, _RICH), (ending_at(_RIGHT, day, theme.QUIET),)]
    return [((0, title_bar(name, day), theme.BAR_KEY),), ()]


def _heading(title: str, left: int, right: int) -> Row:
    return (left, "─" * (right - left + 1), theme.FRAME), (left + 2, f" {title} ", theme.LABEL)


def _leaders(title: str, board: Board, left: int) -> list[Row]:
    right = left + _HALF - 1
    rows = [_heading(title, left, right)]
    for entry in with_inert_names(board).entries[:_LEADERS]:
        rank = (left + 1, str(entry.rank), theme.QUIET)
        name = (left + 4, without_at(words.player(entry, _HALF - 10)), ink_of(entry))
        rows.append((rank, name, ending_at(right - 1, str(entry.best), theme.STRONG)))
    if not board.entries:
        rows.append(((left + 1, when_empty(board), theme.TEXT),))
    return rows
