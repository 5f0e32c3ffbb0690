"""What the menu shows, what comes first on it, and what is under You."""

import re
from datetime import date

import pytest

from tests.support.page import Page, get
from tests.support.tables import make
from tests.support.visit import COLOR, NAME, PLAIN, visit, words
from yowzie.game import cup
from yowzie.rules.game import Game
from yowzie.store import moderation, players, table_making, table_seats
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

ME, AL = Player(Realm.BBS, NAME), Player(Realm.BBS, "Al")
DISPLAYS = [(COLOR, (80, 24)), (COLOR, (39, 24)), (PLAIN, (80, 24))]


def ways_to_play(shot):
    return "".join(re.findall(r"(?m)^║ ([A-Z])  ", shot.text))


@pytest.mark.parametrize(("terminal", "window"), DISPLAYS)
def test_the_original_keys_stay_in_view_and_a_k_and_r_do_not(site, terminal, window):
    shown = visit(site, terminal=terminal, window=window).last.text
    assert set(re.findall(r"(?<!\S)([A-Z]) +[A-Z][a-zB]", shown)) == set("BCHPSTQ" + "DVFUZGMWON")


@pytest.mark.parametrize(
    ("key", "said"),
    [("a", "ANSI screen: mono."), ("k", "Keys: cursor."), ("r", "Rolling dice: off.")],
)
def test_a_setting_that_is_not_shown_says_what_it_became(site, key, said):
    assert said in visit(site, key).last.text


def test_what_waits_comes_first(site, monkeypatch):
    monkeypatch.setattr("yowzie.dates.today", lambda: date(2099, 1, 5))  # a Monday
    assert ways_to_play(visit(site, "c").last) == "PDVFUZG"
    site.write(cup.enter, Login(ME), site.config.rule_set)
    menu = visit(site).last
    assert ways_to_play(menu) == "UPDVFZG" and "Weekly cup your move" in words(menu)
    make(site, AL, ME)
    menu = visit(site).last
    assert ways_to_play(menu) == "FUPDVZG" and "Friends 1 waits for you" in words(menu)


def test_a_listed_challenge_is_shown_to_those_who_could_take_it(site):
    def is_shown(name):
        return "Friends a challenge is open" in words(visit(site, name=name).last)

    site.write(table_making.make_challenge, Login(AL), Game.new(bytes(16)), 7, False)
    assert not is_shown(NAME)
    site.write(table_making.make_challenge, Login(AL), Game.new(bytes(16)), 7, True)
    assert (is_shown(NAME), is_shown("Al")) == (True, False)


def test_a_result_is_told_before_the_greeting_and_marked_until_it_is_seen(site):
    visit(site, "c", name="Al")
    table = make(site, ME, AL)
    visit(site, "f1\r")
    site.write(table_seats.decline, table, Login(AL))
    menu = visit(site).last
    assert "Al declined" in menu.text and "dice are waiting" not in menu.text
    assert ways_to_play(menu)[0] == "F" and "1 new result" in menu.text


@pytest.mark.parametrize("has_a_cup", [True, False])
def test_the_cup_is_offered_only_if_there_is_one(site, has_a_cup):
    site.configure(cup="on" if has_a_cup else "off")
    menu, help_page = visit(site, "h5").shots
    assert ("Weekly cup" in menu.text, "Weekly cup" in help_page.text) == (has_a_cup,) * 2
    assert (visit(site, "u").last.prompt != "Your choice?") == has_a_cup
    server = site.serve(web_port=0)
    page = Page(server).expect("Your choice?")
    assert ("Weekly cup" in page.text, 'href="cup"' in page.html) == (has_a_cup,) * 2
    assert (b'href="cup"' in get(server, "/").body) == has_a_cup
    assert 'href="challenge"' in page.html and 'href="puzzles"' in page.html


@pytest.mark.parametrize(("terminal", "window"), DISPLAYS)
def test_unmuting_brings_an_invitation_back(site, terminal, window):
    visit(site, "c")
    make(site, AL, ME)
    site.write(moderation.mute, Login(ME), AL)
    menu, listed, unmuted, back = visit(
        site, "om", "1", "qq", terminal=terminal, window=window
    ).shots
    assert "waits for you" not in menu.text and re.search(r"1 +Al", listed.text)
    assert "You hear from Al again." in unmuted.text and "1 waits for you" in back.text
    assert site.read(players.muted_players, ME) == []
