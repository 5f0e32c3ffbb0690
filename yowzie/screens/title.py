"""The masthead, and the two screens that have little else: signing in and saying goodbye."""

from collections.abc import Sequence
from typing import NamedTuple

from yowzie.screens import actions, dice, theme
from yowzie.screens.actions import Action, Actions, Told
from yowzie.screens.felt import RAIL
from yowzie.screens.frame import MARGIN, SILENCE, Look, Message, Page
from yowzie.screens.lettering import logo
from yowzie.screens.panels import Panel, side_by_side
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row, centered
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

MOTTO = "Five dice, three rolls, thirteen boxes."
CTRL_C = Action("Ctrl-C", "leaves at once", (Key.CTRL_C,), Told.IN_THE_BAR)

_PITCH = (
    (1, "Daily dice", "The same dice for", "everyone, once a day."),
    (3, "Three rivals", "From a puppy to", "perfect play."),
    (6, "A coach", "Was it bad luck, or", "was it you?"),
)
_PITCH_AT = (9, 35, 61)
_ROWS_ABOVE_THE_MESSAGE = 21


def masthead(board_name: str, look: Look) -> list[Row]:
    """The logo and the board's name, in eight rows.

    The title and the menu have it in the same place, so it is sent only once.
    """
    board_name = glyphs.clip(board_name, 72)
    if look.rich:
        return [*logo(look), RAIL + centered((board_name or MOTTO, theme.RAIL))]
    return [
        *logo(look),
        centered((board_name or MOTTO, theme.STRONG if board_name else theme.QUIET)),
    ]


class Title(NamedTuple):
    """Where a caller signs in."""

    board_name: str
    prompt: str
    advice: str
    message: Message = SILENCE
    entry: str = ""
    if_empty: str = ""  # what Enter alone does, for a phone's button

    @property
    def actions(self) -> Actions:
        return actions.go_on("go on"), CTRL_C

    def page(self, look: Look) -> Page:
        body = [*masthead(self.board_name, look), *(_pitch(look) if look.color else ())]
        # The advice sits on top of the prompt, and moves up only for a message.
        lines = [(line, theme.TEXT) for line in self.advice.split("\n")]
        if self.message.text:
            lines += [(line, self.message.ink) for line in glyphs.wrap(self.message.text, 76)[:2]]
        body += [()] * (_ROWS_ABOVE_THE_MESSAGE + 1 - len(body) - len(lines))
        body += [((MARGIN, line, ink),) for line, ink in lines]
        return Page("", body, self.prompt, self.entry)

    def sheet(self, columns: int) -> Sheet:
        top = Paragraph("\n".join(filter(None, ["\nY O W Z I E", MOTTO, self.board_name])))
        return Sheet([top, Paragraph(self.advice)], self.prompt, self.entry, self.message.text)


def _pitch(look: Look) -> list[Row]:
    columns = []
    for at, (face, name, *lines) in zip(_PITCH_AT, _PITCH, strict=True):
        texts = [(name, theme.LABEL), *((line, theme.QUIET) for line in lines)]
        captions = [((at + 4 - len(text) // 2, text, ink),) for text, ink in texts]
        columns.append([(), *dice.small_die(at, face, look), *captions])
    return side_by_side(*columns)


class Goodbye(NamedTuple):
    board_name: str
    lines: Sequence[str]  # the caller's results

    def rows(self, look: Look) -> list[Row]:
        rows = masthead(self.board_name, look)
        if self.lines:
            lines = [centered((glyphs.clip(line, 71), theme.STRONG)) for line in self.lines]
            rows = [*rows, *Panel(0, 78).around(lines, look, "This call")]
        return rows
