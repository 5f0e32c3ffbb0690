"""A rival's last turn, throw by throw."""

from typing import NamedTuple

from yowzie.rules.turns import PlayedTurn
from yowzie.screens import actions, theme, words
from yowzie.screens.actions import Actions
from yowzie.screens.dice import Colors, small_die
from yowzie.screens.frame import MARGIN, Look, Message, Page
from yowzie.screens.panels import side_by_side
from yowzie.terminal.canvas import Row
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

_DICE_AT = [14 + 12 * place for place in range(5)]
_BACK = actions.go_on("back to your dice")._replace(keys=(Key.ENTER, Key.ESC, "o", "q", " "))


class TheirTurn(NamedTuple):
    name: str
    turn: PlayedTurn

    @property
    def actions(self) -> Actions:
        return (_BACK,)

    def page(self, look: Look) -> Page:
        body: list[Row] = [()]
        for number, (dice, kept) in enumerate(self.throws(), 1):
            drawn = [
                small_die(at, face, look, Colors.GOLD if is_kept else Colors.IVORY)
                for at, face, is_kept in zip(_DICE_AT, dice, kept, strict=True)
            ]
            body += side_by_side([(), (), ((MARGIN + 2, f"Roll {number}", theme.LABEL),)], *drawn)
            tags = zip(_DICE_AT, kept, strict=True)
            body.append(tuple((at + 2, "kept", theme.KEY) for at, is_kept in tags if is_kept))
        return Page(self.title(), body, words.PRESS_ENTER, message=Message(self.result()))

    def sheet(self, columns: int) -> Sheet:
        lines = [f"Roll {n}: {words.faces(dice)}" for n, dice in enumerate(self.turn.throws, 1)]
        for n, keep in enumerate(self.turn.keeps):
            lines[n] += f", kept {words.faces(keep) or 'none'}"
        text = "\n".join([*lines, self.result()])
        paragraphs = [Paragraph(f"{self.title()}.", heading=True), Paragraph(text)]
        return Sheet(paragraphs, words.PRESS_ENTER)

    def throws(self) -> list[tuple[tuple[int, ...], list[bool]]]:
        """Each throw, with whether each die was kept for the next."""
        rolls = [*self.turn.rolls, None]
        return [
            (dice, [roll is not None and die not in roll for die in range(1, len(dice) + 1)])
            for dice, roll in zip(self.turn.throws, rolls, strict=True)
        ]

    def title(self) -> str:
        return f"{words.short_name(self.name)}, turn {self.turn.number}"

    def result(self) -> str:
        turn = self.turn
        return f"{self.name} scored {turn.points} in {turn.box.label}{words.and_extra(turn.extra)}."
