"""The seats at a table, as one player sees them."""

from enum import Enum, auto
from typing import NamedTuple

from yowzie.rules.game import TURNS, Game


class Where(Enum):
    """Where a seat's player is just now."""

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
    freed: bool = False
    in_the_cup: bool = False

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
            return "freed" if self.freed else "declined"
        if self.where is Where.COMPUTER:
            return "computer"
        if self.turns == TURNS:
            return "finished"
        if self.closed:
            return "absent" if self.turns is None else "cut off"
        if self.turns is None:
            unbegun = "to play" if self.in_the_cup else "invited"
            return f"on, {unbegun}" if self.on_line else unbegun
        return f"{'on' if self.on_line else 'away'}, turn {self.turns + 1}"
