"""Sums up a player's games for the boards.

A career takes in the games that came after the last one that it saw. When games are removed or
restored, the player's career is deleted and so takes them all in again.
"""

import json
from bisect import bisect_right
from collections import defaultdict
from datetime import date
from functools import lru_cache
from math import fsum

from yowzie.rules.outcome import Outcome, outcome_of
from yowzie.store.boards import FEWEST_SKILL_GAMES, SKILL_GAMES
from yowzie.store.database import Database
from yowzie.store.names import Realm
from yowzie.store.results import badges, ladder, tallies
from yowzie.store.results.badges import Game
from yowzie.store.results.scope import (
    ALL_TIME,
    UNDER_OTHER_RULES,
    Scope,
    month_cut_short,
    month_of,
    past_season,
)
from yowzie.store.scores import Counts
from yowzie.store.seasons import End

_COST_OF_A_PLAYER = 10  # loading and storing a career takes as long as so many games
_THEIRS = "WHERE scope = ? AND player = ?"

_ADD_STANDING = """
    INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        seq = CASE WHEN excluded.best > best THEN excluded.seq ELSE seq END,
        day = CASE WHEN excluded.best > best THEN excluded.day ELSE day END,
        best = max(best, excluded.best),
        games = games + excluded.games,
        points = points + excluded.points
"""
_ADD_BBS_DAY = """
    INSERT INTO bbs_days VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        best = excluded.best WHERE excluded.best > best
"""


@lru_cache(maxsize=16384)
def _month_of_day(day: int) -> int:
    return month_of(date.fromordinal(day))


class _Standing:
    """One player's best score and totals for a month, or for all time."""

    def __init__(self) -> None:
        self.best = -1
        self.seq = self.day = self.games = self.points = 0

    def add(self, seq: int, total: int, day: int) -> None:
        self.games += 1
        self.points += total
        if total > self.best:
            self.best, self.seq, self.day = total, seq, day


class _Career:
    """One player's sums in one scope, while more of their games are added."""

    def __init__(self, db: Database, scope: Scope, player: int, ends: list[End]) -> None:
        self._db, self._scope, self._player = db, scope, player
        self._key = scope.id, player
        self._ends = ends
        self._season_from = ends[-1].seq if ends else 0
        self._last_seq = self._best = -1
        self._losses: list[float] = []
        self._matches: dict[str, list[int]] = {}  # by opponent: won, lost, drawn
        self._passed: dict[str, int] = {}  # by badge: the games that have passed its test
        stored = f"SELECT last_seq, losses, matches, passed FROM careers {_THEIRS}"
        if row := db.row(stored, *self._key):
            self._last_seq = row[0]
            self._losses, self._matches, self._passed = map(json.loads, row[1:])
        if row := db.row(
            f"SELECT best FROM standings {_THEIRS} AND month = ?", *self._key, ALL_TIME
        ):
            self._best = row[0]
        realm = db.value("SELECT realm FROM players WHERE id = ?", player)
        self._bbs: str | None = realm if Realm(realm).is_a_bbs else None
        # What the new games add:
        self._standings: dict[int, _Standing] = defaultdict(_Standing)
        self._dailies: dict[int, tuple[int, int, str | None]] = {}  # total, seq and BBS, by day
        self._bests: list[tuple[int, int, int, int]] = []

    def take_in_games(self, most: int) -> int:
        """Add up to so many of the player's next games, store the result, and say how many."""
        games = self._db.rows(
            "SELECT seq, practice, mode, total, lost, day, opponent, opponent_total,"
            " iif(rules = ?, counts, 0), conceded, yowzies, bonus, zeros"
            " FROM games WHERE player = ? AND seq > ? AND id NOT IN removed ORDER BY seq LIMIT ?",
            *(self._scope.rules, self._player, self._last_seq, most),
        )
        finished = []
        for game in map(Game._make, games):
            self._last_seq = game.seq
            if game.practice:
                continue
            if not game.conceded:
                finished.append(game)
            if game.counts & Counts.SKILL and game.seq >= self._season_from:
                self._losses.append(game.lost)
            if game.counts & Counts.ALL_TIME and game.mode in self._scope.ranked:
                self._add_total(game)
            if game.mode == "daily":
                self._add_daily(game)
            elif game.mode == "versus":
                self._add_match(game)
        if games:
            badges.take_in_games(self._db, *self._key, finished, self._passed)
            self._store()
            played = [(g.day, g.total, g.lost, g.yowzies, g.bonus) for g in finished]
            tallies.add(self._db, self._scope.id, self._player, games[0][0], len(games), played)
        return len(games)

    def _add_daily(self, game: Game) -> None:
        total = game.total if game.counts & Counts.DAILY else UNDER_OTHER_RULES
        bbs = self._bbs if game.counts & Counts.BBSES else None
        self._dailies.setdefault(game.day, (total, game.seq, bbs))

    def _add_match(self, game: Game) -> None:
        outcome = Outcome.LOST if game.conceded else outcome_of(game.total - game.opponent_total)
        self._matches.setdefault(game.opponent, [0, 0, 0])[outcome] += 1

    def _add_total(self, game: Game) -> None:
        seq, total, day = game.seq, game.total, game.day
        season, month = ALL_TIME, _month_of_day(day)
        if seq < self._season_from:
            earlier = bisect_right(self._ends, seq, key=lambda end: end.seq)
            season = past_season(earlier + 1)
            if month == month_of(self._ends[earlier].day):
                month = month_cut_short(earlier + 1)
        self._standings[season].add(seq, total, day)
        if game.counts & Counts.MONTH:
            self._standings[month].add(seq, total, day)
        if season == ALL_TIME and total > self._best:
            self._best = total
            self._bests.append((self._scope.id, seq, self._player, total))

    def _store(self) -> None:
        losses = self._losses[-SKILL_GAMES:]
        skill = fsum(losses) / len(losses) if len(losses) >= FEWEST_SKILL_GAMES else None
        self._db.run(
            "REPLACE INTO careers SELECT ?1, id, ?3, ?4, ?5, ?6, ?7, folded, ?8 FROM players"
            " WHERE id = ?2",
            *(*self._key, self._last_seq, json.dumps(losses), json.dumps(self._matches)),
            *(skill, len(losses), json.dumps(self._passed, sort_keys=True)),
        )
        standings = (
            (*self._key, month, each.best, each.seq, each.day, each.games, each.points)
            for month, each in self._standings.items()
        )
        self._db.executemany(_ADD_STANDING, standings)
        self._db.executemany("INSERT INTO bests VALUES (?, ?, ?, ?)", self._bests)
        if self._dailies:
            self._store_dailies()

    def _store_dailies(self) -> None:
        """Store the first try of each day. A day that comes late also changes later streaks."""
        eve = min(self._dailies) - 1
        tries, streaks, rows = self._dailies, {}, []
        stored = f"SELECT day, best, seq, streak, bbs FROM dailies {_THEIRS} AND day >= ?"
        for day, total, seq, streak, bbs in self._db.rows(stored, *self._key, eve):
            if day == eve:
                streaks[day] = streak
            else:
                tries[day] = total, seq, bbs
        for day, (total, seq, bbs) in sorted(tries.items()):
            streaks[day] = streaks.get(day - 1, 0) + 1
            rows.append((*self._key, day, total, seq, streaks[day], bbs))
            badges.take_in_streak(self._db, *self._key, seq, day, streaks[day])
        self._db.executemany("REPLACE INTO dailies VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        for_a_bbs = (
            (scope, _month_of_day(day), bbs, day, total)
            for scope, _, day, total, _, _, bbs in rows
            if bbs
        )
        self._db.executemany(_ADD_BBS_DAY, for_a_bbs)


def sum_one_up(db: Database, scope: Scope, ends: list[End], most: int) -> int:
    """Add up to `most` games to the totals of the next player whose totals are behind.

    Returns roughly what that cost, counted in games, or 0 if no player needs it.
    """
    player = db.value("SELECT player FROM unsummed WHERE scope = ? LIMIT 1", scope.id)
    if player is None:
        return 0
    games = _Career(db, scope, player, ends).take_in_games(most)
    if games < most:
        db.run("DELETE FROM unsummed WHERE scope = ? AND player = ?", scope.id, player)
    return games + _COST_OF_A_PLAYER


def start_over(db: Database, player: int) -> None:
    """Forget a player's sums in every scope, so that they are worked out again."""
    ladder.forget(db, player)
    db.run("DELETE FROM records")  # each rests on all those before it
    for scope in db.column("SELECT id FROM scopes"):
        _hand_on_bbs_days(db, scope, player)
        for table in ("careers", "standings", "dailies", "bests", "tallies", "badges"):
            db.run(f"DELETE FROM {table} WHERE scope = ? AND player = ?", scope, player)
        db.run("INSERT OR IGNORE INTO unsummed VALUES (?, ?)", scope, player)
    db.run("UPDATE scopes SET complete = FALSE")


def _hand_on_bbs_days(db: Database, scope: int, player: int) -> None:
    """Take a player's daily scores off the board of BBSes, and put the next best in each place."""
    tries = "SELECT bbs, day, best FROM dailies WHERE scope = ? AND player = ? AND bbs IS NOT NULL"
    for bbs, day, best in db.rows(tries, scope, player):
        key = scope, _month_of_day(day), bbs, day
        theirs = "DELETE FROM bbs_days WHERE (scope, month, bbs, day, best) = (?, ?, ?, ?, ?)"
        if db.run(theirs, *key, best):
            db.run(
                "INSERT INTO bbs_days SELECT scope, ?2, bbs, day, best FROM dailies"
                " WHERE scope = ?1 AND bbs = ?3 AND day = ?4 AND player != ?5"
                " ORDER BY best DESC LIMIT 1",
                *(*key, player),
            )


def list_records(db: Database, scope: Scope) -> None:
    """List each game that has broken the last record listed. Every career must be complete."""
    listed = "SELECT total FROM records CROSS JOIN games USING (seq) WHERE scope = ?"
    (total,) = db.row(f"{listed} ORDER BY seq DESC LIMIT 1", scope.id) or (-1,)
    higher = "SELECT seq, player, total FROM bests WHERE scope = ? AND total > ?"
    while row := db.row(f"{higher} ORDER BY seq LIMIT 1", scope.id, total):
        seq, player, total = row
        db.run("INSERT INTO records VALUES (?, ?, ?)", scope.id, seq, player)
