"""Tells listeners in the same event loop that something has changed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

# While the event loop rests, the thread that syncs the database has Python to itself.
_BREATHER_SECONDS = 0.002


class Changes:
    """Tells listeners that something has changed. They look for themselves to see what."""

    def __init__(self) -> None:
        self.count = 0
        self._listeners: set[Callable[[], object]] = set()

    def announce(self) -> None:
        self.count += 1
        for listener in list(self._listeners):
            listener()

    def always_tell(self, listener: Callable[[], object]) -> None:
        """Call the listener at each change, until it is forgotten."""
        self._listeners.add(listener)

    def forget(self, listener: Callable[[], object]) -> None:
        self._listeners.discard(listener)

    def heard_by(self, listener: Callable[[], object]) -> "_Listening":
        """Call the listener at each change, until the `with` block ends."""
        return _Listening(self, listener)

    async def until(self, done: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for a condition, testing it at each change. Returns False if time ran out."""
        changed = asyncio.Event()
        with self.heard_by(changed.set), suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done():
                    await changed.wait()
                    changed.clear()
        return bool(done())


class _Listening:
    """A class and not a generator, since every caller holds several for the whole call."""

    __slots__ = ("_changes", "_listener")

    def __init__(self, changes: Changes, listener: Callable[[], object]) -> None:
        self._changes, self._listener = changes, listener

    def __enter__(self) -> None:
        self._changes.always_tell(self._listener)

    def __exit__(self, *error: object) -> None:
        self._changes.forget(self._listener)


class Watch:
    """Tells whether any of some things has changed since it was made.

    Make it before looking at the thing itself, so that no change falls between the two.
    """

    def __init__(self, *watched: Changes) -> None:
        self.watched = watched
        self._seen = self._count()

    def changed(self) -> bool:
        return self._seen != self._count()

    def _count(self) -> int:
        total = 0
        for changes in self.watched:
            total += changes.count
        return total


async def take_a_turn(queue: asyncio.Lock | asyncio.Semaphore) -> None:
    """Wait behind others who woke at the same time, while the event loop serves everyone else."""
    crowded = queue.locked()
    async with queue:
        await asyncio.sleep(_BREATHER_SECONDS if crowded else 0)
