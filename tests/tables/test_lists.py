"""The list of tables, and the list of who is on."""

import re
import shutil
from datetime import timedelta

import pytest

from tests.support.tables import every_table
from tests.support.visit import COLOR, MONO, PLAIN, turns, visit
from yowzie import dates
from yowzie.rules.game import Game
from yowzie.store import table_lists, tables
from yowzie.store.names import Player, Realm
from yowzie.store.table import Seat

ANN, BOB = Player(Realm.BBS, "Ann"), Player(Realm.BBS, "Bob")
OWL = Realm.tagged("OWL")


@pytest.mark.parametrize("terminal", [COLOR, MONO, PLAIN], ids=["color", "mono", "plain"])
def test_enter_turns_the_page_while_an_invitation_is_being_declined(site, terminal):
    for _ in range(11):
        tables.make(site.folder, site.folder.of(ANN), [Seat(BOB)], Game.new(bytes(16)), 7)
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


def test_a_deleted_table_leaves_the_list_of_results(site, monkeypatch):
    visit(site, "fnShark\r" + turns(), "qfq", name="Ann")
    [table] = every_table(site)
    assert table_lists.of(site.folder, ANN) == ([], [table.id])
    shutil.rmtree(site.folder.table(table.id).path)
    later = dates.now() + timedelta(hours=2)
    monkeypatch.setattr(dates, "now", lambda: later)
    visit(site, "f", name="Ann")
    assert table_lists.of(site.folder, ANN) == ([], [])


def test_rivals_who_do_not_fit_are_counted_and_nobody_gets_anothers_tag(site):
    long, al = Player(Realm.BBS, "Wolfgang Amadeus Mozart Junior"), Player.of_alias(OWL, "Al")
    guests = [Seat(BOB), Seat(long), Seat(al)]
    tables.make(site.folder, site.folder.of(ANN), guests, Game.new(bytes(16)), 7)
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
