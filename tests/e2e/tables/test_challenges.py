"""Challenges, the choice of rules, closing a table to newcomers, and muting."""

import json
import re
from datetime import timedelta

import pytest

from tests.support.page import Page, get, signed_in
from tests.support.tables import boards, every_table, run_out_of_time
from tests.support.visit import COLOR, PLAIN, turns, visit, words
from yowzie import dates
from yowzie.store import moderation, players, table_lists, table_seats, table_status, tables
from yowzie.store.modes import Stakes
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

ANN, BOB = Player(Realm.BBS, "Ann"), Player(Realm.BBS, "Bob")
NEW = Realm.CONSOLE  # no BBS vouches for these names
HOLD, MENU, SIT = "Hold which dice?", "Your choice?", "Sit down? (Y/N)"


@pytest.mark.parametrize("terminal", [COLOR, PLAIN], ids=["color", "plain"])
def test_a_challenge_goes_to_the_first_who_takes_it_and_both_are_told_the_stakes(site, terminal):
    *_, made, menu = visit(site, "fc", "\r", name="Ann", terminal=terminal).shots
    assert "Waiting for a rival" in made.text and b"Dice:" not in made.sent
    assert "waits under Friends" in words(menu) and site.read(table_status.count_waiting, ANN) == 0
    listed, offered, playing = visit(site, "f", "c", "y", name="Bob", terminal=terminal).shots[1:]
    assert "a challenge, 7 days left; rated duel" in words(listed)
    assert (offered.prompt, "This duel is rated" in words(offered)) == (SIT, True)
    assert playing.prompt == "Roll which dice?"
    assert "Ann" not in visit(site, "f", name="Cy").last.text
    assert "turn 1 of 13, 7 days left; rated duel" in visit(site, "f", name="Ann").last.text


def test_somebody_elses_challenge_can_be_passed_over_for_ones_own(site):
    visit(site, "fc", name="Ann")
    assert "Waiting for a rival" in visit(site, "fc", "n", name="Bob").last.text
    assert [len(table.seats) for table in every_table(site)] == [1, 1]
    assert {each.maker for each in site.read(table_lists.open_challenges)} == {ANN, BOB}


def test_a_maker_who_plays_first_has_no_rating_to_pick_or_dodge(site):
    assert "Unrated: head start" in visit(site, "fc", "p", name="Ann").last.text
    offered = visit(site, "f1", "y", name="Bob").shots[1]
    assert "Ann saw the dice before the challenge was taken" in offered.text
    assert every_table(site)[0].stakes is Stakes.HEAD_START


def test_a_new_player_plays_their_challenge_at_once(site):
    playing = visit(site, "fc", name="Newt", realm=NEW).last
    assert (playing.prompt, "Unrated: new player" in playing.text) == ("Roll which dice?", True)


def test_a_maker_who_stays_away_from_a_taken_challenge_loses_it(site):
    visit(site, "fc", name="Ann")
    visit(site, "fcy" + turns(), name="Bob")
    [table] = every_table(site)
    for way_out in table_seats.withdraw, table_seats.decline, table_seats.close_to_newcomers:
        with pytest.raises(tables.Refused):
            site.write(way_out, table.id, Login(ANN))
    site.write(table_seats.play_first, table.id, Login(ANN))
    run_out_of_time(site, table)
    assert "Bob won, you did not finish (-16)" in visit(site, "f", name="Ann").last.text


def test_a_late_taker_leaves_the_maker_the_whole_time_and_a_pair_has_one_rated_a_day(
    site, monkeypatch
):
    visit(site, "fc", "\r", "fc", name="Ann")
    later = dates.now() + timedelta(days=6)
    monkeypatch.setattr(dates, "now", lambda: later)
    visit(site, "fcy", name="Bob")
    assert "turn 1 of 13, 7 days left; rated duel" in visit(site, "f", name="Ann").last.text
    assert "one rated duel a day" in visit(site, "fc", name="Bob").last.text


def test_nobody_is_bound_to_stakes_that_they_were_not_shown(site):
    visit(site, "fc", name="Ann")
    with pytest.raises(tables.Refused, match="stakes"):
        site.write(table_seats.sit, every_table(site)[0].id, Login(BOB), 1)
    assert len(every_table(site)[0].seats) == 1


def test_an_untaken_challenge_is_withdrawn_or_lapses_with_no_loss(site):
    assert "withdrawn" in visit(site, "fc", "x", name="Ann").last.text
    assert "no tables yet" in visit(site, "f", name="Ann").last.text
    visit(site, "fc", name="Ann")
    run_out_of_time(site, next(table for table in every_table(site) if not table.closed))
    told, _, gone = visit(site, "f", "q", "f", name="Ann").shots[1:]
    assert "Nobody took your challenge" in told.text and "no tables yet" in gone.text
    assert site.games == []


def test_a_browsers_challenge_is_opened_by_its_link_alone(site):
    server = site.serve(web_port=0)
    assert get(server, "/challenge").status == 200
    al = signed_in(server, "Al", address="challenge").expect_text("Get a link")
    assert every_table(site) == []
    al.ask("\r").expect_text("Send this link to a friend")
    link = al.shown["address"]
    assert re.fullmatch("t/[0-9a-f]{25}", link) and link in al.text and al.dice == []
    assert Page(server, link, al.cookie).expect_text("Waiting for a rival").dice == []
    bo = signed_in(server, "Bo", address="friends")
    assert "no tables yet" in bo.text and site.read(table_lists.open_challenges) == []
    for path in "/news", "/news.atom":
        assert b"hallenge" not in get(server, path).body
    bo.go(link, SIT)
    assert "Al challenges you to a duel" in bo.text and "Not rated: neither" in bo.text
    assert "Dice:" not in json.dumps(bo.messages)
    bo.ask("y", HOLD)
    assert "Not rated: neither" in al.expect_text("Bo has taken your challenge").text
    assert al.ask("\r", HOLD).dice == bo.dice
    assert "has taken that challenge" in signed_in(server, "Cy", address=link).text


def test_a_maker_who_is_on_hears_at_once_that_the_challenge_is_taken(site):
    server = site.serve(web_port=0)
    al = signed_in(server, "Al", address="challenge").ask("\r")
    link = al.shown["address"]
    al.go("scores")
    signed_in(server, "Bo", address=link).ask("y", HOLD)
    al.expect_text("Bo took your challenge; unrated: new players.")


def test_the_other_rules_are_a_key_away_and_count_for_rivals_alone(site):
    visit(site, "p", name="Bob")
    chosen, asked, playing, _ = visit(site, "fr", "n", "Bob\r", turns(), name="Ann").shots[1:]
    assert "standard rules: for Rivals, but never rated" in chosen.text
    assert (asked.prompt, playing.prompt) == ("Invite whom?", "Roll which dice?")
    listed, end, _ = visit(site, "f", "1" + turns(), "r", name="Bob").shots[1:]
    assert "unrated: standard rules" in listed.text
    assert "counts for Rivals, but not the Ladder" in words(end)
    assert [table.start.rules.name for table in every_table(site)] == ["standard"] * 2
    scores = boards(site)
    assert (scores["ladder"], len(scores["head_to_head"])) == ([], 1)


def test_the_stakes_of_a_duel_are_shown_before_it_is_made(site):
    visit(site, "fn\r" + turns(), name="Ann")
    visit(site, "f1" + turns(), name="Newt", realm=NEW)
    assert "rated rematch" not in visit(site, "f1", name="Ann").last.text
    visit(site, "f1" + turns(), name="Bob")
    likely = words(visit(site, "fn", name="Ann").last)
    assert "Bob a recent rival; rated duel" in likely
    assert "Newt a recent rival; unrated: new player" in likely


@pytest.mark.parametrize("keys", ["f1c", "ff1"], ids=["at the table", "from the list"])
def test_the_maker_closes_a_table_to_newcomers(site, keys):
    visit(site, "fn\r" + turns(), name="Ann")
    assert "C close" not in visit(site, "f1" + turns("mlkjihgfedcba"), name="Bob").last.text
    visit(site, keys, name="Ann")
    assert every_table(site)[0].closed
    assert "no tables yet" in visit(site, "f", name="Cy").last.text


def test_anybody_at_ones_table_and_the_maker_of_a_listed_one_can_be_muted(site):
    visit(site, "fn\r" + turns(), name="Ann")
    visit(site, "f1/Boo\r", name="Bob")
    visit(site, "fc", name="Cy")
    heard, asked, muted = visit(site, "f2", "m", "1", name="Ann").shots[1:]
    assert "Bob: Boo" in heard.text and asked.prompt == "Mute whom?"
    assert "Bob is muted" in muted.text and "Boo" not in muted.text
    after = visit(site, "fm1", name="Ann").last
    assert "Cy is muted" in after.text and "a challenge" not in after.text
    assert len(site.read(players.muted_by, ANN)) == 2


@pytest.mark.parametrize("terminal", [COLOR, PLAIN], ids=["color", "plain"])
@pytest.mark.parametrize("keys", ["fc", "frc"], ids=["new player", "other rules"])
def test_a_challenge_that_begins_at_once_says_that_it_is_one(site, keys, terminal):
    shown = words(visit(site, keys, name="Newt", realm=NEW, terminal=terminal).last)
    assert "You have made a challenge" in shown and "Unrated" in shown
    assert "open to all" not in shown and "Anybody may join" not in shown


def test_a_challenge_that_was_played_is_withdrawn_at_its_end(site):
    end, after = visit(site, "fc" + turns(), "x", name="Newt", realm=NEW).shots[1:]
    assert "Your challenge is open" in end.text and "X withdraw" in end.text
    assert "is withdrawn" in after.text and "X withdraw" not in after.text
    assert every_table(site)[0].closed and len(site.games) == 1


def test_a_challenge_that_was_begun_is_withdrawn_from_the_list_with_no_loss(site):
    visit(site, "fc", name="Newt", realm=NEW)
    listed, asked, after = visit(site, "f", "x", "1", name="Newt", realm=NEW).shots[1:]
    assert "X withdraw" in listed.text and asked.prompt == "Withdraw which?"
    assert "is withdrawn" in after.text and every_table(site)[0].closed and site.games == []


def test_one_key_declines_an_invitation_or_withdraws_a_challenge(site):
    visit(site, "fc", name="Ann")
    visit(site, "fnAnn\r", name="Bob")
    assert visit(site, "fx", "2", name="Ann").shots[1].prompt == "Decline or withdraw which?"
    assert all(table.closed == table.is_a_challenge for table in every_table(site))


def test_a_challenge_withdrawn_unseen_costs_none_of_the_days_games(site):
    site.configure(games_per_day=2)
    visit(site, "fc", "\r", "p" + turns(), name="Ann")
    assert visit(site, "f1x", "d", name="Ann").last.prompt == "Roll which dice?"
    site.write(table_seats.withdraw, every_table(site)[0].id, Login(ANN))  # as from a second call
    assert "The limit is 2 games" in visit(site, "fc", name="Ann").last.text


def test_a_challenge_whose_dice_were_seen_counts_though_it_is_withdrawn(site):
    site.configure(games_per_day=1)
    visit(site, "fcp", name="Ann")
    assert "is withdrawn" in visit(site, "fx1", name="Ann").last.text
    assert "The limit is 1 game" in visit(site, "fc", name="Ann").last.text


@pytest.mark.parametrize("keys", ["fc", "fn\r"], ids=["challenge", "open table"])
def test_somebody_whom_the_maker_has_muted_gets_no_seat(site, keys):
    visit(site, "p", name="Bob")
    visit(site, keys, name="Ann")
    site.write(moderation.mute, Login(ANN), BOB)
    assert "no tables yet" in visit(site, "f", name="Bob").last.text
    assert site.read(table_lists.open_challenges, BOB) == []
    assert "Ann" in visit(site, "f", name="Cy").last.text
    with pytest.raises(tables.Refused, match="taken the last seat"):
        site.write(table_seats.sit, every_table(site)[0].id, Login(BOB), 2, True)
    assert len(every_table(site)[0].seats) == 1
