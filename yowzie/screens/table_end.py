"""A table once one's own game is over: every card, and each player's luck and cost."""

from typing import NamedTuple

from yowzie.coach.review import Review
from yowzie.rules.boxes import BOXES, UPPER, Box
from yowzie.rules.game import TURNS
from yowzie.screens import actions, prompts, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.card import with_extras
from yowzie.screens.frame import MARGIN, SILENCE, Look, Message, Page
from yowzie.screens.panels import Panel
from yowzie.screens.seats import Seated
from yowzie.screens.talk import SAY, Talk
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Ink, Row, ending_at
from yowzie.terminal.printer import Paragraph, Sheet

_LABEL_COLUMNS = 17
_NARROWEST_SEAT, _WIDEST_SEAT = 10, 20
_AROUND_A_NAME = 4  # its number, and spaces


class Line(NamedTuple):
    label: str
    cells: list[str]
    ink: Ink = theme.TEXT
    decides: bool = False  # who wins


class TableEnd(NamedTuple):
    seats: tuple[Seated, ...]
    reviews: tuple[Review | None, ...]
    has_room: bool = False
    talk: Talk | None = None
    more: Actions = ()
    message: Message = SILENCE
    saying: str | None = None  # a line of talk that is being typed
    link: str = ""

    @property
    def actions(self) -> Actions:
        if self.saying is not None:
            return prompts.SAYING.actions
        return actions.go_on("go on"), *self.more

    def page(self, look: Look) -> Page:
        names, columns = self.names(), self._seat_columns()
        width = _LABEL_COLUMNS + columns * len(self.seats) + 2
        panel = Panel((COLUMNS - width) // 2, (COLUMNS - width) // 2 + width - 1)
        ends = [panel.left + _LABEL_COLUMNS + columns * n - 1 for n in range(1, 7)]
        best = self._best()
        rows: list[Row] = []
        for line in self.lines():
            row: Row = ((panel.text_at, line.label, line.ink),)
            for seat, cell, end in zip(self.seats, line.cells, ends, strict=False):
                winner = line.decides and seat in best
                ink = theme.FANFARE if winner else theme.STRONG if seat.mine else line.ink
                row += (ending_at(end, f"*{cell}*" if winner else cell, ink),)
            rows.append(row)
        top, *rest, bottom = panel.around(rows, look)
        for number, (seat, name, end) in enumerate(zip(self.seats, names, ends, strict=False), 1):
            head = f" {number} {words.narrow(name, columns - _AROUND_A_NAME)} "
            top += (ending_at(end + 1, head, theme.KEY if seat.mine else theme.LABEL),)
            if seat.turns != TURNS:
                bottom += (ending_at(end + 1, f" {_how_far(seat, columns - 2)} ", theme.QUIET),)
        said = self.talk.rows(1, MARGIN) if self.talk else []
        said = said or [((MARGIN, self.link, theme.KEY),)]
        message = self.told()
        message = message._replace(text=glyphs.clip(message.text, COLUMNS - MARGIN))
        body = [top, *rest, bottom, *said]
        return Page("The table", body, self._prompt(), self.saying or "", message)

    def sheet(self, columns: int) -> Sheet:
        paragraphs = [Paragraph("The table.", heading=True)]
        numbered = list(enumerate(self.seats))
        at_once = max(1, (columns - 16) // 8)
        # A card is printed once it is whole, so that a rival's every move does not reprint it.
        whole = [n for n, seat in numbered if seat.game and not seat.playing]
        lines, heads = self.lines(), [words.narrow(name, 7) for name in self.names()]
        for start in range(0, len(whole), at_once):
            some = whole[start : start + at_once]
            names = (heads[n] for n in some)
            text = [" " * 15 + "".join(" " * (8 - glyphs.width(name)) + name for name in names)]
            text += [
                f"{line.label:15}" + "".join(f"{line.cells[n]:>8}" for n in some) for line in lines
            ]
            paragraphs.append(Paragraph("\n".join(text)))
        for n, seat in numbered:
            total = "" if seat.total is None else f" {seat.total},"
            paragraphs.append(Paragraph(f"{n + 1} {seat.name}:{total} {seat.progress()}."))
        paragraphs += [
            Paragraph(self.verdict().text),
            *([Paragraph(self.link)] if self.link else []),
            *(self.talk.paragraphs() if self.talk else ()),
        ]
        # Not those for talking, or every line that is said would print these again.
        paragraphs.append(Paragraph(instructions(self._replace(saying=None).actions)))
        return Sheet(paragraphs, self._prompt(), self.saying or "", self.message.text)

    def names(self) -> list[str]:
        return ["You" if seat.mine else seat.name for seat in self.seats]

    def _seat_columns(self) -> int:
        """How wide each card is: enough for the longest name, if there is room."""
        wanted = max(map(glyphs.width, self.names())) + _AROUND_A_NAME
        room = (COLUMNS - _LABEL_COLUMNS - 2) // len(self.seats)
        return max(_NARROWEST_SEAT, min(wanted, room, _WIDEST_SEAT))

    def _prompt(self) -> str:
        return words.PRESS_ENTER if self.saying is None else SAY

    def lines(self) -> list[Line]:
        cards = [seat.game.card if seat.game else None for seat in self.seats]

        def line(label: str, figures: list[int | None], ink: Ink = theme.TEXT) -> Line:
            return Line(label, ["-" if n is None else str(n) for n in figures], ink)

        lines = [line(box.label, [card and card.boxes[box] for card in cards]) for box in BOXES]
        lines.insert(len(UPPER), line("Bonus", [c and c.bonus for c in cards], theme.QUIET))
        if any(card and card.extras for card in cards):
            lines[-2] = line("YOWZIE + extra", [c and with_extras(c)[Box.YOWZIE] for c in cards])
        totals = line("TOTAL", [card and card.total for card in cards], theme.KEY)
        lines.append(totals._replace(decides=True))
        luck = [f"{review.rounded_luck:+z.1f}" if review else "-" for review in self.reviews]
        cost = [f"{review.cost:.1f}" if review else "-" for review in self.reviews]
        return [*lines, Line("Luck", luck, theme.QUIET), Line("Choices cost", cost, theme.QUIET)]

    def _best(self) -> list[Seated]:
        finished = [seat for seat in self.seats if seat.game and seat.game.over]
        top = max((seat.total or 0 for seat in finished), default=0)
        return [seat for seat in finished if seat.total == top and len(finished) > 1]

    def told(self) -> Message:
        return self.message if self.message.text else self.verdict()

    def verdict(self) -> Message:
        me = next(seat for seat in self.seats if seat.mine)
        if me.turns != TURNS:
            return Message("The table closed before you had finished.", theme.BAD)
        score, best = f"Final score: {me.total}.", self._best()
        waiting = [s for s in self.seats if s.turns != TURNS and not (s.declined or s.closed)]
        if waiting or self.has_room:
            others = words.short_name(waiting[0].name) if len(waiting) == 1 else "others"
            lead = " You lead." if best == [me] else ""
            return Message(f"{score}{lead} The table stays open for {others}.", theme.KEY)
        if not best:
            unfinished = any(seat.turns is not None for seat in self.seats if not seat.mine)
            return Message(
                f"{score} {'You win by default.' if unfinished else 'Nobody else played.'}"
            )
        if me in best:
            return Message(f"{score} {'You win!' if len(best) == 1 else 'It is a draw.'}")
        won = f"{best[0].name} wins" if len(best) == 1 else f"{len(best)} rivals share the win"
        return Message(f"{score} {won}, with {best[0].total}.", theme.BAD)


def _how_far(seat: Seated, columns: int) -> str:
    """A seat's progress, without whether its player is on if there is no room for that."""
    progress = seat.progress()
    return progress if len(progress) <= columns else progress.rpartition(", ")[2]
