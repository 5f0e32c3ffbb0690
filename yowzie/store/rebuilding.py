"""Makes the database anew: from the best that is left of it and the score file, or a backup."""

from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from yowzie import dates
from yowzie.rules.game import write_move
from yowzie.store import cup_rounds, making, players, schema, score_file, site, snapshots, tables
from yowzie.store.credentials import CODES
from yowzie.store.database import Database
from yowzie.store.errors import StoreError, Unusable
from yowzie.store.folder import Folder
from yowzie.store.importer import old_files
from yowzie.store.modes import Mode
from yowzie.store.names import Player
from yowzie.store.opening import NotOurs, version_of
from yowzie.store.results import summing


class Amended(NamedTuple):
    """What was done about dice that may have been seen since a snapshot or a backup was made."""

    practice_day: bool  # new tries at today's daily dice do not count
    practice_games: int  # unfinished ones
    closed_tables: int


class Losses(NamedTuple):
    """What a rebuild lost by starting from a snapshot, or from the score file alone."""

    snapshot: Path | None  # that was used instead, if there was a good one
    taken_at: datetime | None
    amended: Amended
    locked: list[Player]  # who need a code from the sysop


class Rebuilt(NamedTuple):
    games: int
    losses: Losses | None
    set_aside: Path | None  # the database that could not be used


def rebuild(
    folder: Folder,
    time_zone: str,
    rules: str,
    ranked: tuple[str, ...],
    report: Callable[[float], object],
) -> Rebuilt:
    """Replace the database. The exclusive lock is held. `report` is told the share done."""
    if not folder.database.exists() and not _was_lost(folder):
        making.make_or_migrate(folder, time_zone)
    source = _best_source(folder)
    with making.drafting(folder, folder.next_database) as db:
        if source is None:
            schema.migrate(db)
            making.add_site(db, time_zone)
        else:
            with closing(Database(folder, source)) as old:
                old.reading(snapshots.copy_kept_tables, db)
            schema.migrate(db)
        db.writing(site.change_zone, time_zone)
        db.reading(site.use_zone)
        db.writing(score_file.add_missing_players)
        summing.catch_up(db, rules, ranked, report)
        losses = None if source == folder.database else db.writing(_make_safe, source)
        games = db.value("SELECT count(*) FROM games WHERE NOT conceded")
    set_aside = _clear_the_way(folder, keep=losses is not None)
    making.put_in_place(folder)
    return Rebuilt(games, losses, set_aside)


def prepare_restore(folder: Folder, backup: Path) -> Amended | None:
    """Make the next database from a backup's. Raises Unusable. The exclusive lock is held.

    What has been ended or seen since stays so, if the present database is this site's and can be
    read. Otherwise that is not known, and this returns None.
    """
    # A restore that was cut short may have left only the database that it had made.
    latest = folder.database if folder.database.exists() else folder.next_database
    with closing(Database(folder, None)) as present:
        is_sound = False
        with suppress(StoreError):
            is_sound = _copy_if_sound(latest, present)
        with (
            closing(Database(folder, backup)) as source,
            making.drafting(folder, folder.next_database) as db,
        ):
            version_of(source)
            source.reading(snapshots.copy_kept_tables, db)
            schema.migrate(db)
            if not is_sound or site.public_id(present) != site.public_id(db):
                return None
            db.reading(site.use_zone)
            db.writing(_keep_present_credentials, present)
            return db.writing(_unrank_seen_dice, present)


def _keep_present_credentials(db: Database, present: Database) -> None:
    """Give the league and each player the secrets that they have now, not those of a backup."""
    revision, backups_revision = site.revision(present), site.revision(db)
    if revision < backups_revision:
        return  # the backup is the later of the two, as on a spare machine
    db.run("UPDATE site SET revision = ?", revision)
    db.run("DELETE FROM league")
    db.executemany("INSERT INTO league VALUES (?, ?, ?, ?)", present.rows("SELECT * FROM league"))
    # A name that is not on file, such as an erased one, has nothing to say about its secrets.
    for its_number, uid, realm, password, passwords, unclaimed in present.rows(
        "SELECT id, uid, realm, password, passwords, unclaimed FROM players"
        " WHERE settings IS NOT NULL"
    ):
        same = "SELECT id FROM players WHERE uid = ? AND realm = ? AND passwords <= ?"
        if (number := db.value(same, uid, realm, passwords)) is None:
            continue
        update = "UPDATE players SET password = ?, passwords = ?, unclaimed = ? WHERE id = ?"
        db.run(update, password, passwords, unclaimed, number)
        if revision > backups_revision:
            db.run("DELETE FROM credentials WHERE player = ?", number)
        else:  # either may be the later, and no device was ended between the two
            db.run("DELETE FROM credentials WHERE player = ? AND kind IN (?, ?)", number, *CODES)
        columns = "hash, kind, label, seen"
        for row in present.rows(f"SELECT {columns} FROM credentials WHERE player = ?", its_number):
            insert = f"REPLACE INTO credentials ({columns}, player) VALUES (?, ?, ?, ?, ?)"
            db.run(insert, *row, number)


def _unrank_seen_dice(db: Database, present: Database) -> Amended:
    """See that nobody plays for a rank with dice that they have seen since a backup was made."""
    today = dates.today()
    seen_today, practice = site.is_a_practice_day(present, today), 0
    seen_tables = set(present.column("SELECT id FROM tables WHERE closed_at IS NOT NULL"))
    for game_id, player, mode, day, number, table_id, length, is_practice in present.rows(
        "SELECT id, player, mode, day, number, table_id, length(moves), practice FROM saved_games"
    ):
        as_far = "SELECT 1 FROM saved_games WHERE id = ? AND length(moves) >= ? AND practice >= ?"
        if db.value(as_far, game_id, length, is_practice):
            continue
        if table_id:
            seen_tables.add(table_id)
            continue
        seen_today |= mode == Mode.DAILY and day == today.toordinal()
        practice += db.run(  # that game, or an earlier one whose place it has taken
            "UPDATE saved_games SET practice = TRUE WHERE NOT (over OR practice) AND (id = ?"
            " OR table_id IS NULL AND player = ? AND mode = ? AND (day, number) <= (?, ?))",
            *(game_id, player, mode, day, number),
        )
    to_close = seen_tables.intersection(db.column("SELECT id FROM tables WHERE closed_at IS NULL"))
    for table_id in to_close:
        _cut_short(db, table_id)
    if seen_today:
        db.run("UPDATE site SET practice_day = ?", today.toordinal())
    return Amended(seen_today, practice, len(to_close))


def _was_lost(folder: Folder) -> bool:
    """Whether a missing database is gone, and not just still to be made or put in place."""
    if folder.next_database.exists():
        return False
    return bool(snapshots.newest_first(folder)) or (
        folder.scores.exists() and not old_files.find(folder)
    )


def _best_source(folder: Folder) -> Path | None:
    """The database, unless a sound snapshot has a later revision, as in a copy that lacks a WAL."""
    best, most = None, -1
    for path in folder.database, *snapshots.newest_first(folder):
        worth_reading = path == folder.database or snapshots.revision(path) > most
        if worth_reading and (revision := _revision_if_sound(folder, path)) > most:
            best, most = path, revision
    return best


def _revision_if_sound(folder: Folder, path: Path) -> int:
    """A database's revision, or -1 if its kept tables are damaged. The rest can be made again."""
    with closing(Database(folder, None)) as copy:
        if not _copy_if_sound(path, copy):
            return -1
        return site.revision(copy)


def _copy_if_sound(path: Path, empty: Database) -> bool:
    """Copy a file's kept tables, and return whether they are there and sound. Raises NotOurs."""
    if not path.exists():
        return False
    try:
        with closing(Database(empty.folder, path)) as db:
            version_of(db)
            db.reading(snapshots.copy_kept_tables, empty)
    except NotOurs:
        raise
    except Unusable:
        return False
    schema.migrate(empty)
    return True


def _make_safe(db: Database, snapshot: Path | None) -> Losses:
    """See that nobody gains by the loss of all that came after a snapshot."""
    _finish_posted_games(db)
    practice = db.run(
        "UPDATE saved_games SET practice = TRUE WHERE table_id IS NULL AND NOT (over OR practice)"
    )
    open_tables = db.column("SELECT id FROM tables WHERE closed_at IS NULL")
    for table_id in open_tables:
        _cut_short(db, table_id)
    taken_at = db.value("SELECT copied_at FROM site")
    # A snapshot is taken at each revision, so their names tell whether this one is behind.
    own = site.revision(db)
    highest = max(own, snapshots.highest_revision(db.folder))
    if snapshot is None or own < highest:
        db.run("UPDATE players SET unclaimed = FALSE")  # somebody may have claimed it since
    db.run("DELETE FROM credentials WHERE kind IN (?, ?)", *CODES)  # or spent one of these
    db.run(
        "UPDATE site SET practice_day = ?, copied_at = NULL, revision = ?",
        dates.today().toordinal(),
        highest + 1,  # so that a new snapshot is due
    )
    locked = players.locked_out(db)
    when = datetime.fromtimestamp(taken_at, UTC) if taken_at else None
    return Losses(snapshot, when, Amended(True, practice, len(open_tables)), locked)


def _cut_short(db: Database, table_id: str) -> None:
    """Close a table whose later dice may have been seen. Nobody loses by not having finished."""
    tables.close(db, table_id, dates.now(), with_losses=False)
    cup_rounds.draw_if_cut_short(db, table_id)


def _finish_posted_games(db: Database) -> None:
    """Mark as finished each saved game that the score file already has."""
    posted = "SELECT id, conceded FROM saved_games JOIN games USING (id) WHERE NOT posted"
    for game_id, conceded in db.rows(posted):
        db.run("UPDATE saved_games SET posted = TRUE WHERE id = ?", game_id)
        if conceded:
            continue
        try:
            moves = " ".join(map(write_move, score_file.game_at(db, game_id).moves))
            db.run("UPDATE saved_games SET moves = ?, over = TRUE WHERE id = ?", moves, game_id)
        except StoreError:  # its line was edited, which `yowzie check` tells of
            db.run("DELETE FROM saved_games WHERE id = ?", game_id)


def _clear_the_way(folder: Folder, keep: bool) -> Path | None:
    """Take the old database away. One that was not the source is kept, under a new name."""
    if not (keep and folder.database.exists()):
        folder.database.unlink(missing_ok=True)
        return None
    aside = folder.database.with_name(f"yowzie.db.damaged-{dates.now():%Y%m%d-%H%M%S-%f}")
    folder.database.rename(aside)
    with suppress(FileNotFoundError):
        folder.wal.rename(f"{aside}-wal")
    return aside
