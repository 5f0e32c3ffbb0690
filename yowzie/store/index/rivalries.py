"""The boards that go by results at tables, and not by scores."""

from yowzie.store.boards import TOP, Entry, Named, Results, Rows
from yowzie.store.index.view import View
from yowzie.store.names import Player, Realm


def ladder(view: View, rows: Rows) -> list[Entry]:
    """Some rows of the ladder."""
    found = view.db.execute(
        "SELECT player, rating, won, lost, drawn FROM ladder"
        " ORDER BY rating DESC, player LIMIT ?2 OFFSET ?1",
        rows,
    )
    return _rungs(view, list(enumerate(found, rows.first + 1)))


def own_rung(view: View) -> list[Entry]:
    """The player's row of the ladder, if they have one."""
    mine = view.db.execute(
        "SELECT player, rating, won, lost, drawn FROM ladder WHERE player = ?", [view.me]
    ).fetchone()
    if mine is None:
        return []
    above = "SELECT count(*) FROM ladder WHERE rating >= ?1 AND (rating > ?1 OR player <= ?2)"
    (rank,) = view.db.execute(above, (mine[1], view.me)).fetchone()
    return _rungs(view, [(rank, mine)])


def head_to_head(view: View, rows: Rows) -> list[Entry]:
    """The player's own records if there are any, and else the pairs that have met most."""
    has_met = view.db.execute("SELECT 1 FROM meetings WHERE player = ?", [view.me]).fetchone()
    pairs = f"player = {view.me}" if has_met else "won > lost OR (won = lost AND player < rival)"
    order = "ORDER BY won + lost + drawn DESC, seq DESC, won DESC, player, rival"
    found = view.db.execute(
        "SELECT player, rival, won, lost, drawn FROM ("
        f"    SELECT player, rival FROM meetings WHERE {pairs} {order} LIMIT ?2 OFFSET ?1"
        f") CROSS JOIN meetings USING (player, rival) {order}",
        rows,
    ).fetchall()
    names = view.named(number for row in found for number in row[:2])
    return [
        _entry(view, rank, player, names[player], Results(*results))._replace(rival=names[rival])
        for rank, (player, rival, *results) in enumerate(found, rows.first + 1)
    ]


def recent_rivals(view: View) -> list[Player]:
    """Those whom the player has met at tables, the latest first."""
    rows = view.db.execute(
        "SELECT realm, name FROM meetings JOIN players ON id = rival WHERE player = ?"
        " ORDER BY seq DESC LIMIT ?",
        (view.me, TOP),
    )
    return [Player(Realm(realm), name) for realm, name in rows]


def _rungs(view: View, ranked: list[tuple[int, tuple[int, float, int, int, int]]]) -> list[Entry]:
    names = view.named(row[0] for _, row in ranked)
    return [
        _entry(view, rank, player, names[player], Results(*results))._replace(rating=round(rating))
        for rank, (player, rating, *results) in ranked
    ]


def _entry(view: View, rank: int, number: int, named: Named, results: Results) -> Entry:
    (realm, name), ambiguous = named
    return Entry(rank, name, realm, ambiguous, mine=number == view.me, results=results, row=rank)
