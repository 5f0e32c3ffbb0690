"""What the callers in one process share: the settings, the files, and threads to wait on them.

Nothing here blocks the event loop. Files, the score file and password hashes each have their
own threads, so that a queue for one never holds up another.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from datetime import date
from time import monotonic
from typing import Any, TypeVar

from yowzie.config import Config
from yowzie.session.throttle import Throttle
from yowzie.store.boards import Boards
from yowzie.store.files import LOCK_RETRY_SECONDS, LOCK_SECONDS
from yowzie.store.folder import Folder
from yowzie.store.names import Player
from yowzie.store.records import Busy, StoreError
from yowzie.store.scores import ScoreFile
from yowzie.system.threads import Threads

T = TypeVar("T")

_FILE_THREADS = 8
_THINKING_SECONDS = 0.001  # at a stretch

log = logging.getLogger(__name__)


class House:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.folder = Folder(config.directory)
        self.throttle = Throttle()
        self._scores = ScoreFile(self.folder)
        self._file_threads = Threads(_FILE_THREADS)
        self._score_thread = Threads(1)
        self._hash_thread = Threads(1)
        self._thinking = asyncio.Lock()
        self._errands: set[asyncio.Task[Any]] = set()
        self._reading: asyncio.Task[None] | None = None
        self.bulletins_due = False

    async def on_disk(self, work: Callable[..., T], *args: Any) -> T:
        """Raises StoreError, whose text a caller may be shown."""
        return await _patiently(self._file_threads, work, *args)

    async def hashing(self, work: Callable[..., T], *args: Any) -> T:
        return await _patiently(self._hash_thread, work, *args)

    async def with_scores(self, work: Callable[[ScoreFile], T]) -> T:
        """Once the score file has been read to its end."""

        def step() -> list[T]:
            return [] if self._scores.read_some() else [work(self._scores)]

        while not (done := await _patiently(self._score_thread, step)):
            pass
        return done[0]

    async def boards(self, player: Player | None, ask: Callable[[Boards], T]) -> T:
        return await self.with_scores(
            lambda scores: ask(Boards(scores.tally, date.today(), player))
        )

    async def scores_at_hand(self) -> bool:
        """Whether reading the score file to its end will take no time to speak of."""
        return await self.on_disk(self._scores.nearly_read)

    def read_ahead(self) -> None:
        """Read the score file now, so that nobody waits for it later."""

        async def read() -> None:
            with suppress(StoreError):
                await self.with_scores(lambda _: None)

        if self._reading is None:
            self._reading = asyncio.create_task(read())

    async def think(self, steps: Iterable[T]) -> list[T]:
        """Do the coach's work a step at a time, one caller's at once, serving keys in between."""
        done = []
        async with self._thinking:
            began = monotonic()
            for step in steps:
                done.append(step)
                if monotonic() - began > _THINKING_SECONDS:
                    await asyncio.sleep(0)
                    began = monotonic()
        return done

    def errand(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work that goes on even if its caller hangs up."""
        task = asyncio.create_task(work)
        self._errands.add(task)
        task.add_done_callback(self._errand_done)
        return task

    def _errand_done(self, task: asyncio.Task[Any]) -> None:
        self._errands.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, StoreError):  # those are logged where they happen
            log.error("an errand failed", exc_info=error)

    async def close(self, seconds: float) -> None:
        """Give errands a little time. Whatever is cut short is taken up on a later call."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + seconds
        while self._errands and loop.time() < give_up:
            await asyncio.wait(self._errands, timeout=give_up - loop.time())
        for task in filter(None, [self._reading, *self._errands]):
            task.cancel()
        for threads in (self._file_threads, self._score_thread, self._hash_thread):
            threads.close()


async def _patiently(threads: Threads, work: Callable[..., T], *args: Any) -> T:
    loop = asyncio.get_running_loop()
    give_up = loop.time() + LOCK_SECONDS
    while True:
        try:
            return await threads.call(work, *args)
        except Busy:
            if loop.time() >= give_up:
                log.error("a lock in the scores folder has been held for %d s", LOCK_SECONDS)
                raise
        except OSError as error:
            log.error("storage failed: %s", error)
            raise StoreError((error.strerror or "the disk failed").lower()) from error
        await asyncio.sleep(LOCK_RETRY_SECONDS)
