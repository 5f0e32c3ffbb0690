"""The server's CPU for each key of a game, against a bare telnetlib3 server."""

import asyncio
import sys
from itertools import cycle
from pathlib import Path

from benchmarks.light_callers import KEYS, Caller

BARE = [sys.executable, Path(__file__).with_name("bare_server.py")]
TARGET = 2.5
_IN_PLAY = len(KEYS) - 3


async def _cpu_per_key(ours, bare, games=100):
    """For each server: up to the last move, and all told. They take turns, to share the noise."""
    callers = {ours: await Caller.take_name(ours, "Owl"), bare: await Caller.dial(bare)}
    await callers[bare].ask(b"", b"Your name?")
    for caller in callers.values():
        caller.keys = cycle(KEYS)
    spent = {server: [0, 0] for server in callers}
    for _ in range(games):
        for server, caller in callers.items():
            before = server.cpu_seconds
            for pressed in range(len(KEYS)):
                if pressed == _IN_PLAY:
                    spent[server][0] += (server.cpu_seconds - before) / _IN_PLAY / games
                await caller.press()
            await asyncio.sleep(0.01)  # for the bulletins
            spent[server][1] += (server.cpu_seconds - before) / len(KEYS) / games
    assert len(ours.site.games) == games
    return spent.values()


def measure_cpu(site):
    ours, bare = asyncio.run(_cpu_per_key(site.serve(), site.serve(program=BARE)))
    rows = [
        ("server CPU per key in play, saving included", f"{TARGET}x", ours[0] <= TARGET * bare[0]),
        ("the same, with each game's review, posting and bulletins", "", None),
    ]
    for (what, target, met), mine, theirs in zip(rows, ours, bare, strict=True):
        figure = f"{mine * 1e6:.0f} µs ({mine / theirs:.2f}x)"
        yield what, figure, f"bare server {theirs * 1e6:.0f} µs", target, met
