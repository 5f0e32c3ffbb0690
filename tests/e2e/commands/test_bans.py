"""A ban keeps a player out, by every way in."""

import subprocess

import pytest

from tests.support.bbs import Door
from tests.support.games import line
from tests.support.site import YOWZIE
from tests.support.sysop import listed, sysop
from tests.support.tables import every_table, says
from tests.support.visit import COLOR, MONO, NAME, ONCE, PLAIN, TWICE, stored, visit
from yowzie.dialog.ending import Ending
from yowzie.errors import Problem
from yowzie.rules.game import Game
from yowzie.store import players, table_making
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.table import Seat

TOLD = Ending.BANNED.farewell


def test_calls_in_other_processes_end_while_idle_or_watching(site):
    server = site.serve()
    ann, bob = server.dial().sign_in("Ann"), server.dial().sign_in("Bob")
    door = Door(site, alias="Cy")
    door.at_menu()
    bob.leave_menu("p")
    ann.ask("w", "Watch whom?")
    says(ann, "playing a game")
    ann.type("1")
    assert site.run("players", "ban", " aNN ").returncode == 0
    assert TOLD in ann.until_hung_up()
    assert "Banned Cy (bbs)" in sysop(site, "ban cy")  # who has nothing stored yet
    door.caller.expect_text(TOLD)
    assert door.process.wait() == 0
    bob.play_turns("a")

    again = server.dial()
    again.expect("Your name?")
    again.type("ANN\n")
    assert TOLD in again.until_hung_up()
    door = Door(site, alias="CY")
    door.caller.expect_text(TOLD)
    assert door.caller.text.strip() == TOLD
    assert "Ann (port) may play again" in sysop(site, "unban Ann")
    server.dial().sign_in("Ann")
    assert "Traceback" not in site.log


@pytest.mark.parametrize("terminal", [COLOR, MONO, PLAIN])
def test_no_move_is_stored_after_a_ban_and_the_game_waits(site, terminal):
    def ban():
        sysop(site, f"ban '{NAME}'")

    call = visit(site, "p", "\ra\r", ban, "\rb\r", terminal=terminal)
    assert (call.ending, TOLD in call.last.text) == (Ending.BANNED, True)
    assert visit(site, terminal=terminal).last.text.strip() == TOLD
    assert "banned already" in sysop(site, "ban 'night  owl'")
    sysop(site, "unban 'night owl'")
    assert "not banned" in sysop(site, "unban 'night owl'")
    assert stored(site).game.card.filled == 1
    assert visit(site, "q").ending is Ending.QUIT


@pytest.mark.parametrize("name", ["night   OWL", "NightOwl", "Night.Owl", "N\u0456ght Owl"])
@pytest.mark.parametrize("realm", ["port", "bbs"])
def test_a_banned_name_cannot_be_registered_in_another_spelling(site, name, realm):
    sysop(site, f"ban '{NAME}' --via {realm}")
    call = visit(site, name + "\r", name=None, realm=Realm.PORT, terminal=PLAIN)
    assert call.ending is Ending.BANNED


def test_a_ban_leaves_scores_and_a_namesake_alone(site):
    visit(site, "Al\r", TWICE, name=None, realm=Realm.PORT)
    site.folder.scores.write_bytes(line("Al", 200, realm=Realm.BBS))
    with pytest.raises(Problem, match="--via bbs or --via port"):
        sysop(site, "ban al")
    with pytest.raises(Problem, match="did you mean 'Al' --via bbs or 'Al' --via port"):
        sysop(site, "ban all")
    sysop(site, "ban al --via bbs")
    assert [(row[1], row[-1]) for row in listed(site).values()] == [("200", "yes"), ("-", "no")]
    assert visit(site, "Al\r", ONCE, "q", name=None, realm=Realm.PORT).ending is Ending.QUIT


def test_a_banned_player_cannot_be_invited(site):
    visit(site, "c", name="Mallory")
    mallory = Player(Realm.BBS, "Mallory")
    sysop(site, "ban mallory")
    assert "Nobody else here is called Mallory" in visit(site, "f", "n", "Mallory\r").last.text
    al = Login(Player(Realm.PORT, "Al"))
    site.write(table_making.make, al, Game.new(bytes(16)), 7, [Seat(mallory)])  # from an old list
    assert every_table(site)[0].seats[1].declined


def test_a_ban_of_an_unused_name_tells_of_one_that_is_like_it(site):
    visit(site, "q", name="Lark")
    assert "If you meant 'Lark' --via bbs" in sysop(site, "ban Larc --via bbs")
    assert "If you meant" not in sysop(site, "ban Zebedee --via bbs")


def test_a_ban_of_a_name_that_was_renamed_says_who_is_still_let_in(site):
    visit(site, "p", name="Bea")
    sysop(site, "rename Bea Beatrix")
    assert "was renamed Beatrix (bbs), who is not banned" in sysop(site, "ban Bea")
    assert "renamed" not in sysop(site, "ban Beatrix") + sysop(site, "ban Bea")


def test_a_mistyped_key_bans_nobody(site):
    with pytest.raises(Problem, match="no such player"):
        sysop(site, "ban key:0123456789 --via port")
    assert site.read(players.where, "banned") == []


def test_a_name_that_begins_with_a_dash(site):
    visit(site, "p", name="-=Ace=-")
    assert "put -- before a name" in site.run("players", "ban", "-=Ace=-").stderr
    words = "players", "ban", "--via", "bbs", "--", "-=Ace=-"
    assert "Banned -=Ace=-" in subprocess.check_output([*YOWZIE, *words], cwd=site.path, text=True)
