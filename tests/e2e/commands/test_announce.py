"""yowzie announce, the feed, and the club's stories."""

import re
import time
from datetime import date, datetime, timedelta
from xml.etree import ElementTree

import pytest

from tests.support.games import line, seed
from tests.support.page import Page, get
from tests.support.site import assert_one_line
from tests.support.sysop import command, sysop
from tests.support.visit import COLOR, MONO, PLAIN, visit, words
from yowzie import dates
from yowzie.errors import Problem
from yowzie.game import cup
from yowzie.reports import feed
from yowzie.rules.game import Game
from yowzie.store import table_making
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.results.club_news import headlines

ATOM = {"": "http://www.w3.org/2005/Atom"}
LONGEST = " ".join(f"word{n:02}" for n in range(20)) + "!"


def login(name):
    return Login(Player(Realm.BBS, name))


def sent_out(site, has_a_cup=True):
    return {i.id: i.text for i in feed.items([], site.ask(lambda b: headlines(b, has_a_cup)))}


@pytest.fixture
def go_to(monkeypatch):
    def at_noon(day):
        moment = datetime.combine(day, datetime.min.time()).timestamp() + 12 * 3600
        monkeypatch.setattr(time, "time", lambda: moment)

    return at_noon


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *(([text], "nothing to announce") for text in ("", "   ", "\u200d")),
        (["--days", "3"], "nothing to announce"),
        *(([f"a{char}b"], "cannot hold") for char in "\x1b\n\t\x01\x9b\u202e\u2028\udcff"),
        *(([text], "room for 140") for text in ("x" * 141, "骰" * 71)),
        (["--remove", "1"], "no announcement 1"),
        (["--remove", "1", "Hello"], "by itself"),
    ],
)
def test_bad_input_is_refused(site, typed, said):
    with pytest.raises(Problem, match=said):
        command(site, "announce", *typed)
    assert command(site, "announce") == "Nothing is announced.\n"


@pytest.mark.parametrize("days", ["0", "-1", "366", "two"])
def test_bad_days_get_one_line(site, days):
    refused = site.run("announce", "Hello", "--days", days)
    assert refused.returncode == 2 and refused.stderr.count("\n") == 1
    assert "from 1 to 365" in refused.stderr


def test_announcing_listing_and_taking_back(site):
    for text in "One", "Two @CLS@", "Three":
        assert "on every menu" in site.run("announce", text).stdout
    assert_one_line(site.run("announce", "Four"), "3 announcements are up")
    assert "Sysop: Three" in visit(site).last.text
    assert re.search("Three.*Two.*One", words(visit(site, "n").last))
    assert site.run("announce", "--remove", "3").stdout == "Took back announcement 3: Three\n"
    assert re.findall(r"(?m)^ +(\d)", command(site, "announce")) == ["2", "1"]
    shown = visit(site)
    assert "Sysop: Two" in shown.last.text and b"@CLS@" not in shown.sent
    assert '"Two _CLS_"' in site.log and "announcement 3 is taken back" in site.log


def test_it_ends_after_its_days(site, go_to):
    today = date.today()
    go_to(today)
    command(site, "announce", "Hello", "--days", "2")
    go_to(today + timedelta(1))
    assert "Sysop: Hello" in visit(site).last.text
    go_to(today + timedelta(3))
    assert "Sysop" not in visit(site).last.text


@pytest.mark.parametrize("text", [LONGEST, "a " + "b" * 138])
@pytest.mark.parametrize(
    ("terminal", "window"),
    [(COLOR, (80, 24)), (MONO, (80, 24)), (COLOR, (39, 24)), (PLAIN, (80, 24))],
)
def test_the_longest_is_shown_whole_with_the_rest_of_the_menu(site, text, terminal, window):
    command(site, "announce", text)
    shown = visit(site, terminal=terminal, window=window).last.text
    assert text.replace(" ", "") in "".join(shown.split())
    assert "Q Quit" in shown and "Today's dice are waiting" in shown


def test_an_open_menu_follows_on_a_terminal_and_in_a_browser(site):
    server = site.serve(web_port=0)
    caller, page = server.dial().sign_in("Al"), Page(server).expect("Your choice?")
    command(site, "announce", "<b>Hi</b> & `bye`")
    for each in caller, page:
        each.expect_text("Sysop: <b>Hi</b> & `bye`")
    assert "<b>Hi" not in page.html
    command(site, "announce", "--remove", "1")
    for each in caller, page:
        each.until(lambda each=each: "Sysop" not in each.text)


def test_the_feed_is_atom_with_stable_ids_and_none_of_the_requests_host(site):
    yesterday = date.today() - timedelta(1)
    site.add_lines(line("<i>&]]>", 300), line("Bo", 200, yesterday, mode="daily"))
    command(site, "announce", "1 < 2")
    server = site.serve(web_port=0)

    def entries():
        response = get(server, "/news.atom", headers={"Host": "elsewhere.invalid"})
        assert response.getheader("Content-Type") == "application/atom+xml; charset=utf-8"
        assert b"elsewhere" not in response.body
        root = ElementTree.fromstring(response.body)
        assert root.findtext("author/name", None, ATOM)
        for element in root, *root.findall("entry", ATOM):
            assert element.findtext("id", None, ATOM).startswith("urn:uuid:")
            assert datetime.fromisoformat(element.findtext("updated", None, ATOM)) <= dates.now()
            assert element.find("link", ATOM).get("href").startswith("./")
        found = root.findall("entry", ATOM)
        return {e.findtext("id", None, ATOM): e.findtext("title", None, ATOM) for e in found}

    before = entries()
    assert {"1 < 2", "<i>&]]> set a new record of 300."} < set(before.values())
    sysop(site, "rename Bo Bob")
    after = entries()
    assert before.keys() == after.keys() and "Bob won Daily dice" in str(after)
    assert b'type="application/atom+xml" title="News" href="news.atom"' in get(server, "/").body


def test_only_a_listed_challenge_that_still_waits_is_sent_out(site):
    for name, listed in ("Al", True), ("Al", True), ("Bo", False), ("Cy", True):
        site.write(table_making.make_challenge, login(name), Game.new(seed(1)), 7, listed)
    sysop(site, "ban Cy")
    assert list(sent_out(site).values()) == ["Al made a challenge, for the first who takes it."]
    assert "Al made a challenge" in words(visit(site, "n").last)


def test_the_cup_is_told_by_round_and_then_its_champion(site, go_to):
    monday = date(2027, 3, 1)
    go_to(monday)
    site.write(cup.enter, login("Al"), site.config.rule_set)
    opened = sent_out(site)
    site.write(cup.enter, login("Bo"), site.config.rule_set)
    assert sent_out(site) == opened and "Al opened round 1 of the weekly cup." in opened.values()
    assert sent_out(site, has_a_cup=False) == {}
    go_to(monday + timedelta(2))
    assert "Round 2 of the weekly cup has begun, with Al against Bo." in command(site, "news")
    go_to(monday + timedelta(6))
    site.write(cup.advance)
    site.sql("UPDATE cups SET champion = (SELECT id FROM players WHERE name = 'Bo'), entrants = 2")
    assert list(sent_out(site).values()) == ["Bo won the weekly cup, in a field of 2."]


def test_a_season_is_sent_out_and_a_badge_is_in_the_news(site):
    site.add_lines(line("Al", 310))
    assert 'Al earned the badge "' in command(site, "news")
    command(site, "season", "start", "<who> <other>")
    told = sent_out(site).values()
    assert "Al won the season, with 310. <who> <other> has begun." in told
    assert "badge" not in str(told)
