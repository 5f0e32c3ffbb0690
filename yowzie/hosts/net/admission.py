"""Counts the calls on all listeners together, and says when there is no room for another."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from yowzie.config import Config
from yowzie.hosts.net.party import Party

BUSY = "all lines are busy"

log = logging.getLogger(__name__)


class NoRoom(Exception):
    """Its text is the reason, for the caller."""


class Slot:
    """One admitted call."""

    def __init__(self, place: str) -> None:
        self.place = place
        # Ends the call if it is only being held for a caller who is away. Returns whether it did.
        self.give_way: Callable[[], bool] = lambda: False


class Admission:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._slots: dict[Slot, None] = {}  # the oldest first
        self._by_place: Counter[str] = Counter()

    @contextmanager
    def slot(self, party: Party) -> Iterator[Slot]:
        """Count a call until the block ends. Raises NoRoom."""
        most = self._config.max_per_address if party.most is None else party.most
        if 0 < most <= self._by_place[party.place] and not self._make_room(party.place):
            raise NoRoom(f"there are too many calls from {party.called}")
        if 0 < self._config.max_callers <= len(self._slots) and not self._make_room(None):
            raise NoRoom(BUSY)
        slot = Slot(party.place)
        self._slots[slot] = None
        self._by_place[slot.place] += 1
        try:
            yield slot
        finally:
            self._free(slot)

    def _make_room(self, place: str | None) -> bool:
        for slot in self._slots:
            if place in (None, slot.place) and slot.give_way():
                self._free(slot)
                return True
        return False

    def _free(self, slot: Slot) -> None:
        if slot in self._slots:
            del self._slots[slot]
            self._by_place[slot.place] -= 1
            if not self._by_place[slot.place]:
                del self._by_place[slot.place]


def log_refusal(way: str, place: str, why: str) -> None:
    log.info("call by nobody on %s %s: turned away: %s", way, place, why)


def turned_away(way: str, place: str, why: str) -> str:
    """Log a refusal, and return what to tell the caller."""
    log_refusal(way, place, why)
    return f"Sorry, {why}. Please call again later."
