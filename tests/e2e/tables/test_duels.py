"""Only a duel between established players is rated, and nobody can get out of one."""

import json
from datetime import date, timedelta

import pytest

from tests.support.games import line, old_line
from tests.support.tables import boards, every_table, make, run_out_of_time
from tests.support.visit import COLOR, MONO, PLAIN, turns, visit
from yowzie import dates
from yowzie.features.tables.linked import offer_view
from yowzie.rules.game import Game
from yowzie.store import (
    moderation,
    removals,
    score_progress,
    stakes,
    table_making,
    table_seats,
    tables,
)
from yowzie.store.modes import Stakes
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.table import NEVER, Seat, Table

ANN, BOB, CY = (Player(Realm.BBS, name) for name in ("Ann", "Bob", "Cy"))
NEW = Realm.CONSOLE  # no BBS vouches for these names
BACKWARDS = turns("mlkjihgfedcba")


def on_file(site, *names, realm=Realm.BBS):
    for name in names:
        visit(site, "p", name=name, realm=realm)


def rated(site):
    """Each player's rated results, which a recount must give again."""
    live = boards(site)
    site.write(score_progress.start_over)
    assert boards(site) == live
    return {row["name"]: row["won"] + row["lost"] + row["drawn"] for row in live["ladder"]}


def all_of(shot):
    """A screen's words, and those that have scrolled off it."""
    return " ".join(f"{shot.sent.decode(errors='replace')} {shot.text}".split())


def words_of(shot):
    return " ".join(shot.text.split())


def test_throwaway_names_do_not_lift_anybody_up_the_ladder(site):
    names = [f"Dummy {number}" for number in range(1, 6)]
    on_file(site, *names, realm=NEW)
    for guests in ",".join(names), *names:
        visit(site, f"fn{guests}\r" + turns(), name="Ann")
    for name in names:
        for row in "12":
            visit(site, f"f{row}", name=name, realm=NEW)
    for table in every_table(site):
        run_out_of_time(site, table)
    empty = words_of(visit(site, "s6", name="Cy", terminal=PLAIN).last)
    assert rated(site) == {}
    assert [row["won"] for row in boards(site)["head_to_head"]] == [2] * 5
    assert "finished games on 3 days. Rivals counts every table." in empty


@pytest.mark.parametrize("guests", ["", "Bob, Cy"], ids=["for anybody", "with one who declines"])
def test_a_table_with_a_seat_for_a_scout_is_unrated_but_its_rematch_for_two_is_a_duel(site, guests):
    on_file(site, "Bob", "Cy")
    visit(site, f"fn{guests}\r" + turns(), name="Ann")
    if guests:
        visit(site, "fx1n", name="Cy")
    listed, *_ = visit(site, "f", "1" + BACKWARDS, name="Bob").shots[1:]
    assert (rated(site), len(boards(site)["head_to_head"])) == ({}, 1)
    assert "unrated: no duel" in listed.text
    assert "Rated duel" in visit(site, "f1", "r", turns(), name="Bob").shots[2].text
    visit(site, "f1" + turns(), name="Ann")
    assert rated(site) == {"Ann": 1, "Bob": 1}


def test_the_computers_seats_leave_a_duel_a_duel(site):
    on_file(site, "Bob")
    visit(site, "fnOracle, Bob\r" + turns(), name="Ann")
    visit(site, "f1" + BACKWARDS, name="Bob")
    assert rated(site) == {"Ann": 1, "Bob": 1}


def test_a_name_is_established_by_games_on_three_days_that_are_not_removed(site):
    pat, days = Player(Realm.PORT, "Pat"), [date.today() - timedelta(n) for n in (1, 1, 2, 3)]
    site.add_lines(*(line("Pat", day=day) for day in days[:3]))
    assert not site.ask(lambda boards: stakes.is_established(boards.db, pat))
    site.add_lines(line("Pat", day=days[3], id="third"))
    assert site.ask(lambda boards: stakes.is_established(boards.db, pat))
    site.write(removals.remove, pat, ["third"])
    assert not site.read(stakes.is_established, pat)


@pytest.mark.parametrize("window", [(80, 24), (40, 24)])
@pytest.mark.parametrize("terminal", [COLOR, MONO, PLAIN], ids=["color", "mono", "plain"])
@pytest.mark.parametrize(
    ("realm", "said"), [(Realm.BBS, "rated duel"), (NEW, "unrated: new player")]
)
def test_a_table_says_beforehand_whether_it_is_rated(site, realm, said, terminal, window):
    name = "Wolfgang Amadeus Mozart Junior"
    site.configure(table_days=1)
    on_file(site, "Bob", realm=realm)
    how = {"terminal": terminal, "window": window}
    assert said.capitalize() in all_of(visit(site, "fnBob\r", name=name, **how).last)
    listed, playing = visit(site, "f", "1", name="Bob", realm=realm, **how).shots[1:]
    assert (said in words_of(listed), "Wolfgang" in listed.text) == (True, True)
    assert said.capitalize() in all_of(playing)


def test_what_was_said_stands_when_a_player_becomes_established(site):
    on_file(site, "Bob", realm=NEW)
    visit(site, "fnBob\r" + turns(), name="Ann")
    site.add_lines(*(line("Bob", day=date.today() - timedelta(n), realm=NEW) for n in (1, 2, 3)))
    offer = offer_view(every_table(site)[0], Player(NEW, "Bob"))
    assert offer.parts[-1].parts[-1].text == "Not rated: Bob had not yet finished games on 3 days."
    visit(site, "f1" + BACKWARDS, name="Bob", realm=NEW)
    assert rated(site) == {}
    assert "Rated duel" in visit(site, "fnBob\r", name="Ann").last.text


def test_the_order_of_finishing_does_not_choose_which_duel_is_rated(site, monkeypatch):
    on_file(site, "Bob")
    now = dates.now()
    monkeypatch.setattr(dates, "now", lambda: now - timedelta(1))
    visit(site, "fnBob\r" + turns(), name="Ann")
    monkeypatch.undo()
    first, second = (visit(site, "fnBob\r", turns(), name="Ann").shots[1] for _ in range(2))
    assert ("Rated duel" in first.text, "Unrated: one a day" in second.text) == (True, True)
    for _ in range(3):
        visit(site, "f1" + BACKWARDS, name="Bob")
    assert rated(site) == {"Ann": 2, "Bob": 2}


def test_a_declined_duel_does_not_use_up_the_day(site):
    on_file(site, "Bob")
    visit(site, "fnBob\r", name="Ann")
    visit(site, "fx1n", name="Bob")
    assert "Rated duel" in visit(site, "fnBob\r", name="Ann").last.text


def test_a_duel_is_cancelled_or_freed_only_while_nobody_has_seen_its_dice(site):
    cancelled, freed, seen = (make(site, ANN, BOB) for _ in range(3))
    site.write(table_seats.decline, cancelled, Login(ANN))
    site.write(table_seats.free_seat, freed, Login(ANN), 1)
    for table_id in cancelled, freed:
        with pytest.raises(tables.Refused):
            site.write(table_seats.sit, table_id, Login(BOB), 1)
    site.write(table_seats.sit, seen, Login(BOB), 1)
    with pytest.raises(tables.Refused, match="cannot be cancelled"):
        site.write(table_seats.decline, seen, Login(ANN))
    site.write(table_seats.sit, played := make(site, ANN, BOB), Login(ANN), 1)
    with pytest.raises(tables.Refused, match="cannot be freed"):
        site.write(table_seats.free_seat, played, Login(ANN), 1)
    assert "free a seat" not in visit(site, "f", name="Ann").last.text


def test_the_maker_of_a_larger_table_frees_a_seat_whose_holder_has_not_seen_the_dice(site):
    on_file(site, "Bob", "Cy")
    visit(site, "fnBob, Cy\r" + turns(), name="Ann")
    assert "free a seat" not in visit(site, "f", "1" + turns(), name="Bob").shots[1].text
    [table] = every_table(site)
    for who, seat, why in (BOB, 2, "Only the maker"), (ANN, 1, "yet to see"), (ANN, 9, "yet to"):
        with pytest.raises(tables.Refused, match=why):
            site.write(table_seats.free_seat, table.id, Login(who), seat)
    asked, done, cards = visit(site, "ff", "1", "1", name="Ann").shots[1:]
    assert (asked.prompt, "1  Cy" in asked.text) == ("Free whose seat?", True)
    assert ("no longer waits for Cy" in done.text, "freed" in cards.text) == (True, True)
    assert every_table(site)[0].closed
    assert "no tables yet" in visit(site, "f", name="Cy").last.text


def test_an_invitation_gives_no_hint_of_the_score_to_beat(site):
    site.configure(ranked="solo, table")
    on_file(site, "Bob")
    visit(site, "fnBob\r" + turns(), name="Ann")
    assert not any(boards(site).values())


@pytest.mark.parametrize("way_out", ["stalling", "muting", "a ban"])
@pytest.mark.parametrize("days", [7, 0])
def test_whoever_has_seen_the_dice_loses_by_not_finishing(site, monkeypatch, way_out, days):
    site.configure(table_days=days)
    on_file(site, "Bob")
    visit(site, "fnBob\r" + turns(), name="Ann")
    assert (every_table(site)[0].deadline == NEVER) == (days == 0)
    visit(site, "f1" + turns("abc"), name="Bob")
    if way_out == "muting":
        site.write(moderation.mute, Login(BOB), ANN)
    elif way_out == "a ban":
        site.write(moderation.set_banned, BOB, True)
    later = dates.now() + timedelta(8)
    monkeypatch.setattr(dates, "now", lambda: later)
    visit(site, "f", name="Cy")
    assert [(row["name"], row["rating"]) for row in boards(site)["ladder"]] == [
        ("Ann", 1516),
        ("Bob", 1484),
    ]


@pytest.mark.parametrize(("guests", "results"), [([BOB], 1), ([BOB, CY], 0), ([], 0)])
def test_a_table_that_was_open_at_the_upgrade_stays_rated_only_if_it_is_a_duel(
    site, guests, results
):
    table_id = "0" * 17
    seats = tuple(Seat(player) for player in (ANN, *guests))
    site.write(table_making.add, Table(table_id, Game.new(bytes(16)), NEVER, not guests, seats))
    site.write(table_seats.sit, table_id, Login(ANN), 1)
    hers = json.loads(line("Ann", realm=Realm.BBS, mode="table", id=f"{table_id}-0"))
    del hers["v"]
    site.add_lines(old_line(hers | {"table": table_id}))
    assert (site.read(tables.load, table_id).stakes is Stakes.RATED) == bool(results)
    visit(site, "f1" + BACKWARDS, name="Bob")
    assert (rated(site).get("Bob", 0), len(boards(site)["head_to_head"])) == (results, 1)
