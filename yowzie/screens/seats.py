"""The seats at a table as one player sees them, and the standings beside their card."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from yowzie.rules.game import TURNS, Game
from yowzie.screens import theme, words
from yowzie.screens.frame import Look
from yowzie.screens.side import SIDE, SIDE_ROWS
from yowzie.terminal.canvas import Ink, Row, ending_at


class Where(Enum):
    HERE = auto()  # at this table
    ON = auto()  # on line, but elsewhere
    AWAY = auto()
    COMPUTER = auto()


class Seated(NamedTuple):
    name: str
    game: Game | None  # as much of it as may be seen
    turns: int | None  # that they have really finished; None if they have not begun
    where: Where
    mine: bool = False
    declined: bool = False
    closed: bool = False

    @property
    def total(self) -> int | None:
        return self.game.card.total if self.game else None

    @property
    def on_line(self) -> bool:
        return self.where in (Where.HERE, Where.ON)

    @property
    def playing(self) -> bool:
        return self.turns is not None and self.turns < TURNS and not self.closed

    def progress(self) -> str:
        if self.declined:
            return "declined"
        if self.where is Where.COMPUTER:
            return "computer"
        if self.turns == TURNS:
            return "finished"
        if self.closed:
            return "absent" if self.turns is None else "cut off"
        if self.turns is None:
            return "on, invited" if self.on_line else "invited"
        return f"{'on' if self.on_line else 'away'}, turn {self.turns + 1}"


class Standings(NamedTuple):
    seats: tuple[Seated, ...]
    has_room: bool = False

    def rows(self, look: Look) -> Sequence[Row]:
        ranked = self._ranked()
        rows: list[Row] = []
        roomy = 2 * len(ranked) <= SIDE_ROWS
        for seat in ranked:
            total = ending_at(
                SIDE.text_end, "" if seat.total is None else str(seat.total), theme.STRONG
            )
            name = "You" if seat.mine else seat.name
            ink = theme.KEY if seat.mine else theme.LABEL
            state = theme.GOOD if seat.on_line else theme.QUIET
            if roomy:
                rows.append(((SIDE.text_at, words.fitted(name, SIDE.room - 5), ink), total))
                rows.append(() if seat.mine else ((SIDE.text_at + 1, seat.progress(), state),))
            else:
                name_at = (SIDE.left + 1, words.narrow(name, 7), ink)
                rows.append((name_at, ending_at(SIDE.text_end - 4, _in_brief(seat), state), total))
        notes: list[tuple[str, Ink]] = [(self._after(), theme.TEXT)]
        if self.has_room or not roomy:
            notes.insert(0, ("open to all" if roomy else "* on, at turn", theme.QUIET))
        notes = notes[len(notes) - min(len(notes), SIDE_ROWS - len(rows)) :]
        rows += [()] * (SIDE_ROWS - len(rows) - len(notes))
        return SIDE.around([*rows, *(((SIDE.text_at, *note),) for note in notes)], look, "Table")

    def text(self) -> str:
        parts = []
        for seat in self._ranked():
            total = "" if seat.total is None else f" {seat.total}"
            told = f"{words.short_name(seat.name)}{total} ({seat.progress()})"
            parts.append(f"You{total}" if seat.mine else told)
        room = " Anybody may join." if self.has_room else ""
        return f"Table {self._after()}: {', '.join(parts)}.{room}"

    def _ranked(self) -> list[Seated]:
        return sorted(self.seats, key=lambda seat: (seat.declined, -(seat.total or 0)))

    def _after(self) -> str:
        turns = next((seat.turns or 0 for seat in self.seats if seat.mine), 0)
        if turns == TURNS:
            return "so far"
        return f"after turn {turns}" if turns else "at the start"


def _in_brief(seat: Seated) -> str:
    if seat.mine or seat.where is Where.COMPUTER:
        return ""
    if seat.declined:
        return "out"
    if seat.turns == TURNS:
        return "end"
    turn = "-" if seat.turns is None else str(seat.turns + 1)
    return f"*{turn}" if seat.on_line else turn
