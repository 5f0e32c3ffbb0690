"""The Score board screen: a page of one board, and the keys that leaf through it."""

from string import ascii_lowercase
from typing import NamedTuple

from yowzie.screens import actions, portraits, theme, words
from yowzie.screens.actions import Action, Actions, Told, instructions
from yowzie.screens.board_layouts import LAYOUTS
from yowzie.screens.board_rows import about, board_lines, rules_of, title_of, what_counts
from yowzie.screens.frame import MARGIN, SILENCE, Look, Message, Page
from yowzie.screens.panels import Panel, side_by_side, tabs
from yowzie.store.boards import TOP, Board, Entry, Kind
from yowzie.terminal.canvas import Row, flow
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

_COLUMNS = 63
_PANEL = Panel(0, _COLUMNS + 3)
_LETTER_COLUMNS = 2
WHICH_GAME = "Replay which game?"

EARLIER = actions.letter("e", "earlier")
LATER = actions.letter("l", "later")
PREVIOUS_PAGE = Action("P", "previous page", ("p", Key.UP))
NEXT_PAGE = Action("N", "next page", ("n", Key.DOWN))
REPLAY = actions.letter("r", "replay")
PERFECT_PLAY = actions.letter("c", "coach's game")


class ScoreBoard(NamedTuple):
    board: Board
    remark: str = ""
    message: Message = SILENCE
    picking: bool = False  # a game to replay; rows get letters, since ranks can be shared

    @property
    def more(self) -> bool:
        """Whether Enter turns the page. It does for the roll of champions, which has no top."""
        return self.board.more and self.board.kind is Kind.CHAMPIONS

    @property
    def lettered(self) -> dict[str, Entry]:
        """The rows that stand for a game, by the key that picks each."""
        games = (entry for entry in self.board.entries if entry.id)
        return dict(zip(ascii_lowercase, games, strict=False))

    @property
    def actions(self) -> Actions:
        if self.picking:
            keys = tuple(self.lettered)
            name = f"A-{keys[-1].upper()}" if keys[1:] else "A"
            return Action(name, "a game", keys), actions.leave("back", Key.ENTER)
        return (
            actions.numbers(len(self.board.kinds), "a board"),
            actions.sideways("the next"),
            *self.replays(),
            actions.go_on("more" if self.more else "menu"),
            *(each._replace(told=Told.BY_THE_SCREEN) for each in self.leafing()),
            actions.leave()._replace(told=Told.BY_THE_SCREEN),
        )

    def page(self, look: Look) -> Page:
        board = self.board
        indent = _LETTER_COLUMNS if self.picking else 0
        head, *lines = board_lines(board, _COLUMNS - indent)
        rows: list[Row] = [((MARGIN + indent, *head),), ()]
        for number, (entry, line) in enumerate(zip(board.entries, lines, strict=True)):
            if entry.row > board.first + number + 1:
                rows.append(((MARGIN + indent, " :", theme.TEXT),))
            rows.append(((MARGIN - 1, self._mark(number), theme.KEY), (MARGIN + indent, *line)))
        title = rules_of(board) if board.current else f"{title_of(board)}. {rules_of(board)}"
        panel = _PANEL.around(rows, look, title, TOP + 4)
        panel[-1] += self._keys_on_the_frame()
        body = [
            (),
            tabs(self._titles(), board.kinds.index(board.kind)),
            *side_by_side(panel, [(), (), (), *portraits.trophy(_PANEL.right + 2, look)]),
            ((MARGIN, about(board), theme.QUIET),),
            ((MARGIN, what_counts(board), theme.QUIET),),
        ]
        return Page("Score board", body, self._prompt(), message=self.told())

    def sheet(self, columns: int) -> Sheet:
        board = self.board
        indent = 1 + (_LETTER_COLUMNS if self.picking else 0)
        marks = ["", *map(self._mark, range(len(board.entries)))]
        lines = [
            mark.ljust(indent) + text
            for mark, (text, _) in zip(marks, board_lines(board, columns - 1 - indent), strict=True)
        ]
        others = (words.glued(f"{n} {title}") for n, title in enumerate(self._titles(), 1))
        notes = [
            about(board),
            what_counts(board),
            self.remark,
            instructions([*self.leafing(), *self.replays()]),
            f"Boards: {', '.join(others)}.",
        ]
        if self.picking:
            notes = [instructions(self.actions)]
        paragraphs = [
            Paragraph(f"{title_of(board)}. {rules_of(board)}.", heading=True),
            Paragraph("\n".join([*lines, *filter(None, notes)])),
        ]
        return Sheet(paragraphs, self._prompt(), message=self.message.text)

    def told(self) -> Message:
        return self.message if self.message.text else Message(self.remark)

    def _titles(self) -> list[str]:
        return [LAYOUTS[kind].title for kind in self.board.kinds]

    def _prompt(self) -> str:
        return WHICH_GAME if self.picking else words.PRESS_ENTER

    def _mark(self, number: int) -> str:
        mine = ">" if self.board.entries[number].mine else " "
        return mine + ascii_lowercase[number].upper() if self.picking else mine.strip()

    def leafing(self) -> Actions:
        board = self.board
        possible = {
            EARLIER: board.earlier,
            LATER: board.later,
            PREVIOUS_PAGE: board.first,
            NEXT_PAGE: board.more,
        }
        return () if self.picking else tuple(action for action, can in possible.items() if can)

    def replays(self) -> Actions:
        if not self.lettered:
            return ()
        return (REPLAY, PERFECT_PLAY) if self.board.kind is Kind.DAILY else (REPLAY,)

    def _keys_on_the_frame(self) -> Row:
        row: Row = ()
        column = _PANEL.left + 3
        for action in self.leafing():
            row += flow(column, (f" {action.name}", theme.KEY), (f" {action.label} ", theme.LABEL))
            column += len(action.name) + len(action.label) + 5
        return row


def daily_remark(
    board: Board, total: int, perfect: int, began_today: bool, too_late: bool = False
) -> str:
    mine = next((entry for entry in board.entries if entry.mine), None)
    if too_late:
        return f"Your {total} came too late to rank. On its dice perfect play got {perfect}."
    if not began_today:
        return f"Your {total} counts for the day it began. On its dice perfect play got {perfect}."
    streak = f" Your streak: {words.count(mine.streak, 'day')}." if mine else ""
    return f"You scored {total}; on these dice perfect play scored {perfect}.{streak}"
