"""Keeps a server's memory level, without the garbage collector's stopping every caller at once.

A full collection takes up to a second with 2,000 callers, and collecting the young takes a
tenth of all time, since the screens' caches keep making objects that live on. Neither finds
much: play makes no reference cycles, and a call that ends breaks its own. So the collector is
off, and is run only if memory has grown by more than the callers and the caches account for.

It also hands freed memory back, which Python and the C library would keep for months.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

from yowzie.system import trim_the_heap

_LOOK_SECONDS = 1.0
_TRIM_SECONDS = 60.0
# In Python's memory blocks. A call takes about half as many, with its share of the caches.
_BLOCKS_A_CALL = 1500
_SPARE_BLOCKS = 500_000  # which the caches can fill


class Sweeper:
    def __init__(self, calls: Sized) -> None:
        self._calls = calls
        self._allowed = self._blocks_beyond_the_calls() + _SPARE_BLOCKS
        gc.disable()
        self._look_later()
        _trim_now_and_then()

    def sweep_if_need_be(self) -> None:
        if self._blocks_beyond_the_calls() > self._allowed:
            gc.collect()
            self._allowed = max(self._allowed, self._blocks_beyond_the_calls() + _SPARE_BLOCKS)
        else:
            _empty_the_free_lists()

    def _blocks_beyond_the_calls(self) -> int:
        return sys.getallocatedblocks() - _BLOCKS_A_CALL * len(self._calls)

    def _look_later(self) -> None:
        self.sweep_if_need_be()
        asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look_later)


def _trim_now_and_then() -> None:
    trim_the_heap()
    asyncio.get_running_loop().call_later(_TRIM_SECONDS, _trim_now_and_then)


def _empty_the_free_lists() -> None:
    """Give back the dead tuples that Python keeps for reuse, which creep up to 5 MiB.

    Only a full collection does that. With all objects frozen it has none to look at, and is quick.
    """
    gc.freeze()
    gc.collect()
    gc.unfreeze()
