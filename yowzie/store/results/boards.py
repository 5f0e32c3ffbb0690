"""Reads a page of any board. `QUERIES` says where the rows of each kind come from."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from yowzie.store.boards import DAILY_KINDS, EVERY_ROW, MONTHLY_KINDS, Board, Entry, Kind, Rows
from yowzie.store.results import best_scores, rivalries
from yowzie.store.results.best_scores import Ranking, of_day, of_month
from yowzie.store.results.scope import ALL_TIME, Context, month_of
from yowzie.store.results.seasons import seasons

_SKILLED = "SELECT player, skill, skill_games, folded FROM careers WHERE skill IS NOT NULL"
_UNRANKED_TRIES = """(
    SELECT id, player, day FROM saved_games WHERE mode = 'daily' AND NOT posted
    UNION ALL SELECT id, player, day FROM games WHERE mode = 'daily' AND practice
        AND day IS NOT (SELECT practice_day FROM site)
)"""


class Query(NamedTuple):
    """How to read one kind of board. The date is the day asked for, or one in the month."""

    rows: Callable[[Context, Rows, date], list[Entry]]
    own_row: Callable[[Context, date], list[Entry]] | None = None  # if each player has only one


def _by_best_score(ranking_on: Callable[[date], Ranking]) -> Query:
    return Query(
        lambda context, rows, day: best_scores.ranked(context, ranking_on(day), rows),
        lambda context, day: best_scores.own_entry(context, ranking_on(day)),
    )


def _unfinished_tries(context: Context) -> str:
    """The SQL after FROM for the daily tries that were begun and left, or finished too late.

    They are listed under the ranked rows, so that no name sees the dice without being seen.
    """
    return f"""
        {_UNRANKED_TRIES} AS try JOIN players ON players.id = try.player
        WHERE NOT banned AND try.id NOT IN removed AND NOT EXISTS (
            SELECT 1 FROM dailies
            WHERE {context.in_scope} AND dailies.player = try.player AND dailies.day = try.day
        )
    """


def _daily_rows(context: Context, rows: Rows, day: date) -> list[Entry]:
    """Some rows of a day's board: the ranked ones, and then the unfinished ones by name."""
    ranking = best_scores.of_day(day.toordinal())
    entries = best_scores.ranked(context, ranking, rows)
    if len(entries) == rows.most:
        return entries
    ranked = context.db.value(f"SELECT count(*) FROM {ranking.rows(context)}", ranking.period)
    skipped = max(0, rows.first - ranked)
    found = context.db.column(
        f"SELECT DISTINCT player FROM {_unfinished_tries(context)} AND day = ?"
        " ORDER BY folded, player LIMIT ? OFFSET ?",
        *(ranking.period, max(-1, rows.most - len(entries)), skipped),
    )
    names = context.named(found)
    for row, player in enumerate(found, ranked + skipped + 1):
        (realm, name), ambiguous = names[player]
        mine = player == context.me
        entries.append(Entry(0, name, realm, ambiguous, mine, day=day, row=row, unfinished=True))
    return entries


def _skill_rows(context: Context, rows: Rows) -> list[Entry]:
    """Some rows of the Skill board: the least cost of choices first."""
    ordered = f"{_SKILLED} AND {context.in_scope} ORDER BY skill, folded, player"
    found = context.db.rows(f"{ordered} LIMIT ?2 OFFSET ?1", *rows)
    return _skill_entries(context, list(enumerate(found, rows.first + 1)))


def _own_skill(context: Context) -> list[Entry]:
    """The player's row of the Skill board, if they have played enough games for one."""
    mine = context.db.row(f"{_SKILLED} AND {context.in_scope} AND player = ?", context.me)
    if mine is None:
        return []
    (rank,) = context.db.row(
        f"SELECT count(*) FROM careers WHERE {context.in_scope} AND skill <= ?1"
        " AND (skill < ?1 OR (folded, player) <= (?2, ?3))",
        mine[1],
        mine[3],
        context.me,
    )
    return _skill_entries(context, [(rank, mine)])


def _skill_entries(
    context: Context, places: list[tuple[int, tuple[int, float, int, str]]]
) -> list[Entry]:
    players, entries = context.named(row[0] for _, row in places), []
    for rank, (player, skill, games, _) in places:
        (realm, name), ambiguous = players[player]
        mine = player == context.me
        entries.append(Entry(rank, name, realm, ambiguous, mine, games=games, lost=skill, row=rank))
    return entries


def _bbses(context: Context, rows: Rows, day: date) -> list[Entry]:
    from yowzie.store.results import bbses  # which a site with no league never needs

    rest = bbses.ranked(context, day)[rows.first :]
    return rest if rows.most < 0 else rest[: rows.most]


def _own_bbs(context: Context, day: date) -> list[Entry]:
    return [entry for entry in _bbses(context, EVERY_ROW, day) if entry.mine]


QUERIES = {
    Kind.MONTH: _by_best_score(lambda day: of_month(month_of(day))),
    Kind.ALL_TIME: _by_best_score(lambda _: of_month(ALL_TIME)),
    Kind.DAILY: Query(
        _daily_rows,
        lambda context, day: best_scores.own_entry(context, of_day(day.toordinal())),
    ),
    Kind.SKILL: Query(
        lambda context, rows, _: _skill_rows(context, rows),
        lambda context, _: _own_skill(context),
    ),
    Kind.CHAMPIONS: Query(lambda context, rows, _: best_scores.champions(context, rows)),
    Kind.LADDER: Query(
        lambda context, rows, _: rivalries.ladder(context, rows),
        lambda context, _: rivalries.own_rung(context),
    ),
    Kind.HEAD_TO_HEAD: Query(lambda context, rows, _: rivalries.head_to_head(context, rows)),
    Kind.BBSES: Query(_bbses, _own_bbs),
}


def read_board(context: Context, kind: Kind, rows: Rows, day: date) -> Board:
    """Some rows of a board, and after them the player's own if it is further down."""
    query = QUERIES[kind]
    found = query.rows(context, rows.and_one_more(), day)
    entries = found if rows == EVERY_ROW else found[: rows.most]
    more = len(entries) < len(found)
    if more and query.own_row and not any(entry.mine for entry in entries):
        entries += [own for own in query.own_row(context, day) if own.row > rows.first]
    board = Board(
        kind,
        day,
        entries,
        context.rules,
        rows.first,
        more,
        context.ranked,
        in_a_league=context.in_a_league,
        seasons=seasons(context),
    )
    if kind in MONTHLY_KINDS:
        months = f"standings WHERE {context.in_scope} AND month > ?1 AND month < ?2"
        nearest = f"SELECT day FROM {months} ORDER BY month {{0}} LIMIT 1"
        return _with_neighbors(context, board, nearest, month_of)
    if kind in DAILY_KINDS:
        sources = f"dailies WHERE {context.in_scope} AND best >= 0", _unfinished_tries(context)
        first = "ORDER BY day {0} LIMIT 1"
        in_each = " UNION ALL ".join(
            f"SELECT * FROM (SELECT day FROM {tries} AND day > ?1 AND day < ?2 {first})"
            for tries in sources
        )
        return _with_neighbors(context, board, f"{in_each} {first}", date.toordinal)
    return board


def _with_neighbors(
    context: Context, board: Board, nearest: str, period_of: Callable[[date], int]
) -> Board:
    """A board of one day or month, with the nearest ones on either side that have games.

    `nearest` is SQL for a day in the first (ASC) or last (DESC) such period between two others.
    Games that a wrong clock has dated after today are passed over until their time comes.
    """
    period, now = period_of(board.day), period_of(context.today)
    earlier = context.db.value(nearest.format("DESC"), 0, period)
    later = context.db.value(nearest.format("ASC"), period, now)
    today_if_later = context.today if period < now else None
    return board._replace(
        day=context.today if period == now else board.day,
        current=period == now,
        earlier=date.fromordinal(earlier) if earlier else None,
        later=date.fromordinal(later) if later else today_if_later,
    )
