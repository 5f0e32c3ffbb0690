"""Renames a player, or merges one into another. Either is one transaction."""

from typing import NamedTuple

from yowzie import dates
from yowzie.errors import Problem
from yowzie.store import (
    lookalikes,
    moderation,
    players,
    saved_games,
    score_progress,
    tables,
)
from yowzie.store.database import Database
from yowzie.store.modes import OWN_MODES, Mode
from yowzie.store.names import Player, Realm, fold
from yowzie.store.results import careers
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import NEVER

# Every column that holds a player's id and changes hands in a merge.
_THEIRS = (
    *(("games", "player"), ("owners", "player"), ("saved_games", "player"), ("seats", "player")),
    ("visits", "player"),
    ("cups", "champion"),
    *(("puzzle_answers", "player"), ("slips", "player"), ("searched_games", "player")),
    ("parties", "player"),
    *(("mutes", "player"), ("mutes", "muted"), ("bbs_users", "player"), ("former_names", "player")),
)


class Rename(NamedTuple):
    old: Player
    new: Player


def rename(db: Database, old: Player, new: Player) -> bool:
    """Give everything of one name to another. Raises Problem.

    Returns whether the new name was on file, and so keeps its own settings and password.
    """
    number, other = players.find_or_add(db, old), players.find(db, new)
    banned = players.is_banned(db, old)
    if players.is_banned(db, new) and not banned:
        raise Problem(f"{new.name} is banned; unban that name first, or choose another")
    # Their lines keep the old name, which somebody else may take.
    db.run("REPLACE INTO owners SELECT id, player FROM games WHERE player = ?", number)
    if old.realm is not new.realm:
        db.run("DELETE FROM credentials WHERE player = ?", number)
        db.run("DELETE FROM bbs_users WHERE player = ?", number)
        db.run("UPDATE players SET password = NULL, unclaimed = FALSE WHERE id = ?", number)
    on_file = "SELECT settings IS NOT NULL OR password IS NOT NULL FROM players WHERE id = ?"
    merges = other != number and bool(db.value(on_file, other))
    if other not in (None, number):
        _refuse_clashes(db, old, new)
        _drop_doubled_games(db, old, new)
        number, other = (other, number) if merges else (number, other)
        merge(db, other, into=number)
    set_name(db, number, new)
    if not old.is_same(new):
        db.run(
            "REPLACE INTO former_names SELECT ?, ?, ?, id, last_daily FROM players WHERE id = ?",
            *(*old.identity, old.name, number),
        )
    for name in (old, new) if banned else ():
        moderation.set_banned(db, name, True)
    for name in old, new:
        db.announce(players.topic_of(name))
    for table_id in db.column(
        "SELECT table_id FROM seats WHERE player = ? AND closed_at IS NULL", number
    ):
        db.announce(tables.topic_of(table_id))
    players.make_a_snapshot_due(db)
    return merges


def set_name(db: Database, number: int, new: Player) -> None:
    """Give a player a name that nobody else has."""
    db.run(
        "UPDATE players SET realm = ?, name = ?, folded = ?, renames = renames + 1 WHERE id = ?",
        *(*new, fold(new.name), number),
    )
    db.run("DELETE FROM looks WHERE player = ?", number)
    lookalikes.store_looks(db, number, new)
    careers.start_over(db, number)  # the Skill board goes by names, and the BBSes' by realms
    score_progress.new_edition(db)


def past(db: Database) -> list[Rename]:
    """Each name that was given up in a rename, with what its player is called now."""
    rows = db.rows(
        "SELECT former.realm, former.name, players.realm, players.name"
        " FROM former_names AS former JOIN players ON id = player"
    )
    return [Rename(Player(Realm(a), old), Player(Realm(b), new)) for a, old, b, new in rows]


def _refuse_clashes(db: Database, old: Player, new: Player) -> None:
    both = f"{old.name} and {new.name}"
    for mode in OWN_MODES:
        games = saved_games.latest(db, old, mode), saved_games.latest(db, new, mode)
        if all(saved and not saved.posted for saved in games):
            raise Problem(f"{both} both have an unfinished {mode} game; one must be finished first")
    seated = "SELECT table_id FROM seats WHERE player = ? AND closed_at IS NULL"
    ids = players.find(db, old), players.find(db, new)
    if db.value("SELECT count(*) FROM parties WHERE player IN (?, ?) AND turn", *ids) > 1:
        raise Problem(f"{both} both have a saved game of pass and play; one must be finished first")
    for table_id in db.column(f"{seated} INTERSECT {seated}", *ids):
        tables.close_if_due(db, table_id)
        if not (table := tables.load(db, table_id)).closed:
            when = "when all have played"
            if table.deadline != NEVER:
                when += f", or on {dates.day_of(table.deadline)}"
            raise Problem(f"{both} share an open table; it closes {when}")


def _drop_doubled_games(db: Database, old: Player, new: Player) -> None:
    """Where both names have a saved game of one mode, keep only one."""
    for mode in OWN_MODES:
        moving, staying = saved_games.latest(db, old, mode), saved_games.latest(db, new, mode)
        if moving and staying:
            dropped = staying if _takes_the_place(moving, staying) else moving
            db.run("DELETE FROM saved_games WHERE id = ?", dropped.id)


def _takes_the_place(moving: SavedGame, staying: SavedGame) -> bool:
    """Whether the old name's game is kept, rather than the new name's of the same mode."""
    if moving.mode is Mode.DAILY and moving.day == staying.day:
        return moving.posted and not staying.posted  # an unfinished one would be a second try
    if moving.posted != staying.posted:
        return not moving.posted
    return (moving.day, moving.number) > (staying.day, staying.number)


def merge(db: Database, number: int, into: int) -> None:
    """Hand all that a player has to another, and delete their row."""
    careers.start_over(db, number)
    db.run("REPLACE INTO owners SELECT id, player FROM games WHERE player = ?", number)
    db.run(  # a finished party gives way to the other's
        "DELETE FROM parties WHERE player = ? AND NOT turn AND ? IN (SELECT player FROM parties)",
        *(number, into),
    )
    for table, column in _THEIRS:
        db.run(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?", into, number)
    db.run("DELETE FROM mutes WHERE player = muted")
    db.run(
        "UPDATE players SET (last_call, last_daily, unclaimed) = ("
        "    SELECT max(last_call), max(last_daily), min(unclaimed) FROM players"
        "    WHERE id IN (?1, ?2)"
        ") WHERE id = ?1",
        *(into, number),
    )
    for table in "looks", "unsummed", "credentials":
        db.run(f"DELETE FROM {table} WHERE player = ?", number)
    db.run("DELETE FROM players WHERE id = ?", number)
