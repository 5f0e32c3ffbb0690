"""Badges, from score files."""

import random
from datetime import date, timedelta

import pytest

from tests.support.games import line
from tests.support.sysop import sysop
from yowzie.store import score_progress
from yowzie.store.names import Player, Realm
from yowzie.store.results import badges

TODAY = date.today()
V2 = {"v": 2, "rules": "classic"}
NO_ZERO = [1] * 11 + [50, 1]


def ago(days):
    return TODAY - timedelta(days)


def progress(site, name="Al"):
    found = site.ask(lambda b: badges.progress(b, b.me), Player(Realm.PORT, name))
    return {each.badge.key: each for each in found}


def earned(site, name="Al"):
    return {key: each.day for key, each in progress(site, name).items() if each.day}


def match(opponent, lead):
    return {"total": 100, "mode": "versus", "opponent": opponent, "opponent_total": 100 - lead}


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ({"total": 249}, ""),
        ({"total": 250}, "250"),
        ({"total": 300}, "250 300"),
        ({"total": 300, "v": 2, "rules": "standard"}, "250 300"),
        ({"total": 98, "boxes": [63] + [0] * 12}, "bonus"),
        ({"total": 62, "boxes": NO_ZERO}, "yowzie no_zero"),
        ({"lost": 5}, ""),
        ({"lost": 0.05}, "sharp"),
        ({"lost": 0.04}, "sharp flawless"),
        (match("oracle", 0), ""),
        (match("oracle", 4), "oracle"),
        (match("shark", 3), "shark narrow"),
        (match("rookie", 1), "rookie narrow"),
        (match("rookie", -1), ""),
        ({"total": 3}, ""),
    ],
)
def test_what_one_game_earns(site, game, keys):
    site.add_lines(line("Al", id="g", **game))
    new = site.ask(lambda b: badges.earned_by_game(b, "g"), Player(Realm.PORT, "Al"))
    assert [badge.key for badge in new] == keys.split()
    assert earned(site) == dict.fromkeys(keys.split(), TODAY)


@pytest.mark.parametrize(
    "kind",
    [
        {"mode": "daily"},
        {"mode": "table", "table": "t", **V2},
        {"practice": True},
        {"mode": "versus", "opponent": "oracle", "conceded": True, **V2},
    ],
)
def test_only_a_players_own_dice_earn_badges_for_scores_and_play(site, kind):
    site.add_lines(line("Al", 300, boxes=NO_ZERO, lost=0, **kind))
    assert earned(site) == {}


def test_a_count_goes_on_from_call_to_call_and_is_news_once(site):
    for number in range(11):
        assert progress(site)["10_games"][1:] == ((TODAY, 10) if number == 10 else (None, number))
        site.add_lines(line("Al", id=f"g{number}"), line("Al", practice=True))
    new = site.ask(
        lambda b: [n for n in range(11) if badges.earned_by_game(b, f"g{n}")],
        Player(Realm.PORT, "Al"),
    )
    assert new == [9]


def test_a_merge_joins_two_streaks_and_a_removal_breaks_them(site):
    site.add_lines(*(line("Al" if n % 2 else "Bo", day=ago(n), mode="daily") for n in range(7)))
    site.add_lines(line("Bo", 250, id="high"))
    assert (earned(site), progress(site)["7_days"].so_far) == ({}, 1)
    sysop(site, "rename Bo Al")
    assert earned(site).items() >= {"7_days": TODAY, "250": TODAY}.items()
    before = earned(site)
    for action, after in ("remove", {}), ("restore", before):
        sysop(site, f"{action} Al")
        assert earned(site) == after


def test_a_duel_a_month_and_a_cup(site):
    duel = (
        line(name, total, mode="table", table="t", **V2) for name, total in (("Al", 9), ("B", 8))
    )
    site.add_lines(line("Al", 100, ago(70)), line("B", 99, ago(70)), *duel)
    number = site.ask(lambda b: b.me, Player(Realm.PORT, "B"))
    site.sql(
        "INSERT INTO cups VALUES (?, 'classic', 63, 3, NULL, ?, 3, 2)", ago(20).toordinal(), number
    )
    assert earned(site) == {"duel": TODAY, "month": ago(70)}
    assert earned(site, "B") == {"cup": ago(14)}
    sysop(site, "remove B")
    assert earned(site) == {"month": ago(70)}


def test_the_latest_badges_since_a_day(site):
    days = {"Old": ago(7), "Al": ago(6), "Bo": TODAY, "Cy": TODAY, "Wrong clock": ago(-1)}
    site.add_lines(*(line(name, 250, day) for name, day in days.items()))

    def latest(most):
        found = site.ask(lambda b: badges.earned_since(b, ago(6), most), Player(Realm.PORT, "Al"))
        return [(each.who.player.name, each.day, each.mine) for each in found]

    assert latest(9) == [("Cy", TODAY, False), ("Bo", TODAY, False), ("Al", ago(6), True)]
    assert latest(1) == [("Cy", TODAY, False)]


def test_a_recount_gives_the_same_badges_however_the_games_arrived(site):
    chance = random.Random(1)
    lines = [line("Al", day=ago(n), mode="daily") for n in range(40)]
    lines += [line("Al", chance.randrange(320), ago(n), boxes=NO_ZERO) for n in range(80)]
    chance.shuffle(lines)
    for at in range(0, len(lines), 7):
        site.add_lines(*lines[at : at + 7])
        as_they_came = earned(site)
    stored = site.sql("SELECT * FROM badges")
    assert (as_they_came["7_days"], as_they_came["30_days"]) == (ago(33), ago(10))
    assert {"100_games", "yowzies"} <= as_they_came.keys()
    site.write(score_progress.start_over)
    assert (earned(site), site.sql("SELECT * FROM badges")) == (as_they_came, stored)
