"""The boards that go by results at tables, and not by scores."""

from yowzie.store.boards import TOP, Entry, Named, Results, Rows
from yowzie.store.names import Player, Realm
from yowzie.store.results.scope import Context


def ladder(context: Context, rows: Rows) -> list[Entry]:
    """Some rows of the ladder."""
    found = context.db.rows(
        f"SELECT player, rating, won, lost, drawn FROM ladder WHERE {context.in_scope}"
        " ORDER BY rating DESC, since LIMIT ?2 OFFSET ?1",
        *rows,
    )
    return _rungs(context, list(enumerate(found, rows.first + 1)))


def own_rung(context: Context) -> list[Entry]:
    """The player's row of the ladder, if they have one."""
    rungs = f"FROM ladder WHERE {context.in_scope}"
    mine = context.db.row(
        f"SELECT since, player, rating, won, lost, drawn {rungs} AND player = ?", context.me
    )
    if mine is None:
        return []
    above = f"SELECT count(*) {rungs} AND rating >= ?1 AND (rating > ?1 OR since <= ?2)"
    return _rungs(context, [(context.db.value(above, mine[2], mine[0]), mine[1:])])


def head_to_head(context: Context, rows: Rows) -> list[Entry]:
    """The player's own records if there are any, and else the pairs that have met most."""
    meetings = f"FROM meetings WHERE {context.in_scope}"
    pairs = "(won > lost OR (won = lost AND since < rival_since))"
    if context.db.value(f"SELECT 1 {meetings} AND player = ?", context.me):
        pairs = f"player = {context.me}"
    order = "ORDER BY won + lost + drawn DESC, seq DESC, won DESC, since, rival_since"
    found = context.db.rows(
        "SELECT player, rival, won, lost, drawn FROM ("
        f"    SELECT scope, player, rival {meetings} AND {pairs} {order} LIMIT ?2 OFFSET ?1"
        f") CROSS JOIN meetings USING (scope, player, rival) {order}",
        *rows,
    )
    names = context.named(number for row in found for number in row[:2])
    return [
        _entry(context, rank, player, names[player], Results(*results))._replace(rival=names[rival])
        for rank, (player, rival, *results) in enumerate(found, rows.first + 1)
    ]


def rating_change(context: Context, table_id: str) -> tuple[int, int] | None:
    """The player's rating before and after a table's result, if that has moved the ladder."""
    row = context.db.row(
        f"SELECT was, became FROM rating_changes WHERE {context.in_scope}"
        " AND player = ? AND table_id = ?",
        context.me,
        table_id,
    )
    return (round(row[0]), round(row[1])) if row else None


def recent_rivals(context: Context) -> list[Player]:
    """Those whom the player has met at tables, the latest first."""
    rows = context.db.rows(
        f"SELECT realm, name FROM meetings JOIN players ON id = rival WHERE {context.in_scope}"
        " AND player = ? ORDER BY seq DESC LIMIT ?",
        context.me,
        TOP,
    )
    return [Player(Realm(realm), name) for realm, name in rows]


def _rungs(
    context: Context, ranked: list[tuple[int, tuple[int, float, int, int, int]]]
) -> list[Entry]:
    names = context.named(row[0] for _, row in ranked)
    return [
        _entry(context, rank, player, names[player], Results(*results))._replace(
            rating=round(rating)
        )
        for rank, (player, rating, *results) in ranked
    ]


def _entry(context: Context, rank: int, number: int, named: Named, results: Results) -> Entry:
    (realm, name), ambiguous = named
    return Entry(rank, name, realm, ambiguous, mine=number == context.me, results=results, row=rank)
