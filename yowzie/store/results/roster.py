"""What a sysop asks about players. It takes in every game, whether or not a board counts it."""

from datetime import date
from typing import NamedTuple

from yowzie.store import players
from yowzie.store.database import Database
from yowzie.store.names import Player, Realm
from yowzie.store.results.scope import ALL_TIME, Context

# Those whom a sysop is shown: a name that has only looked at the menu is left out.
LISTED = """(
    settings IS NOT NULL OR password IS NOT NULL OR banned
    OR EXISTS (SELECT 1 FROM games WHERE player = players.id)
)"""


class Summary(NamedTuple):
    player: Player
    games: int  # on the All time board
    best: int | None
    has_password: bool
    played: int  # finished games
    last_seen: date | None
    banned: bool


class Posted(NamedTuple):
    id: str
    day: date
    mode: str
    total: int
    lost: float
    practice: bool
    conceded: bool
    removed: bool


def everyone(context: Context) -> list[Summary]:
    """A summary of each player, in the order of their names."""
    rows = context.db.rows(
        "SELECT realm, name, coalesce(standings.games, 0), best, password IS NOT NULL,"
        " coalesce(played, 0), max(coalesce(last_game, 0), coalesce(last_call, 0)), banned"
        f" FROM players LEFT JOIN standings ON {context.in_scope} AND player = id AND month = ?"
        " LEFT JOIN ("
        "    SELECT player AS whose, sum(NOT conceded) AS played, max(day) AS last_game"
        "    FROM games GROUP BY player"
        f") ON whose = id WHERE {LISTED} ORDER BY folded, realm",
        ALL_TIME,
    )
    summaries = []
    for realm, name, games, best, has_password, played, day, banned in rows:
        player, seen = Player(Realm(realm), name), date.fromordinal(day) if day else None
        summaries.append(Summary(player, games, best, has_password, played, seen, banned))
    return summaries


def games(context: Context) -> list[Posted]:
    """The player's games, the earliest first."""
    rows = context.db.rows(
        "SELECT id, day, mode, total, lost, practice, conceded, id IN removed"
        " FROM games WHERE player = ? ORDER BY seq",
        context.me,
    )
    return [Posted(game_id, date.fromordinal(day), *rest) for game_id, day, *rest in rows]


def owner_of(db: Database, game_id: str) -> Player | None:
    number = db.value("SELECT player FROM games WHERE id = ?", game_id)
    return players.with_id(db, number) if number else None
