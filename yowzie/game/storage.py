"""The database as the event loop uses it. A busy database is waited for without holding it up.

Reads and moves take microseconds, and run on the loop. What waits on the disk runs on one thread,
which has a connection of its own: commits that must be synced, recounts and checkpoints.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from typing import Concatenate, ParamSpec, TypeVar

import apsw

from yowzie.changes import Changes
from yowzie.config import Config
from yowzie.errors import Problem
from yowzie.game.following import Followed, Follower
from yowzie.store import database
from yowzie.store.database import Change, Database
from yowzie.store.errors import Busy, DiskFailure, StoreError, Unusable
from yowzie.store.folder import Folder
from yowzie.store.opening import Opened, open_database
from yowzie.system import explain, in_use
from yowzie.system.worker_pool import WorkerPool

P = ParamSpec("P")
T = TypeVar("T")

# A database that nobody uses is closed after this long, so that it can be rebuilt or restored.
IDLE_SECONDS = 1.0
_FIRST_RETRY_SECONDS = 0.001
_THREAD_WAIT_MS = 5  # for a move on the loop to end, which is quicker than starting again
_CHECKPOINT_PAGES = 1000
_FILE_THREADS = 4

log = logging.getLogger(__name__)


class Storage:
    """Runs the store's functions, which take a Database first. Any failure is a StoreError."""

    def __init__(self, config: Config, opened: Opened | None = None) -> None:
        """Make ready to use a site. Pass `opened` if its database is open already."""
        self.folder = Folder(config.directory)
        self._follower = Follower(self.poll)
        self.failed = Changes()  # announced when the database turns out to be damaged or gone
        self._disk, self._files = WorkerPool(1), WorkerPool(_FILE_THREADS)
        self._time_zone, self._has_set_the_calendar = config.time_zone, False
        self._first = opened  # which the thread uses
        self._second: Database | None = None  # which the thread opens for the loop
        self._on_the_loop: Database | None = None
        self._failure: Unusable | None = None
        self._users = 0
        self._idle: asyncio.TimerHandle | None = None
        self._checkpointing = False

    async def read(
        self, work: Callable[Concatenate[Database, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        async def attempt() -> T:
            return (await self._connection()).reading(work, *a, **k)

        return await self._retrying(attempt)

    async def write(
        self, work: Callable[Concatenate[Database, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Make a small change, which survives the death of the process but not a power cut."""

        async def attempt() -> T:
            db = await self._connection()
            result = db.writing(work, *a, **k)
            if db.announced:
                self.poll(db.announced)
            return result

        return await self._retrying(attempt)

    async def write_synced(
        self, work: Callable[Concatenate[Database, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Make a change that is on the disk when this returns."""

        async def attempt() -> T:
            await self._connection()
            result = await self._disk.call(lambda: self._synced_connection().writing(work, *a, **k))
            self.poll()
            return result

        return await self._retrying(attempt)

    async def with_own_connection(self, work: Callable[[Database], T]) -> T:
        """Do long work that only reads the database, without keeping any write waiting."""

        def connect_and_work() -> T:
            with closing(Database(self.folder, self.folder.database)) as db:
                return work(db)

        async def attempt() -> T:
            await self._connection()
            return await self._files.call(connect_and_work)

        return await self._retrying(attempt)

    @asynccontextmanager
    async def follow(
        self, topic: str, read: Callable[[Database, T | None], T]
    ) -> AsyncIterator[Followed[T]]:
        """Keep something fresh until the block ends. `read` is given its state before, if any."""
        with self.in_use():
            value = await self.read(read, None)
            with self._follower.follow(topic, value, read) as followed:
                yield followed

    async def on_a_thread(self, work: Callable[P, T], *a: P.args, **k: P.kwargs) -> T:
        """Do blocking work that needs no database."""
        return await self._files.call(lambda: work(*a, **k))

    async def open(self) -> None:
        """Open the database now. Raises StoreError if it cannot be used."""
        await self._retrying(self._connection)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep the database, once it is open, from being closed or replaced."""
        self._begin_using()
        try:
            yield
        finally:
            self._end_using()

    def keep_open(self) -> None:
        """Stay in use until `close`, so that a database that is lost is never opened afresh."""
        self._users += 1

    async def close(self, seconds: float) -> None:
        """Close the database, waiting so long at most for a disk that may be stuck."""
        await asyncio.wait([self._disconnect()], timeout=seconds)
        self._disk.close()
        self._files.close()

    async def _retrying(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Make attempts until the database is not busy."""
        clock, rest = asyncio.get_running_loop().time, _FIRST_RETRY_SECONDS
        give_up = clock() + database.LOCK_SECONDS
        self._begin_using()
        try:
            while True:
                try:
                    return await attempt()
                except (StoreError, OSError) as error:
                    self._raise_unless_temporary(error, too_late=clock() >= give_up)
                await asyncio.sleep(rest)
                rest = min(2 * rest, database.RETRY_SECONDS)
        finally:
            self._end_using()

    def _raise_unless_temporary(self, error: StoreError | OSError, too_late: bool) -> None:
        """Log and raise a failure, unless another try may do better."""
        # On Windows, an editor or a virus scanner can hold the score file for a while.
        temporary = in_use(error) if isinstance(error, OSError) else isinstance(error, Busy)
        if temporary and not too_late:
            return
        if isinstance(error, Unusable):
            self._fail(error)
        elif isinstance(error, Busy):
            log.error("the database was locked for %d s", database.LOCK_SECONDS)
        elif isinstance(error, OSError | DiskFailure):
            log.error("storage failed: %s", error)
        if isinstance(error, OSError):
            raise StoreError(explain(error).lower()) from error
        raise error

    def _begin_using(self) -> None:
        self._users += 1
        if self._idle:
            self._idle.cancel()
            self._idle = None

    def _end_using(self) -> None:
        self._users -= 1
        if not self._users:
            seconds = 0 if self._failure else IDLE_SECONDS
            self._idle = asyncio.get_running_loop().call_later(seconds, self._disconnect)

    async def _connection(self) -> Database:
        """The event loop's connection. The database is opened if need be."""
        if self._failure:
            raise Unusable(self._failure.for_the_sysop)
        if self._on_the_loop is None:
            db = await self._disk.call(self._connect)
            self._follower.start(db)  # first, so that it is tried again if it fails
            self._on_the_loop = db
        return self._on_the_loop

    def poll(self, ours: Sequence[Change] = ()) -> None:
        """Pass on what has changed in the database, perhaps by a write that announced `ours`."""
        if self._on_the_loop and not self._failure:
            try:
                self._follower.look(self._on_the_loop, ours)
            except Unusable as failure:
                self._fail(failure)
            except (StoreError, OSError):
                pass  # the next look tries again

    def _fail(self, failure: Unusable) -> None:
        """Save nothing more. Once its callers are gone, the next one opens the database afresh."""
        if not self._failure:
            self._failure = failure
            log.error("%s", failure.for_the_sysop)
            self.failed.announce()

    def _disconnect(self) -> asyncio.Future[None]:
        self._follower.stop()
        self._on_the_loop = self._failure = None
        return self._disk.call(self._close_connections)

    def _note_the_wals_size(self, db: apsw.Connection, name: str, pages: int) -> int:
        """Have the thread empty a long WAL, which SQLite would do on the event loop."""
        if pages >= _CHECKPOINT_PAGES and not self._checkpointing:
            self._checkpointing = True
            self._disk.call(self._checkpoint)
        return apsw.SQLITE_OK

    # The rest runs on the thread.

    def _connect(self) -> Database:
        if self._second is None:
            # A door with newer settings may have changed the calendar since, and has the last word.
            leave_it = self._has_set_the_calendar and self.folder.database.exists()
            try:
                zone = None if leave_it else self._time_zone
                self._first = self._first or open_database(self.folder, zone)
            except StoreError:
                raise
            except Problem as problem:
                raise Unusable(str(problem)) from None
            self._has_set_the_calendar = True
            self._first.db.set_busy_timeout(_THREAD_WAIT_MS)
            second = Database(self.folder, self.folder.database)
            second.share(synced=False)
            second.set_wal_hook(self._note_the_wals_size)
            self._second = second
        return self._second

    def _synced_connection(self) -> Database:
        if self._first is None:
            raise StoreError("Yowzie is shutting down")
        return self._first.db

    def _checkpoint(self) -> None:
        # The first does most of the work while moves go on, and the second lets the WAL restart.
        with suppress(StoreError, apsw.Error):
            for mode in "PASSIVE", "RESTART":
                self._synced_connection().pragma("wal_checkpoint", mode)
        self._checkpointing = False

    def _close_connections(self) -> None:
        with suppress(apsw.Error):
            if self._second:
                self._second.close()
            if self._first:
                self._first.close()
        self._first = self._second = None
