"""The board of BBSes: for a month, each day's best daily score from each, added up.

It ranks the league's members, and this site's own BBS. It names no game, so it gives no dice away.
"""

from datetime import date

from yowzie.store import league
from yowzie.store.boards import Entry
from yowzie.store.names import Realm
from yowzie.store.results.scope import Context, month_of


def ranked(context: Context, in_month: date) -> list[Entry]:
    """Every BBS that has a score that month. Those with equal points share a rank."""
    names = _names(context)
    sums = context.db.rows(
        f"SELECT bbs, sum(best) AS points, count(*) FROM bbs_days WHERE {context.in_scope}"
        " AND month = ? AND day <= ? GROUP BY bbs ORDER BY points DESC, bbs",
        month_of(in_month),
        context.today.toordinal(),
    )
    ranks: dict[int, int] = {}
    return [
        Entry(
            rank=ranks.setdefault(points, row),
            name=names[via],
            realm=Realm(via),
            ambiguous=False,
            mine=via == context.realm,
            games=days,
            row=row,
            whole_bbs=True,
            points=points,
        )
        for row, (via, points, days) in enumerate((each for each in sums if each[0] in names), 1)
    ]


def _names(context: Context) -> dict[str, str]:
    """The full name of each BBS that is ranked, by its realm."""
    return {Realm.BBS: "", **{member.realm: member.name for member in league.members(context.db)}}
