"""No caller holds up the rest, however many players and tables there are."""

import sys

import pytest

from tests.support.client import PATIENCE
from tests.support.visit import NAME, visit
from yowzie import dates
from yowzie.rules.game import Game
from yowzie.store import players, table_making, table_seats, tables
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.table import Seat


@pytest.fixture(autouse=True)
def _no_work_comes_of_time_passing(monkeypatch):
    monkeypatch.setattr("yowzie.game.following.LOOK_SECONDS", PATIENCE)


def work_on_the_loop(site, *steps):
    """A call, and how many of Yowzie's functions it had the event loop's thread run."""
    calls = 0

    def count(frame, event, _):
        nonlocal calls
        calls += event == "call" and frame.f_globals.get("__name__", "").startswith("yowzie")

    visit(site, *steps)  # which loads and caches what it needs
    sys.setprofile(count)
    try:
        call = visit(site, *steps)
    finally:
        sys.setprofile(None)
    return call, calls


def test_a_mistyped_name_among_ten_thousand_players(site):
    def add_players(db, numbers):
        for number in numbers:
            players.register(db, Login(Player(Realm.BBS, f"Caller {number}")))

    site.write(add_players, range(10))
    _, with_few = work_on_the_loop(site, "fn", "Caler 7\r")
    site.write(add_players, range(10, 10_000))
    call, with_many = work_on_the_loop(site, "fn", "Caler 7\r")
    assert (call.last.prompt, "Caller 7 " in call.last.text) == ("Which player?", True)
    assert with_many - with_few < 1000


@pytest.mark.parametrize("closed", [False, True], ids=["open", "closed"])
def test_signing_in_and_listing_with_a_thousand_tables(site, closed):
    me, ann = Login(Player(Realm.BBS, NAME)), Login(Player(Realm.BBS, "Ann"))

    def add_tables(db, how_many):
        for _ in range(how_many):
            made = table_making.make(db, ann, Game.new(bytes(16)), 7, [Seat(me.player)])
            table_seats.sit(db, made, me, 1)
            if closed:
                tables.close(db, made, dates.now(), with_losses=False)

    site.write(add_tables, 10)
    _, with_few = work_on_the_loop(site, "f")
    site.write(add_tables, 990)
    call, with_many = work_on_the_loop(site, "f")
    assert ("1000 wait for you" in call.shots[0].text) != closed
    assert "Page 1 of 112" in call.last.text
    assert with_many - with_few < 500
