"""A connection to yowzie.db, through which everything is read and written in transactions."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import apsw

from yowzie.store.errors import Busy, DiskFailure, StoreError, Unusable
from yowzie.store.folder import Folder

P = ParamSpec("P")
T = TypeVar("T")
Change = tuple[int, str]  # an announcement's serial number and topic

# A write takes milliseconds. One that keeps others out for this long is stuck.
LOCK_SECONDS = 10
RETRY_SECONDS = 0.02
# Only pages that are used take any. It holds the index of a million games' ids.
CACHE_KIB = 32 * 1024
_KEPT_CHANGES = 10_000
_KEPT_STATEMENTS = 500  # compiled; the end of a game and a menu use more than the usual 100
# The topic of every change that the menu, a board or a list of tables may show.
LISTS = "lists"
_FROM_WRONG_VALUES = (
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
    apsw.ConstraintError,
)
_BUSY = apsw.BusyError, apsw.ProtocolError
_DAMAGED = apsw.CorruptError, apsw.NotADBError
_REFUSED = apsw.CantOpenError, apsw.IOError, apsw.PermissionsError, apsw.ReadOnlyError
_EXPLAINED = *_BUSY, *_DAMAGED, *_REFUSED, apsw.FullError


class Database(apsw.Connection):
    """The store's functions take one of these first, and are run by `reading` or `writing`."""

    def __init__(self, folder: Folder, path: Path | None, read_only: bool = False) -> None:
        """Connect to a file that exists or, with None, to a temporary database."""
        flags = apsw.SQLITE_OPEN_READONLY if read_only else apsw.SQLITE_OPEN_READWRITE
        self.folder, self.path = folder, path
        self._files: list[tuple[str, int]] = []  # each with its inode
        self.announced: list[Change] = []  # by the latest transaction
        with self.errors_explained():
            flags |= 0 if path else apsw.SQLITE_OPEN_CREATE
            super().__init__(str(path or ""), flags, statementcachesize=_KEPT_STATEMENTS)
            # Or SQLite compiles a query with `LIMIT ?` again each time that it is run.
            self.config(apsw.SQLITE_DBCONFIG_ENABLE_QPSG, 1)

    def reading(
        self, work: "Callable[Concatenate[Database, P], T]", *a: P.args, **k: P.kwargs
    ) -> T:
        """Run a function that sees the database as of one moment. Raises StoreError."""
        return self._transaction("BEGIN", work, a, k)

    def writing(
        self, work: "Callable[Concatenate[Database, P], T]", *a: P.args, **k: P.kwargs
    ) -> T:
        """Run a function whose changes are made all together, or not at all if it raises."""
        self.refuse_if_gone()
        return self._transaction("BEGIN IMMEDIATE", work, a, k)

    def rows(self, query: str, *values: Any) -> list[Any]:
        return self.execute(query, values).fetchall()

    def row(self, query: str, *values: Any) -> Any:
        """The first row, or None."""
        return self.execute(query, values).fetchone()

    def value(self, query: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        row = self.row(query, *values)
        return row[0] if row else None

    def column(self, query: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.execute(query, values)]

    def run(self, statement: str, *values: Any) -> int:
        """Run an INSERT, UPDATE or DELETE, and return how many rows it changed."""
        self.execute(statement, values)
        return self.changes()

    def announce(self, topic: str) -> None:
        """Tell every process that something has changed. Those who follow it read it again."""
        self.run("INSERT INTO changes (topic) VALUES (?)", topic)
        self.announced.append((serial := self.last_insert_rowid(), topic))
        if serial % 1000 == 0:
            self.run("DELETE FROM changes WHERE serial <= ?", serial - _KEPT_CHANGES)

    def last_change(self) -> int:
        return self.value("SELECT max(serial) FROM changes") or 0

    def changes_after(self, serial: int) -> list[Change]:
        """Each later announcement that is still kept."""
        return self.rows("SELECT serial, topic FROM changes WHERE serial > ?", serial)

    def share(self, synced: bool) -> None:
        """Set up a connection to the live file. `synced` commits survive a power cut."""
        with self.errors_explained():
            self.pragma("synchronous", "FULL" if synced else "NORMAL")
            self.pragma("cache_size", -CACHE_KIB)
            self.pragma("cell_size_check", True)
            self.pragma("secure_delete", True)  # or old addresses would linger in free space
            self.pragma("journal_size_limit", 8 * 1024 * 1024)
            self.value("SELECT 1 FROM site")  # which opens the WAL
        paths = str(self.folder.database), str(self.folder.wal)
        self._files = [(path, _inode(path)) for path in paths]

    def wait_when_busy(self) -> None:
        """Block until other writers are done. Only for a process that serves no callers."""

        def try_again(tries: int) -> bool:
            time.sleep(RETRY_SECONDS)
            return tries * RETRY_SECONDS < LOCK_SECONDS

        self.set_busy_handler(try_again)

    def refuse_if_gone(self) -> None:
        """Raise Unusable if the file was deleted or replaced. SQLite would go on writing to it."""
        for path, inode in self._files:
            if _inode(path) != inode:
                raise Unusable(
                    f"{path} was deleted or replaced while in use, so nothing more is saved to it;"
                    " if it is lost, run: yowzie rebuild"
                )

    def damage(self) -> str:
        """The first damage that SQLite's own check finds, or "". It reads the whole file."""
        try:
            found = str(self.value("PRAGMA integrity_check(1)"))
        except (apsw.CorruptError, apsw.NotADBError, apsw.SQLError, UnicodeError) as error:
            return str(error)
        return "" if found == "ok" else found.splitlines()[-1]

    def damaged(self, why: object) -> Unusable:
        return Unusable(f"{self.path} is damaged ({why}); with nobody on, run: yowzie rebuild")

    @contextmanager
    def errors_explained(self) -> Iterator[None]:
        """Raise SQLite's errors as the store's own."""
        try:
            yield
        except _EXPLAINED as error:
            raise self._explained(error) from error

    def _explained(self, error: apsw.Error) -> StoreError:
        if isinstance(error, _BUSY):
            return Busy()
        if isinstance(error, _DAMAGED):
            return self.damaged(error)
        full = isinstance(error, apsw.FullError)
        return DiskFailure((os.strerror(errno.ENOSPC) if full else str(error)).lower())

    def _transaction(self, begin: str, work: Callable[..., T], args: Any, keywords: Any) -> T:
        self.announced = []
        try:
            self.execute(begin)
            try:
                result = work(self, *args, **keywords)
                self.execute("COMMIT")
            except _FROM_WRONG_VALUES:
                # SQLite reads some damage as rows of NULL. Otherwise this is a bug of ours.
                if why := self.damage():
                    raise self.damaged(why) from None
                raise
            finally:
                if self.in_transaction:
                    self.execute("ROLLBACK")
        except _EXPLAINED as error:
            raise self._explained(error) from error
        return result


def _inode(path: str) -> int:
    try:
        return os.stat(path).st_ino
    except (FileNotFoundError, NotADirectoryError):
        return 0
