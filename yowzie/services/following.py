"""Keeps what is on disk fresh for the callers who are looking at it.

However many callers follow a thing, the process has one copy and looks at its files once. Only
the latest state is kept, so a slow follower holds nobody up and grows no queue. With nothing
followed, nothing is looked at.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import Any, Generic, TypeVar

from yowzie.changes import Changes
from yowzie.services.storage import Lane
from yowzie.store.records import StoreError

T = TypeVar("T")

LOOK_SECONDS = 0.22
# What is not urgent gets one look in so many, which keeps a waiting door under 1% of a core.
_LOOKS_APART = 4
# A crowded server looks less often. Only changes made by other processes wait for a look.
_SECONDS_A_THING = 0.004

# Each blocks. The first is quick, and gives something new whenever the second would.
Glance = Callable[[T], object]
Read = Callable[[T | None], T]


class Followed(Generic[T]):
    def __init__(self, value: T, glance: Glance[T], read: Read[T], urgent: bool) -> None:
        self.value, self.urgent = value, urgent
        self.changes = Changes()
        self.followers = 0
        self._glance, self._read = glance, read
        self._seen = object()  # which no glance gives, so the first look reads

    def update(self, value: T) -> None:
        """Pass on at once a change that this process has made."""
        if value != self.value:
            self.value = value
            self.changes.announce()

    def look(self) -> Callable[[], None] | None:
        """Look at the disk. If there is news, return what to call on the event loop."""
        value, count = self.value, self.changes.count
        try:
            seen = self._glance(value)
            if seen == self._seen:
                return None
            new = self._read(value)
        except (StoreError, OSError):  # the last good state stays, and a change to it will fail
            return None

        def take() -> None:
            if count == self.changes.count:  # or what was read may be older than what we have
                self._seen = seen
                self.update(new)

        return take


class Follower:
    def __init__(self, disk: Lane, looking: Lane) -> None:
        self._disk, self._looking = disk, looking
        self._followed: dict[Hashable, Followed[Any]] = {}
        self._task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def follow(
        self, key: Hashable, glance: Glance[T], read: Read[T], urgent: bool = True
    ) -> AsyncIterator[Followed[T]]:
        """Follow a thing until the block ends. Its state is read afresh first."""
        if key in self._followed:
            await self.refresh(key)
        if key not in self._followed:
            value = await self._disk.run(read, None)
            self._followed.setdefault(key, Followed(value, glance, read, urgent))
        followed = self._followed[key]
        followed.followers += 1
        self._task = self._task or asyncio.create_task(self._keep_looking())
        try:
            yield followed
        finally:
            followed.followers -= 1
            if not followed.followers:
                del self._followed[key]
            if not self._followed and self._task:
                self._task.cancel()
                self._task = None

    def update(self, key: Hashable, value: object) -> None:
        """Pass on a thing's new state, if anybody follows it."""
        if followed := self._followed.get(key):
            followed.update(value)

    async def refresh(self, key: Hashable) -> None:
        """Look at a thing now, if anybody follows it."""
        while followed := self._followed.get(key):
            count = followed.changes.count
            take = await self._disk.run(followed.look)
            if take is None:
                return
            if count == followed.changes.count:
                take()
                return

    async def _keep_looking(self) -> None:
        for look in cycle(range(_LOOKS_APART)):
            await asyncio.sleep(max(LOOK_SECONDS, _SECONDS_A_THING * len(self._followed)))
            due = [each for each in self._followed.values() if each.urgent or look == 0]
            if not due:
                continue
            with suppress(StoreError):
                for take in await self._looking.run(_look_at, due):
                    take()


def _look_at(things: list[Followed[Any]]) -> list[Callable[[], None]]:
    return [take for thing in things if (take := thing.look())]
