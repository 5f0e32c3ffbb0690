"""Tells callers of changes in the database, whichever process has made them.

Whatever writes something that others may be looking at announces its topic, in the same
transaction. A process looks for new topics after each write of its own, and ten times a second.
However many callers follow a thing, the process keeps one copy, and only its latest state.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from yowzie.changes import Changes
from yowzie.store import site
from yowzie.store.database import Change, Database

T = TypeVar("T")

LOOK_SECONDS = 0.1


class Followed(Generic[T]):
    """The latest state of something in the database."""

    def __init__(self, value: T, read: Callable[[Database, T], T]) -> None:
        self.value, self._read = value, read
        self.changes = Changes()
        self.followers = 0

    def refresh(self, db: Database) -> None:
        if (value := db.reading(self._read, self.value)) != self.value:
            self.value = value
            self.changes.announce()


class Follower:
    """Polls the database's announcements, and reads again whatever is followed under them."""

    def __init__(self, poll: Callable[[], None]) -> None:
        """Make a follower that calls `poll` when it is time to `look`."""
        self._poll = poll
        self._followed: dict[str, Followed[Any]] = {}
        self._stale: set[str] = set()  # the topics of those that are still to be read again
        self._serial = 0  # of the last change that was seen
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def follow(
        self, topic: str, value: T, read: Callable[[Database, T], T]
    ) -> Iterator[Followed[T]]:
        """Keep something fresh until the block ends.

        `value` has just been read. `read` is given the state before, to save reading it all.
        """
        if topic not in self._followed:
            self._followed[topic] = Followed(value, read)
        followed = self._followed[topic]
        followed.followers += 1
        try:
            self._poll()  # or an older copy could be behind `value`
            yield followed
        finally:
            followed.followers -= 1
            if not followed.followers:
                del self._followed[topic]

    def start(self, db: Database) -> None:
        """Begin looking at a database that has just been opened."""
        if self._timer is None:
            self._serial = db.reading(Database.last_change)
            self._look_later()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def look(self, db: Database, ours: Sequence[Change] = ()) -> None:
        """Read again whatever is followed and has changed. Raises StoreError.

        `ours` are the announcements of a write that this process has just made. If they follow on
        from the last that was seen, nobody else has made any.
        """
        changes = ours
        if not ours or ours[0][0] != self._serial + 1:
            db.refuse_if_gone()
            changes = db.reading(Database.changes_after, self._serial)
        if changes:
            self._stale.update(topic for _, topic in changes)
            if changes[0][0] != self._serial + 1:  # some were missed, as after being suspended
                self._stale.update([site.CALENDAR, *self._followed])
            self._serial = changes[-1][0]
        for topic in list(self._stale):
            if topic == site.CALENDAR:
                db.reading(site.use_zone)
            elif followed := self._followed.get(topic):
                followed.refresh(db)
            self._stale.discard(topic)

    def _look_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(LOOK_SECONDS, self._look_now)

    def _look_now(self) -> None:
        self._look_later()
        self._poll()
