"""Limits the connections that have yet to say who they are and what they want."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

RINGING_SECONDS = 10.0
# A browser opens six at once. Past either limit the oldest is dropped, and not the newest, so
# that connections which say nothing cannot keep out one that is quick.
MOST_FROM_ONE_PLACE = 40
MOST_IN_ALL = 400


class Ringing:
    def __init__(self) -> None:
        self._limits: dict[asyncio.Timeout, str | None] = {}  # the oldest first, with its place

    @asynccontextmanager
    async def counted(self, place: str | None) -> AsyncIterator[None]:
        """Count a connection from a place until the block ends.

        Raises TimeoutError if the block takes too long, or must make way. None is a proxy.
        """
        same = [limit for limit, its in self._limits.items() if place and its == place]
        if len(same) >= MOST_FROM_ONE_PLACE:
            self._drop(same[0])
        elif len(self._limits) >= MOST_IN_ALL:
            self._drop(next(iter(self._limits)))
        async with asyncio.timeout(RINGING_SECONDS) as limit:
            self._limits[limit] = place
            try:
                yield
            finally:
                self._limits.pop(limit, None)

    def _drop(self, limit: asyncio.Timeout) -> None:
        del self._limits[limit]
        if not limit.expired():
            limit.reschedule(0)
