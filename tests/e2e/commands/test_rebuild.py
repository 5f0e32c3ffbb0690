"""A database that is damaged or lost: what callers get, and what `check` and `rebuild` do."""

import json
import os
import shutil
from contextlib import suppress
from datetime import timedelta
from itertools import count

import pytest

from tests.e2e.commands.upkeep import (
    files_in,
    holdings,
    on_the_port,
    password_of,
    populate,
    port,
)
from tests.support.bbs import Door
from tests.support.games import line
from tests.support.killing import was_killed
from tests.support.site import assert_one_line, eventually
from tests.support.sysop import assert_all_is_well, code_for, command, played, sysop
from tests.support.tables import boards, every_table
from tests.support.visit import ONCE, TWICE, stored, turns, visit
from yowzie import dates
from yowzie.commands.door import Refusal
from yowzie.dialog.ending import Ending
from yowzie.errors import Problem
from yowzie.store import players, snapshots

SECTOR, SHARES = 512, 4


def take_a_snapshot(site):
    with site.database() as db:
        snapshots.take(db, db.reading(snapshots.path_for_now))


def zero(path, at):
    with open(path, "r+b") as file:
        file.seek(at)
        file.write(bytes(SECTOR))


def lose_the_database(site):
    site.folder.database.unlink()
    return command(site, "rebuild")


@pytest.mark.parametrize("share", range(SHARES))
def test_each_sector_zeroed_in_turn(site, share, caplog, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    populate(site.configure(ansi_bulletin="off", ascii_bulletin="off"))
    sound = holdings(site)
    take_a_snapshot(site)
    start = shutil.copytree(site.folder.path, site.path.with_name("start"))
    data = site.folder.database.read_bytes()
    used = [at for at in range(0, len(data), SECTOR) if any(data[at : at + SECTOR])]
    endings = set()
    for at in used[share::SHARES]:
        shutil.rmtree(site.folder.path)
        shutil.copytree(start, site.folder.path)
        zero(site.folder.database, at)
        before, found = files_in(site.path), command(site, "check")
        assert files_in(site.path) == before
        if "yowzie rebuild" not in found:
            assert holdings(site) == sound, at
        caplog.clear()
        call = visit(site, "s", "q", "f", "q", "p", "y", "\rc\r", name="Bea")
        endings.add(call.ending)
        assert not any(record.exc_info for record in caplog.records), at
        if call.ending is not Ending.HUNG_UP:
            assert call.ending is Ending.NO_STORE, at
            assert Ending.NO_STORE.farewell in call.last.text
            assert "yowzie rebuild" in caplog.text, at
        command(site, "rebuild")
        mended = holdings(site)
        for part in "boards", "league", "removed", "owners", "former_names":
            assert mended[part] == sound[part], at
        assert [row[:9] for row in mended["players"]] == [row[:9] for row in sound["players"]], at
    assert endings == {Ending.HUNG_UP, Ending.NO_STORE}
    assert_all_is_well(site)


@pytest.mark.parametrize("harm", [os.unlink, lambda path: zero(path, 0)], ids=["gone", "damaged"])
def test_every_way_in_says_one_line_and_the_log_names_the_cure(site, harm):
    visit(site, "p", turns(), name="Al")
    harm(site.folder.database)
    door = Door(site)
    door.caller.expect_text(Refusal.SCORES)
    assert (door.process.wait(), door.caller.text.strip()) == (1, Refusal.SCORES)
    assert ("yowzie rebuild" in site.log, "Traceback" in site.log) == (True, False)
    for words in "scores", "play", "serve --port 0":
        assert_one_line(site.run(*words.split()), str(site.folder.database), "yowzie rebuild")
    found = site.run("check")
    assert (found.returncode, "yowzie rebuild" in found.stdout) == (1, True)
    assert site.run("rebuild").stdout.startswith("Rebuilt the database, with 1 finished game.")
    assert played(site) == {"Al": 1}


def test_a_sound_database_is_rebuilt_with_nothing_lost(site):
    populate(site)
    before = holdings(site)
    assert "Nothing was lost" in command(site, "rebuild")
    assert holdings(site) == before
    assert_all_is_well(site)


@pytest.mark.parametrize("owner", ["application_id", "user_version"])
def test_another_programs_or_a_newer_database_is_left_alone(site, owner):
    site.sql(f"PRAGMA {owner} = 99")
    before = files_in(site.path)
    with pytest.raises(Problem):
        command(site, "rebuild")
    assert "Problem: " in command(site, "check")
    assert files_in(site.path) == before


def test_a_damaged_database_is_kept(site):
    visit(site, "c")
    zero(site.folder.database, 0)
    damaged, printed = site.folder.database.read_bytes(), command(site, "rebuild")
    [kept] = site.folder.path.glob("*.damaged-*")
    assert (kept.read_bytes(), str(kept) in printed) == (damaged, True)
    assert f"set aside earlier: {kept}" in command(site, "check")


def test_a_server_whose_database_is_deleted_saves_nothing_more_until_it_is_rebuilt(site):
    server = site.serve()
    al = server.dial().sign_in("Al")
    eventually(lambda: list(site.folder.snapshots.glob("*-1.db")))
    al.play_game()
    al.leave_menu("p")
    al.play_turns("abcdefghijkl")
    al.ask("\n", "Score in which box?")
    site.folder.database.unlink()
    with suppress(OSError):  # it may have noticed already
        al.type("m\n")
    assert Ending.NO_STORE.farewell in al.until_hung_up()
    assert Ending.NO_STORE.farewell in server.dial().until_hung_up()
    assert (len(site.games), site.folder.database.exists()) == (1, False)
    assert ("was deleted" in site.log, "yowzie rebuild" in site.log) == (True, True)
    eventually(lambda: site.run("rebuild").returncode == 0)
    server.dial().sign_in("Al").play_game()
    assert (played(site), "Traceback" in site.log) == ({"Al": 2}, False)


def test_no_finished_game_is_lost_or_played_again(site):
    visit(site, "p", turns("ab"), name="Al")
    take_a_snapshot(site)
    visit(site, "p", "y", turns("cdefghijklm"), name="Al")
    visit(site, "d", turns(), name="Bo")
    before, lines = boards(site), site.folder.scores.read_bytes()
    printed = lose_the_database(site)
    assert ("2 finished games" in printed, "Lost since" in printed) == (True, True)
    assert stored(site, name="Al").game.over
    assert visit(site, "d", name="Bo").last.prompt != "Roll which dice?"
    assert (boards(site), site.folder.scores.read_bytes()) == (before, lines)
    assert_all_is_well(site)


def test_no_dice_that_were_seen_are_played_again_for_a_place(site, monkeypatch):
    visit(site, "p", turns("a"), name="Solo")
    visit(site, "f", "n", "Solo\r", turns("a"), name="Host")
    take_a_snapshot(site)
    visit(site, "p", "y", turns("bcd"), name="Solo")
    visit(site, "f", "1", turns("abc"), name="Solo")
    visit(site, "d", turns("abc"), name="Daily")
    printed = lose_the_database(site)
    for words in "1 unfinished game", "1 open table", "daily dice are practice":
        assert words in printed
    visit(site, "p", "y", turns("bcdefghijklm"), name="Solo")
    visit(site, "d", turns(), name="Daily")
    visit(site, "f", name="Host")
    assert every_table(site)[0].closed
    assert [(game["practice"], game["counts"]) for game in site.games] == [(True, [])] * 2
    tomorrow = dates.now() + timedelta(1)
    monkeypatch.setattr(dates, "now", lambda: tomorrow)
    visit(site, "d", turns(), name="Daily")
    assert "daily" in site.games[-1]["counts"]


def test_the_newest_snapshot_has_every_password(site):
    on_the_port(site, "Bo", TWICE, "p", turns())
    on_the_port(site, "Al", TWICE)
    assert "Locked" not in lose_the_database(site)
    assert on_the_port(site, "Al", ONCE).last.prompt == "Your choice?"
    assert on_the_port(site, "Bo", ONCE).last.prompt == "Your choice?"


@pytest.mark.parametrize("at", [0, 4096], ids=["header", "table"])
def test_with_an_older_snapshot_names_that_may_have_had_a_password_are_locked(
    site, monkeypatch, at
):
    on_the_port(site, "Al", TWICE)
    site.write(players.take_name, port("Bo"))
    site.sql("UPDATE players SET unclaimed = TRUE WHERE name = 'Bo'")  # as an import leaves it
    take_a_snapshot(site)
    hashed, tomorrow = password_of(site, "Al"), dates.now() + timedelta(1)
    monkeypatch.setattr(dates, "now", lambda: tomorrow)
    on_the_port(site, "Bo", TWICE)
    on_the_port(site, "Cy", TWICE, "p", turns())
    zero(max(site.folder.snapshots.iterdir()), at)
    assert "clear-password NAME`: Bo, Cy." in lose_the_database(site)
    assert "clear-password NAME`: Bo, Cy." in lose_the_database(site)  # nor do they open later
    assert password_of(site, "Al") == hashed
    assert on_the_port(site, "Bo", ONCE).last.prompt == "Password:"
    assert "Cy (port) is locked" in command(site, "check")
    assert on_the_port(site, "Bo", code_for(site, "Bo") + "\r", TWICE).last.prompt == "Your choice?"


def test_with_a_score_file_alone_the_boards_are_made_and_the_names_locked(site):
    site.add_lines(line("Old Hand"))
    on_the_port(site, "Al", TWICE, "p", turns())
    visit(site, "p", turns(), name="Bo")
    before, lines = boards(site), site.folder.scores.read_bytes()
    shutil.rmtree(site.folder.path)
    site.folder.prepare()
    site.add_lines(lines)
    printed = command(site, "rebuild")
    assert ("score file alone" in printed, "NAME`: Al, Old Hand." in printed) == (True, True)
    assert boards(site) == before
    assert visit(site, "q", name="Bo").ending is Ending.QUIT


def test_a_rebuild_that_is_killed_opens_no_name_and_can_be_run_again(site):
    populate(site.configure(ansi_bulletin="off", ascii_bulletin="off"))
    before, hashed = holdings(site)["boards"], password_of(site, "Al")
    zero(site.folder.database, 0)
    start = shutil.copytree(site.folder.path, site.path / "start")
    for step in count(1):
        shutil.rmtree(site.folder.path)
        shutil.copytree(start, site.folder.path)
        killed = was_killed(site, step, "rebuild")
        with suppress(Problem):
            assert password_of(site, "Al") == hashed
        command(site, "rebuild")
        assert (holdings(site)["boards"], password_of(site, "Al")) == (before, hashed)
        assert stored(site, name="Bea").practice
        if not killed:
            break
    assert step > 4


def test_an_edit_to_the_score_file_is_found_by_check_and_taken_in_by_rebuild(site):
    site.add_lines(line("Ann"), *(line("Bob") for _ in range(30)))
    assert played(site) == {"Ann": 1, "Bob": 30}
    site.add_lines(line("Cy"))
    assert_all_is_well(site)
    assert played(site) == {"Ann": 1, "Bob": 30, "Cy": 1}
    site.folder.scores.write_bytes(site.folder.scores.read_bytes().replace(b"Ann", b"Eve"))
    assert "may have been edited; with nobody on, run: yowzie rebuild" in command(site, "check")
    assert "Nothing was lost" in command(site, "rebuild")
    assert played(site) == {"Bob": 30, "Cy": 1, "Eve": 1}
    assert json.loads((site.folder.path / "scores.json").read_text()) == boards(site)
    assert_all_is_well(site)


def test_a_lock_file_with_something_in_it_is_named_and_left_alone(site):
    site.folder.lock.write_text("my notes")
    assert_one_line(site.run("rebuild"), str(site.folder.lock), "move it away")
    assert site.folder.lock.read_text() == "my notes"


def test_a_ban_a_removal_and_a_block_outlive_the_database(site):
    populate(site)
    command(site, "block", "192.0.2.7")
    sysop(site, "ban Bea")
    sysop(site, "remove Bea")
    before = holdings(site)
    site.folder.database.unlink()
    command(site, "rebuild")
    assert [holdings(site)[name] for name in ("blocks", "removed")] == [
        before[name] for name in ("blocks", "removed")
    ]
    assert site.sql("SELECT banned FROM players WHERE name = 'Bea'") == [(1,)]
