"""The list of tables, and the list of who is on."""

import re
from datetime import timedelta

import pytest

from tests.support.tables import every_table, make
from tests.support.visit import COLOR, MONO, PLAIN, turns, visit
from yowzie import dates
from yowzie.store import players, table_seats, tables
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

ANN, BOB = Player(Realm.BBS, "Ann"), Player(Realm.BBS, "Bob")
OWL = Realm.tagged("OWL")


@pytest.mark.parametrize("terminal", [COLOR, MONO, PLAIN], ids=["color", "mono", "plain"])
def test_enter_turns_the_page_while_an_invitation_is_being_declined(site, terminal):
    for _ in range(11):
        make(site, ANN, BOB)
    turned = visit(site, "fx", "\r", "2n", name="Bob", terminal=terminal).shots[2]
    assert ("Page 2 of 2" in turned.text, turned.prompt) == (True, "Decline which?")
    oldest_first = [table.seats[1].declined for table in every_table(site)]
    assert oldest_first == [True] + [False] * 10


def test_enter_turns_the_page_while_somebody_is_being_invited(site):
    server = site.configure(max_per_address=0).serve()
    for number in range(11):
        server.dial().sign_in(f"Pal {number:02}")
    ann = server.dial().sign_in("Ann")
    ann.ask("w", "Watch whom?")
    ann.until(lambda: "Page 1 of 2" in ann.screen.text)
    ann.ask("i", "Invite which?")
    ann.type("\n")
    ann.until(lambda: "Page 2 of 2" in ann.screen.text and ann.screen.text.count("Pal ") < 3)
    ann.expect("Invite which?")
    first = re.search(r"1  (Pal \d\d)", ann.screen.text)[1]
    ann.ask("1", "Roll which dice?")
    assert every_table(site)[0].seats[1].player.name == first


def test_a_table_with_no_deadline_shows_no_time_left(site):
    site.configure(table_days=0)
    visit(site, "fn\r", "q\r")
    assert "turn 1 of 13" in (mine := visit(site, "f").last.text)
    assert "5 seats free" in (theirs := visit(site, "f", name="Cy").last.text)
    assert "left" not in mine + theirs


def test_a_slow_tables_result_comes_first_however_many_later_ones_have_closed(site, monkeypatch):
    visit(site, "p", name="Bob")
    visit(site, "fnBob\r" + turns(), name="Ann")
    [slow], now = every_table(site), dates.now()
    monkeypatch.setattr(dates, "now", lambda: now + timedelta(hours=1))
    for _ in range(12):
        quick = make(site, ANN, Player(Realm.BBS, "Cy"))
        site.write(table_seats.sit, quick, Login(ANN), 1)
        site.write(tables.close, quick, dates.now(), False)
    monkeypatch.setattr(dates, "now", lambda: now + timedelta(hours=2))
    visit(site, "f1" + turns(), name="Bob")
    first, second = visit(site, "f", "\r", name="Ann").shots[1:]
    assert site.read(tables.load, slow.id).closed
    assert re.search(r"1  Bob +NEW: You drew with Bob", first.text)
    assert ("Page 2 of 2" in second.text, (first.text + second.text).count(" Cy ")) == (True, 12)


def test_every_open_table_is_listed_once_and_pages_are_filled_after_filtering(site):
    makers = [Player(Realm.BBS, f"Maker {number:02}") for number in range(50)]
    for maker in makers:
        make(site, maker)
    for maker in makers[::5]:
        site.write(players.mute, Login(BOB), maker)
    pages = visit(site, "f", *"\r" * 4, name="Bob").shots[1:]
    listed = [re.findall(r"Maker \d\d", page.text) for page in pages]
    assert [len(names) for names in listed] == [9, 9, 9, 9, 4]
    wanted = [maker.name for maker in makers if maker not in makers[::5]]
    assert sorted(name for names in listed for name in names) == wanted
    visit(site, "f", "\r\r", "5", name="Bob")
    [joined] = [table for table in every_table(site) if table.game_of(BOB)]
    assert joined.seats[0].player.name == listed[2][4]


def test_rivals_who_do_not_fit_are_counted_and_nobody_gets_anothers_tag(site):
    long, al = Player(Realm.BBS, "Wolfgang Amadeus Mozart Junior"), Player.of_alias(OWL, "Al")
    make(site, ANN, BOB, long, al)
    assert "Ann and 2 others" in visit(site, "f", name="Bob").last.text


def test_an_alias_with_a_comma_is_invited_without_it(site):
    visit(site, "p", name="Smith, John")
    visit(site, "fn", "Smith John\r")
    assert every_table(site)[0].seats[1].player.name == "Smith, John"


def test_going_back_from_an_unknown_name_asks_about_no_others(site):
    assert visit(site, "fn", "xx, yy\r", "q").last.prompt == "Invite whom?"


def test_ones_own_alias_is_shown_without_display_codes(site):
    sent = visit(site, "f", name="Al |04@X1F").sent
    assert (b"Al _04_X1F" in sent, b"|04" in sent) == (True, False)
