"""A table: one seed that several games share, and who sits at it."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from yowzie.rules.game import Game
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player
from yowzie.store.saved_games import SavedGame

MOST_SEATS = 6
NEVER = datetime(9999, 1, 1, tzinfo=UTC)  # the deadline of a table that has no limit
# An id is the time at which the table was made and then a random part, both in hex.
TIME_DIGITS, RANDOM_DIGITS = 9, 8
SECRET_DIGITS = 16  # the random part, where knowing the id is all that it takes to sit down


def is_a_tables_id(text: str) -> bool:
    is_hex = re.fullmatch("[0-9a-f]+", text) is not None
    return is_hex and len(text) - TIME_DIGITS in (RANDOM_DIGITS, SECRET_DIGITS)


def id_from(moment: datetime) -> str:
    """How the id of a table that is made at some moment begins. Ids therefore sort by age."""
    return f"{int(moment.timestamp()):0{TIME_DIGITS}x}"


def made_at(table_id: str) -> datetime:
    return datetime.fromtimestamp(int(table_id[:TIME_DIGITS], 16), UTC)


class Seat(NamedTuple):
    player: Player | None  # None for the computer
    opponent: str = ""  # which of the computer's players it is
    declined: bool = False  # or the invitation has been taken away
    saved: SavedGame | None = None  # None until the player has seen the dice
    freed: bool = False  # it was the table's maker who took it away
    new_result: bool = False  # one has come in that the player has yet to see

    @property
    def turns(self) -> int:
        """How many turns the player has finished."""
        return self.saved.game.card.filled if self.saved else 0

    @property
    def finished(self) -> bool:
        return self.player is None or (self.saved is not None and self.saved.game.over)

    @property
    def to_play(self) -> bool:
        return not (self.finished or self.declined)

    @property
    def invited(self) -> bool:
        """Whether it waits for somebody who has not seen the dice."""
        return self.to_play and self.saved is None


class Said(NamedTuple):
    """A line of talk at a table."""

    seat: int
    text: str
    at: datetime


class Table(NamedTuple):
    id: str
    start: Game  # before any move
    deadline: datetime
    for_anybody: bool
    seats: tuple[Seat, ...]  # its maker's is the first
    talk: tuple[Said, ...] = ()
    closed: bool = False
    people: int = MOST_SEATS  # that it was made for, whoever comes; the computer is not counted
    stakes: Stakes = Stakes.NO_DUEL
    unheard: frozenset[tuple[int, int]] = frozenset()  # pairs of hearer and muted speaker, by seat
    listed: bool = True  # or else only its link leads a newcomer to it

    @property
    def free_seats(self) -> int:
        """How many more people may join uninvited."""
        taken = sum(seat.player is not None for seat in self.seats)
        return self.people - taken if self.for_anybody and not self.closed else 0

    @property
    def has_room(self) -> bool:
        return self.free_seats > 0

    @property
    def is_a_challenge(self) -> bool:
        """Whether it is a duel whose other seat is for the first who takes it."""
        return self.for_anybody and self.people == DUEL

    @property
    def is_deserted(self) -> bool:
        """Whether its maker is left with nobody to play."""
        if self.has_room or self.stakes is Stakes.CUP:  # where a lone game still scores
            return False
        return all(seat.declined and not seat.saved for seat in self.seats[1:])

    @property
    def awaits_a_cup_rival(self) -> bool:
        """Whether it is a cup's duel whose other seat is still empty."""
        return self.stakes is Stakes.CUP and len(self.seats) < DUEL

    @property
    def is_binding(self) -> bool:
        """Whether it is a duel whose dice have been seen, which its maker cannot get out of."""
        return self.people == DUEL and any(seat.saved for seat in self.seats)

    def seat_of(self, player: Player | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if player and seat.player and seat.player.is_same(player):
                return number
        return None

    def game_of(self, player: Player | None) -> SavedGame | None:
        """The game that a player has begun here, if any."""
        number = self.seat_of(player)
        return None if number is None else self.seats[number].saved

    def is_over(self, now: datetime) -> bool:
        """Whether it has closed, or would have if anybody had come by."""
        return self.closed or now >= self.deadline

    def is_due(self, now: datetime) -> bool:
        """Whether its time is up, or there is nothing more to wait for."""
        waiting = self.has_room or any(seat.to_play for seat in self.seats)
        return now >= self.deadline or self.is_deserted or not (waiting or self.awaits_a_cup_rival)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
