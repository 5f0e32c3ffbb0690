"""Work that goes on even if the caller who started it hangs up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from yowzie.store.errors import StoreError
from yowzie.store.players import AccessRevoked

T = TypeVar("T")

# A debounced task rests for so many times as long as it took, but within these limits, in seconds.
_REST_FACTOR, REST_SECONDS, _LONGEST_REST_SECONDS = 20, 1.0, 10.0

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self.closing = asyncio.Event()  # set once the process is about to end

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    async def rest(self, seconds: float) -> None:
        """Sleep for so long, or until the process is about to end."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.closing.wait()

    async def close(self, seconds: float) -> None:
        """Wait so long for the work to end, and cancel what has not."""
        self.closing.set()
        loop = asyncio.get_running_loop()
        give_up = loop.time() + seconds
        while self._tasks and loop.time() < give_up:
            await asyncio.wait(self._tasks, timeout=give_up - loop.time())
        for task in self._tasks:
            task.cancel()

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A failure of storage is logged where it happens.
        if error and not isinstance(error, StoreError | AccessRevoked):
            log.error("background work failed", exc_info=error)


class DebouncedTask:
    """Background work that is often asked for. Requests during its pause share one run."""

    def __init__(self, background: Background, work: Callable[[], Awaitable[None]]) -> None:
        self._background, self._work = background, work
        self._due = self._running = False
        self._rested_at = 0.0

    def soon(self) -> None:
        self._due = True
        if not self._running:
            self._running = True
            self._background.start(self._run())

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        try:
            while self._due:
                await self._background.rest(self._rested_at - clock())
                self._due, began = False, clock()
                await self._work()
                rest = min(_REST_FACTOR * (clock() - began), _LONGEST_REST_SECONDS)
                self._rested_at = clock() + max(REST_SECONDS, rest)
        finally:
            self._running = False
