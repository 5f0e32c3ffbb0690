"""The boards and news that a tally gives, as plain records.

Each is asked for with today's date, which is how months and days roll over by themselves.
"""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from enum import StrEnum
from heapq import nsmallest
from typing import Any, NamedTuple

from yowzie.store.names import Player, Via, fold
from yowzie.store.tally import Entrant, Standing, Standings, Tally

TOP = 10
FEWEST_SKILL_GAMES = 5
_DAY = timedelta(days=1)

_Order = Callable[[Entrant], tuple[Any, ...]]  # the lowest ranks first


class Kind(StrEnum):
    MONTH = "month"
    ALL_TIME = "all_time"
    DAILY = "daily"
    SKILL = "skill"
    CHAMPIONS = "champions"


class Entry(NamedTuple):
    rank: int
    name: str
    via: Via
    ambiguous: bool  # the name is on the boards by another way in, too
    mine: bool
    best: int
    day: date
    games: int
    average: float
    streak: int = 0  # on the daily board
    lost: float = 0  # on the skill board


class Board(NamedTuple):
    kind: Kind
    day: date
    entries: list[Entry]  # the top, then the player's own if it is further down


class Front(NamedTuple):
    """What the menu tells a player."""

    record: Entry | None
    best: int | None
    record_lost_in: str
    won_yesterday: int | None  # with this score
    played_today: bool


class Place(NamedTuple):
    """Where a player stands after a game."""

    month: int
    month_best: int
    all_time: int
    best: int
    record: bool  # that game is the record
    earlier_month: date | None = None  # a daily game can count for one


class Boards:
    def __init__(self, tally: Tally, today: date, player: Player | None = None) -> None:
        self._tally, self._today = tally, today
        self._me = tally.find(player)

    def every_board(self) -> list[Board]:
        """With every past champion."""
        return [self.board(kind) for kind in Kind]

    def board(self, kind: Kind) -> Board:
        if kind is Kind.DAILY:
            entries = self._daily()
        elif kind is Kind.SKILL:
            entries = self._skill()
        elif kind is Kind.CHAMPIONS:
            entries = self._champions()
        else:
            standings = self._month(self._today) if kind is Kind.MONTH else self._tally.all_time
            entries = [self._entry(n, who, standings[who]) for n, who in self._top(standings)]
        return Board(kind, self._today, entries)

    def front(self) -> Front:
        tally, me = self._tally, self._me
        holder = tally.record_holder
        yesterday = self._day(self._today - _DAY)
        winner = min(yesterday, key=_by_best(yesterday), default=None)
        return Front(
            self._entry(1, holder, tally.all_time[holder]) if holder else None,
            tally.all_time[me].best if me in tally.all_time else None,
            me.record_lost_in if me else "",
            yesterday[me].best if me and winner is me else None,
            me in tally.days.get(self._today, {}),
        )

    def place(self, game_id: str, day: date) -> Place | None:
        """`day` is the one that the game counts for. None if the player is not on its boards."""
        me, month, all_time = self._me, self._month(day), self._tally.all_time
        if me not in month:
            return None
        record = game_id == self._tally.record_id
        earlier = None if month is self._month(self._today) else day
        in_month, ever = (_rank(me, board, _by_best(board)) for board in (month, all_time))
        return Place(in_month, month[me].best, ever, all_time[me].best, record, earlier)

    def matches(self) -> dict[str, tuple[int, ...]]:
        """Won, lost and drawn against each opponent."""
        return {key: tuple(n) for key, n in self._me.matches.items()} if self._me else {}

    def _month(self, day: date) -> Standings:
        return self._tally.months.get((day.year, day.month), {})

    def _day(self, day: date) -> Standings:
        totals = self._tally.days.get(day, {}).items()
        return {who: Standing(total, day, order) for order, (who, total) in enumerate(totals)}

    def _daily(self) -> list[Entry]:
        standings = self._day(self._today)
        return [
            self._entry(rank, who, standings[who])._replace(streak=self._streak(who))
            for rank, who in self._top(standings)
        ]

    def _streak(self, who: Entrant) -> int:
        days = 0
        while who in self._tally.days.get(self._today - days * _DAY, ()):
            days += 1
        return days

    def _skill(self) -> list[Entry]:
        lost = {
            who: sum(who.losses) / len(who.losses)
            for who in self._tally.all_time
            if len(who.losses) >= FEWEST_SKILL_GAMES
        }
        return [
            self._entry(rank, who, self._tally.all_time[who])._replace(
                lost=lost[who], games=len(who.losses)
            )
            for rank, who in self._ranked(lost, lambda who: (lost[who], fold(who.player.name)))
        ]

    def _champions(self) -> list[Entry]:
        """The latest month first."""
        champions, this_month = self._tally.champions, (self._today.year, self._today.month)
        past = sorted((month for month in champions if month < this_month), reverse=True)
        return [self._entry(1, *champions[month]) for month in past]

    def _top(self, standings: Standings) -> list[tuple[int, Entrant]]:
        return self._ranked(standings, _by_best(standings))

    def _ranked(self, entrants: dict[Entrant, Any], order: _Order) -> list[tuple[int, Entrant]]:
        top = nsmallest(TOP, entrants, order)
        ranked = list(enumerate(top, 1))
        if self._me in entrants and self._me not in top:
            ranked.append((_rank(self._me, entrants, order), self._me))
        return ranked

    def _entry(self, rank: int, who: Entrant, standing: Standing) -> Entry:
        namesakes = self._tally.namesakes[fold(who.player.name)].values()
        ambiguous = sum(namesake in self._tally.all_time for namesake in namesakes) > 1
        average = standing.points / standing.games
        return Entry(
            *(rank, who.player.name, who.player.via, ambiguous, who is self._me),
            *(standing.best, standing.day, standing.games, average),
        )


def _by_best(standings: Standings) -> _Order:
    return lambda who: standings[who].rank_key()


def _rank(me: Entrant, entrants: Iterable[Entrant], order: _Order) -> int:
    mine = order(me)
    return sum(order(who) <= mine for who in entrants)
