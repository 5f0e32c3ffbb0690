"""What two new friends are told of their tables, when they play and when they next call."""

import re

import pytest

from tests.support.page import Page, signed_in
from tests.support.tables import every_table, make, run_out_of_time
from tests.support.visit import COLOR, PLAIN, turns, visit, words
from yowzie.rules.game import Game
from yowzie.store import (
    score_progress,
    table_making,
    table_status,
    talk,
)
from yowzie.store.names import Player, Realm
from yowzie.store.table import NEVER

ANN, BOB = Player(Realm.BBS, "Ann"), Player(Realm.BBS, "Bob")
BACKWARDS = turns("mlkjihgfedcba")


@pytest.fixture(autouse=True)
def known_dice(monkeypatch):
    """Forwards and backwards then score differently."""
    monkeypatch.setattr("yowzie.store.seeds.fresh", lambda: bytes(16))


def ranked(site):
    """The name and total of the winner, and of the loser."""
    seats = [(seat.player.name, seat.saved.game.card.total) for seat in every_table(site)[0].seats]
    assert seats[0][1] != seats[1][1]
    return sorted(seats, key=lambda seat: -seat[1])


def duel(site, talk=""):
    visit(site, "p", name="Bob")
    visit(site, "fnBob\r" + turns(), name="Ann")
    return visit(site, "f1" + talk + BACKWARDS, name="Bob").last


def test_both_who_finish_an_open_table_are_told_who_leads_and_why_it_is_unrated(site):
    visit(site, "fn\r" + turns(), name="Ann")
    ends = {"Bob": visit(site, "f1" + BACKWARDS, name="Bob").last}
    listed, ends["Ann"] = visit(site, "f", "1", name="Ann").shots[1:]
    (winner, best), (loser, second) = ranked(site)
    assert "NEW: " in listed.text and f"{best} to {second} so far" in listed.text
    assert "You lead so far. Not rated: only a table made for two" in words(ends[winner])
    assert f"{winner} leads with {best} so far. Not rated:" in words(ends[loser])


def test_both_players_of_a_rated_duel_are_told_their_rating_even_after_a_recount(site):
    ends = {"Bob": duel(site)}
    site.write(score_progress.start_over)
    ends["Ann"] = visit(site, "s", "q", "f1", name="Ann").last
    (winner, best), (loser, _) = ranked(site)
    assert "You win! Rating 1516 (+16)." in ends[winner].text
    assert f"{winner} wins, with {best}. Rating 1484 (-16)." in ends[loser].text


@pytest.mark.parametrize("terminal", [COLOR, PLAIN], ids=["color", "plain"])
def test_a_result_is_told_first_with_its_talk_and_marked_until_it_is_seen(site, terminal):
    duel(site, "/Good game\r")
    (_, best), (_, second) = ranked(site)
    assert site.read(table_status.count_new_results, BOB) == 0
    for _ in range(2):
        menu, listed = visit(site, "f", name="Ann", terminal=terminal).shots
        assert menu.prompt == "Your choice?" and "NEW: " in listed.text
        assert f"{best} to {second}. Rating" in words(menu) and "Bob: Good game" in menu.text
    assert "Bob: Good game" in visit(site, "f1", name="Ann").last.text
    menu, listed = visit(site, "f", name="Ann").shots
    assert "Rating" not in menu.text and "NEW" not in listed.text


def test_a_browser_is_told_of_a_result_that_came_in_while_its_tab_lay_open(site):
    server = site.serve(web_port=0)
    al = signed_in(server, "Al", address="challenge").ask("\r").ask("\r").stand()
    signed_in(server, "Bo", address=al.shown["address"]).ask("y").say("gg").stand()
    al.until(lambda: re.search("You win|Bo wins|a draw", al.text)).close()
    menu = Page(server, "", al.cookie).expect("Your choice?")
    assert re.search("You beat Bo|Bo won|You drew", menu.text) and "Bo: gg" in menu.text


@pytest.mark.parametrize("played", [turns("ab"), turns()], ids=["unfinished", "finished"])
def test_a_table_whose_only_guest_declines_is_told_of_and_goes_away(site, played):
    visit(site, "p", name="Bob")
    visit(site, "fnBob\r" + played, name="Ann")
    visit(site, "fx1n", name="Bob")
    menu, told, after, gone, _, mine = visit(site, "f", "q", "f", "q", "m", name="Ann").shots
    assert "Bob declined" in menu.text and "Bob declined" in told.text
    assert "declined" not in after.text and "no tables yet" in gone.text
    assert ("At a table" in mine.text, len(site.games)) == (played == turns(), played == turns())
    assert "Unfinished" not in mine.text


def test_a_maker_in_mid_game_is_told_that_the_only_guest_has_declined(site, ann, bob):
    bob.get_on_file()
    ann.ask("fnBob\n", "Roll which dice?")
    bob.ask("fx", "Decline which?")
    bob.ask("1", "Mute Ann? (Y/N)")
    ann.expect("Your choice?")
    assert "Bob declined." in ann.screen.text


def test_the_list_says_that_the_computer_won(site):
    listed = visit(site, "fnOracle\r" + turns(), "q", "f", name="Ann").last.text
    assert re.search(rf"Oracle won, \d+ to {site.games[0]['total']}\b", listed)


def test_the_list_says_who_won_by_default(site):
    visit(site, "p", name="Bob")
    visit(site, "fnBob\r" + turns(), name="Ann")
    visit(site, "f1", name="Bob")
    run_out_of_time(site, every_table(site)[0])
    assert "You beat Bob by default" in visit(site, "f", name="Ann").last.text
    assert "Ann won, you did not finish" in visit(site, "f", name="Bob").last.text


def test_talk_that_is_too_long_is_kept_to_be_put_right(site):
    refused = visit(site, "fn\r", "/" + "x" * 60 + "y\r", "\b\r", terminal=PLAIN).shots[-2]
    assert "60 characters at most" in words(refused)
    assert [line.text for line in every_table(site)[0].talk] == ["x" * 60]


def test_talk_that_is_too_fast_is_kept_to_be_sent_again(site, monkeypatch):
    monkeypatch.setattr(talk, "TALK_SECONDS", 1000)
    lines = [f"/{line}\r" for line in ("one", "two", "three", "four")]
    call = visit(site, "fn\r", *lines, lambda: monkeypatch.setattr(talk, "TALK_SECONDS", 0), "\r")
    assert "too fast" in call.shots[-2].text and "Say: four" in call.shots[-2].text
    assert every_table(site)[0].talk[-1].text == "four"


def test_a_player_with_two_calls_is_on_once(site):
    server = site.serve(web_port=0)
    al, bo = signed_in(server, "Al"), signed_in(server, "Bo")
    Page(server, "", al.cookie).ask("p", "Hold which dice?")
    bo.go("who", "Watch whom?").expect_text("playing")
    assert len(re.findall(r"^Al\b", bo.text, re.MULTILINE)) == 1
    al.go("who", "Watch whom?").expect_text("Bo")
    assert "playing" not in al.text


def test_only_what_can_be_declined_is_offered(site):
    visit(site, "fn\r", name="Cy")
    visit(site, "fnShark\r", name="Bob")
    site.write(table_making.make_cup_duel, Game.new(bytes(16)), NEVER.timestamp(), [ANN, BOB])
    assert "decline" not in visit(site, "f", name="Bob").last.text
    make(site, Player(Realm.BBS, "Di"), BOB)
    asked, answered = visit(site, "fx", "1", name="Bob").shots[1:]
    assert re.findall(r"║ \d  (\w+)", asked.text) == ["Di"]
    assert answered.prompt == "Mute Di? (Y/N)"
