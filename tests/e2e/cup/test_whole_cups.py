"""Whole cups on a moved calendar: who meets whom, and who wins."""

import json
import random
import shutil
import subprocess
from datetime import timedelta
from itertools import count

import pytest

from tests.support.client import PATIENCE
from tests.support.cups import (
    FRI,
    MON,
    MONDAY,
    SAT,
    SUN,
    THU,
    TUE,
    WED,
    enter,
    named,
    play,
    recount,
    seating,
    table_of,
)
from tests.support.killing import was_killed
from tests.support.sysop import assert_all_is_well, command, sysop
from tests.support.visit import visit, with_services
from yowzie.game.cup import advance
from yowzie.rules.boxes import BOXES
from yowzie.rules.game import Game
from yowzie.store import (
    cups,
    moderation,
    seeds,
    table_lists,
    table_making,
    table_seats,
    table_status,
    tables,
)
from yowzie.store.modes import Stakes
from yowzie.store.players import Login


def settle(site):
    with_services(site, lambda services: services.tables.settle())


def champion(site):
    titles = site.read(cups.champions)
    return titles[0].champion.player.name if titles else None


def points(site):
    return {e.who.player.name: e.points for e in site.read(cups.load).standings}


def assert_as_recounted(site):
    cup = site.read(cups.load)
    rows = [(e.who.player.name, e.points, e.rivals_points, e.total) for e in cup.standings]
    assert cup.over
    assert (rows, champion(site)) == site.read(recount)


def ann_wins(site, calendar):
    """A cup in which Bob finishes his first game, and Ann all three. Her first is a draw."""
    site.write(enter, "Ann", "Bob")
    site.write(play, "Bob")
    for day in WED, FRI, SUN:
        site.write(play, "Ann")
        calendar.go_to(day)
        settle(site)
    assert points(site) == {"Ann": 2.5, "Bob": 0.5}


@pytest.mark.parametrize("size", [1, 2, 3, 8, 301])
@pytest.mark.parametrize("untidy", [False, True], ids=["all play", "late and absent"])
def test_a_cup_is_paired_by_points_and_won_as_a_recount_says(
    site, calendar, monkeypatch, size, untidy
):
    chance = random.Random(size)
    monkeypatch.setattr(seeds, "fresh", lambda: chance.randbytes(16))
    joins = {f"P{n}": chance.choice([1, 1, 2, 3]) if untidy else 1 for n in range(size)}

    def play_round(db, number):
        enter(db, *(name for name in joins if joins[name] == number))
        for name in (name for name in joins if joins[name] <= number):
            if turns := chance.choice([13, 13, 13, 5, 0]) if untidy else 13:
                play(db, name, chance.sample(BOXES, turns))

    for number, day in enumerate((WED, FRI, SUN), 1):
        site.write(play_round, number)
        calendar.go_to(day)
        site.write(advance)
        if size > 100 and not untidy and day != SUN:
            now = points(site)
            gaps = [abs(now[p[0]] - now[p[1]]) for p in site.read(seating)[number + 1] if p[1:]]
            assert max(gaps) <= 1
            assert sum(gap > 0 for gap in gaps) <= 6
    rounds = site.read(seating)
    for number, duels in rounds.items():
        seated = [name for duel in duels for name in duel]
        assert sorted(filter(None, seated)) == sorted(n for n in joins if joins[n] <= number)
        assert {len(duel) for duel in duels} == {2}
        assert seated.count(None) <= 1
    met = [frozenset(duel) for duels in rounds.values() for duel in duels]
    if size > 100 or (size > 2 and not untidy):
        assert len(set(met)) == len(met)
    assert site.sql("SELECT count(DISTINCT seed) FROM tables") == [(len(met),)]
    assert_as_recounted(site)
    if not untidy:
        assert (champion(site) is None) == (size == 1)


def test_an_odd_player_plays_at_once_and_the_next_to_join_takes_the_other_seat(site, calendar):
    site.write(enter, "Ann", "Ann")
    site.write(play, "Ann")
    settle(site)
    [duel] = site.read(cups.load).duels
    assert not site.read(tables.load, duel.table_id).closed
    with pytest.raises(tables.Refused):
        site.write(table_seats.sit, duel.table_id, Login(named("Scout")), 1)
    assert not site.read(table_lists.page, named("Scout"), 0, 9).tables
    calendar.go_to(TUE)
    site.write(enter, "Bob", "Cy")
    assert site.read(seating) == {1: [["Ann", "Bob"], ["Cy"]]}
    assert site.read(table_status.count_waiting, named("Bob")) == 1
    calendar.go_to(WED)
    site.write(enter, "Di")
    assert site.read(seating) == {
        1: [["Ann", "Bob"], ["Cy", None]],
        2: [["Ann", "Cy"], ["Bob", "Di"]],
    }


def test_entries_close_when_the_last_round_has_a_day_to_run(site, calendar):
    calendar.go_to(FRI, hours=23.99)
    site.write(enter, "Ann")
    for day in SAT, SUN:
        calendar.go_to(day, hours=0)
        with pytest.raises(tables.Refused, match="too late"):
            site.write(enter, "Bob")
    calendar.go_to(MON + 7, hours=0)
    site.write(enter, "Bob")
    assert site.read(seating) == {3: [["Ann", None]], 1: [["Bob"]]}


def test_rounds_end_at_the_sites_midnight_also_when_its_clocks_change(site, calendar):
    site.configure(time_zone="Asia/Jerusalem")  # from +2 to +3 on Friday, March 26
    calendar.go_to(MON + 21)
    site.write(enter, "Ann", "Bob")
    for day, offset, before, after in (WED, 2, 1, 2), (FRI, 2, 2, 3), (SUN, 3, 3, None):
        for hours, expected in (-offset - 0.001, before), (-offset, after):
            calendar.go_to(day + 21, hours)
            settle(site)
            cup = site.read(cups.load)
            assert (None if cup.over else cup.round) == expected


@pytest.mark.parametrize("next_call", [FRI, SUN, MON + 7, WED + 70])
def test_rounds_in_which_nobody_calls_are_lost_by_everybody(site, calendar, next_call):
    site.write(enter, "Ann", "Bob", "Cy")
    site.write(play, "Ann")
    site.write(play, "Cy")
    calendar.go_to(next_call)
    visit(site)
    assert list(site.read(seating)) == ([1, 3] if next_call == FRI else [1])
    calendar.go_to(max(next_call, SUN))
    visit(site)
    assert champion(site) == site.read(recount)[1] is not None
    assert [title.day for title in site.read(cups.champions)] == [MONDAY + timedelta(SUN)]
    assert site.read(cups.weeks) == [MONDAY]


def test_a_title_needs_two_people_who_each_finished_a_game(site, calendar):
    site.write(enter, "Ann", "Bob")
    site.write(play, "Ann")
    site.write(play, "Bob", BOXES[:12])
    calendar.go_to(SUN)
    settle(site)
    assert (points(site), champion(site)) == ({"Ann": 1, "Bob": 0}, None)


def test_a_clock_set_back_pairs_nothing_twice(site, calendar):
    site.write(enter, "Ann", "Bob")
    for day in WED, MON, THU:
        calendar.go_to(day)
        site.write(enter, "Ann", "Bob")
    assert site.read(seating) == {1: [["Ann", "Bob"]], 2: [["Ann", "Bob"]]}


def test_processes_that_come_at_once_make_one_pairing(site, calendar):
    names = [f"P{n}" for n in range(41)]
    site.write(enter, *names)
    site.write(
        lambda db: [
            play(db, name, BOXES[n % 13 :] + BOXES[: n % 13]) for n, name in enumerate(names)
        ]
    )
    calendar.go_to(WED)
    all_at_once = [
        site.start("scores", "--format", "json", stdout=subprocess.PIPE) for _ in range(4)
    ]
    told = [json.loads(process.communicate(timeout=PATIENCE)[0])["cup"] for process in all_at_once]
    assert told == [told[0]] * 4
    assert told[0][0]["round"] == 2
    assert sorted(name for duel in site.read(seating)[2] for name in duel) == sorted(names)


@pytest.mark.parametrize("day", [WED, SUN], ids=["pairing", "naming the champion"])
def test_a_process_killed_at_any_step_leaves_the_whole_job_to_the_next(site, calendar, day):
    site.write(enter, "Ann", "Bob", "Cy")
    site.write(play, "Ann")
    site.write(play, "Cy")
    command(site, "scores")
    calendar.go_to(day)
    before = site.read(cups.load), site.sql("SELECT * FROM seats"), site.sql("SELECT * FROM tables")
    for step in count(1):
        if not was_killed(site, step, "scores"):
            break
        assert before == (
            site.read(cups.load),
            site.sql("SELECT * FROM seats"),
            site.sql("SELECT * FROM tables"),
        )
    assert step > 10
    if day == WED:
        assert sorted(name for duel in site.read(seating)[2] for name in duel) == [
            "Ann",
            "Bob",
            "Cy",
        ]
    calendar.go_to(SUN)
    settle(site)
    assert_as_recounted(site)
    assert champion(site)


def test_nobody_gets_out_of_a_duel(site, calendar):
    site.write(enter, "Ann", "Bob")
    table_id, ann, bob = site.read(table_of, "Ann"), Login(named("Ann")), Login(named("Bob"))
    for login in ann, bob:
        with pytest.raises(tables.Refused):
            site.write(table_seats.decline, table_id, login)
    with pytest.raises(tables.Refused):
        site.write(table_seats.free_seat, table_id, ann, 1)
    site.write(moderation.mute, bob, ann.player)
    site.write(moderation.mute, ann, bob.player)
    assert site.read(table_status.count_waiting, bob.player) == 1
    site.write(play, "Ann")
    site.write(play, "Bob")
    rematch = site.write(table_making.rematch, ann, Game.new(bytes(16)), 7, table_id)
    assert site.read(tables.load, rematch).stakes is not Stakes.CUP
    assert len(site.read(cups.load).duels) == 1


def test_a_banned_player_forfeits_and_is_paired_no_more(site, calendar):
    site.write(enter, "Ann", "Bob", "Cy")
    sysop(site, "ban Ann")
    sysop(site, "ban Cy")
    site.write(enter, "Di")
    site.write(play, "Bob")
    assert points(site) == {"Bob": 1, "Ann": 0, "Cy": 0, "Di": 0}
    calendar.go_to(WED)
    settle(site)
    assert site.read(seating) == {
        1: [["Ann", "Bob"], ["Cy", None], ["Di", None]],
        2: [["Bob", "Di"]],
    }


def test_no_score_is_told_while_a_rival_can_still_play(site, calendar):
    site.write(enter, "Ann", "Bob")
    before = site.read(cups.load)
    total = site.write(play, "Ann")
    with_services(site, lambda services: services.tables.settle(named("Ann")))
    assert site.games[0]["total"] == total
    site.write(play, "Bob", BOXES[:12])
    assert site.read(cups.load) == before
    site.write(play, "Bob", BOXES[12:])
    [duel] = site.read(cups.load).duels
    assert (duel.decided_on, [side.total for side in duel.sides]) == (MONDAY, [total, total])


def test_a_title_is_a_dated_fact_and_is_exported(site, calendar):
    ann_wins(site, calendar)
    [title], sunday = site.read(cups.champions), MONDAY + timedelta(SUN)
    assert (title.day, title.points, title.entrants) == (sunday, 2.5, 2)
    assert site.read(cups.champions, sunday) == [title]
    assert site.read(cups.champions, sunday + timedelta(1)) == []
    [part] = json.loads(sysop(site, "games Ann --json"))["cups"]
    assert (part["week"], part["rank"], part["champion"], len(part["tables"])) == (
        str(MONDAY),
        1,
        True,
        3,
    )


def test_a_title_follows_a_rename_and_a_merge(site, calendar):
    ann_wins(site, calendar)
    sysop(site, "rename Ann Anna")
    assert champion(site) == "Anna"
    sysop(site, "rename Anna Bob")
    assert champion(site) == "Bob"
    assert list(points(site)) == ["Bob"]
    assert_all_is_well(site)


def test_removed_games_are_forfeits_until_they_are_restored(site, calendar):
    ann_wins(site, calendar)
    sysop(site, "remove Ann")
    assert (points(site), champion(site)) == ({"Bob": 1, "Ann": 0}, None)
    sysop(site, "restore Ann")
    assert champion(site) == "Ann"


def test_an_erased_champion_is_anonymous(site, calendar):
    ann_wins(site, calendar)
    sysop(site, "erase Ann")
    assert champion(site).startswith("Erased #")
    assert list(points(site).values()) == [2.5, 0.5]
    assert not [path for path in site.folder.path.glob("*.*") if b"Ann" in path.read_bytes()]


def test_a_cup_outlives_a_rebuild_a_lost_database_and_a_restore(site, calendar):
    ann_wins(site, calendar)
    visit(site)  # which takes the day's snapshot
    cup, backup = site.read(cups.load), site.path / "backup"
    command(site, "backup", backup)
    command(site, "rebuild")
    assert site.read(cups.load) == cup
    site.folder.database.unlink()
    command(site, "rebuild")
    assert site.read(cups.load) == cup
    shutil.rmtree(site.folder.path)
    command(site, "restore", backup)
    assert site.read(cups.load) == cup


@pytest.mark.parametrize(
    ("rebuilt_on", "expected"),
    [(TUE, [1, 0, 0.5, 0.5, 0.5, 0.5, 0.5]), (WED, [1, 0, 1, 0, 0, 0, 0])],
    ids=["in the round", "after it"],
)
def test_a_duel_that_a_rebuild_cuts_short_is_a_draw(site, calendar, rebuilt_on, expected):
    site.write(enter, *"ABCDEFG")
    site.write(play, "D", BOXES[:3])
    calendar.go_to(TUE)
    visit(site)  # which takes the day's snapshot
    totals = {}
    for name, boxes in ("A", BOXES), ("B", BOXES[::-1]), ("C", BOXES):
        totals[name] = site.write(play, name, boxes)
        with_services(site, lambda services, name=name: services.tables.settle(named(name)))
    calendar.go_to(rebuilt_on)
    site.folder.database.unlink()
    command(site, "rebuild")
    if rebuilt_on == TUE:
        menu, cup = visit(site, "u", name="D").shots
        assert "did not finish" not in menu.text
        assert "You drew with C: the duel was cut short." in cup.text
        assert "C drew with D" in visit(site, "u", "1").last.text
    calendar.go_to(WED)
    settle(site)
    if totals["A"] <= totals["B"]:
        expected = ([0.5, 0.5] if totals["A"] == totals["B"] else [0, 1]) + expected[2:]
    assert points(site) == dict(zip("ABCDEFG", expected, strict=True))


def test_whoever_is_paired_is_called_to_their_table_but_not_whoever_joins(site, calendar):
    def called(names):
        return [site.read(table_status.invitations, named(name)) for name in names]

    site.write(enter, *"ABC")
    assert called("ABC") == [set()] * 3
    calendar.go_to(WED)
    settle(site)
    site.write(enter, *"DE")
    assert called("ABC") == [{site.read(table_of, name)} for name in "ABC"]
    assert called("DE") == [set()] * 2


def test_viewers_share_one_reading_until_something_changes(site, calendar):
    def look(db):
        enter(db, "Ann", "Bob")
        first = cups.load_shared(db, None)
        play(db, "Ann", BOXES[:1])
        shared = cups.load_shared(db, None)
        db.announce(tables.topic_of(table_of(db, "Ann")))
        assert cups.load_shared(db, None) is shared == first
        play(db, "Ann", BOXES[1:])
        play(db, "Bob")
        assert cups.load_shared(db, None) == cups.load(db) != first
        calendar.go_to(TUE)
        assert cups.load_shared(db, None).today == MONDAY + timedelta(TUE)

    site.write(look)
