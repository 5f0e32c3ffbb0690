"""The seasons, each of which is a stretch of the score file. Starting one moves no game."""

from datetime import date
from typing import NamedTuple

from yowzie import dates
from yowzie.errors import Problem
from yowzie.store import players, score_file, score_progress
from yowzie.store.database import Database
from yowzie.store.names import fold


class End(NamedTuple):
    """Where a past season ends."""

    seq: int  # this game and those after it belong to later seasons
    day: date


class Started(NamedTuple):
    number: int
    name: str
    began: bool  # or else the current season had no games, and has only been given the name


def start(db: Database, name: str) -> Started:
    """Begin a season, with "" for the usual name. Raises Problem."""
    score_file.take_in_all(db)
    db.run("INSERT OR IGNORE INTO seasons VALUES (1, 'Season 1', NULL, NULL)")
    number, current = db.row("SELECT number, name FROM seasons ORDER BY number DESC")
    begins = _has_games(db)
    if not (begins or name):
        raise Problem(f"{current} has no finished games yet, so its boards are still fresh")
    name = name or f"Season {number + 1}"
    for other in db.column("SELECT name FROM seasons"):
        if fold(other) == fold(name):
            raise Problem(f"there is a season called {other} already; give another name")
    if begins:
        db.run(
            "INSERT INTO seasons SELECT ?, ?, ?, id FROM games ORDER BY seq DESC LIMIT 1",
            *(number + 1, name, dates.today().toordinal()),
        )
        score_progress.forget_sums(db)
    else:
        db.run("UPDATE seasons SET name = ? WHERE number = ?", name, number)
    score_progress.new_edition(db)
    players.make_a_snapshot_due(db)
    return Started(number + begins, name, begins)


def ends(db: Database) -> list[End]:
    """The end of each past season, the earliest first. The score file must be taken in."""
    found: list[End] = []
    for day, seq in db.rows(
        "SELECT seasons.day, seq + 1 FROM seasons LEFT JOIN games ON id = after_game"
        " WHERE number > 1 ORDER BY number"
    ):
        if seq is None:  # that game's line has been deleted, so the day must do
            seq = db.value(
                "SELECT coalesce((SELECT min(seq) FROM games WHERE day >= ?),"
                " (SELECT max(seq) + 1 FROM games), 0)",
                day,
            )
        found.append(End(max(seq, found[-1].seq if found else 0), date.fromordinal(day)))
    return found


def _has_games(db: Database) -> bool:
    first = max((end.seq for end in ends(db)), default=0)
    finished = "SELECT 1 FROM games WHERE seq >= ? AND NOT (practice OR conceded OR id IN removed)"
    return db.value(finished, first) is not None
