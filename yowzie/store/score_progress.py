"""How much of the score file has been read into the database, and whether the boards have changed.

Every question about the scores starts here, and needs none of the code that reads the lines.
"""

import io
import os
import zlib
from typing import BinaryIO, NamedTuple

from yowzie.store import records
from yowzie.store.database import LISTS, Database
from yowzie.store.folder import Folder

SUMS = (
    *("careers", "tallies", "standings", "bests", "records", "dailies", "bbs_days"),
    *("ladder", "past_ladders", "rated_days", "meetings", "badges", "rating_changes"),
)
_CHECKED_BYTES = 4096


class Progress(NamedTuple):
    """How much of the file is taken in. The table `progress` explains its parts."""

    offset: int
    lines: int
    size: int
    checksum: int


def progress(db: Database) -> Progress:
    return Progress(*db.row("SELECT offset, lines, size, checksum FROM progress"))


def is_taken_in(db: Database) -> bool:
    """Whether `games` has all of the file."""
    done = progress(db)
    with opened(db.folder) as file:
        return (
            file.seek(0, os.SEEK_END) == done.size
            and checksum_before(file, done.size) == done.checksum
        )


def share_taken_in(db: Database) -> float:
    with opened(db.folder) as file:
        return min(1, progress(db).size / (file.seek(0, os.SEEK_END) or 1))


def start_over(db: Database) -> None:
    """Forget all that came from the file, so that it is read again."""
    forget_sums(db)
    db.run("DELETE FROM games")
    db.run("DELETE FROM skipped")
    db.run("UPDATE progress SET offset = 0, lines = 0, size = 0, checksum = 0")
    new_edition(db)


def forget_sums(db: Database) -> None:
    """Forget what the games add up to, so that it is worked out again."""
    for table in ("scopes", "unsummed", *SUMS):
        db.run(f"DELETE FROM {table}")


def edition(db: Database) -> str:
    """A random token that is replaced whenever the boards may have changed."""
    return str(db.value("SELECT edition FROM progress"))


def new_edition(db: Database) -> None:
    db.run("UPDATE progress SET edition = ?", records.new_id())
    db.announce(LISTS)


def bulletins_noted(db: Database) -> str:
    """The stamp of what the bulletins were last made from."""
    return str(db.value("SELECT bulletins FROM progress"))


def note_bulletins(db: Database, stamp: str) -> None:
    db.run("UPDATE progress SET bulletins = ?", stamp)


def opened(folder: Folder) -> BinaryIO:
    """The score file, open for reading. One that is missing reads as empty."""
    try:
        return open(folder.scores, "rb")
    except FileNotFoundError:
        return io.BytesIO()


def checksum_before(file: BinaryIO, end: int) -> int:
    """A checksum of the last few lines before an offset, by which an edit there is noticed."""
    start = file.seek(max(0, end - _CHECKED_BYTES))
    return zlib.crc32(file.read(end - start))
