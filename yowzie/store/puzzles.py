"""The answers to the daily puzzles. The first answer to each stands.

A browser's guest has the negative of their id in place of a player's, as in `saved_games`.
"""

import hmac
from datetime import date
from typing import NamedTuple

from yowzie.store import guests, players
from yowzie.store.database import Database
from yowzie.store.guests import Guest
from yowzie.store.records import SEED_BYTES, Record
from yowzie.store.saved_games import Owner, number_of

A_DAY = 5


class Answer(NamedTuple):
    """An answer, stored with its puzzle so that it outlasts a change of the site's rules."""

    position: str  # as `rules.positions` writes it
    move: str
    cost: float


def seed(db: Database, day: date) -> bytes:
    """What a day's puzzles are drawn from. It tells nothing of any dice that can be played."""
    secret = db.value("SELECT daily_secret FROM site")
    return hmac.digest(secret, f"puzzles {day}".encode(), "sha256")[:SEED_BYTES]


def answers(db: Database, owner: Owner, day: date) -> list[Answer]:
    """The answers to a day's puzzles so far, in order."""
    rows = db.rows(
        "SELECT position, move, cost FROM puzzle_answers WHERE player = ? AND day = ?"
        " ORDER BY number",
        *(number_of(db, owner), day.toordinal()),
    )
    return [Answer(*row) for row in rows]


def give(db: Database, owner: Owner, day: date, number: int, answer: Answer) -> Answer:
    """Store an answer to the puzzle of some number, from 1. Returns the answer that stands."""
    player = guests.register(db, owner) if isinstance(owner, Guest) else players.register(db, owner)
    key = player, day.toordinal(), number
    db.run("INSERT OR IGNORE INTO puzzle_answers VALUES (?, ?, ?, ?, ?, ?)", *key, *answer)
    stands = (
        "SELECT position, move, cost FROM puzzle_answers WHERE (player, day, number) = (?, ?, ?)"
    )
    return Answer(*db.row(stands, *key))


def streak(db: Database, owner: Owner, day: date) -> int:
    """The days in a row, up to a day or the one before it, whose puzzles were all answered."""
    finished = "SELECT 1 FROM puzzle_answers WHERE player = ? AND day = ? AND number = ?"
    player, last, days = number_of(db, owner), day.toordinal(), 0
    if not db.value(finished, player, last, A_DAY):
        last -= 1
    while db.value(finished, player, last - days, A_DAY):
        days += 1
    return days


def exported(db: Database, player: int | None) -> list[Record]:
    """All of a player's answers, for a copy of their data."""
    rows = db.rows(
        "SELECT day, number, position, move, round(cost, 2) FROM puzzle_answers WHERE player = ?"
        " ORDER BY day, number",
        player,
    )
    return [
        {"day": str(date.fromordinal(day)), "number": number, **Answer(*answer)._asdict()}
        for day, number, *answer in rows
    ]
