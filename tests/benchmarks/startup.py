"""How soon a new process shows the menu, and the boards."""

import os
import subprocess
import sys
import time
from statistics import median

from tests.support.bbs import Door
from tests.support.games import line, many_lines

RUNS = 31
JSON_PASS = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"


def _seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _door_to_menu(site):
    start = time.perf_counter()
    door = Door(site)
    shown = b""
    while b"Your choice?" not in shown:
        shown += os.read(door.caller.reading, 65536)
    took = time.perf_counter() - start
    door.caller.type("q")
    door.process.wait()
    return took


def measure_door(site):
    lines = list(many_lines(100_000))
    for games in 0, 100_000:
        site.folder.scores.write_bytes(b"".join(lines[:games]))
        runs = [
            (_door_to_menu(site), _seconds(sys.executable, "-c", "import asyncio"))
            for _ in range(RUNS)
        ]
        ours, theirs = map(median, zip(*runs, strict=True))
        yield (
            f"door, start to menu, {games:,} games on file",
            f"{ours * 1000:.0f} ms ({ours / theirs:.2f}x)",
            f"import asyncio {theirs * 1000:.0f} ms",
            "1.8x",
            ours <= 1.8 * theirs,
        )


def measure_board(site):
    for games in 10_000, 100_000:
        site.folder.scores.write_bytes(b"".join(many_lines(games)))
        runs = [
            (
                _seconds(*site.program, "scores", "--config", site.file),
                _seconds(sys.executable, "-c", JSON_PASS, site.folder.scores),
            )
            for _ in range(11)
        ]
        ours, theirs = map(median, zip(*runs, strict=True))
        yield (
            f"the boards in a new process, {games:,} games",
            f"{ours * 1000:.0f} ms ({ours / theirs:.2f}x)",
            f"json.loads pass {theirs * 1000:.0f} ms",
            "2x",
            ours <= 2 * theirs,
        )
    server = site.serve()
    caller = server.dial().sign_in("Night Owl")
    caller.ask("s")
    caller.ask("\n")
    time.sleep(2)  # for the bulletins
    costs = []
    for number in range(11):
        with open(site.folder.scores, "ab") as file:
            file.write(line(f"Newcomer {number}", id=f"new{number}"))
        before = server.cpu_seconds
        caller.ask("s")
        costs.append(server.cpu_seconds - before)
        caller.ask("\n")
    yield (
        "the board in a running server, 100,000 games and one new",
        f"{median(costs) * 1000:.1f} ms of CPU",
        f"json.loads pass {theirs * 1000:.0f} ms",
        "only new lines read",
        median(costs) < theirs / 20,
    )
