"""Erases a person, and leaves their games under an anonymous name. The exclusive lock is held.

Deleted rows would linger in a database's free pages, so a new database is made without them. It
takes the place of the old one last of all. Until then the old one knows the player by name, so
after a kill at any point the erasure can be asked for again.
"""

from collections.abc import Callable
from contextlib import closing
from hashlib import sha256

from yowzie.store import (
    anonymizing,
    making,
    players,
    renaming,
    score_progress,
    snapshots,
    tables,
)
from yowzie.store.database import Database
from yowzie.store.folder import Folder
from yowzie.store.names import Player, fold
from yowzie.system.new_files import make_folder, remove_drafts

# The tables whose rows go with their `player`. In the others, that id leads to nothing personal.
PERSONAL_TABLES = (
    *("bbs_users", "former_names", "mutes", "credentials", "parties"),
    *("puzzle_answers", "slips", "searched_games"),
)


def erase(
    folder: Folder, live: Database, player: Player, publish: Callable[[Database], None]
) -> Player:
    """Erase a player from a database that has taken in the score file, and close it.

    `publish` is given the new database, to write the bulletins from. Returns the anonymous name.
    """
    number, alias = live.writing(_prepare, player)
    anonymizing.rewrite(folder.scores, alias)
    with making.drafting(folder, folder.database) as new:
        with closing(Database(folder, None)) as scratch:
            live.reading(snapshots.copy_kept_tables, scratch)
            scratch.writing(_forget, number, alias.new)
            scratch.reading(snapshots.copy_kept_tables, new)
        publish(new)
        _replace_snapshots(new)
        remove_drafts(folder.path, but=new.path)
        with live.errors_explained():
            live.pragma("wal_checkpoint", "TRUNCATE")
        live.close()
        folder.wal.unlink(missing_ok=True)
        folder.shm.unlink(missing_ok=True)
    return alias.new


def _prepare(db: Database, player: Player) -> tuple[int, anonymizing.Alias]:
    """Gather all of a player under one id, in a way that holds whatever name their lines have."""
    number = players.find_or_add(db, player)
    uid = db.value("SELECT uid FROM players WHERE id = ?", number)
    # Nobody can type a # in a name. The realm stays, so a BBS keeps what they scored for it.
    anonymous = Player.of_alias(player.realm, f"Erased #{sha256(uid.encode()).hexdigest()[:8]}")
    if (from_an_earlier_try := players.find(db, anonymous)) not in (None, number):
        renaming.merge(db, from_an_earlier_try, into=number)
    db.run("REPLACE INTO owners SELECT id, player FROM games WHERE player = ?", number)
    game_ids = set(db.column("SELECT id FROM games WHERE player = ?", number))
    renames = renaming.past(db)
    former = {old for old, new in renames if new.is_same(player)}
    others = {old.identity for old, new in renames if not new.is_same(player)}
    names = {player}
    for name in former | anonymizing.names_on(db.folder.scores, game_ids):
        row = players.find(db, name)
        in_use = db.value(f"SELECT {players.IN_USE} FROM players WHERE id = ?", row)
        if not (in_use or name.identity in others):
            names.add(name)
            if row not in (None, number):  # made for an old line's name, or for its ban
                renaming.merge(db, row, into=number)
    score_progress.start_over(db)  # the lines are about to move
    return number, anonymizing.Alias(game_ids, names, anonymous, uid)


def _forget(db: Database, number: int, anonymous: Player) -> None:
    for table in PERSONAL_TABLES:
        db.run(f"DELETE FROM {table} WHERE player = ?", number)
    db.run("DELETE FROM mutes WHERE muted = ?", number)
    db.run("DELETE FROM saved_games WHERE player = ? AND table_id IS NULL", number)
    db.run("UPDATE visits SET address = NULL WHERE player = ?", number)
    # A new row, so that no column is overlooked. The ban keeps anybody from being invited as it.
    uid = db.value("SELECT uid FROM players WHERE id = ?", number)
    db.run(
        "REPLACE INTO players (id, uid, realm, name, folded, banned) VALUES (?, ?, ?, ?, ?, TRUE)",
        *(number, uid, *anonymous, fold(anonymous.name)),
    )
    for table_id, seat in db.rows("SELECT table_id, seat FROM seats WHERE player = ?", number):
        _delete_talk(db, table_id, seat)
        _leave(db, table_id, seat)


def _delete_talk(db: Database, table_id: str, seat: int) -> None:
    """Delete what one seat said. A table's lines must stay numbered without gaps."""
    others = "SELECT seat, text, at FROM talk WHERE table_id = ? AND seat != ? ORDER BY line"
    rest = db.rows(others, table_id, seat)
    db.run("DELETE FROM talk WHERE table_id = ?", table_id)
    for line, said in enumerate(rest):
        db.run("INSERT INTO talk VALUES (?, ?, ?, ?, ?)", table_id, line, *said)


def _leave(db: Database, table_id: str, seat: int) -> None:
    """See that an open table does not wait for a player who will never come."""
    table = tables.load(db, table_id)
    if table.closed:
        return
    if table.seats[seat].to_play:
        db.run("UPDATE seats SET declined = TRUE WHERE table_id = ? AND seat = ?", table_id, seat)
    if seat == 0:
        db.run("UPDATE tables SET for_anybody = FALSE WHERE id = ?", table_id)
    tables.close_if_due(db, table_id)


def _replace_snapshots(db: Database) -> None:
    fresh = db.reading(snapshots.path_for_now)
    make_folder(db.folder.snapshots)
    snapshots.take(db, fresh)
    for older in snapshots.newest_first(db.folder):
        if older != fresh:
            older.unlink()
    remove_drafts(db.folder.snapshots)
