"""Reads the boards and the menu's headline, once the stored totals are up to date.

Each is asked with today's date, which is how months and days roll over by themselves.
"""

import json
from collections.abc import Callable
from datetime import date
from typing import TypeVar

from yowzie.store.boards import (
    EVERY_ROW,
    THE_TOP,
    Board,
    Entry,
    Headline,
    Kind,
    Place,
    Results,
    Rows,
    kinds_of_board,
    time_asked_of,
)
from yowzie.store.results import best_scores
from yowzie.store.results.best_scores import of_day, of_month
from yowzie.store.results.scope import ALL_TIME, Context, month_of

T = TypeVar("T")
Question = Callable[["Boards"], T]


class Boards(Context):
    """The scores as one player, or nobody, sees them on one day."""

    def every_board(
        self, rows: Rows = THE_TOP, month: date | None = None, day: date | None = None
    ) -> list[Board]:
        """Some rows of each board, and the whole roll of champions."""
        return [
            self.board(
                kind, EVERY_ROW if kind is Kind.CHAMPIONS else rows, time_asked_of(kind, month, day)
            )
            for kind in kinds_of_board(self.in_a_league)
        ]

    def board(self, kind: Kind, rows: Rows = THE_TOP, day: date | None = None) -> Board:
        """Some rows of a board, and after them the player's own if it is further down.

        `day` picks the daily dice of another day than today, or the month that it is in.
        """
        from yowzie.store.results.boards import read_board  # which a door's menu can do without

        return read_board(self, kind, rows, day or self.today)

    def headline(self) -> Headline:
        """What the menu tells the player."""
        today = self.today.toordinal()
        mine, yesterday = best_scores.own_best(self, of_month(ALL_TIME)), of_day(today - 1)
        tried = best_scores.own_best(self, yesterday)
        won_yesterday = None
        if tried and not best_scores.above(self, yesterday, tried):
            won_yesterday = tried.best
        tries = f"SELECT day, streak FROM dailies WHERE {self.in_scope} AND player = ?"
        streaks = dict(self.db.rows(f"{tries} AND day IN (?, ?)", self.me, today - 1, today))
        return Headline(
            record=self._leader(ALL_TIME),
            best=mine.best if mine else None,
            record_lost_in=self._record_lost_in(),
            won_yesterday=won_yesterday,
            played_today=today in streaks,
            month=self._leader(month_of(self.today)),
            daily=tuple(best_scores.ranked(self, of_day(today), Rows(0, 3))),
            streak=max(streaks.values(), default=0),
            matches_won=sum(results.won for results in self.matches().values()),
        )

    def place(self, game_id: str, day: date) -> Place | None:
        """Where the player stands after a game that counts for `day`. None if on no such board."""
        month, ever = of_month(month_of(day)), of_month(ALL_TIME)
        in_month = best_scores.own_best(self, month)
        of_all_time = best_scores.own_best(self, ever)
        if not (in_month and of_all_time):
            return None
        return Place(
            month=best_scores.position(self, month, in_month),
            month_best=in_month.best,
            all_time=best_scores.position(self, ever, of_all_time),
            best=of_all_time.best,
            record=self.id_of(best_scores.top(self, ever, Rows(0, 1))[0].seq) == game_id,
            is_month_best=self.id_of(in_month.seq) == game_id,
            is_best=self.id_of(of_all_time.seq) == game_id,
            in_a_season=bool(self.db.value("SELECT 1 FROM seasons WHERE number > 1")),
        )

    def matches(self) -> dict[str, Results]:
        """The player's results against each opponent."""
        row = self.db.row(
            f"SELECT matches FROM careers WHERE {self.in_scope} AND player = ?", self.me
        )
        return {key: Results(*counts) for key, counts in json.loads(row[0]).items()} if row else {}

    def _record_lost_in(self) -> str | None:
        """The id of the game that took the record from the player, if they have lost it."""
        records = f"FROM records WHERE {self.in_scope}"
        mine = f"SELECT max(seq) {records} AND player = ?"
        seq = self.db.value(f"SELECT min(seq) {records} AND seq > ({mine})", self.me)
        return None if seq is None else self.id_of(seq)

    def _leader(self, month: int) -> Entry | None:
        """The first row of a month's board, or of ALL_TIME's."""
        return next(iter(best_scores.ranked(self, of_month(month), Rows(0, 1))), None)
