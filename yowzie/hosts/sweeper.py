"""Keeps Python's garbage collector from stopping every caller at once.

Left alone, it goes by the count of objects made less those freed. The screens' caches free as
many as they make, so with 2,000 callers it waits for seconds and then pauses for 100 ms. Sweeping
the young often cures that, but would bring on a full collection, of 300 ms, every few seconds.
"""

import asyncio
import gc

_YOUNG_SECONDS = 0.1
_YOUNG_SWEEPS_PER_FULL = 6000  # ten minutes
_FEWEST_ENDED_CALLS = 100


class Sweeper:
    def __init__(self) -> None:
        self._ended = 0
        gc.set_threshold(*gc.get_threshold()[:2], _YOUNG_SWEEPS_PER_FULL)
        self._sweep_young()

    def call_ended(self, still_on: int) -> None:
        """Old garbage is what ended calls leave, so it is swept once they outnumber live ones."""
        self._ended += 1
        if self._ended > max(still_on, _FEWEST_ENDED_CALLS):
            self._ended = 0
            gc.collect()

    def _sweep_young(self) -> None:
        gc.collect(1)
        asyncio.get_running_loop().call_later(_YOUNG_SECONDS, self._sweep_young)
