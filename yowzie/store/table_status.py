"""What every call asks about tables and the cup: counts, ids, and whether anything is due.

Nothing here loads a table, so a door's menu needs none of the modules that do.
"""

from typing import NamedTuple

from yowzie import dates
from yowzie.store import players
from yowzie.store.boards import Named
from yowzie.store.database import Database
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player, Realm


def taken_away(table_id: str, guest: str) -> str:
    """SQL for whether a table's offer of a seat to somebody is void. The arguments are SQL too.

    It is if its maker is banned, if their game there is removed, or if the guest has muted them.
    Nothing is stored, so this holds for tables of any age, and ends when its cause does.
    A seat at a cup's duel is nobody's offer, so it is never void.
    """
    return f"""EXISTS (
        SELECT 1 FROM seats AS first JOIN players AS maker ON maker.id = first.player
        WHERE first.table_id = {table_id} AND first.seat = 0 AND (
            maker.banned OR first.table_id || '-0' IN removed
            OR EXISTS (SELECT 1 FROM mutes WHERE mutes.player = {guest} AND muted = maker.id)
        ) AND (SELECT stakes FROM tables AS its WHERE its.id = first.table_id) != '{Stakes.CUP}'
    )"""


# The columns of a `Named`.
NAMED = """players.realm, players.name, EXISTS (
    SELECT 1 FROM players AS other
    WHERE other.folded = players.folded AND other.id != players.id AND other.settings IS NOT NULL
)"""
# Queries for the ids of tables, and their parts. In each, ?1 is the player's id.
SEATS = "SELECT table_id FROM seats LEFT JOIN saved_games USING (table_id, seat)"
OPEN = f"{SEATS} WHERE seats.player = ?1 AND closed_at IS NULL AND NOT declined"
_UNSEEN = f"over IS NULL AND NOT {taken_away('seats.table_id', '?1')}"
_ITS = "(SELECT {} FROM tables WHERE tables.id = seats.table_id)"
UNTAKEN = _ITS.format(f"stakes = '{Stakes.UNDECIDED}'")
WAITING = f"{OPEN} AND (NOT over AND NOT {UNTAKEN} OR {_UNSEEN})"
_INVITED = f"{OPEN} AND {_UNSEEN}"
OTHER_SEATS = (
    "FROM seats AS other WHERE other.table_id = seats.table_id AND other.seat != seats.seat"
)
TO_DECLINE = f"""
    {_INVITED} AND {_ITS.format("stakes")} != '{Stakes.CUP}' AND (
        seat > 0 OR {_ITS.format("people")} != {DUEL}
        OR NOT EXISTS (SELECT 1 FROM saved_games AS game WHERE game.table_id = seats.table_id)
    )
"""
_JUST_TAKEN = f"""
    {OPEN} AND seat = 0 AND NOT over AND EXISTS (SELECT 1 {OTHER_SEATS})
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
NEW_RESULTS = "SELECT table_id FROM seats INDEXED BY new_results WHERE player = ?1 AND new_result"
FOR_ANYBODY = f"""
    SELECT id FROM tables INDEXED BY tables_for_anybody
    WHERE for_anybody AND closed_at IS NULL AND listed AND NOT EXISTS (
        SELECT 1 FROM seats WHERE table_id = tables.id AND player = ?1
    ) AND people > (SELECT count(player) FROM seats WHERE table_id = tables.id)
    AND NOT {taken_away("tables.id", "?1")} AND NOT EXISTS (
        SELECT 1 FROM seats AS first JOIN mutes ON mutes.player = first.player
        WHERE first.table_id = tables.id AND first.seat = 0 AND muted = ?1
    )
"""
CHALLENGES = f"{FOR_ANYBODY} AND people = {DUEL} AND deadline > ?2"
# These two follow SELECT and its columns. One is given the time, and the other a player's id.
OVERDUE = "FROM tables WHERE closed_at IS NULL AND deadline <= ?"
UNPOSTED = """
    FROM saved_games INDEXED BY games_to_post
    WHERE table_id IS NOT NULL AND NOT posted AND (over OR table_closed)
    AND (table_closed OR player = ?)
"""
# A cup is won on the seventh day from its Monday, and is then news for a week.
_DAYS_A_CUP_IS_NEWS = 13


class CupNews(NamedTuple):
    round: int = 0  # that is being played, if any
    champion: Named | None = None  # of a cup that ended in the last week


def invitations_of(player: Player) -> str:
    """The topic of an invitation that a player gets or loses."""
    return f"invited {player.key}"


def exists(db: Database, table_id: str) -> bool:
    return db.value("SELECT 1 FROM tables WHERE id = ?", table_id) is not None


def any_to_settle(db: Database, player: Player | None) -> bool:
    """Whether a table's time is up, or there are games to post: see `tables.unposted`."""
    if db.value(f"SELECT 1 {OVERDUE}", dates.now().timestamp()):
        return True
    return db.value(f"SELECT 1 {UNPOSTED}", player and players.find(db, player)) is not None


def a_challenge_is_open(db: Database, player: Player) -> bool:
    """Whether there is a listed challenge that a player could take."""
    return db.value(CHALLENGES, players.find(db, player) or 0, dates.now().timestamp()) is not None


def count_waiting(db: Database, player: Player) -> int:
    """How many tables wait for a player's move."""
    return count(db, WAITING, players.find(db, player) or 0)


def count_waiting_in_the_cup(db: Database, player: Player) -> int:
    """How many of the tables that wait for a player's move are the cup's."""
    in_the_cup = f"{WAITING} AND {_ITS.format('stakes')} = '{Stakes.CUP}'"
    return count(db, in_the_cup, players.find(db, player) or 0)


def count_unfinished(db: Database, player: Player) -> int:
    """How many games a player has begun and not finished at open tables."""
    return count(db, f"{OPEN} AND NOT over", players.find(db, player) or 0)


def count_new_results(db: Database, player: Player) -> int:
    """How many tables have a result that a player has yet to see."""
    return count(db, NEW_RESULTS, players.find(db, player) or 0)


def invitations(db: Database, player: Player) -> frozenset[str]:
    """The ids of the tables that newly want a player.

    Somebody has invited them or taken their challenge, or the cup has paired a round.
    """
    both = f"{_CALLED} UNION {_JUST_TAKEN}"
    return frozenset(db.column(both, players.find(db, player) or 0))


def a_cup_round_has_ended(db: Database) -> bool:
    return db.value("SELECT 1 FROM cups WHERE ends_at <= ?", dates.now().timestamp()) is not None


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


def count(db: Database, query: str, me: int) -> int:
    """How many tables one of the queries above finds for the player with an id."""
    return int(db.value(f"SELECT count(*) FROM ({query})", me))
