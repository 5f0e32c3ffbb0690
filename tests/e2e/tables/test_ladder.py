"""Head-to-head records and ratings follow from the score lines alone."""

import json
import random
from collections import Counter
from datetime import date, timedelta

from tests.support.games import line
from tests.support.tables import boards
from tests.support.visit import PLAIN, visit
from yowzie.store import score_progress

NAMES = "Ann", "Bob", "Cy", "Di"


def at(table, name, total, day=None):
    record = json.loads(line(name, total, day, mode="table"))
    return json.dumps(record | {"v": 2, "rules": "classic", "table": table}).encode() + b"\n"


def ladder(site):
    return {entry["name"]: entry["rating"] for entry in boards(site)["ladder"]}


def test_a_result_stands_once_both_are_posted_and_a_pair_is_rated_once_a_day(site):
    yesterday = date.today() - timedelta(1)
    site.add_lines(at("t1", "Ann", 200, yesterday))
    assert ladder(site) == {}
    site.add_lines(at("t1", "Bob", 100, yesterday))
    assert ladder(site) == {"Ann": 1516, "Bob": 1484}
    site.add_lines(at("t2", "Ann", 200, yesterday), at("t2", "Bob", 100, yesterday))
    assert ladder(site) == {"Ann": 1516, "Bob": 1484}
    site.add_lines(at("t3", "Ann", 100), at("t3", "Bob", 200))
    assert ladder(site) == {"Bob": 1501, "Ann": 1499}
    [record] = boards(site)["head_to_head"]
    assert (record["name"], record["won"], record["lost"], record["drawn"]) == ("Ann", 2, 1, 0)
    site.run("players", "remove", "Bob")
    assert ladder(site) == {}


def test_the_live_ladder_equals_a_rebuilt_one_and_a_plain_count(site):
    chance, lines = random.Random(5), []
    for number in range(150):
        day = date.today() - timedelta(50 - number // 3)
        seated = chance.sample(NAMES, chance.randint(2, 4))
        lines += [(f"t{number}", name, chance.randrange(100, 110), day) for name in seated]
    for start in range(0, len(lines), 100):
        site.add_lines(*(at(*each) for each in lines[start : start + 100]))
        live = boards(site)
    site.write(score_progress.start_over)
    assert boards(site) == live
    ratings, rated = Counter(dict.fromkeys(NAMES, 1500.0)), set()
    for number, (table, name, total, day) in enumerate(lines):
        for its_table, rival, its_total, _ in lines[:number]:
            pair = day, frozenset((name, rival))
            if its_table == table and pair not in rated:
                rated.add(pair)
                result = (total > its_total) + (total == its_total) / 2
                change = 32 * (result - 1 / (1 + 10 ** ((ratings[rival] - ratings[name]) / 400)))
                ratings[name] += change
                ratings[rival] -= change
    assert ladder(site) == {name: round(rating) for name, rating in ratings.items()}


def test_both_rivals_names_can_be_read_in_40_columns(site):
    site.add_lines(at("t1", "Pat Smith", 200), at("t1", "Mo Phone", 100))
    shown = visit(site, "s", "7", terminal=PLAIN, window=(40, 24)).last
    assert "Pat Smith v Mo Phone" in shown.text
