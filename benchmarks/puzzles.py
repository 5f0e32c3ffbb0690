"""Puzzles: how soon one appears, and how long the search for one keeps other callers waiting."""

import time
from itertools import pairwise
from statistics import median

from benchmarks.startup import read_until
from tests.support.bbs import Door
from tests.support.games import seed
from tests.support.site import Server
from yowzie.coach.puzzles import LEVELS, search
from yowzie.rules.rule_sets import RULE_SETS, rule_set

DOORS, DAYS, TARGET = 21, 365, 50


def measure(site):
    yield from _in_new_doors(site)
    yield from _over_a_year()


def _in_new_doors(site):
    site.run("scores")  # which makes the database
    steps = {
        "Z to the puzzles' menu, with its imports": ("z", b"What next?"),
        "from there to the day's first puzzle": ("\r", b"Roll which dice?"),
        "from an answer to its verdict": ("12345\r", b"Why"),
        "from there to the next puzzle": ("\r", b"Small Total"),
    }
    waits, work = ({what: [] for what in steps} for _ in range(2))
    for day in range(DOORS):
        site.sql("UPDATE site SET daily_secret = ?", seed(day))  # which makes other puzzles
        site.sql("DELETE FROM puzzle_answers")
        door = Door(site)
        meter = Server(site, door.process, None)
        read_until(door.caller, b"Your choice?")
        for what, (keys, sign) in steps.items():
            time.sleep(0.1)
            start, cpu = time.perf_counter(), meter.cpu_seconds
            door.caller.type(keys)
            waits[what].append(read_until(door.caller, sign) - start)
            work[what].append(meter.cpu_seconds - cpu)
        door.caller.type("\x03")
        door.process.wait()
    for what, seconds in waits.items():
        usual = median(seconds) * 1000
        figure = f"{usual:.0f} ms (slowest of {DOORS}: {max(seconds) * 1000:.0f})"
        figure += f", {median(work[what]) * 1000:.0f} ms of CPU"
        yield f"new door, {what}", figure, "", f"{TARGET} ms", usual <= TARGET


def _over_a_year():
    searches, steps = [], []
    for rules in RULE_SETS:
        for day in range(DAYS):
            for level in LEVELS:
                times = [time.process_time()]
                times += (
                    time.process_time() for _ in search(seed(day), rule_set(rules, 63), level)
                )
                searches.append((times[-1] - times[0]) * 1000)
                steps += ((after - before) * 1000 for before, after in pairwise(times))
    searches.sort()
    usual, most = median(searches), searches[len(searches) * 99 // 100]
    figure = f"{usual:.0f} ms of CPU (99%: {most:.0f}, slowest: {searches[-1]:.0f})"
    what = "finding a puzzle ahead of time, over a year under both rule sets"
    yield what, figure, "", "", None
    longest = max(steps)
    yield "longest step of those searches", f"{longest:.1f} ms of CPU", "", "", None
