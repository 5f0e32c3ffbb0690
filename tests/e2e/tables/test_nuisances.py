"""A ban, a mute or a removal takes a player's invitations away, and there can be only so many."""

from datetime import timedelta

import pytest

from tests.support.sysop import sysop
from tests.support.tables import every_table, invite, join, make
from tests.support.visit import turns, visit
from yowzie import dates
from yowzie.store import moderation, table_seats, tables
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

PEST, BOB = Player(Realm.BBS, "Pest"), Player(Realm.BBS, "Bob")


def pester(site):
    """Leave Bob three invitations and an open table, at some of which Pest has finished."""
    visit(site, "p", name="Bob")
    for guests, keys in ("Bob", turns()), ("Bob", ""), ("Bob, Shark", ""), ("", turns()):
        visit(site, f"fn{guests}\r{keys}", name="Pest")
    assert visit(site, "f", name="Bob").last.text.count("Pest") == 4


@pytest.mark.parametrize("remedy", ["mute", "ban", "remove"])
def test_no_invitation_or_open_table_is_left(site, remedy):
    pester(site)
    if remedy == "mute":
        visit(site, "fx1y", name="Bob")
    else:
        assert site.run("players", remedy, "Pest").returncode == 0
    menu, listed = visit(site, "f", name="Bob").shots
    assert ("for you" in menu.text, "no tables yet" in listed.text) == (False, True)
    assert ("Pest" in visit(site, "f", name="Cy").last.text) == (remedy == "mute")
    for table in every_table(site):
        if not (table.for_anybody and remedy == "mute"):  # its link is Bob's to follow
            with pytest.raises(tables.Refused):
                site.write(table_seats.sit, table.id, Login(BOB), 1)


def test_removing_one_game_takes_away_only_the_invitation_to_its_table(site):
    pester(site)
    site.run("players", "remove", "Pest", "--game", site.games[0]["id"])
    assert visit(site, "f", name="Bob").last.text.count("Pest") == 3


def test_a_ban_shows_at_once_on_the_menu_and_in_the_list_and_can_be_lifted(site, server, ann, bob):
    cy = server.dial().sign_in("Cy")
    invite(ann, "Bob, Cy")
    cy.ask("f", "Which table?")
    bob.until(lambda: all(said in bob.screen.text for said in ("1 waits", "Ann invites")))
    cy.until(lambda: "invited" in cy.screen.text)
    sysop(site, "ban Ann")
    bob.until(lambda: not any(said in bob.screen.text for said in ("1 waits", "Ann invites")))
    cy.until(lambda: "no tables yet" in cy.screen.text and "Ann" not in cy.screen.text)
    sysop(site, "unban Ann")
    cy.until(lambda: "invited" in cy.screen.text)


@pytest.mark.parametrize("remedy", ["mute", "ban"])
def test_old_talk_leaves_an_open_screen_and_comes_back(site, server, ann, bob, remedy):
    cy, her, him = server.dial().sign_in("Cy"), Player(Realm.PORT, "Ann"), Player(Realm.PORT, "Bob")
    invite(ann, "Bob, Cy").type("/Buy my dice\n")

    def hears(caller, it_does):
        caller.until(lambda: ("Buy my dice" in caller.screen.text) == it_does)

    for caller in bob, cy:
        hears(join(caller), True)
    if remedy == "ban":
        sysop(site, "ban Ann")
    else:
        site.write(moderation.mute, Login(him), her)
    hears(bob, False)
    cy.ask("/", "Say:")
    hears(cy, remedy == "mute")
    if remedy == "ban":
        sysop(site, "unban Ann")
    else:
        make(site, him, her)
    hears(bob, True)


@pytest.mark.parametrize(
    ("guests", "refusal"), [("Bob", "5 invitations waiting with that"), ("", "5 tables open")]
)
def test_five_invitations_wait_with_one_player_at_most(site, guests, refusal):
    visit(site, "p", name="Bob")
    last = visit(site, *[f"fn{guests}\r", "q\r"] * 5, f"fn{guests}\r", name="Pest").last
    assert (refusal in last.text, len(every_table(site))) == (True, 5)
    assert visit(site, "fnShark\r", name="Pest").last.prompt == "Roll which dice?"


def test_thirty_wait_in_all_and_those_of_long_ago_are_not_counted(site, monkeypatch):
    for number in range(30):
        make(site, PEST, Player(Realm.BBS, f"Pal {number}"), days=0)
    visit(site, "p", name="Bob")
    assert "30 invitations waiting at most" in visit(site, "fnBob\r", name="Pest").last.text
    later = dates.now() + timedelta(31)
    monkeypatch.setattr(dates, "now", lambda: later)
    assert visit(site, "fnBob\r", name="Pest").last.prompt == "Roll which dice?"
