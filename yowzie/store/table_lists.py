"""Which tables concern a player. Each list is filtered and paged here, so none reads them all."""

from datetime import datetime
from typing import NamedTuple

from yowzie import dates
from yowzie.store import players, tables
from yowzie.store.boards import Named
from yowzie.store.database import Database
from yowzie.store.history import Pagination
from yowzie.store.names import Player, Realm
from yowzie.store.table import DUEL, Stakes, Table, made_at

# The columns of a `Named`.
NAMED = """players.realm, players.name, EXISTS (
    SELECT 1 FROM players AS other
    WHERE other.folded = players.folded AND other.id != players.id AND other.settings IS NOT NULL
)"""
# In each of these, ?1 is the player's id.
_SEATS = "SELECT table_id FROM seats LEFT JOIN saved_games USING (table_id, seat)"
_OPEN = f"{_SEATS} WHERE seats.player = ?1 AND closed_at IS NULL AND NOT declined"
_UNSEEN = f"over IS NULL AND NOT {tables.taken_away('seats.table_id', '?1')}"
_ITS = "(SELECT {} FROM tables WHERE tables.id = seats.table_id)"
_UNTAKEN = _ITS.format(f"stakes = '{Stakes.UNDECIDED}'")
_WAITING = f"{_OPEN} AND (NOT over AND NOT {_UNTAKEN} OR {_UNSEEN})"
_INVITED = f"{_OPEN} AND {_UNSEEN}"
_OTHERS = "FROM seats AS other WHERE other.table_id = seats.table_id AND other.seat != seats.seat"
_UNPLAYED = """NOT EXISTS (
    SELECT 1 FROM saved_games WHERE (table_id, seat) = (other.table_id, other.seat)
)"""
_TO_DECLINE = f"""
    {_INVITED} AND {_ITS.format("stakes")} != '{Stakes.CUP}' AND (
        seat > 0 OR {_ITS.format("people")} != {DUEL}
        OR NOT EXISTS (SELECT 1 FROM saved_games AS game WHERE game.table_id = seats.table_id)
    )
"""
_JUST_TAKEN = f"""
    {_OPEN} AND seat = 0 AND NOT over AND EXISTS (SELECT 1 {_OTHERS})
    AND {_ITS.format(f"for_anybody AND people = {DUEL}")}
"""
# A player's first duel in a cup comes of their joining it, and each later one of a pairing.
_PAIRED = """EXISTS (
    SELECT 1 FROM cup_duels AS this
    CROSS JOIN seats AS own ON own.player = ?1
    CROSS JOIN cup_duels AS earlier ON earlier.table_id = own.table_id
    WHERE this.table_id = seats.table_id AND earlier.week = this.week AND earlier.round < this.round
)"""
_CALLED = f"{_INVITED} AND iif({_ITS.format('stakes')} = '{Stakes.CUP}', {_PAIRED}, seat > 0)"
# A cup is won on the seventh day from its Monday, and is then news for a week.
_DAYS_A_CUP_IS_NEWS = 13
_NEW_RESULTS = "SELECT table_id FROM seats INDEXED BY new_results WHERE player = ?1 AND new_result"
_LATEST_FIRST = "closed_at DESC NULLS FIRST, table_id DESC"
_FOR_ANYBODY = f"""
    SELECT id FROM tables INDEXED BY tables_for_anybody
    WHERE for_anybody AND closed_at IS NULL AND listed AND NOT EXISTS (
        SELECT 1 FROM seats WHERE table_id = tables.id AND player = ?1
    ) AND people > (SELECT count(player) FROM seats WHERE table_id = tables.id)
    AND NOT {tables.taken_away("tables.id", "?1")} AND NOT EXISTS (
        SELECT 1 FROM seats AS first JOIN mutes ON mutes.player = first.player
        WHERE first.table_id = tables.id AND first.seat = 0 AND muted = ?1
    )
"""
# A table that everybody else declined is shown only until its maker has been told.
_CLOSED = f"""
    {_SEATS} WHERE seats.player = ?1 AND closed_at IS NOT NULL AND over IS NOT NULL
    AND NOT coalesce((SELECT min(other.declined AND {_UNPLAYED}) {_OTHERS}), FALSE)
    AND NOT new_result AND (over OR EXISTS (SELECT 1 {_OTHERS}))
"""
# The groups of the Friends list, each with its order.
_GROUPS = (
    (_WAITING, "table_id DESC"),
    (_NEW_RESULTS, _LATEST_FIRST),
    (_FOR_ANYBODY, "id DESC"),
    (f"{_OPEN} AND {_UNTAKEN}", "table_id DESC"),
    (f"{_OPEN} AND over AND NOT new_result", "table_id DESC"),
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


class CupNews(NamedTuple):
    round: int = 0  # that is being played, if any
    champion: Named | None = None  # of a cup that ended in the last week


def page(
    db: Database, player: Player, number: int, per_page: int, to_decline: bool = False
) -> TablePage:
    """A page of a player's list: what waits for them, then open seats, then their results.

    With `to_decline`, it has only the invitations that they can decline.
    """
    me = players.find(db, player) or 0
    groups = ((_TO_DECLINE, "table_id DESC"),) if to_decline else _GROUPS
    counts = [_count(db, query, me) for query, _ in groups]
    pagination = Pagination.of(number, sum(counts), per_page)
    ids: list[str] = []
    to_skip = pagination.number * per_page
    for (query, order), count in zip(groups, counts, strict=True):
        paged = f"{query} ORDER BY {order} LIMIT ?2 OFFSET ?3"
        ids += db.column(paged, me, per_page - len(ids), to_skip)
        to_skip = max(0, to_skip - count)
    found = [tables.load(db, table_id) for table_id in ids]
    return TablePage(pagination, found, db.value(_TO_DECLINE, me) is not None)


def open_challenges(db: Database, player: Player | None = None, most: int = -1) -> list[Challenge]:
    """The listed challenges that a player, or with None a guest, could take. The latest first."""
    rows = db.rows(
        "SELECT tables.id, realm, name, rules FROM tables"
        " JOIN seats ON table_id = tables.id AND seat = 0 JOIN players ON players.id = player"
        f" WHERE tables.id IN ({_FOR_ANYBODY} AND people = {DUEL} AND deadline > ?2)"
        " ORDER BY tables.id DESC LIMIT ?3",
        *((player and players.find(db, player)) or 0, dates.now().timestamp(), most),
    )
    return [
        Challenge(table_id, Player(Realm(realm), name), made_at(table_id), rules)
        for table_id, realm, name, rules in rows
    ]


def count_new_results(db: Database, player: Player) -> int:
    """How many tables have a result that a player has yet to see."""
    return _count(db, _NEW_RESULTS, players.find(db, player) or 0)


def new_results(db: Database, player: Player, most: int) -> list[Table]:
    """The tables with a result that a player has yet to see, the latest first."""
    latest = f"{_NEW_RESULTS} ORDER BY {_LATEST_FIRST} LIMIT ?2"
    return [tables.load(db, each) for each in db.column(latest, players.find(db, player), most)]


def count_waiting(db: Database, player: Player) -> int:
    """How many tables wait for a player's move."""
    return _count(db, _WAITING, players.find(db, player) or 0)


def count_waiting_in_the_cup(db: Database, player: Player) -> int:
    """How many of the tables that wait for a player's move are the cup's."""
    in_the_cup = f"{_WAITING} AND {_ITS.format('stakes')} = '{Stakes.CUP}'"
    return _count(db, in_the_cup, players.find(db, player) or 0)


def cup_news(db: Database) -> CupNews:
    """What the menu says of the cup. A door need not load `cups.py` for it."""
    news = CupNews()
    for playing, realm, name, ambiguous in db.rows(
        f"SELECT iif(ends_at, round, 0), {NAMED} FROM cups"
        " LEFT JOIN players ON players.id = champion WHERE week > ? ORDER BY week",
        dates.today().toordinal() - _DAYS_A_CUP_IS_NEWS,
    ):
        champion = Named(Player(Realm(realm), name), bool(ambiguous)) if realm else news.champion
        news = CupNews(playing, champion)
    return news


def count_unfinished(db: Database, player: Player) -> int:
    """How many games a player has begun and not finished at open tables."""
    return _count(db, f"{_OPEN} AND NOT over", players.find(db, player) or 0)


def invitations(db: Database, player: Player) -> frozenset[str]:
    """The ids of the tables to which others have called a player: by inviting them, by taking
    their challenge, or by pairing a round of the cup."""
    both = f"{_CALLED} UNION {_JUST_TAKEN}"
    return frozenset(db.column(both, players.find(db, player) or 0))


def _count(db: Database, query: str, me: int) -> int:
    return int(db.value(f"SELECT count(*) FROM ({query})", me))
