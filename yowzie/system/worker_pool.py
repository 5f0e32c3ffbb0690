"""Threads for calls that block.

ThreadPoolExecutor won't do: it joins its threads at exit, so one stuck on a line or a disk would
hang the node.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_Job = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


class WorkerPool:
    """Runs blocking calls in the order given, on up to `most` threads, made as needed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._threads = self._unfinished = 0

    def call(self, work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._unfinished += 1
        if self._threads < min(self._most, self._unfinished):
            self._threads += 1
            threading.Thread(target=self._serve, daemon=True).start()
        self._jobs.put((future, work, args))
        return future

    def close(self) -> None:
        for _ in range(self._threads):
            self._jobs.put(None)

    def _serve(self) -> None:
        while job := self._jobs.get():
            self._run(*job)
            del job  # or an idle thread would keep its last call's arguments alive

    def _run(
        self, future: asyncio.Future[Any], work: Callable[..., Any], args: tuple[Any, ...]
    ) -> None:
        result = error = None
        try:
            result = None if future.cancelled() else work(*args)
        except Exception as raised:
            error = raised
        with suppress(RuntimeError):  # the loop has closed
            future.get_loop().call_soon_threadsafe(self._finish, future, result, error)

    def _finish(self, future: asyncio.Future[Any], result: Any, error: Exception | None) -> None:
        self._unfinished -= 1
        if future.cancelled():
            return
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)
