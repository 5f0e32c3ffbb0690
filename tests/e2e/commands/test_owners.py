"""Commands run by somebody other than the owner of the scores folder."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing, suppress

import pytest

from tests.e2e.commands.upkeep import files_in
from tests.support.as_a_user import GROUP
from tests.support.games import line
from tests.support.site import ROOT, Site, assert_one_line, eventually
from tests.support.visit import turns

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")

OWNER, OTHER = 4001, 4002  # both are in GROUP
GAME = ("d" + turns()).replace("\r", "\n").replace("d", "d\n", 1)
AS_A_USER = [sys.executable, "-m", "tests.support.as_a_user"]


@pytest.fixture
def site():
    with tempfile.TemporaryDirectory() as path, closing(Site(path)) as made:
        made.folder.path.rmdir()
        os.chmod(path, 0o755)
        os.chown(path, OWNER, OWNER)
        yield made


def run_as(user, site, *arguments, **how):
    return site.run(*arguments, program=[*AS_A_USER, str(user)], **how)


def owners(paths):
    found = set()
    for path in paths:
        with suppress(FileNotFoundError):  # a draft, or the snapshot before
            found.add((path.stat().st_uid, path.stat().st_gid))
    return found


def test_what_root_makes_belongs_to_the_folders_owner(site):
    assert "Final score" in site.run("play", "--name", "Al", typed=GAME, umask=0o077).stdout
    assert site.run("players", "remove", "Al").returncode == 0
    for words in ["backup", site.path / "b.zip"], ["restore", site.path / "b.zip"], ["rebuild"]:
        assert site.run(*words, umask=0o077).returncode == 0
    site.serve().dial().sign_in("Cy")
    eventually(lambda: list(site.folder.snapshots.glob("*-1.db")))
    made = [site.folder.path, *site.folder.path.rglob("*"), site.file, site.path / "b.zip"]
    made += site.path.glob("before-restore-*/**/")
    assert site.folder.wal in made
    assert len(made) > 12
    assert owners(made) == {(OWNER, OWNER)}
    assert "Final score" in run_as(OWNER, site, "play", "--name", "Bo", typed=GAME).stdout
    assert site.run("check").returncode == 0


def test_root_gives_away_nothing_that_a_link_leads_to(site, tmp_path):
    site.folder.prepare()
    (tmp_path / "roots").touch()
    site.folder.lock.symlink_to(tmp_path / "roots")
    site.run("play", "--name", "Al", typed=GAME)
    assert (len(site.games), (tmp_path / "roots").stat().st_uid) == (1, 0)


@pytest.mark.parametrize(
    "command", ["play", "who", "league", "players remove Al", "players clear-password Al"]
)
def test_another_user_is_given_the_line_to_run(site, command):
    site.folder.prepare()
    site.folder.path.chmod(0o777)
    assert_one_line(run_as(OTHER, site, *command.split()), f"sudo -u {OWNER} ", command)
    assert list(site.folder.path.rglob("*.*")) == []


def test_check_names_a_file_that_the_owner_cannot_use(site):
    site.run("play", "--name", "Al", typed=GAME)
    roots = [site.folder.database, site.folder.lock]
    for path in roots:
        os.chown(path, 0, 0)
    result = site.run("check")
    assert result.returncode == 1
    assert all(f"{path} cannot be used by {OWNER}" in result.stdout for path in roots)
    assert "Found 2 problems" in result.stdout


@pytest.mark.parametrize("command", ["scores", "rebuild", "check", "play", "serve --port 0"])
def test_a_read_only_folder_is_refused_in_one_line_and_left_as_it_is(site, command):
    site.folder.prepare()
    site.add_lines(line("Al", 100))
    site.ask(lambda boards: None)
    os.chown(site.folder.scores, OWNER, OWNER)
    site.folder.path.chmod(0o555)
    before = files_in(site.path)
    result = run_as(OWNER, site, *command.split())
    assert_one_line(result, "cannot write to the scores folder", "read-only")
    assert files_in(site.path) == before


def test_another_user_can_read_the_bulletins_and_nothing_private(site):
    site.run("play", "--name", "Al", typed=GAME, umask=0o022)
    site.run("backup", site.path / "b.zip", umask=0)
    site.serve(umask=0).dial().sign_in("Cy")
    folder = site.folder
    private = [folder.database, folder.wal, folder.shm, folder.scores, site.path / "b.zip"]
    for path in *private, *folder.snapshots.glob("*.db"):
        assert path.stat().st_mode & 0o777 == 0o600, path
    for name in "scores.html", "scores.json", "bulletin.asc":
        assert (folder.path / name).stat().st_mode & 0o044 == 0o044
    assert json.loads((folder.path / "scores.json").read_text())["daily"][0]["name"] == "Al"


@pytest.mark.parametrize("command", ["scores", "players", "check", "rebuild", "serve --port 0"])
def test_a_user_who_can_write_only_the_folder_leaves_nothing_to_lock_the_owner_out(site, command):
    site.folder.prepare()
    site.sql("SELECT 1")
    site.folder.path.chmod(0o777)
    site.folder.database.chmod(0o644)
    before = files_in(site.path)
    assert_one_line(run_as(OTHER, site, *command.split()), str(site.folder.path))
    assert files_in(site.path) == before


def test_two_users_share_a_setgid_folder_whatever_their_umask(site):
    site.folder.prepare()
    site.sql("SELECT 1")
    [line_to_run] = re.findall("^chgrp .*", (ROOT / "docs" / "upkeep.md").read_text(), re.MULTILINE)
    subprocess.run(
        ["sh", "-ec", line_to_run.replace("games", str(GROUP))], cwd=site.path, check=True
    )
    program = [*AS_A_USER, str(OTHER)]
    server = site.serve(program=program, umask=0o077)
    server.dial().sign_in("Al").play_game()
    assert "Final score" in run_as(OWNER, site, "play", "--name", "Bo", typed=GAME).stdout
    assert run_as(OWNER, site, "players", "rename", "Bo", "Cy", umask=0o077).returncode == 0
    assert server.stop() == ""
    assert "Nothing was lost" in run_as(OTHER, site, "rebuild", umask=0o077).stdout
    assert "Cy" in run_as(OWNER, site, "scores").stdout
    assert site.folder.database.stat().st_mode & 0o777 == 0o660
    for words in '"Al"', '"Bo"', "is renamed", "Rebuilt":
        assert words in site.log
    assert "not written" not in site.log
    assert "left alone" not in site.log
    assert "Cy" in (site.folder.path / "scores.json").read_text()


@pytest.mark.parametrize(("owner", "mode"), [(OTHER, 0o2775), (0, 0o777)])
def test_a_folder_that_the_bbs_may_only_write_to_stays_of_use_to_it(site, owner, mode):
    site.folder.path.mkdir()
    os.chown(site.folder.path, owner, OWNER)
    site.folder.path.chmod(mode)
    site.folder.scores.touch()
    os.chown(site.folder.scores, OWNER, OWNER)
    assert "Final score" in site.run("play", "--name", "Al", typed=GAME).stdout
    assert {path.stat().st_uid for path in site.folder.path.rglob("*")} == {OWNER}
    assert "Final score" in run_as(OWNER, site, "play", "--name", "Bo", typed=GAME).stdout
    assert site.run("check").returncode == 0
    os.chown(site.folder.lock, 0, 0)
    assert f"{site.folder.lock} cannot be used by {OWNER}" in site.run("check").stdout
