"""What lives where in the scores folder, who may use it, and reading the sysop's own files."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from yowzie import system
from yowzie.errors import Problem
from yowzie.system.new_files import make_folder


class Folder:
    """The paths in a scores folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.scores = path / "scores.jsonl"
        self.database = path / "yowzie.db"
        self.wal, self.shm = path / "yowzie.db-wal", path / "yowzie.db-shm"
        self.next_database = path / "yowzie.db-next"  # complete, and about to take its place
        self.lock = path / "yowzie.lock"
        self.snapshots = path / "snapshots"
        self.imported = path / "before-3.0"  # where the files of earlier releases are put

    def prepare(self) -> None:
        """Make the folder if need be, and insist that it can be written."""
        self.check_drive()
        try:
            make_folder(self.path)
        except OSError as error:
            raise self._unwritable(system.explain(error)) from None
        self.check()

    def check_drive(self) -> None:
        """Insist that the folder's drive or share is there, lest its scores seem to be gone."""
        if not os.path.exists(self.path.anchor or os.curdir):
            raise Problem(
                f"cannot reach the scores folder {self.path}: there is no drive {self.path.drive};"
                " connect it, or change [scores] directory in door.cfg"
            )

    def check(self) -> None:
        """Insist that the folder can be written, or made. This makes nothing."""
        self.check_drive()
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                self.database.stat()  # fails if no folder could have that name
        except OSError as error:
            raise self._unwritable(system.explain(error)) from None
        nearest = next(path for path in (self.path, *self.path.parents) if path.exists())
        if not nearest.is_dir():
            raise self._unwritable(f"{nearest} is no folder")
        # SQLite would open a database that it cannot write, and leave files that lock others out.
        for path in (nearest, self.scores, self.database, self.wal, self.shm, self.lock):
            if not os.access(path, os.R_OK | os.W_OK) and path.exists():
                raise self._unwritable(f"{path.name} is read-only to this user")

    def other_user(self) -> str | None:
        """The user who keeps scores here, if we could not use their files or they ours."""
        if os.path.exists(self.database):
            usable = os.access(self.database, os.R_OK | os.W_OK)
            return None if usable else system.other_owner(self.database)
        if not os.path.exists(self.path):
            return None
        if system.is_shared_by_a_group(self.path) and os.access(self.path, os.W_OK):
            return None
        return system.other_owner(self.scores if os.path.exists(self.scores) else self.path)

    def refuse_other_users(self) -> None:
        """Insist that this user can share the private files of whoever keeps scores here."""
        if user := self.other_user():
            import shlex

            command = shlex.join([sys.executable, "-m", "yowzie", *sys.argv[1:]])
            raise Problem(f"{self.path} belongs to {user}; run: sudo -u {user} {command}")

    def _unwritable(self, why: str) -> Problem:
        return Problem(f"cannot write to the scores folder {self.path}: {why}")


def read_named_file(setting: str, path: Path, most_bytes: int) -> bytes:
    """Read a small file that a setting names. Raises Problem."""
    try:
        if not path.is_file():  # reading a pipe would never end
            raise Problem(f"{setting}: there is no file {path}")
        with open(path, "rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Problem(f"{setting}: {path} cannot be read: {system.explain(error)}") from None
    if len(data) > most_bytes:
        raise Problem(f"{setting}: {path} is over {most_bytes // 1024} KiB")
    return data
