"""A rename carries everything over, once, whatever happens meanwhile."""

import json
import shutil
from datetime import date, timedelta
from itertools import count

import pytest

from tests.e2e.commands.upkeep import claim, holdings, on_the_port, port
from tests.e2e.tables.test_ladder import at
from tests.support.bbs import Door
from tests.support.client import PASSWORD
from tests.support.games import line, saved_game, seed
from tests.support.killing import was_killed
from tests.support.sysop import assert_all_is_well, command, listed, played, sysop
from tests.support.tables import boards, every_table, invite, join, run_out_of_time, stand, to_menu
from tests.support.visit import ONCE, TWICE, give_passwords, put, stored, turns, visit
from yowzie.dialog.ending import Ending
from yowzie.errors import Problem
from yowzie.rules.boxes import BOXES
from yowzie.rules.game import Game
from yowzie.store import players, renaming, table_lists, table_making, table_seats
from yowzie.store.modes import Mode
from yowzie.store.names import Realm
from yowzie.store.players import Login
from yowzie.store.table import Seat

TODAY = date.today()
YESTERDAY = TODAY - timedelta(1)


def test_everything_follows_while_callers_play(site):
    site.add_lines(
        line("Al", 250, YESTERDAY, mode="daily"), at("t", "Al", 200), at("t", "Bob", 100)
    )
    give_passwords(site, "Al", "Bob")
    server = site.serve()
    bob, al = server.dial().sign_in("Bob"), server.dial().sign_in("Al")
    al.play_game("d")
    al.leave_menu("p")
    al.play_turns("ab")
    to_menu(al)
    stand(invite(al, "Bob"), "abc")
    before = site.folder.scores.read_bytes()

    assert site.run("players", "rename", "al", "Alice").stdout.startswith("Renamed Al (port) to")
    assert Ending.RENAMED.farewell in al.until_hung_up()
    assert site.folder.scores.read_bytes() == before
    shown = boards(site)
    assert [(row["name"], row["streak"]) for row in shown["daily"]] == [("Alice", 2)]
    assert [row["name"] for row in shown["ladder"]] == ["Alice", "Bob"]
    assert shown["head_to_head"][0]["name"] == "Alice"
    assert "Alice" in (site.folder.path / "bulletin.asc").read_text()

    alice = server.dial()
    alice.expect("Your name?")
    alice.ask("Alice\n", "Password:")
    alice.ask(f"{PASSWORD}\n", "Your choice?")
    assert stored(site, name="Alice", realm=Realm.PORT).game.card.filled == 2
    stand(join(alice), "defghijklm")
    stand(join(bob))
    assert [game["name"] for game in site.games[-2:]] == ["Alice", "Bob"]

    server.dial().sign_in("Al").play_game("d")
    assert played(site) == {"Al": 1, "Alice": 4, "Bob": 2}
    assert site.read(table_lists.page, port("Al"), 0, 9).tables == []
    assert "Traceback" not in site.log


def test_an_open_call_writes_nothing_more_even_if_the_name_comes_back(site):
    def there_and_back():
        sysop(site, "rename A B")
        sysop(site, "rename B A")

    assert visit(site, "p", "\ra\r", there_and_back, "\rb\r", name="A").ending is Ending.RENAMED
    assert stored(site, name="A").game.card.filled == 1
    assert visit(site, "q", name="A").ending is Ending.QUIT


def test_an_idle_door_is_told(site):
    visit(site, "c", name="A")
    door = Door(site, alias="A")
    door.at_menu()
    sysop(site, "rename A B")
    door.caller.expect_text(Ending.RENAMED.farewell)


def test_chains_and_later_holders_and_an_edited_score_file(site):
    def assert_played(**expected):
        assert played(site) == expected
        kept = holdings(site)["boards"]
        assert {row["name"] for row in json.loads(kept)["all_time"]} == set(expected)
        command(site, "rebuild")
        assert (played(site), holdings(site)["boards"]) == (expected, kept)

    site.add_lines(line("X", 90), line("A", 101), line("A", 102))
    sysop(site, "rename A B")
    assert "already" in sysop(site, "rename A B")
    site.add_lines(line("A", 300), line("B", 103))
    assert_played(A=1, B=3, X=1)
    lines = site.folder.scores.read_bytes().splitlines(True)
    site.folder.scores.write_bytes(b"".join(reversed(lines[1:])))
    assert_played(A=1, B=3)
    sysop(site, "rename A C")
    sysop(site, "rename B A")
    assert_played(A=3, C=1)
    sysop(site, "remove C")
    sysop(site, "rename C A")
    assert listed(site)["A", "port"][:2] == ["3", "103"]
    assert_played(A=4)


def test_a_game_that_is_posted_just_after_goes_to_the_new_name(site):
    saved = saved_game(seed(1), BOXES)
    put(site, saved, "A")
    visit(site, "c", name="A")
    late = site.folder.scores.read_bytes()
    site.folder.scores.write_bytes(line("X"))
    sysop(site, "rename A B")
    site.add_lines(late)
    visit(site, name="B")
    assert played(site) == {"B": 1, "X": 1}


def test_only_the_case_changes(site):
    on_the_port(site, "al", TWICE, "p", turns())
    sysop(site, "rename al AL")
    assert boards(site)["all_time"][0]["name"] == "AL"
    assert listed(site)["AL", "port"][2] == "yes"
    assert stored(site, name="al", realm=Realm.PORT).posted


def test_a_merge_keeps_the_new_names_password_and_settings_and_everyones_mutes(site):
    on_the_port(site, "Old", TWICE, "c", "p", turns())
    on_the_port(site, "Old", ONCE, "p", "\ra\r")
    on_the_port(site, "New", "another one\r" * 2, "p", turns())
    for whose, muted in ("Old", "Pest"), ("New", "Bore"), ("Other", "Old"):
        site.write(players.mute, Login(port(whose)), port(muted))
    of_new = "SELECT password, settings FROM players WHERE name = 'New'"
    kept = site.sql(of_new)
    assert "Merged Old (port) into New (port)" in sysop(site, "rename old NEW")
    assert site.sql(of_new) == kept
    assert stored(site, name="New", realm=Realm.PORT).game.card.filled == 1
    assert site.read(players.muted_by, port("New")) == {port("Pest").key, port("Bore").key}
    assert site.read(players.muted_by, port("Other")) == {port("New").key}
    assert claim(site, "Old") is players.Claim.NEW
    command(site, "rebuild")  # which reads the lines of both names again
    assert (claim(site, "Old"), played(site)) == (players.Claim.NEW, {"New": 2, "Other": 0})


def test_a_merge_waits_for_two_unfinished_games_and_a_shared_table(site):
    for name in "AB":
        visit(site, "p", "\ra\r", name=name)
    with pytest.raises(Problem, match="both have an unfinished solo game"):
        sysop(site, "rename A B")
    assert visit(site, "p", "y", turns("bcdefghijklm"), name="A").ending is Ending.HUNG_UP
    visit(site, "f", "n", "A\r", name="B")
    with pytest.raises(Problem, match="share an open table"):
        sysop(site, "rename A B")
    run_out_of_time(site, every_table(site)[0])
    assert "Merged" in sysop(site, "rename A B")
    visit(site, "f", name="B")
    assert site.games[-1]["conceded"]
    assert_all_is_well(site)


@pytest.mark.parametrize(("finisher", "other"), ["AB", "BA"])
@pytest.mark.parametrize("begun", [None, TODAY, YESTERDAY])
def test_there_is_no_second_daily_try_under_either_name(site, finisher, other, begun):
    visit(site, "d", turns(), name=finisher)
    sysop(site, f"remove {finisher}")  # so that the board cannot tell
    visit(site, "c", name=other)
    if begun:
        put(site, saved_game(seed(1), BOXES[:12], Mode.DAILY, begun), other)
    sysop(site, "rename A B")
    if begun == YESTERDAY:
        visit(site, "d", turns("m"), name="B")
    for name in "AB":
        assert visit(site, "d", name=name).last.prompt != "Roll which dice?"
    assert [game["day"] for game in site.games].count(str(TODAY)) == 1


def test_across_realms(site):
    on_the_port(site, "Zoe", TWICE, "p", turns())
    visit(site, "p", turns(), name="Owl")
    assert "--new-via bbs would merge" in sysop(site, "rename Zoe Owl")
    with pytest.raises(Problem, match="--via bbs or --via port"):
        sysop(site, "rename Owl Owl --new-via bbs")
    merged = sysop(site, "rename Owl Owl --via port --new-via bbs")
    assert "Merged" in merged
    assert site.read(players.where, "password IS NOT NULL") == []
    assert "needs a code" in sysop(site, "rename Owl Zoe --new-via port")
    assert played(site) == {"Zoe": 2}
    assert on_the_port(site, "Zoe").last.prompt == "Password:"


@pytest.mark.parametrize(
    ("new", "why"),
    [
        ("''", "nobody could sign in"),
        ("a/b", "nobody could sign in"),
        ("x" * 31, "1 to 30"),
        ("guest", "kept back"),
        ("Root", "kept back"),
        ("B\u043eb", "looks too like Bob"),
        ("Pest", "Pest is banned"),
        ("' ' --new-via bbs", "1 to 100"),
    ],
)
def test_a_new_name_that_will_not_do(site, new, why):
    site.add_lines(line("Al"), line("Bob"))
    sysop(site, "ban Pest --via port")
    with pytest.raises(Problem, match=why):
        sysop(site, f"rename Al {new}")
    assert (site.read(renaming.past), played(site)["Al"]) == ([], 1)


def test_a_ban_follows_and_a_name_can_be_given_by_its_key(site):
    site.add_lines(line("\u2591\u2592X\u2592\u2591", realm=Realm.BBS))
    key = sysop(site, "list --keys").split()[-1]
    sysop(site, f"ban {key}")
    assert "Both names are banned" in sysop(site, f"rename {key} X")
    assert visit(site, name="X").ending is Ending.BANNED


@pytest.mark.parametrize("new", ["Fresh", "Other", "AL"])
def test_a_rename_that_is_killed_at_any_write_is_whole_or_not_at_all(site, new):
    def set_up(db):
        al, bob = (Login(port(name)) for name in ("Al", "Bob"))
        for name in "Al", "Bob", "Other":
            players.take_name(db, port(name))
        players.mute(db, bob, al.player)
        table_seats.sit(
            db, table_making.make(db, al, Game.new(bytes(16)), 7, [Seat(bob.player)]), al, 1
        )

    site.configure(ansi_bulletin="off", ascii_bulletin="off")
    site.add_lines(line("Al", 200), line("Other", 100))
    site.write(set_up)
    put(site, saved_game(seed(1), BOXES[:3]), "Al", Realm.PORT)
    before, outcomes = holdings(site), []
    shutil.copytree(site.folder.path, site.path / "start")
    for step in count(1):
        shutil.rmtree(site.folder.path)
        shutil.copytree(site.path / "start", site.folder.path)
        if not was_killed(site, step, "players", "rename", "Al", new):
            break
        outcomes.append(holdings(site))
    whole = holdings(site)
    assert every_table(site)[0].seats[0].player == port(new)
    untouched, done = outcomes.count(before), outcomes.count(whole)
    assert outcomes == [before] * untouched + [whole] * done
    assert untouched > 8
    assert done > 0
