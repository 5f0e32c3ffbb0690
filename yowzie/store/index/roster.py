"""What a sysop asks about players. It takes in every game, whether or not a board counts it."""

from datetime import date
from typing import NamedTuple

from yowzie.store.index.view import View
from yowzie.store.names import Player, Realm


class Activity(NamedTuple):
    played: int  # finished games
    last_day: date


class Posted(NamedTuple):
    id: str
    day: date
    mode: str
    total: int
    lost: float
    practice: bool
    conceded: bool
    removed: bool


def everyone(view: View) -> list[Player]:
    """Everyone who has a game, even if it is removed."""
    return list(_numbered(view).values())


def activity(view: View) -> dict[str, Activity]:
    """How much and how lately each player has played, by their key."""
    players = _numbered(view)
    rows = view.db.execute("SELECT player, sum(NOT conceded), max(day) FROM games GROUP BY player")
    return {players[n].key: Activity(played, date.fromordinal(day)) for n, played, day in rows}


def games(view: View) -> list[Posted]:
    """The player's games, the earliest first."""
    rows = view.db.execute(
        "SELECT id, day, mode, total, lost, practice, conceded, id IN removed"
        " FROM games WHERE player = ? ORDER BY seq",
        [view.me],
    )
    return [Posted(game_id, date.fromordinal(day), *rest) for game_id, day, *rest in rows]


def owner_of(view: View, game_id: str) -> Player | None:
    row = view.db.execute("SELECT player FROM games WHERE id = ?", [game_id]).fetchone()
    return _numbered(view)[row[0]] if row else None


def _numbered(view: View) -> dict[int, Player]:
    rows = view.db.execute(
        "SELECT id, realm, name, (SELECT name FROM games WHERE player = players.id ORDER BY seq)"
        " AS first, id IN (SELECT player FROM careers) FROM players WHERE first IS NOT NULL"
    )
    return {
        number: Player(Realm(realm), name if has_a_career else first)
        for number, realm, name, first, has_a_career in rows
    }
