"""Sums up a player's games for the boards.

A career takes in the games that came after the last one that it saw. When games are removed or
restored, the player's career is deleted and so takes them all in again.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Container
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from yowzie.rules.outcome import Outcome, outcome_of
from yowzie.store.boards import FEWEST_SKILL_GAMES, SKILL_GAMES
from yowzie.store.index import ladder, tallies
from yowzie.store.index.schema import ALL_TIME, UNDER_OTHER_RULES, month_of
from yowzie.store.names import Realm

# A player with more games than this is summed up in several goes, to bound time and memory.
_GAMES_AT_ONCE = 20_000

_ADD_STANDING = """
    INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, month) DO UPDATE SET
        seq = CASE WHEN excluded.best > best THEN excluded.seq ELSE seq END,
        day = CASE WHEN excluded.best > best THEN excluded.day ELSE day END,
        best = max(best, excluded.best),
        games = games + excluded.games,
        points = points + excluded.points
"""
_ADD_BBS_DAY = """
    INSERT INTO bbs_days VALUES (?, ?, ?, ?) ON CONFLICT (month, bbs, day) DO UPDATE SET
        best = excluded.best WHERE excluded.best > best
"""


@lru_cache(maxsize=16384)
def _month_of_day(day: int) -> int:
    return month_of(date.fromordinal(day))


class _Standing:
    """Some games of one player in one month, or of all time."""

    def __init__(self) -> None:
        self.best = -1
        self.seq = self.day = self.games = self.points = 0

    def add(self, seq: int, total: int, day: int) -> None:
        self.games += 1
        self.points += total
        if total > self.best:
            self.best, self.seq, self.day = total, seq, day


class _Game(NamedTuple):
    """A row of `games`, as a career takes it in."""

    seq: int
    practice: bool
    mode: str
    total: int
    lost: float
    day: int
    opponent: str
    opponent_total: int
    counts: bool  # it was finished, under the rules in force
    conceded: bool
    yowzies: int
    bonus: int
    late: bool


class _Career:
    def __init__(self, db: sqlite3.Connection, player: int) -> None:
        self._db, self._player = db, player
        self._last_seq = self._best = -1
        self._losses: list[float] = []
        self._matches: dict[str, list[int]] = {}  # by opponent: won, lost, drawn
        stored = "SELECT last_seq, losses, matches FROM careers WHERE player = ?"
        if row := db.execute(stored, [player]).fetchone():
            self._last_seq, self._losses, self._matches = row[0], *map(json.loads, row[1:])
        best = "SELECT best FROM standings WHERE player = ? AND month = ?"
        if row := db.execute(best, (player, ALL_TIME)).fetchone():
            self._best = row[0]
        (realm,) = db.execute("SELECT realm FROM players WHERE id = ?", [player]).fetchone()
        self._bbs: str | None = realm if Realm(realm).is_a_bbs else None
        # What the new games add:
        self._standings: dict[int, _Standing] = defaultdict(_Standing)
        self._dailies: dict[int, tuple[int, int, str | None]] = {}  # total, seq and BBS, by day
        self._bests: list[tuple[int, int, int]] = []

    def take_in_games(self, rules: str, ranked: Container[str]) -> bool:
        """Add the player's next games and store the result. Returns whether that was all."""
        games = self._db.execute(
            "SELECT seq, practice, mode, total, lost, day, opponent, opponent_total,"
            " rules = ? AND NOT conceded, conceded, yowzies, bonus, late"
            " FROM games WHERE player = ? AND seq > ? AND id NOT IN removed ORDER BY seq LIMIT ?",
            (rules, self._player, self._last_seq, _GAMES_AT_ONCE),
        ).fetchall()
        if games and self._last_seq < 0:
            self._db.execute(
                "UPDATE players SET name = (SELECT name FROM games WHERE seq = ?) WHERE id = ?",
                (games[0][0], self._player),
            )
        played = []
        for game in map(_Game._make, games):
            self._last_seq = game.seq
            if game.practice:
                continue
            if not game.conceded:
                played.append((game.day, game.total, game.lost, game.yowzies, game.bonus))
            if game.counts and game.mode != "table":
                self._losses.append(game.lost)
            if game.counts and game.mode in ranked:
                self._add_total(game.seq, game.total, game.day, game.late)
            if game.mode == "daily":
                self._add_daily(game)
            elif game.mode == "versus":
                self._add_match(game)
        if games:
            self._store()
            tallies.add(self._db, self._player, len(games), played)
        return len(games) < _GAMES_AT_ONCE

    def _add_daily(self, game: _Game) -> None:
        total = game.total if game.counts else UNDER_OTHER_RULES
        bbs = self._bbs if game.counts and not game.late else None
        self._dailies.setdefault(game.day, (total, game.seq, bbs))

    def _add_match(self, game: _Game) -> None:
        outcome = Outcome.LOST if game.conceded else outcome_of(game.total - game.opponent_total)
        self._matches.setdefault(game.opponent, [0, 0, 0])[outcome] += 1

    def _add_total(self, seq: int, total: int, day: int, late: bool) -> None:
        self._standings[ALL_TIME].add(seq, total, day)
        if not late:
            self._standings[_month_of_day(day)].add(seq, total, day)
        if total > self._best:
            self._best = total
            self._bests.append((seq, self._player, total))

    def _store(self) -> None:
        losses = self._losses[-SKILL_GAMES:]
        skill = sum(losses) / len(losses) if len(losses) >= FEWEST_SKILL_GAMES else None
        self._db.execute(
            "REPLACE INTO careers SELECT id, ?, ?, ?, ?, ?, folded FROM players WHERE id = ?",
            (
                self._last_seq,
                json.dumps(losses),
                json.dumps(self._matches),
                skill,
                len(losses),
                self._player,
            ),
        )
        standings = (
            (self._player, month, each.best, each.seq, each.day, each.games, each.points)
            for month, each in self._standings.items()
        )
        self._db.executemany(_ADD_STANDING, standings)
        self._db.executemany("INSERT INTO bests VALUES (?, ?, ?)", self._bests)
        if self._dailies:
            self._store_dailies()

    def _store_dailies(self) -> None:
        """Store the first try of each day. A day that comes late also changes later streaks."""
        eve = min(self._dailies) - 1
        tries, streaks, rows = self._dailies, {}, []
        stored = "SELECT day, best, seq, streak, bbs FROM dailies WHERE player = ? AND day >= ?"
        for day, total, seq, streak, bbs in self._db.execute(stored, (self._player, eve)):
            if day == eve:
                streaks[day] = streak
            else:
                tries[day] = total, seq, bbs
        for day, (total, seq, bbs) in sorted(tries.items()):
            streaks[day] = streaks.get(day - 1, 0) + 1
            rows.append((self._player, day, total, seq, streaks[day], bbs))
        self._db.executemany("REPLACE INTO dailies VALUES (?, ?, ?, ?, ?, ?)", rows)
        for_a_bbs = (
            (_month_of_day(day), bbs, day, total) for _, day, total, _, _, bbs in rows if bbs
        )
        self._db.executemany(_ADD_BBS_DAY, for_a_bbs)


def sum_one_up(db: sqlite3.Connection, rules: str, ranked: Container[str]) -> bool:
    """Work on the next player who needs it. Returns False if there is none."""
    row = db.execute("SELECT player FROM unsummed LIMIT 1").fetchone()
    if row and _Career(db, row[0]).take_in_games(rules, ranked):
        db.execute("DELETE FROM unsummed WHERE player = ?", row)
    return row is not None


def start_over(db: sqlite3.Connection, player: int) -> None:
    """Forget a player's sums, so that they are worked out again."""
    ladder.forget(db, player)
    if db.execute("DELETE FROM careers WHERE player = ?", [player]).rowcount:
        _hand_on_bbs_days(db, player)
        for table in ("standings", "dailies", "bests", "tallies"):
            db.execute(f"DELETE FROM {table} WHERE player = ?", [player])
    db.execute("INSERT OR IGNORE INTO unsummed VALUES (?)", [player])


def _hand_on_bbs_days(db: sqlite3.Connection, player: int) -> None:
    """Wherever a player has their BBS's best of a day, put the next best in its place."""
    tries = "SELECT bbs, day, best FROM dailies WHERE player = ? AND bbs IS NOT NULL"
    for bbs, day, best in db.execute(tries, [player]).fetchall():
        key = _month_of_day(day), bbs, day
        theirs = "DELETE FROM bbs_days WHERE (month, bbs, day, best) = (?, ?, ?, ?)"
        if db.execute(theirs, (*key, best)).rowcount:
            db.execute(
                "INSERT INTO bbs_days SELECT ?1, bbs, day, best FROM dailies"
                " WHERE bbs = ?2 AND day = ?3 AND player != ?4 ORDER BY best DESC LIMIT 1",
                (*key, player),
            )


def list_records(db: sqlite3.Connection) -> None:
    """Work out which games were the record in their time. Every career must be complete."""
    db.execute("DELETE FROM records")
    seq = total = -1
    beaten_by = "SELECT seq, player, total FROM bests WHERE seq > ? AND total > ? ORDER BY seq"
    while row := db.execute(beaten_by + " LIMIT 1", (seq, total)).fetchone():
        seq, player, total = row
        db.execute("INSERT INTO records VALUES (?, ?)", (seq, player))
