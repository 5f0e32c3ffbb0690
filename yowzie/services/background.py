"""Work that goes on even if the caller who started it hangs up."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from yowzie.store.players import Shut
from yowzie.store.records import StoreError

T = TypeVar("T")

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    async def close(self, seconds: float) -> None:
        """Wait so long for the work to end, and cancel what has not."""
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
        if error and not isinstance(error, StoreError | Shut):
            log.error("background work failed", exc_info=error)
