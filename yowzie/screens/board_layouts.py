"""The words and columns of each kind of board, wherever it is shown."""

from collections.abc import Callable
from typing import NamedTuple

from yowzie.screens import words
from yowzie.store.boards import FEWEST_SKILL_GAMES, SKILL_GAMES, Entry, Kind


class Column(NamedTuple):
    head: str
    value: Callable[[Entry], object]


class Layout(NamedTuple):
    title: str
    about: str
    when_empty: str
    columns: list[Column]  # the first goes before the name
    past_title: str = ""  # for another day or month, which is formatted in as `day`
    past_about: str = ""
    who: str = "Player"  # heads the names
    by_best_game: bool = False  # so `[game] ranked` says which games count
    figures_on_a_phone: int = 3  # how many columns fit after the name


_RANK = Column("#", lambda entry: entry.rank)
_BEST = Column("Best", lambda entry: entry.best)
_AVERAGE = Column("Average", lambda entry: f"{entry.average:.1f}")
_GAMES = Column("Games", lambda entry: entry.games)
_DAY = Column("Date", lambda entry: words.short_date(entry.day))
_SCORE = _BEST._replace(head="Score")
_RESULTS = [
    Column("Won", lambda entry: entry.results.won),
    Column("Lost", lambda entry: entry.results.lost),
    Column("Drawn", lambda entry: entry.results.drawn),
]

LAYOUTS = {
    Kind.MONTH: Layout(
        title="This month",
        about="Each player's best game this month.",
        when_empty="No games yet this month.",
        columns=[_RANK, _BEST, _AVERAGE, _GAMES, _DAY],
        past_about="Each player's best game of that month.",
        past_title="{day:%B} {day.year}",
        by_best_game=True,
    ),
    Kind.ALL_TIME: Layout(
        title="All time",
        about="Each player's best game ever.",
        when_empty="No games yet. The record is there for the taking.",
        columns=[_RANK, _BEST, _AVERAGE, _GAMES, Column("Date", lambda entry: entry.day)],
        by_best_game=True,
    ),
    Kind.DAILY: Layout(
        title="Daily dice",
        about="The same dice for everyone today. Streak is days in a row.",
        when_empty="Nobody has played today's dice yet.",
        columns=[_RANK, _SCORE, Column("Streak", lambda entry: entry.streak)],
        past_about="The same dice for everyone that day. Streak is days in a row.",
        past_title="Daily dice of {day:%b} {day.day}, {day.year}",
    ),
    Kind.SKILL: Layout(
        title="Skill",
        about=f"The points that choices cost, over the last {SKILL_GAMES} games. Less is better.",
        when_empty=f"Nobody has played {FEWEST_SKILL_GAMES} games yet.",
        columns=[_RANK, Column("Cost/game", lambda entry: f"{entry.lost:.1f}"), _GAMES],
    ),
    Kind.CHAMPIONS: Layout(
        title="Champions",
        about="The best game of each past month.",
        when_empty="The first champion is named when a month ends.",
        columns=[Column("Month", lambda entry: f"{entry.day:%b %Y}"), _SCORE, _DAY],
        by_best_game=True,
    ),
    Kind.LADDER: Layout(
        title="Ladder",
        about="Elo ratings from tables. All start at 1500; a pair is rated once a day.",
        when_empty="Nobody has finished a table with another player yet.",
        columns=[_RANK, Column("Rating", lambda entry: entry.rating), *_RESULTS],
        figures_on_a_phone=4,
    ),
    Kind.HEAD_TO_HEAD: Layout(
        title="Rivals",
        about="Head-to-head records of the pairs that have met most at tables.",
        when_empty="No two players have met at a table yet.",
        columns=[_RANK, *_RESULTS],
    ),
    Kind.BBSES: Layout(
        title="BBSes",
        about="Each BBS's best at the daily dice, added up over this month's days.",
        when_empty="No BBS has a daily score yet this month.",
        columns=[_RANK, Column("Points", lambda entry: entry.points), _GAMES._replace(head="Days")],
        past_about="Each BBS's best at the daily dice, added up over that month's days.",
        past_title="BBSes in {day:%B} {day.year}",
        who="BBS",
    ),
}
