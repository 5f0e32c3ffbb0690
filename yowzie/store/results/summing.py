"""Brings the sums up to date with the score file, in steps that are a transaction each.

Any process can carry on where another left off, and callers' moves are saved between steps.
"""

import time
from collections.abc import Callable

from yowzie.store import database, score_progress, who
from yowzie.store.database import Database
from yowzie.store.results import scope

# How many games a step takes in: some 50 ms of work while callers are on, and else a second's.
_SHORT_STEP, _LONG_STEP = 1000, 30_000
# The share of a recount that goes on reading lines. The rest goes on summing them.
_READING_SHARE = 0.6


def up_to_date(db: Database, rules: str, ranked: tuple[str, ...]) -> scope.Scope | None:
    """The scope for some settings, if its sums take in the whole score file."""
    found = scope.find(db, rules, ranked)
    return found if found and found.complete and score_progress.is_taken_in(db) else None


def step(db: Database, rules: str, ranked: tuple[str, ...], up_to: int | None = None) -> float:
    """Do some of the work, and return roughly what share of it is done: 1 only if all is."""
    # A door's menu seldom finds the sums behind, and can do without these.
    from yowzie.store import score_file, seasons
    from yowzie.store.results import careers, ladder

    budget = _SHORT_STEP if who.anybody_is_on(db) else _LONG_STEP
    known: score_file.KnownPlayers = {}
    while lines := score_file.take_in_some(db, up_to, known):
        if (budget := budget - lines) <= 0:
            return _READING_SHARE * score_progress.share_taken_in(db)
    counted, ends = scope.find_or_add(db, rules, ranked), seasons.ends(db)
    while games := careers.sum_one_up(db, counted, ends, budget) or ladder.rate_some(
        db, counted, ends
    ):
        if (budget := budget - games) <= 0:
            left = db.value("SELECT count(*) FROM unsummed WHERE scope = ?", counted.id)
            everyone = db.value("SELECT max(id) FROM players")
            return float(1 - (1 - _READING_SHARE) * (left + 1) / (everyone + 1))
    if not counted.complete:
        careers.list_records(db, counted)
        db.run("UPDATE scopes SET complete = TRUE WHERE id = ?", counted.id)
    return 1


def catch_up(
    db: Database,
    rules: str,
    ranked: tuple[str, ...],
    report: Callable[[float], object] = lambda done: None,
    up_to: int | None = None,
) -> None:
    """Take steps until none is left. It blocks, so it is for commands."""
    while (done := db.writing(step, rules, ranked, up_to)) < 1:
        report(done)
        time.sleep(rest_between_steps())


def rest_between_steps() -> float:
    """How long to leave the database free, so that every waiting writer has a try."""
    return 2 * database.RETRY_SECONDS
