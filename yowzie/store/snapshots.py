"""Copies of what only the database has: one a day, kept for a few days, and one for a backup.

A copy leaves out all that is worked out from the score file, so it is small and quick. The day's
snapshot is taken again after a change such as a new password or a ban, so that losing the database
undoes none.
No copy has callers' addresses, since it may outlast the time for which they are kept.
"""

import re
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

import apsw

from yowzie import dates
from yowzie.store import schema, site
from yowzie.store.database import Database
from yowzie.store.folder import Folder
from yowzie.system.new_files import make_folder, remove_old_drafts, replacing

DAYS_KEPT = 5
NOT_OURS = "is no snapshot that Yowzie can read, so it is left alone"
# The day, and the site's revision.
_NAME = re.compile(r"yowzie-(\d{4}-\d\d-\d\d)-(\d+)\.db")
_APPLICATION_ID_AT = 68  # in an SQLite file's header


def path_for_now(db: Database) -> Path:
    """Where a snapshot of the database as it is now belongs. One is due if nothing is there."""
    return db.folder.snapshots / f"yowzie-{dates.today()}-{site.revision(db)}.db"


def take_if_due(db: Database) -> None:
    """Take a snapshot unless there is a fresh one, and delete those that are no longer needed."""
    if (path := db.reading(path_for_now)).exists():
        return
    make_folder(db.folder.snapshots)
    take(db, path)
    days: list[str] = []
    for older in newest_first(db.folder):
        day = _day_and_revision(older)[0]
        if day in days or len(days) == DAYS_KEPT:
            with suppress(OSError):  # on Windows, while it is being backed up
                older.unlink()
        else:
            days.append(day)
    for place in db.folder.path, db.folder.snapshots:
        remove_old_drafts(place)


def take(db: Database, path: Path) -> None:
    """Write a copy of the kept tables to a file, which is itself a database that can be opened."""
    with (
        replacing(path, private=True) as draft,
        closing(Database(db.folder, draft)) as copy,
        copy.errors_explained(),
    ):
        copy.pragma("journal_mode", "MEMORY")
        copy.pragma("synchronous", "OFF")
        db.reading(copy_kept_tables, copy, with_addresses=False)
        copy.run("UPDATE site SET copied_at = ?", dates.now().timestamp())


def copy_kept_tables(source: Database, empty: Database, with_addresses: bool = True) -> None:
    """Give an empty database the version and the kept tables of another.

    It goes row by row, through the tables' constraints, so that damage is found and not copied.
    """
    schema.migrate(empty, to=source.pragma("user_version"))
    source.pragma("cell_size_check", True)
    with empty:
        for table in schema.KEPT_TABLES:
            if columns := empty.rows(f"PRAGMA table_info({table})"):  # or it came in later
                names = [column[1] for column in columns]
                if table == "visits" and not with_addresses:
                    names[names.index("address")] = "NULL"
                try:
                    empty.executemany(
                        f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})",
                        source.execute(f"SELECT {', '.join(names)} FROM {table} NOT INDEXED"),
                    )
                except (apsw.ConstraintError, apsw.SQLError, UnicodeError) as error:
                    raise source.damaged(error) from None
    if empty.value("SELECT count(*) FROM site") != 1:
        raise source.damaged("its site is missing")


def newest_first(folder: Folder) -> list[Path]:
    """Yowzie's own snapshots. Any that a wrong clock has dated in the future come last."""
    # Until the database is open we go by this machine's zone, which can be 26 hours behind.
    latest = (dates.today() + timedelta(2)).isoformat()

    def age(path: Path) -> tuple[bool, str, int]:
        day, number = _day_and_revision(path)
        return day <= latest, day, number

    return sorted(filter(_is_ours, _named_like_ours(folder)), key=age, reverse=True)


def revision(snapshot: Path) -> int:
    """The site's revision when a snapshot was taken. Unlike its date, this never goes back."""
    return _day_and_revision(snapshot)[1]


def highest_revision(folder: Folder) -> int:
    """The highest revision in a snapshot's name, even if that file cannot be read."""
    return max(map(revision, _named_like_ours(folder)), default=0)


def not_ours(folder: Folder) -> list[Path]:
    """Files that have a snapshot's name, but are none, or are too damaged to tell."""
    return [path for path in _named_like_ours(folder) if not _is_ours(path)]


def _named_like_ours(folder: Folder) -> list[Path]:
    return sorted(path for path in folder.snapshots.glob("*") if _NAME.fullmatch(path.name))


def _day_and_revision(path: Path) -> tuple[str, int]:
    day, number = _NAME.findall(path.name)[0]
    return day, int(number)


def _is_ours(path: Path) -> bool:
    """Whether a file's header says that it is a database of Yowzie's."""
    with suppress(OSError), open(path, "rb") as file:
        file.seek(_APPLICATION_ID_AT)
        return not path.is_symlink() and int.from_bytes(file.read(4)) == schema.APPLICATION_ID
    return False
