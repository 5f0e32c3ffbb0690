"""Tells other processes who is on here, and finds out who is on there."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import cached_property, partial

from yowzie.changes import Changes
from yowzie.game.background import Background
from yowzie.game.following import Followed
from yowzie.game.storage import Storage
from yowzie.store import who
from yowzie.store.database import Database
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.names import Player
from yowzie.store.records import new_id
from yowzie.store.who import Doing, Present

# Changes are gathered for this long, and for longer on a server with many callers to write out.
_GATHER_SECONDS = 0.05
_GATHER_SECONDS_A_CALLER = 0.001


class Everyone:
    """The callers on every node and listener, the earliest first."""

    def __init__(self, callers: Iterable[Present]) -> None:
        self.callers = sorted(callers, key=lambda present: (present.since, present.call))
        self._doings: dict[tuple[str, str], list[Doing]] = {}
        for present in self.callers:
            if present.player:
                self._doings.setdefault(present.player.identity, []).append(present.doing)

    @cached_property
    def shared_names(self) -> set[str]:
        """The folded names that are on in more than one realm."""
        realms = Counter(name for _, name in self._doings)
        return {name for name, count in realms.items() if count > 1}

    def others_than(self, me: Present) -> list[Present]:
        """Everybody else, once each: a closed tab's call can outlast it, beside the next one.

        Of a player's calls, this gives the latest in which they are playing, or else the latest.
        """
        people: dict[object, Present] = {}
        for present in self.callers:
            known = people.get(_person(present))
            if known is None or present.doing.mode or not known.doing.mode:
                people[_person(present)] = present
        people.pop(_person(me), None)
        return [present for present in people.values() if present.call != me.call]

    def is_on(self, player: Player) -> bool:
        return player.identity in self._doings

    def is_at(self, player: Player, table_id: str) -> bool:
        return any(doing.table == table_id for doing in self._doings.get(player.identity, ()))

    def is_playing(self, player: Player, mode: Mode) -> bool:
        return any(doing.mode is mode for doing in self._doings.get(player.identity, ()))


class Presence:
    def __init__(self, storage: Storage, background: Background) -> None:
        self.changes = Changes()  # of `everyone`, while that is being followed
        self._storage, self._background = storage, background
        self._process = new_id(12)
        self._here: dict[str, Present] = {}
        self._people_here: Counter[object] = Counter()  # the calls of each
        self._unreported: set[str] = set()  # the calls that have come, changed or left
        self._elsewhere: Followed[list[Present]] | None = None
        self._everyone: Everyone | None = None
        self._changed = asyncio.Event()
        self._running = False

    def set(self, present: Present) -> None:
        """Note that a call is on, and what it is doing."""
        if (before := self._here.get(present.call)) != present:
            self._here[present.call] = present
            self._people_here[_person(present)] += 1
            if before:
                self._count_out(before)
            self._unreported.add(present.call)
            self._changed.set()
        if not self._running:
            self._running = True
            self._background.start(self._keep_reporting())

    def leave(self, call: str) -> None:
        if present := self._here.pop(call, None):
            self._count_out(present)
            self._unreported.add(call)
            self._changed.set()

    @property
    def everyone(self) -> Everyone:
        """The callers in this process and, within `following`, in all others."""
        if self._everyone is None:
            elsewhere = self._elsewhere.value if self._elsewhere else []
            self._everyone = Everyone([*self._here.values(), *elsewhere])
        return self._everyone

    def latest(self, present: Present) -> Present:
        """The newest state of a call from `everyone`, whose list may lag a little."""
        return self._here.get(present.call, present)

    async def count(self) -> int:
        """How many people are on just now, here and elsewhere."""
        elsewhere = await self._storage.read(who.everyone, self._process)
        others = {_person(present) for present in elsewhere}
        return len(self._people_here) + sum(each not in self._people_here for each in others)

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        """Keep `everyone` fresh until the block ends."""
        read = partial(_elsewhere, self._process)
        async with self._storage.follow(who.TOPIC, read) as elsewhere:
            if elsewhere is not self._elsewhere:
                self._elsewhere, self._everyone = elsewhere, None
                elsewhere.changes.always_tell(self._announce)
            yield

    def _count_out(self, present: Present) -> None:
        person = _person(present)
        self._people_here[person] -= 1
        if not self._people_here[person]:
            del self._people_here[person]

    def _announce(self) -> None:
        self._everyone = None
        self.changes.announce()

    async def _keep_reporting(self) -> None:
        """Store each change, and a heartbeat in between, until nobody is here."""
        try:
            while self._here or self._changed.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(who.HEARTBEAT_SECONDS):
                        await self._changed.wait()
                if self._changed.is_set():
                    if self._here:
                        crowd = len(self._here) * _GATHER_SECONDS_A_CALLER
                        await self._background.rest(max(_GATHER_SECONDS, crowd))
                    self._changed.clear()
                    self._announce()
                calls, self._unreported = self._unreported, set()
                try:
                    await self._storage.write(who.report, self._process, self._here, calls)
                except StoreError:  # who is on is not worth a caller's notice
                    self._unreported |= calls
        finally:
            self._running = False


def _person(present: Present) -> object:
    return present.player.identity if present.player else present.call


def _elsewhere(process: str, db: Database, before: object) -> list[Present]:
    return who.everyone(db, but=process)
