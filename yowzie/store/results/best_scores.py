"""The boards that go by each player's best score: of a month, of all time, or of a day's dice."""

from datetime import date
from typing import NamedTuple

from yowzie.store.boards import Entry, Rows
from yowzie.store.results.scope import Context, month_of


class Ranking(NamedTuple):
    """One board's rows in a table that has `player`, `best` and `seq`."""

    table: str
    condition: str  # in which ?1 is the period
    figures: str  # day, games, points and streak
    period: int
    shares_ranks: bool = False

    def rows(self, context: Context) -> str:
        """The SQL after FROM that selects its rows."""
        return f"{self.table} WHERE {context.in_scope} AND {self.condition}"


def of_month(month: int) -> Ranking:
    return Ranking("standings", "month = ?1", "day, games, points, 0", month)


def of_day(day: int) -> Ranking:
    # Everyone had the same dice, so getting there first is no merit.
    # The + keeps SQLite from going through the whole day to find a few players.
    return Ranking(
        "dailies", "day = ?1 AND +best >= 0", "day, 1, best, streak", day, shares_ranks=True
    )


class Best(NamedTuple):
    """A player's best game in a ranking, with their figures there."""

    player: int
    best: int
    seq: int
    day: int
    games: int
    points: int
    streak: int


def ranked(context: Context, ranking: Ranking, rows: Rows) -> list[Entry]:
    """Some rows of a board."""
    return _with_ranks(context, ranking, top(context, ranking, rows), rows.first + 1)


def own_entry(context: Context, ranking: Ranking) -> list[Entry]:
    """The player's row of a board, if they have one."""
    mine = own_best(context, ranking)
    return _with_ranks(context, ranking, [mine], position(context, ranking, mine)) if mine else []


def champions(context: Context, rows: Rows) -> list[Entry]:
    """Some rows of the roll of champions."""
    rest = months_won(context)[rows.first :]
    entries = _entries(context, rest if rows.most < 0 else rest[: rows.most], rows.first + 1)
    return [entry._replace(rank=1) for entry in entries]


def months_won(context: Context) -> list[Best]:
    """The best game of each past month, and of each that a season cut short; the latest first."""
    found = context.db.rows(
        f"""
        WITH RECURSIVE past (month) AS (
            SELECT max(month) FROM standings WHERE {context.in_scope} AND month < ?
            UNION ALL SELECT (
                SELECT max(month) FROM standings WHERE {context.in_scope} AND month < past.month
            ) FROM past WHERE month IS NOT NULL
        )
        SELECT player, best, seq, day, 1, best, 0 FROM past CROSS JOIN standings
        INDEXED BY standings_by_rank ON standings.month = past.month AND (best, seq) = (
            SELECT best, seq FROM standings WHERE {context.in_scope} AND month = past.month
            ORDER BY best DESC, seq LIMIT 1
        )
        WHERE {context.in_scope} AND (past.month > 0 OR past.month % 2) ORDER BY day DESC, seq DESC
        """,
        month_of(context.today),
    )
    return [Best(*row) for row in found]


def top(context: Context, ranking: Ranking, rows: Rows) -> list[Best]:
    """The games in some rows of a ranking."""
    # The inner query passes over earlier rows in the index alone, so a late page is cheap too.
    found = context.db.rows(
        f"SELECT player, best, seq, {ranking.figures} FROM {ranking.rows(context)} AND player IN ("
        f"    SELECT player FROM {ranking.rows(context)} ORDER BY best DESC, seq LIMIT ?2 OFFSET ?3"
        ") ORDER BY +best DESC, seq",
        ranking.period,
        rows.most,
        rows.first,
    )
    return [Best(*row) for row in found]


def own_best(context: Context, ranking: Ranking) -> Best | None:
    """The player's best game in a ranking, if they have one."""
    row = context.db.row(
        f"SELECT player, best, seq, {ranking.figures} FROM {ranking.rows(context)} AND player = ?2",
        ranking.period,
        context.me,
    )
    return Best(*row) if row else None


def above(context: Context, ranking: Ranking, row: Best) -> int:
    """How many have a higher score."""
    counted = f"SELECT count(*) FROM {ranking.rows(context)} AND best > ?2"
    return int(context.db.value(counted, ranking.period, row.best))


def position(context: Context, ranking: Ranking, row: Best) -> int:
    """Which row of the board this is, from 1."""
    counted = f"SELECT count(*) FROM {ranking.rows(context)} AND best = ?2 AND seq <= ?3"
    equal = context.db.value(counted, ranking.period, row.best, row.seq)
    return above(context, ranking, row) + int(equal)


def _with_ranks(context: Context, ranking: Ranking, rows: list[Best], first: int) -> list[Entry]:
    """Rows that follow one another from row `first`, as entries."""
    entries = _entries(context, rows, first)
    if not (ranking.shares_ranks and rows):
        return entries
    ranks = {rows[0].best: above(context, ranking, rows[0]) + 1}
    return [entry._replace(rank=ranks.setdefault(entry.best, entry.row)) for entry in entries]


def _entries(context: Context, rows: list[Best], first: int) -> list[Entry]:
    """Rows as entries with names, numbered from `first`."""
    players, entries = context.named(row.player for row in rows), []
    for rank, row in enumerate(rows, first):
        (realm, name), ambiguous = players[row.player]
        entry = Entry(
            rank=rank,
            name=name,
            realm=realm,
            ambiguous=ambiguous,
            mine=row.player == context.me,
            best=row.best,
            day=date.fromordinal(row.day),
            games=row.games,
            average=row.points / row.games,
            id=context.id_of(row.seq),
            streak=row.streak,
            row=rank,
        )
        entries.append(entry)
    return entries
