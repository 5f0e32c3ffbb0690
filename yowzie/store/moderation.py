"""Bans and mutes. Each takes a player's invitations, open tables and talk off open screens too."""

from yowzie.store import players, score_progress, tables
from yowzie.store.database import Database
from yowzie.store.names import Player
from yowzie.store.players import Login


def set_banned(db: Database, player: Player, banned: bool) -> bool:
    """Ban a name, or lift its ban. Returns whether that changed anything."""
    changed = players.set_banned(db, player, banned)
    tables.review_those_of(db, player)
    score_progress.new_edition(db)  # the daily board leaves out their unfinished try
    players.make_a_snapshot_due(db)
    return changed


def mute(db: Database, login: Login, other: Player) -> None:
    players.mute(db, login, other)
    tables.review_those_of(db, other)


def unmute(db: Database, login: Login, other: Player) -> None:
    players.unmute(db, players.register(db, login), other)
    tables.review_those_of(db, other)
