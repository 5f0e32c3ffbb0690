"""Making, joining, playing and finishing tables."""

import re

import pytest

from tests.support.bbs import Door
from tests.support.client import BOXES, DUMB, NC, SYNCTERM
from tests.support.screen import assert_safe
from tests.support.site import eventually
from tests.support.tables import (
    boards,
    every_table,
    invite,
    join,
    listed_at_a_table,
    run_out_of_time,
    says,
    stand,
)
from tests.support.visit import turns, visit
from yowzie.store import table_seats, tables
from yowzie.store.names import Realm
from yowzie.store.players import Login


def totals(site):
    return {game["name"]: game.get("total") for game in site.games}


@pytest.mark.parametrize("look", ["color", "mono", "plain", "lines"])
def test_a_live_game_from_invitation_to_rematch(site, look):
    server = site.with_real(*["SILENT_SECONDS"] * (look == "lines")).serve()
    habits = {"plain": DUMB, "lines": NC}.get(look, SYNCTERM)
    ann, bob = (server.dial(habits).sign_in(name) for name in ("Ann", "Bob"))
    if look == "mono":
        ann.ask("a"), bob.ask("a")
    invite(ann, "bob")
    says(bob, "Ann invites you to a table.")
    bob.expect("Your choice?")
    join(bob)
    listed_at_a_table(site, "Bob")
    ann.play_turns()
    says(ann, "Watching Bob" if look in ("color", "mono") else "Final score")
    stand(bob)
    [table] = eventually(lambda: [table for table in every_table(site) if table.closed])
    hers, his = (seat.saved.game.card.total for seat in table.seats)
    assert totals(site) == {"Ann": hers, "Bob": his}
    for caller in ann, bob:
        says(caller, "Choices cost" if look in ("color", "mono") else "cost")
        assert_safe(caller.received.split(b"Your name?", 1)[1])
    ann.ask("r", "Roll which dice?")
    bob.type("r")
    bob.expect("Roll which dice?")
    old, new = sorted(every_table(site), key=lambda table: not table.closed)
    assert all(seat.saved for seat in new.seats)
    assert new.start.seed != old.start.seed
    assert site.run("check").returncode == 0


def test_a_challenge_waits_for_a_later_call(site):
    visit(site, "p", name="Bob")
    first = visit(site, "f", "n", "Bob\r", turns(), name="Ann")
    assert "stays open for Bob" in first.last.text
    second = visit(site, "f", "1", turns(BOXES[::-1]), name="Bob")
    assert "1 waits for you" in second.shots[0].text
    assert "invited, 7 days left" in second.shots[1].text
    assert second.shots[2].dice == first.shots[3].dice
    scored = totals(site)
    low, high = sorted(scored.values())
    assert f"{high} to {low}" in visit(site, "f", name="Ann").last.text
    ladder = boards(site)
    assert ladder["all_time"] == ladder["month"] == []
    winner = max(scored, key=scored.get)
    ratings = {entry["name"]: entry["rating"] for entry in ladder["ladder"]}
    assert ratings[winner] == (1500 if len(set(scored.values())) == 1 else 1516)
    assert sum(ratings.values()) == 3000
    assert "Ladder" in (site.folder.path / "bulletin.asc").read_text()


def test_computer_seats_play_the_same_dice_and_are_unrated(site):
    end = visit(site, "f", "n", "ROOKIE , shark\r", turns()).last
    [table] = every_table(site)
    assert table.closed
    assert [seat.opponent for seat in table.seats] == ["", "rookie", "shark"]
    assert "Rookie" in end.text
    assert "Shark" in end.text
    assert len(site.games) == 1
    assert boards(site)["ladder"] == []


def test_an_unknown_or_shared_name_gets_a_numbered_choice(site):
    for realm in Realm.BBS, Realm.CONSOLE:
        visit(site, "p", name="Bobby", realm=realm)
    for typed, why in ("Bobby", "More than one"), ("Boby", "Did you mean"):
        asked, playing = visit(site, "f", "n", typed + "\r", "2").shots[-2:]
        assert (asked.prompt, playing.prompt) == ("Which player?", "Roll which dice?")
        assert why in asked.text
    assert [table.seats[1].player.name for table in every_table(site)] == ["Bobby"] * 2


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("a,b,c,d,e,f", "6 seats"), (" , ", "no name in that"), ("x" * 500, "over 100 characters")],
)
def test_a_bad_list_of_names_makes_no_table(site, typed, answer):
    last = visit(site, "f", "n", typed + "\r").last
    assert (last.prompt, every_table(site)) == ("Invite whom?", [])
    assert answer in last.text


def test_guests_have_no_tables_and_tables_no_hints(site, server):
    guest = server.dial().sign_in("")
    guest.ask("f", "Your name?")
    assert "to play at tables" in guest.text
    guest.ask("\n", "Your choice?")
    visit(site, "f", "n", "\r", "?", "y")
    assert not every_table(site)[0].seats[0].saved.practice


def test_declining_costs_nothing_and_muting_turns_later_ones_away(site):
    site.configure(games_per_day=9)
    visit(site, "p", name="Bob")
    visit(site, "f", "n", "Bob\r", turns(), name="Ann")
    declined = visit(site, "f", "x", "1", "y", "q", name="Bob")
    assert declined.shots[3].prompt == "Mute Ann? (Y/N)"
    assert every_table(site)[0].closed
    assert list(totals(site)) == ["Ann"]
    visit(site, "f", "n", "Bob\r", name="Ann")
    assert "no tables yet" in visit(site, "f", name="Bob").last.text
    visit(site, "f", "n", "Ann\r", name="Bob")
    visit(site, "f", "n", "Bob\r", name="Ann")
    assert "invited" in visit(site, "f", name="Bob").last.text


def test_a_game_whose_dice_were_seen_cannot_be_declined(site):
    visit(site, "f", "n", "\r", name="Bob")
    [own] = every_table(site)
    with pytest.raises(tables.Refused, match="dice you have not seen"):
        site.write(table_seats.decline, own.id, Login(own.seats[0].player))


def test_at_the_deadline_a_begun_game_loses_and_an_ignored_one_does_not(site):
    for name in "Bob", "Cy":
        visit(site, "p", name=name)
    visit(site, "f", "n", "Bob, Cy\r", turns(), name="Ann")
    visit(site, "f", "1", turns("abc"), name="Bob")
    site.configure(table_days=99)  # which changes no deadline that is stored
    run_out_of_time(site, every_table(site)[0])
    for name in "Cy", "Bob", "Ann":
        assert " left; " not in visit(site, "f", name=name).last.text
    assert [(game["name"], "conceded" in game) for game in site.games] == [
        ("Ann", False),
        ("Bob", True),
    ]
    [met] = boards(site)["head_to_head"]
    assert (met["name"], met["rival"], met["won"]) == ("Ann", "Bob", 1)
    assert site.run("check").returncode == 0


def test_a_table_that_closes_in_mid_game_takes_no_more_moves(site, ann):
    invite(ann, "")
    stand(ann, "a")
    run_out_of_time(site, every_table(site)[0])
    ann.type("\nb\n")
    eventually(lambda: site.games)
    says(ann, "cut off")
    assert [game.get("conceded") for game in site.games] == [True]


def test_each_game_counts_toward_the_days_limit(site):
    site.configure(games_per_day=2)
    called = visit(site, *["f", "n", "\r", "q\r"] * 2, "p")
    assert "The limit is 2 games" in called.last.text
    assert "The limit is 2 games" in visit(site, "f", "n", "\r").last.text
    assert len(every_table(site)) == 2


def test_twenty_unfinished_tables_are_the_most(site):
    last = visit(site, *["f", "n", "Shark\r", "q\r"] * 20, "f", "n", "\r").last
    assert "20 unfinished tables" in last.text
    assert len(every_table(site)) == 20


def test_two_people_take_the_last_seat_at_once(site, server):
    for name in "A1", "A2", "A3", "A4", "A5":
        visit(site, "f", *(("n", "\r") if name == "A1" else "1"), name=name)
    rivals = [Door(site, alias="Ann").at_menu(), server.dial().sign_in("Bob")]
    for caller in rivals:
        caller.ask("f", "Which table?")
    before = [len(caller.received) for caller in rivals]
    for caller in rivals:
        caller.type("1")
    for caller, size in zip(rivals, before, strict=True):
        caller.until(lambda c=caller, size=size: len(c.received) > size + 20 and c.is_at())
        caller.until(lambda c=caller: c.is_at("Roll which dice?") or "last seat" in c.text)
    assert sorted("last seat" in caller.text for caller in rivals) == [False, True]
    assert len(every_table(site)[0].seats) == 6


def test_tab_changes_the_rival_beside_your_card(site):
    first, second, third = visit(site, "f", "n", "Rookie,Shark\r", "\t", "\t").shots[-3:]
    headings = [re.search("Turn .*", shot.text)[0] for shot in (first, second, third)]
    assert ["Shark" in heading for heading in headings] == [False, True, False]


def test_an_invitation_is_not_shown_at_its_own_table(site, ann, bob):
    invite(ann, "Bob")
    says(bob, "Ann invites you to a table.")
    assert "invites you" not in join(bob).text


def test_a_rival_who_is_still_playing_is_named_and_has_no_luck_yet(site, server, ann):
    rival = server.dial().sign_in("Zachary Taylor")
    invite(ann, "Zachary Taylor")
    stand(join(rival), "abc")
    listed_at_a_table(site, "Zachary Taylor")
    ann.play_turns()
    says(ann, "Watching Zachary Taylor")
    assert re.search(r"Turn  4 ═ Zachary\.\. +You ╤═ Roll 1 ══ Zachary\.\. +You", ann.text)
    ann.ask("\n")
    says(ann, "Choices cost")
    assert re.search(r"Luck +\S+ +- .\n.*Choices cost +\S+ +- .\n.*═ on, turn 4 ╝", ann.text)
