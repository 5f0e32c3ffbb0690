"""The games that a sysop has taken off the boards. Their lines stay in the score file."""

from collections.abc import Iterable

from yowzie.store import cup_rounds, players, score_progress, tables
from yowzie.store.database import Database
from yowzie.store.names import Player
from yowzie.store.results import careers


def game_ids(db: Database, player: Player) -> list[str]:
    """The ids of all a player's games.

    Those begun at a table or on the daily dice are included: they reach a board even unfinished.
    """
    return db.column(
        "SELECT id FROM games WHERE player = ?1 UNION SELECT id FROM saved_games"
        " WHERE player = ?1 AND mode IN ('table', 'daily') AND NOT posted",
        players.find(db, player),
    )


def remove(db: Database, player: Player, ids: Iterable[str]) -> int:
    """Take some of a player's games off the boards. Returns how many were not off already.

    With a game at a table that they made go the invitations to it.
    """
    return _change(db, player, "INSERT OR IGNORE INTO removed VALUES (?)", ids)


def restore(db: Database, player: Player, ids: Iterable[str]) -> int:
    """Put some of a player's games back on the boards. Returns how many were off."""
    return _change(db, player, "DELETE FROM removed WHERE id = ?", ids)


def _change(db: Database, player: Player, statement: str, ids: Iterable[str]) -> int:
    changed = sum(db.run(statement, game_id) for game_id in ids)
    if changed:
        careers.start_over(db, players.find_or_add(db, player))
        score_progress.new_edition(db)
        players.make_a_snapshot_due(db)
        tables.review_those_of(db, player)
        cup_rounds.recount(db, player)
    return changed
