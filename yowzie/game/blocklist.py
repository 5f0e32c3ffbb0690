"""The server's copy of the sysop's blocks, which is kept fresh while anybody is connected."""

import asyncio
from collections.abc import Sized
from contextlib import suppress
from ipaddress import ip_network

from yowzie.changes import Changes
from yowzie.game.storage import Storage
from yowzie.store import blocks
from yowzie.store.database import Database
from yowzie.store.errors import StoreError

# The list is followed for this long at least, so a flood of short connections shares one read.
_FOLLOW_SECONDS = 0.25
# A connection waits this long for a busy database, and is then judged by the last list.
_READ_SECONDS = 1.0
_MOST_LOGGED = 1000


class Blocklist:
    def __init__(self, storage: Storage, connections: Sized) -> None:
        self.changes = Changes()
        self._storage, self._connections = storage, connections
        self._networks: frozenset[blocks.Network] = frozenset()
        self._sizes: set[tuple[int, int]] = set()  # the IP versions and prefix lengths among them
        self._logged: set[str] = set()  # the places that have been turned away
        self._following: asyncio.Task[None] | None = None
        self._has_read = asyncio.Event()
        self._queue = asyncio.Lock()  # so that no connection overtakes one that waits for the read

    async def refresh(self) -> None:
        """Bring the list up to date. It then stays so until no connection is left."""
        async with self._queue:
            if not self._following or self._following.done():
                self._has_read.clear()
                self._following = asyncio.create_task(self._follow())
            await self._has_read.wait()

    def holds(self, place: str) -> bool:
        """Whether an IPv4 address or an IPv6 /64, here called a place, is blocked."""
        if not self._networks:
            return False
        network = ip_network(place)
        around = (network.supernet(new_prefix=n) for v, n in self._sizes if v == network.version)
        return not self._networks.isdisjoint(around)

    def is_first_try(self, place: str) -> bool:
        """Whether a blocked place is new since the list changed, and so worth a line in the log."""
        if is_new := place not in self._logged and len(self._logged) < _MOST_LOGGED:
            self._logged.add(place)
        return is_new

    def close(self) -> None:
        if self._following:
            self._following.cancel()

    async def _follow(self) -> None:
        """Follow the list, but not for ever: an idle server must let go of its database."""
        loop = asyncio.get_running_loop()
        failed = loop.create_future()
        patience = loop.call_later(_READ_SECONDS, self._has_read.set)
        try:
            with suppress(StoreError), self._storage.failed.heard_by(failed.cancel):
                async with self._storage.follow(blocks.TOPIC, _read) as followed:
                    self._take(followed.value)
                    with followed.changes.heard_by(lambda: self._take(followed.value)):
                        while self._connections and not failed.done():
                            await asyncio.wait([failed], timeout=_FOLLOW_SECONDS)
        finally:
            patience.cancel()
            self._has_read.set()

    def _take(self, networks: frozenset[blocks.Network]) -> None:
        self._has_read.set()
        if networks != self._networks:
            self._networks = networks
            self._sizes = {(network.version, network.prefixlen) for network in networks}
            self._logged.clear()
            self.changes.announce()


def _read(db: Database, _before: object) -> frozenset[blocks.Network]:
    return frozenset(blocks.everything(db))
