"""Release 1.0.0, installed from git history, shares a scores folder with today's code."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bbs import Door
from tests.support.client import BOXES
from tests.support.league import add_bbs
from tests.support.release import install_release
from tests.support.site import ROOT
from tests.support.visit import turns


@pytest.fixture
def old(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("needs the git history")
    return install_release(tmp_path / "release")


def assert_both_agree(site, old):
    theirs, ours = (
        json.loads(site.run("scores", "--format", "json", **how).stdout) for how in (old, {})
    )
    assert theirs["all_time"]
    for kind, rows in theirs.items():
        assert [{key: mine[key] for key in rows[0]} for mine in ours[kind]] == rows
    for how in old, {}:
        assert "All is well" in site.run("check", **how).stdout


def test_what_it_stored_opens_and_doors_of_both_run_together(site, old):
    def play(name, keys):
        return site.run("play", "--name", name, typed=keys.replace("\r", "\n"), **old)

    whole = turns() + "\r\r"
    play("Zoë", "c\rd\r" + whole + "\rv\r2\r" + whole + ("p\r" + whole) * 4)
    play("Cheat", "p\r" + whole)
    site.run("players", "remove", "Cheat", **old)
    door = Door(site, alias="Al", **old)
    door.at_menu().leave_menu("p")
    door.caller.play_turns(BOXES[:5])
    assert len(site.games) == 7
    assert_both_agree(site, old)
    assert "Score checking: off" in site.run("play", "--name", "zoë").stdout

    # One game, passed back and forth between the two.
    mine = Door(site, alias="Al", node=2).at_menu()
    mine.ask("py", "Roll which dice?")
    mine.play_turns(BOXES[5:9])
    door.caller.ask("1\n")
    assert "another call" in door.caller.text
    door.caller.play_turns(BOXES[9:])
    assert door.caller.leave_finish() == site.games[-1]["total"]

    def three_games(node):
        caller = Door(site, alias=f"Node {node}", node=node, **(old if node % 2 else {})).at_menu()
        return [caller.play_game(start) for start in ("d", "p", "v1")]

    with ThreadPoolExecutor(4) as threads:
        totals = [total for each in threads.map(three_games, range(3, 7)) for total in each]
    assert sorted(game["total"] for game in site.games[8:]) == sorted(totals)
    assert len({game["seed"] for game in site.games if game["mode"] == "daily"}) == 1
    assert_both_agree(site, old)


def test_bans_renames_and_restored_games_do_not_upset_it(site, old):
    door = Door(site, alias="Al", **old)
    door.at_menu().play_game()
    door.caller.leave_menu("p")
    door.caller.play_turns(BOXES[:5])
    for command in "remove Al", "restore Al", "rename Al Bo", "ban Cy --via bbs":
        assert site.run("players", *command.split()).returncode == 0
    door.caller.ask("1\n", "Your choice?")
    assert "That game's file is gone" in door.caller.text
    bo = Door(site, alias="Bo", node=2, **old).at_menu()
    bo.ask("py", "Roll which dice?")
    bo.play_turns(BOXES[5:])
    bo.leave_finish()
    for how, games in (old, {"Al": 1, "Bo": 1}), ({}, {"Bo": 2}):
        rows = json.loads(site.run("scores", "--format", "json", **how).stdout)["all_time"]
        assert {row["name"]: row["games"] for row in rows} == games
        assert "All is well" in site.run("check", **how).stdout
    assert list(site.folder.path.rglob("*.damaged-*")) == []


def test_it_passes_over_a_leagues_players(site, old):
    add_bbs(site).caller(site.serve(rlogin_port=0), "Al").play_game("d")
    stored = {path: path.read_bytes() for path in site.folder.players.iterdir()}
    Door(site, alias="Al@OWL", **old).at_menu().play_game("d")
    rows = json.loads(site.run("scores", "--format", "json", **old).stdout)["daily"]
    assert [(row["name"], row["via"]) for row in rows] == [("Al@OWL", "bbs")]
    checked = site.run("check", **old).stdout
    assert "newer Yowzie" in checked and "damaged" not in checked
    assert {path: path.read_bytes() for path in stored} == stored


def test_it_leaves_alone_what_it_would_misread(site, old):
    keys = "p\r" + turns() + "\r\rp\rq\rv\r1\rq\rv\rn\r2\r"
    site.configure(rules="standard").run("play", "--name", "Al", typed=keys.replace("\r", "\n"))
    site.configure()
    stored = {path: path.read_bytes() for path in site.folder.players.iterdir()}
    assert json.loads(site.run("scores", "--format", "json", **old).stdout)["all_time"] == []
    assert "newer Yowzie" in site.run("play", "--name", "Al", typed="p\n", **old).stdout
    assert {path: path.read_bytes() for path in site.folder.players.iterdir()} == stored
    assert [game["v"] for game in site.games] == [2, 2]
