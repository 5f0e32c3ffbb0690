"""The badges, how each is earned, and who has earned which.

They are sums like any other, so old games earn them, and removed games earn none.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from yowzie.store.boards import Named
from yowzie.store.database import Database
from yowzie.store.results import best_scores
from yowzie.store.results.scope import Context

Titles = Iterable[tuple[int, date]]  # each with its winner's id and the day on which it was won


class Game(NamedTuple):
    """A row of `games`, as the sums and the badges take it in."""

    seq: int
    practice: bool
    mode: str
    total: int
    lost: float
    day: int
    opponent: str
    opponent_total: int
    counts: int  # nothing, unless it was played under the rules of the scope
    conceded: bool
    yowzies: int
    bonus: int
    zeros: int

    @property
    def at_a_table(self) -> bool:
        return self.mode == "table"


class Badge(NamedTuple):
    """A badge, with one of the ways of earning it."""

    key: str
    name: str
    how: str
    own_game: Callable[[Game], object] | None = None  # a test of a plain game or a match
    any_game: Callable[[Game], object] | None = None  # or of a game of any kind
    times: int = 1  # that the test must be passed
    streak: int = 0  # at the daily dice
    titles: Callable[[Context], Titles] | None = None  # which the calendar gives, and no game


def _beat(opponent: str) -> Callable[[Game], bool]:
    return lambda game: game.opponent == opponent and game.total > game.opponent_total


def _narrow_win(game: Game) -> bool:
    return game.mode == "versus" and 0 < game.total - game.opponent_total <= 3


def _months_won(context: Context) -> Titles:
    return ((best.player, date.fromordinal(best.day)) for best in best_scores.months_won(context))


def _cups_won(context: Context) -> Titles:
    won = context.db.rows("SELECT champion, week + 6 FROM cups WHERE champion IS NOT NULL")
    return ((player, date.fromordinal(sunday)) for player, sunday in won)


DUEL_WON = "duel"  # the ladder awards it

# After a change here, `yowzie rebuild` applies it to the games on file.
BADGES = (
    Badge("bonus", "Top half", "Earn the Bonus", lambda g: g.bonus),
    Badge("yowzie", "Five alike", "Score a YOWZIE", lambda g: g.yowzies),
    Badge("yowzies", "Collector", "Score a YOWZIE in 10 games", lambda g: g.yowzies, times=10),
    Badge("250", "High roller", "Score 250 points", lambda g: g.total >= 250),
    Badge("300", "The 300 club", "Score 300 points", lambda g: g.total >= 300),
    Badge("no_zero", "Full card", "Put no 0 in any box", lambda g: not g.zeros),
    Badge("sharp", "Sharp", "Keep a game's cost under 5", lambda g: g.lost < 5),
    Badge("flawless", "Flawless", "Play a game with no slip", lambda g: g.lost < 0.05),
    Badge("rookie", "Top dog", "Beat Rookie", _beat("rookie")),
    Badge("shark", "Big fish", "Beat Shark", _beat("shark")),
    Badge("oracle", "Unforeseen", "Beat Oracle", _beat("oracle")),
    Badge("narrow", "Photo finish", "Win a match by 1 to 3 points", _narrow_win),
    Badge("10_games", "Regular", "Finish 10 games", any_game=lambda g: True, times=10),
    Badge("100_games", "Old hand", "Finish 100 games", any_game=lambda g: True, times=100),
    Badge("7_days", "Full week", "Play 7 daily dice in a row", streak=7),
    Badge("30_days", "Clockwork", "Play 30 daily dice in a row", streak=30),
    Badge("tables", "Good company", "Finish 5 games at tables", None, lambda g: g.at_a_table, 5),
    Badge(DUEL_WON, "Duelist", "Win a rated duel"),
    Badge("month", "Champion", "End a month in first place", titles=_months_won),
    Badge("cup", "Cup winner", "Win the weekly cup", titles=_cups_won),
)
_BY_KEY = {badge.key: badge for badge in BADGES}
_BY_STREAK = {badge.streak: badge.key for badge in BADGES if badge.streak}


class Progress(NamedTuple):
    """How far one player has got with a badge."""

    badge: Badge
    day: date | None  # on which it was earned
    so_far: int = 0  # of its games or days


class Award(NamedTuple):
    badge: Badge
    day: date
    who: Named
    mine: bool  # `who` is the player who asked


def award(db: Database, scope: int, player: int, key: str, seq: int, day: int) -> None:
    """Give a player a badge for the game at `seq`, unless they have it."""
    db.run("INSERT OR IGNORE INTO badges VALUES (?, ?, ?, ?, ?)", scope, player, key, seq, day)


def take_in_games(
    db: Database, scope: int, player: int, games: Sequence[Game], passed: dict[str, int]
) -> None:
    """Award what a player's next finished games earn.

    `passed` counts the games that have passed each badge's test, and is brought up to date.
    """
    own = [game for game in games if game.mode in ("solo", "versus")]
    for badge in BADGES:
        test, so_far = badge.own_game or badge.any_game, passed.get(badge.key, 0)
        if test is None or so_far >= badge.times:
            continue
        passing = filter(test, own if badge.own_game else games)
        if found := list(islice(passing, badge.times - so_far)):
            passed[badge.key] = so_far + len(found)
            if passed[badge.key] == badge.times:
                award(db, scope, player, badge.key, found[-1].seq, found[-1].day)


def take_in_streak(db: Database, scope: int, player: int, seq: int, day: int, streak: int) -> None:
    """Award what a daily try earns. One that came late may have completed an earlier streak."""
    if key := _BY_STREAK.get(streak):
        later = "DELETE FROM badges WHERE (scope, player, badge) = (?, ?, ?) AND day > ?"
        db.run(later, scope, player, key, day)
        award(db, scope, player, key, seq, day)


def earned_by_game(context: Context, game_id: str) -> list[Badge]:
    """The badges that one game has earned the player who asks."""
    keys = context.db.column(
        f"SELECT badge FROM badges WHERE {context.in_scope} AND player = ?"
        " AND seq = (SELECT seq FROM games WHERE id = ?)",
        *(context.me, game_id),
    )
    return [badge for badge in BADGES if badge.key in keys]


def earned_since(context: Context, first_day: date, most: int) -> list[Award]:
    """The latest badges that were earned from some day to today, the latest first.

    Those for titles are left out: a month's champion and the cup's are news already.
    """
    rows = context.db.rows(
        f"SELECT badge, day, player FROM badges INDEXED BY badges_by_day WHERE {context.in_scope}"
        " AND day BETWEEN ? AND ? ORDER BY day DESC, seq DESC LIMIT ?",
        *(first_day.toordinal(), context.today.toordinal(), most),
    )
    names = context.named(player for _, _, player in rows)
    return [
        Award(_BY_KEY[key], date.fromordinal(day), names[player], player == context.me)
        for key, day, player in rows
        if key in _BY_KEY
    ]


def progress(context: Context, player: int | None) -> list[Progress]:
    """Every badge in order, with how far a player has got."""
    db, theirs = context.db, f"WHERE {context.in_scope} AND player = ?"
    stored = db.rows(f"SELECT badge, day FROM badges {theirs}", player)
    days = {key: date.fromordinal(day) for key, day in stored}
    passed = dict(db.rows(f"SELECT key, value FROM careers, json_each(passed) {theirs}", player))
    today = context.today.toordinal()
    running = f"SELECT max(streak) FROM dailies {theirs} AND day IN (?, ?)"
    streak = db.value(running, player, today - 1, today) or 0
    found = []
    for badge in BADGES:
        day = days.get(badge.key)
        if badge.titles:
            day = min(
                (on for winner, on in badge.titles(context) if winner == player), default=None
            )
        found.append(Progress(badge, day, streak if badge.streak else passed.get(badge.key, 0)))
    return found
