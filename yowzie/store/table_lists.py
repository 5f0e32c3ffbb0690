"""Which tables concern a player. Each list is filtered and paged here, so none reads them all."""

from datetime import datetime
from typing import NamedTuple

from yowzie import dates
from yowzie.store import players, tables
from yowzie.store.database import Database
from yowzie.store.history import Pagination
from yowzie.store.names import Player, Realm
from yowzie.store.table import Table, made_at
from yowzie.store.table_status import (
    CHALLENGES,
    FOR_ANYBODY,
    NEW_RESULTS,
    OPEN,
    OTHER_SEATS,
    SEATS,
    TO_DECLINE,
    UNTAKEN,
    WAITING,
    count,
)

_UNPLAYED = """NOT EXISTS (
    SELECT 1 FROM saved_games WHERE (table_id, seat) = (other.table_id, other.seat)
)"""
_LATEST_FIRST = "closed_at DESC NULLS FIRST, table_id DESC"
# A table that everybody else declined is shown only until its maker has been told.
_CLOSED = f"""
    {SEATS} WHERE seats.player = ?1 AND closed_at IS NOT NULL AND over IS NOT NULL
    AND NOT coalesce((SELECT min(other.declined AND {_UNPLAYED}) {OTHER_SEATS}), FALSE)
    AND NOT new_result AND (over OR EXISTS (SELECT 1 {OTHER_SEATS}))
"""
# The groups of the Friends list, each with its order.
_GROUPS = (
    (WAITING, "table_id DESC"),
    (NEW_RESULTS, _LATEST_FIRST),
    (FOR_ANYBODY, "id DESC"),
    (f"{OPEN} AND {UNTAKEN}", "table_id DESC"),
    (f"{OPEN} AND over AND NOT new_result", "table_id DESC"),
    (_CLOSED, "closed_at DESC, table_id DESC"),
)


class TablePage(NamedTuple):
    pagination: Pagination
    tables: list[Table]
    has_invitations: bool  # that can be declined


class Challenge(NamedTuple):
    """A listed challenge that waits for a taker."""

    table_id: str
    maker: Player
    made_at: datetime
    rules: str


def page(
    db: Database, player: Player, number: int, per_page: int, to_decline: bool = False
) -> TablePage:
    """A page of a player's list: what waits for them, then open seats, then their results.

    With `to_decline`, it has only the invitations that they can decline.
    """
    me = players.find(db, player) or 0
    groups = ((TO_DECLINE, "table_id DESC"),) if to_decline else _GROUPS
    counts = [count(db, query, me) for query, _ in groups]
    pagination = Pagination.of(number, sum(counts), per_page)
    ids: list[str] = []
    to_skip = pagination.number * per_page
    for (query, order), rows in zip(groups, counts, strict=True):
        paged = f"{query} ORDER BY {order} LIMIT ?2 OFFSET ?3"
        ids += db.column(paged, me, per_page - len(ids), to_skip)
        to_skip = max(0, to_skip - rows)
    found = [tables.load(db, table_id) for table_id in ids]
    return TablePage(pagination, found, db.value(TO_DECLINE, me) is not None)


def open_challenges(db: Database, player: Player | None = None, most: int = -1) -> list[Challenge]:
    """The listed challenges that a player, or with None a guest, could take. The latest first."""
    rows = db.rows(
        "SELECT tables.id, realm, name, rules FROM tables"
        " JOIN seats ON table_id = tables.id AND seat = 0 JOIN players ON players.id = player"
        f" WHERE tables.id IN ({CHALLENGES})"
        " ORDER BY tables.id DESC LIMIT ?3",
        *((player and players.find(db, player)) or 0, dates.now().timestamp(), most),
    )
    return [
        Challenge(table_id, Player(Realm(realm), name), made_at(table_id), rules)
        for table_id, realm, name, rules in rows
    ]


def new_results(db: Database, player: Player, most: int) -> list[Table]:
    """The tables with a result that a player has yet to see, the latest first."""
    latest = f"{NEW_RESULTS} ORDER BY {_LATEST_FIRST} LIMIT ?2"
    return [tables.load(db, each) for each in db.column(latest, players.find(db, player), most)]
