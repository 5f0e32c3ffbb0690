"""The manual's recipes, run as they are printed."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from datetime import date
from textwrap import dedent

import pytest

from tests.e2e.commands.upkeep import on_the_port, password_of
from tests.support.games import line, post
from tests.support.league import add_bbs
from tests.support.site import ROOT, YOWZIE, Site, eventually
from tests.support.sysop import assert_all_is_well, command, listed, played, sysop
from tests.support.visit import ONCE, TWICE, turns, visit
from yowzie.dialog.ending import Ending
from yowzie.store import league


def recipe(site, page, heading):
    """A function for each block of commands under a heading of the manual, which runs it."""
    section = (ROOT / "docs" / page).read_text().split(f"## {heading}\n")[1].split("\n##")[0]

    def runner(block):
        def run(filled_in=""):
            script = re.sub(r"\b(ID|OLD)\b", str(filled_in), block)
            script = re.sub(r"[\w/]*bin/python", shlex.quote(sys.executable), script)
            script = re.sub(r"[\w/]*bin/yowzie", shlex.join(YOWZIE), script)
            script = re.sub(r"/bbs/text|/var/www/html", str(site.elsewhere), script)
            script = script.replace("/opt/yowzie", str(site.path)).replace("2026-11", "2001-05")
            return subprocess.check_output(["sh", "-ec", script], cwd=site.path, text=True)

        return run

    return [runner(block) for block in re.findall(r"```sh\n(.*?)```", section, re.DOTALL)]


def test_the_recipe_for_a_cheat(site):
    punish, pardon = recipe(site, "club.md", "Dealing with a cheat")
    site.folder.scores.write_bytes(line("Mallory", id="m1") + line("Mallory"))
    punish("m1")
    assert listed(site)["Mallory", "port"][::5] == ["0", "yes"]
    pardon()
    assert listed(site)["Mallory", "port"][::5] == ["2", "no"]


def test_the_recipe_for_backup_and_restore(site):
    back_up, restore = recipe(site, "upkeep.md", "Backup and restore")
    visit(site, "p", turns(), name="A")
    sysop(site, "rename A B")
    sysop(site, "ban B")
    before = listed(site)
    back_up()
    sysop(site, "unban B")
    visit(site, "p", turns(), name="B")
    restore()
    assert listed(site) == before


def test_the_recipe_for_a_new_season(site):
    [start] = recipe(site, "club.md", "Seasons")
    visit(site, "p", turns(), name="A")
    visit(site, "p", turns("a"), start, turns("bcdefghijklm"), name="B")
    assert played(site) == {"A": 1, "B": 1}
    assert [
        row["name"] for row in json.loads(command(site, "scores", "--format", "json"))["month"]
    ] == ["B"]


def test_the_recipe_for_forgetting_everything(site):
    forget_everyone, _ = recipe(site, "upkeep.md", "Forgetting everything")
    visit(site, "p", turns(), name="B")
    call = visit(site, "p", forget_everyone, turns(), name="B")  # against the manual's advice
    assert (call.ending, played(site)) == (Ending.NO_STORE, {})


def test_no_recipe_writes_over_what_it_put_away_before(site):
    back_up, restore = recipe(site, "upkeep.md", "Backup and restore")
    visit(site, "c")
    back_up()
    seasons = []
    for put_away in [restore, recipe(site, "upkeep.md", "Forgetting everything")[0]] * 2:
        site.folder.prepare()
        seasons.append(line(f"Season {len(seasons)}"))
        site.folder.scores.write_bytes(seasons[-1])
        put_away()
    assert sorted(path.read_bytes() for path in site.path.rglob("scores.jsonl")) == sorted(seasons)


def test_check_names_an_edited_game_until_it_is_removed(site):
    visit(site, "p", turns(), name="Mallory")
    [game] = site.games
    site.folder.scores.write_text(json.dumps(game | {"total": game["total"] + 1}) + "\n")
    found = site.run("check")
    assert (found.returncode, f"game {game['id']} of Mallory (bbs)" in found.stdout) == (1, True)
    sysop(site, f"remove Mallory --game {game['id']}")
    found = site.run("check")
    assert (found.returncode, "and has been removed" in found.stdout) == (0, True)


def test_the_recipe_for_a_logon_bulletin(site):
    [link] = recipe(site, "club.md", "Show a bulletin at logon")
    link()
    for name in "Wren", "Lark":
        visit(site, "d", turns(), name=name)
        for file in "yowzie.ans", "yowzie.asc":
            assert name.encode() in (site.elsewhere / file).read_bytes()


def test_the_recipe_for_a_contest(site):
    page = (ROOT / "docs" / "club.md").read_text()
    site.file.write_text(dedent(re.search(r"```ini\n(.*?)```", page, re.DOTALL)[1]))
    [standings] = recipe(site, "club.md", "Run a monthly contest")
    day = date(2001, 5, 6)
    entries = [line(f"Player {n}", 100 + n, day=day) for n in range(12)]
    site.add_lines(*entries)
    post(site, line("Lucky", 300, day=day, mode="daily"))
    assert re.findall(r"Lucky|Player \d+", standings()) == [f"Player {11 - n}" for n in range(12)]


def test_the_recipe_for_a_web_site(site):
    [publish] = recipe(site, "club.md", "Put the boards on a web site")
    publish()
    for name in "Wren", "Lark":
        visit(site, "p", turns(), name=name)
        for form in "html", "json":
            published = (site.elsewhere / f"yowzie.{form}").read_text()
            assert (name in published, published) == (
                True,
                command(site, "scores", "--format", form),
            )


def test_check_names_whoever_has_an_edited_game_now(site):
    visit(site, "p", turns(), name="Mallory")
    [game] = site.games
    site.folder.scores.write_text(json.dumps(game | {"total": game["total"] + 1}) + "\n")
    sysop(site, "rename Mallory Mal")
    assert f"game {game['id']} of Mal (bbs)" in site.run("check").stdout


def test_a_restore_needs_no_scores_folder_and_keeps_the_settings_that_it_replaces(site):
    back_up, restore = recipe(site, "upkeep.md", "Backup and restore")
    visit(site, "p", turns(), name="A")
    back_up()
    shutil.rmtree(site.folder.path)
    site.file.write_text("# changed since\n")
    restore()
    assert played(site) == {"A": 1}
    [kept] = site.path.glob("before-restore-*/door.cfg")
    assert kept.read_text() == "# changed since\n"


def test_a_restore_with_no_backup_moves_nothing(site):
    _, restore = recipe(site, "upkeep.md", "Backup and restore")
    visit(site, "p", turns(), name="A")
    with pytest.raises(subprocess.CalledProcessError):
        restore()
    assert played(site) == {"A": 1}


def test_forgetting_the_players_keeps_the_league(site):
    forget_everyone, keep_the_league = recipe(site, "upkeep.md", "Forgetting everything")
    add_bbs(site, "OWL")
    before = site.read(league.members)
    forget_everyone()
    keep_the_league(*site.path.glob("old-scores-*"))
    assert len(before) == 1
    assert site.read(league.members) == before


def test_the_recipe_for_undoing_a_merge(site):
    merge, undo = recipe(site, "club.md", "Undoing a merge")
    for name in "Zoe", "Zo":
        on_the_port(site, name, TWICE, "p", turns())
    hashed = password_of(site, "Zoe")
    merge()
    on_the_port(site, "Zo", ONCE, "p", turns())
    assert played(site) == {"Zo": 3}
    undo()
    assert (played(site), password_of(site, "Zoe")) == ({"Zo": 2, "Zoe": 1}, hashed)
    assert_all_is_well(site)


def test_the_recipe_for_a_lost_database(site):
    [rebuild] = recipe(site, "upkeep.md", "A damaged or lost database")
    visit(site, "p", turns(), name="A")
    site.folder.database.unlink()
    assert ("Lost since" in rebuild(), played(site)) == (True, {"A": 1})


@pytest.mark.parametrize("torn", [False, True])
def test_a_copy_by_tar_while_callers_play_opens(site, tmp_path, torn):
    pack, _ = recipe(site, "upkeep.md", "Copying the folder")
    al = site.serve().dial().sign_in("Al")
    al.play_game()
    al.leave_menu("p")
    al.play_turns("ab")
    eventually(lambda: list(site.folder.snapshots.glob("*-1.db")))
    earlier = site.folder.database.read_bytes()
    if torn:  # as if the database and its WAL were read on either side of a checkpoint
        with site.database() as db:
            db.pragma("wal_checkpoint", "TRUNCATE")
        al.play_turns("c")
    with suppress(subprocess.CalledProcessError):  # a file changed as it was read
        pack()
    with closing(Site(tmp_path / "copy")) as copy:
        shutil.copy(site.path / "backup.tgz", copy.path)
        if torn:
            subprocess.run(["tar", "-xzf", "backup.tgz"], cwd=copy.path, check=True)
            copy.folder.database.write_bytes(earlier)
            command(copy, "rebuild")
        else:
            recipe(copy, "upkeep.md", "Copying the folder")[1]()
        assert (played(copy), password_of(copy, "Al")) == ({"Al": 1}, password_of(site, "Al"))
        assert_all_is_well(copy)
