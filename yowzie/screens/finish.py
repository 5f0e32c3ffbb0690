"""The end of a game: the score, the finished card, and what it earned."""

from typing import NamedTuple

from yowzie.rules.game import Game
from yowzie.rules.outcome import Outcome, outcome_of
from yowzie.screens import actions, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.card import Rival, card_text
from yowzie.screens.felt import FELT_ROWS, RAIL, outer_dice
from yowzie.screens.frame import Look, Message, Page
from yowzie.screens.game import card_and_side, rival_row, rival_text
from yowzie.screens.lettering import large
from yowzie.screens.panels import side_by_side
from yowzie.screens.side import Side
from yowzie.store.boards import Place, Results
from yowzie.terminal.canvas import COLUMNS, Row, centered, ending_at
from yowzie.terminal.keyed import Keyed
from yowzie.terminal.printer import Paragraph, Sheet

# Scattered on both sides of the figures, a row each. The honor itself goes in the gap.
_SPARKS = (
    "",
    "  *        .    +  ",
    "      +   *      . ",
    None,
    "        .  *    .  ",
    "   +   *      *    ",
)
_SPARKS_AT = 3

KEEP = actions.letter("n", "take a name and keep it")
_TO_KEEP = Keyed("To keep this game, press N and take a name.", "To keep this game, take a name.")
_VERBS = {Outcome.WON: "beat", Outcome.LOST: "lost to", Outcome.DRAWN: "drew with"}


class Finish(NamedTuple):
    game: Game
    rival: Rival | None
    place: Place | None
    unranked: str  # why there is no place
    side: Side | None = None
    label: str = ""
    match_record: Results | None = None
    conceded: bool = False
    elsewhere: bool = False
    more: Actions = ()
    guest: bool = False
    trouble: str = ""

    @property
    def actions(self) -> Actions:
        return actions.go_on("see how you played"), *([KEEP] if self.guest else []), *self.more

    def page(self, look: Look) -> Page:
        honor, ink = self.honor(), theme.RAIL if look.rich else theme.STRONG
        score = centered((self._score(), ink), ("    " + self.standing(), ink))
        figures: list[Row] = [()] * FELT_ROWS
        if look.color or honor:
            figures = large(self.game.card.total, look, blazing=not self.lost())
        beside: list[Row] = []
        if honor:
            beside = _sparks(honor, look)
        elif look.rich:
            beside = outer_dice(self.game.dice)
        body = [
            *side_by_side(figures, beside),
            RAIL + score if look.rich else score,
            *card_and_side(look, self.game, self.rival, self.side),
            rival_row(self.rival),
        ]
        message = Message(self.remark(), self.remark_ink())
        return Page(self.label or "Game over", body, words.PRESS_ENTER, message=message)

    def sheet(self, columns: int) -> Sheet:
        honor = self.honor()
        lines = [
            rival_text(self.rival),
            card_text(self.game.card, self.rival, columns),
            self._score(),
            f"*** {honor} ***" if honor else "",
            self.standing(),
            self.remark(),
            instructions(self.actions),
        ]
        text = "\n".join(filter(None, lines))
        return Sheet([Paragraph("Game over.", heading=True), Paragraph(text)], words.PRESS_ENTER)

    def standing(self) -> str:
        """Where the game leaves the player on the boards."""
        if not self.place:
            return self.unranked
        place = self.place
        month = f"in {place.earlier_month:%B}" if place.earlier_month else "this month"
        rank = f"{words.ordinal(place.month)} {month}"
        if not place.is_month_best:
            return f"You stay {rank}, with {place.month_best}"
        if not place.is_best:
            return f"That puts you {rank}"
        return f"{rank}, {words.ordinal(place.all_time)} of all time"

    def _score(self) -> str:
        return f"Final score: {self.game.card.total}"

    def _lead(self) -> int:
        return self.game.card.total - self.rival.card.total if self.rival else 0

    def lost(self) -> bool:
        return self.conceded or self._lead() < 0

    def honor(self) -> str:
        if self.place and self.place.record:
            return "A NEW RECORD!"
        if self._lead() > 0 and not self.conceded:
            return "YOU WIN!"
        if self.place and self.place.is_month_best and self.place.month == 1:
            return "TOP OF THE MONTH!"
        return ""

    def remark(self) -> str:
        total = self.game.card.total
        if self.trouble:
            return self.trouble
        if self.elsewhere:
            return "This game was finished in another call."
        if self.rival:
            lead, name = self._lead(), self.rival.name
            result = f"You {_VERBS[outcome_of(lead)]} {name}, {total} to {total - lead}."
            if self.conceded:
                result = f"{total} to {total - lead}, but your hint gave {name} the match."
            so_far = f" So far: {words.results(self.match_record)}." if self.match_record else ""
            return result + so_far
        if not self.place:
            return _TO_KEEP if self.guest else ""
        if self.place.is_best:
            return "Your best game yet!"
        best = self.place.best
        return "That equals your best." if best == total else f"Your best is still {best}."

    def remark_ink(self) -> int:
        if self.trouble or self.lost():
            return theme.BAD
        pleasing = self._lead() > 0 if self.rival else self.place and self.place.is_best
        return theme.GOOD if pleasing else theme.TEXT


def _sparks(honor: str, look: Look) -> list[Row]:
    inks = (theme.FELT_KEY, theme.FELT) if look.rich else (theme.KEY, theme.LABEL)
    rows: list[Row] = [] if look.rich else [()]
    for number, sparks in enumerate(_SPARKS):
        left, right, ink = sparks, sparks and sparks[::-1], inks[number % 2]
        if left is None or right is None:
            left = right = honor.center(19)
            ink = theme.FANFARE
        rows.append(((_SPARKS_AT, left, ink), ending_at(COLUMNS - 1 - _SPARKS_AT, right, ink)))
    return rows
