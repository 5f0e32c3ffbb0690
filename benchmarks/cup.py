"""The weekly cup: what it costs to end a round and pair the next, and to read the standings."""

import random
import time
from statistics import median

import pytest

from tests.support.cups import FRI, MON, SUN, WED, Calendar, enter, play
from tests.support.visit import with_services
from yowzie.game.cup import advance
from yowzie.rules.boxes import BOXES
from yowzie.store import cups, table_status

WEEKS = 3


def measure(site):
    with pytest.MonkeyPatch.context() as patch:
        calendar, chance = Calendar(site, patch), random.Random(1)
        for run, (size, share) in enumerate(((300, 1), (300, 0.7), (301, 0.7))):
            names, costs = [f"P{n}" for n in range(size)], {WED: [], FRI: [], SUN: []}
            for week in range(run * WEEKS, (run + 1) * WEEKS):
                calendar.go_to(7 * week + MON)
                site.write(enter, *names)
                for day, its_costs in costs.items():
                    site.write(_play, chance.sample(names, round(size * share)), chance)
                    with_services(site, lambda services: services.tables.settle())
                    calendar.go_to(7 * week + day)
                    with site.database() as db:
                        its_costs.append(_cpu_ms(db.writing, advance))
            slowest = max(map(median, costs.values()))
            what = f"CPU to end a round and pair {size}, of whom {share:.0%} have played"
            yield what, f"{slowest:.0f} ms", "", "100 ms", slowest < 100
        with site.database() as db:
            reading = median(_cpu_ms(db.reading, cups.load) for _ in range(9))
            check = median(
                _cpu_ms(db.reading, table_status.a_cup_round_has_ended) for _ in range(99)
            )
        yield "CPU to read a whole cup", f"{reading:.1f} ms", "", "", None
        yield "CPU for the menu's check", f"{check:.3f} ms", "", "", None


def _play(db, names, chance):
    for name in names:
        play(db, name, chance.sample(BOXES, len(BOXES)))


def _cpu_ms(transaction, work):
    began = time.process_time()
    transaction(work)
    return (time.process_time() - began) * 1000
