"""A scope is a rule set and the kinds of game that are ranked. Totals are kept for each.

So doors with different settings can share a folder, and a change of settings applies to every
game on file.
"""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from yowzie.store import players
from yowzie.store.boards import Named
from yowzie.store.database import Database
from yowzie.store.names import Player, Realm

# Stands for a month in `standings`: all of the current season.
ALL_TIME = 0
# Stands for a `best` in `dailies`.
UNDER_OTHER_RULES = -1


class Scope(NamedTuple):
    id: int
    rules: str
    ranked: tuple[str, ...]  # the kinds of game that count for the best scores
    complete: bool  # its sums take in every row of `games`


class Context:
    """What each question about the scores starts from: who asks, on what day, in which scope."""

    def __init__(self, db: Database, scope: Scope, today: date, player: Player | None) -> None:
        self.db, self.today, self.rules, self.ranked = db, today, scope.rules, scope.ranked
        self.in_scope = f"scope = {scope.id}"  # a condition that every query of the sums needs
        self.realm = player.realm if player else None
        self.me = players.find(db, player) if player else None
        self._names: dict[int, Named] = {}

    @cached_property
    def in_a_league(self) -> bool:
        return self.db.value("SELECT 1 FROM league") is not None

    def named(self, numbers: Iterable[int]) -> dict[int, Named]:
        """A cache of names by player id, which has at least those of `numbers`."""
        if unknown := [number for number in numbers if number not in self._names]:
            self._names |= self._read_names(unknown)
        return self._names

    def _read_names(self, numbers: list[int]) -> dict[int, Named]:
        theirs = f"WHERE {self.in_scope} AND player = other.id"
        found = self.db.rows(
            "SELECT id, name, realm, EXISTS ("
            "    SELECT 1 FROM players AS other"
            "    WHERE other.folded = me.folded AND other.id != me.id"
            f"   AND (EXISTS (SELECT 1 FROM standings {theirs})"
            f"       OR EXISTS (SELECT 1 FROM careers {theirs} AND skill_games)"
            f"       OR EXISTS (SELECT 1 FROM dailies {theirs} AND best >= 0)"
            f"       OR EXISTS (SELECT 1 FROM meetings {theirs}))"
            ") FROM players AS me WHERE id IN (SELECT value FROM json_each(?))",
            str(numbers),
        )
        return {
            n: Named(Player(Realm(realm), name), bool(shared)) for n, name, realm, shared in found
        }

    def id_of(self, seq: int) -> str:
        """The id of the game at a place in the score file."""
        (game_id,) = self.db.row("SELECT id FROM games WHERE seq = ?", seq)
        return str(game_id)


def find(db: Database, rules: str, ranked: tuple[str, ...]) -> Scope | None:
    row = db.row(
        "SELECT id, complete FROM scopes WHERE rules = ? AND ranked = ?", rules, ",".join(ranked)
    )
    return Scope(row[0], rules, ranked, bool(row[1])) if row else None


def find_or_add(db: Database, rules: str, ranked: tuple[str, ...]) -> Scope:
    if scope := find(db, rules, ranked):
        return scope
    db.run("INSERT INTO scopes (rules, ranked) VALUES (?, ?)", rules, ",".join(ranked))
    number = db.last_insert_rowid()
    db.run("INSERT INTO unsummed SELECT DISTINCT ?, player FROM games", number)
    return Scope(number, rules, ranked, complete=False)


def month_of(day: date) -> int:
    return day.year * 12 + day.month


def past_season(number: int) -> int:
    """The value of `standings.month` for the whole of a season that has ended."""
    return -2 * number


def month_cut_short(season: int) -> int:
    """The value of `standings.month` for a season's part of its last month: odd, and negative."""
    return past_season(season) + 1
