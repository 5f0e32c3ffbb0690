"""How soon a new process shows the menu, and how soon it leaves."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from itertools import product
from statistics import median

from tests.support.bbs import PIPES, PTY, SOCKET, Door
from tests.support.client import NC
from tests.support.games import many_lines

TARGET = 1.4


def _seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def read_until(caller, text):
    """Wait for some bytes, with no emulator to slow things. Returns the time when they came."""
    shown = b""
    while text not in shown:
        shown += os.read(caller.reading, 65536)
    return time.perf_counter()


def _door(site):
    """Seconds from the start to the menu."""
    start = time.perf_counter()
    door = Door(site)
    end = read_until(door.caller, b"Your choice?")
    door.caller.type("\x03")
    door.process.wait()
    return end - start


def measure_door(site):
    site.run("scores")  # which makes the database
    # They take turns, to share the noise.
    pairs = [(_door(site), _seconds(sys.executable, "-c", "import asyncio")) for _ in range(31)]
    ours, theirs = (median(times) * 1000 for times in zip(*pairs, strict=True))
    figure, baseline = f"{ours:.0f} ms ({ours / theirs:.2f}x)", f"import asyncio {theirs:.0f} ms"
    yield "door, start to menu", figure, baseline, f"{TARGET}x", ours <= TARGET * theirs


def measure_leaving(site):
    site.folder.scores.write_bytes(b"".join(many_lines(100_000)))
    ways = [
        lambda door: door.caller.type("q"),
        lambda door: door.caller.type("\x03"),
        lambda door: door.caller.close(),
        lambda door: door.process.send_signal(signal.SIGHUP),
        lambda door: door.process.terminate(),
    ]
    waits = []
    wwiv = replace(PTY, bbs="WWIV 5.9.0", time_left=999)
    for host, leave in product([SOCKET, PTY, PIPES, wwiv], ways):
        door = Door(site, host)
        door.at_menu()
        start = time.perf_counter()
        leave(door)
        door.process.wait()
        waits.append(time.perf_counter() - start)
    what = "door gone after Q, Ctrl-C, a hang-up or a signal; slowest of 20"
    yield what, f"{max(waits) * 1000:.0f} ms", "", "1 s", max(waits) <= 1
    server = site.serve()
    start = time.perf_counter()
    server.dial(NC).expect("Your name?")
    wait = time.perf_counter() - start
    yield (
        "first prompt for a client that answers nothing",
        f"{wait * 1000:.0f} ms",
        "",
        "1 s",
        wait <= 1,
    )
