"""What anybody may see of one player: their figures and their latest games."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from yowzie.store.boards import Board, Named
from yowzie.store.history import PastGame
from yowzie.store.modes import Mode
from yowzie.store.names import Player
from yowzie.store.results import badges
from yowzie.store.results.scope import Context

LATEST_GAMES = 12
# A score at an open table is for those who have played its dice.
_PUBLIC = """
    FROM games WHERE player = ? AND NOT (practice OR conceded) AND id NOT IN removed
    AND NOT (mode = 'table' AND opponent IN (SELECT id FROM tables WHERE closed_at IS NULL))
"""


class PlayerPage(NamedTuple):
    id: str
    named: Named
    games: int
    best: int
    average: float
    cost: float  # of their choices, in an average game
    yowzies: int
    rating: int | None
    latest: list[PastGame]  # the latest first
    progress: Sequence[badges.Progress] = ()


def find(context: Context, player_id: str) -> PlayerPage | None:
    """The page of the player with an id, if they have a game to show."""
    db = context.db
    number = db.value("SELECT id FROM players WHERE uid = ?", player_id)
    sums = db.row(
        f"SELECT count(*), max(total), avg(total), avg(lost), sum(yowzies) {_PUBLIC}", number
    )
    if not sums[0]:
        return None
    rows = db.rows(
        f"SELECT id, day, mode, rules, total, lost, yowzies {_PUBLIC} ORDER BY seq DESC LIMIT ?",
        number,
        LATEST_GAMES,
    )
    latest = [
        PastGame(its, date.fromordinal(day), Mode(mode), *rest) for its, day, mode, *rest in rows
    ]
    rating = db.value(f"SELECT rating FROM ladder WHERE {context.in_scope} AND player = ?", number)
    games, best, average, cost, yowzies = sums
    named = context.named([number])[number]
    return PlayerPage(
        player_id,
        named,
        games,
        best,
        average,
        cost,
        yowzies,
        rating and round(rating),
        latest,
        badges.progress(context, number),
    )


def id_of(context: Context, player: Player) -> str:
    """The id in the address of a player's page."""
    query = "SELECT uid FROM players WHERE realm = ? AND folded = ?"
    return str(context.db.value(query, *player.identity) or "")


def linked(context: Context, board: Board) -> Board:
    """A board whose rows have the ids of their players."""
    entries = [
        each
        if each.whole_bbs or each.unfinished
        else each._replace(player_id=id_of(context, Player(each.realm, each.name)))
        for each in board.entries
    ]
    return board._replace(entries=entries)
