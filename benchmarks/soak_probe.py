"""Runs Yowzie on the moved calendar, and tells what cannot be seen from outside.

On LOOK it writes its figures to probe.json, in the folder where it started. A forked copy does the
collecting and counting, so the server's own garbage, caches and resident memory stay as they were.
"""

import asyncio
import gc
import json
import os
import signal
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from benchmarks import moved_calendar

PROGRAM = [sys.executable, "-m", "benchmarks.soak_probe"]
LOOK, REPORT = signal.SIGUSR2, "probe.json"
_CACHE = type(lru_cache(print))


def _figures():
    gc.unfreeze()
    gc.collect()
    caches = [each for each in gc.get_objects() if type(each) is _CACHE]
    figures = {"live objects": len(gc.get_objects())}
    figures["entries in caches"] = sum(cache.cache_info().currsize for cache in caches)
    for cache in caches:
        cache.cache_clear()
    gc.collect()
    # Unlike the collector's list, these include strings and numbers.
    figures["live blocks with caches emptied"] = sys.getallocatedblocks()
    figures["types"] = Counter(type(each).__qualname__ for each in gc.get_objects())
    return figures


def _report(*_):
    tasks = len(asyncio.all_tasks())
    if copy := os.fork():
        os.waitpid(copy, 0)
        return
    try:
        draft = Path("probe.new")
        draft.write_text(json.dumps(_figures() | {"tasks": tasks}))
        draft.replace(REPORT)
    finally:
        os._exit(0)


if __name__ == "__main__":
    signal.signal(LOOK, _report)
    moved_calendar.run()
