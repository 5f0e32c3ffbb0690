"""Commands run by somebody other than the owner of the scores folder."""

import json
import os
import sys
import tempfile
from contextlib import closing
from datetime import date

import pytest

from tests.support.games import line
from tests.support.site import Site, assert_one_line, eventually
from tests.support.visit import turns

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")

OWNER, OTHER = 4001, 4002
GAME = ("d" + turns()).replace("\r", "\n").replace("d", "d\n", 1)
# Python itself may be where only root can read it, so everything is loaded first.
AS_A_USER = """
import os, pkgutil, sys, importlib, filelock, locale, shutil, encodings.cp437, encodings.utf_8_sig
import yowzie.cli
for module in pkgutil.walk_packages(yowzie.__path__, "yowzie."):
    if not module.name.endswith(("__main__", "windows", "windows_keyboard", "generate")):
        importlib.import_module(module.name)
yowzie.coach.values.card_to_come(yowzie.rules.card.Card())
user = int(sys.argv.pop(1))
os.setgroups([]), os.setgid(user), os.setuid(user)
sys.exit(yowzie.cli.main())
"""


@pytest.fixture
def site():
    with tempfile.TemporaryDirectory() as path, closing(Site(path)) as made:
        made.folder.players.rmdir()
        made.folder.path.rmdir()
        os.chmod(path, 0o755)
        os.chown(path, OWNER, OWNER)
        yield made


def run_as(user, site, *arguments, **how):
    return site.run(*arguments, program=[sys.executable, "-c", AS_A_USER, str(user)], **how)


def test_what_root_makes_belongs_to_the_folders_owner(site):
    assert "Final score" in site.run("play", "--name", "Al", typed=GAME, umask=0o077).stdout
    assert site.run("players", "remove", "Al").returncode == 0
    made = [site.folder.path, *site.folder.path.rglob("*")]
    assert len(made) > 12
    assert {(path.stat().st_uid, path.stat().st_gid) for path in made} == {(OWNER, OWNER)}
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
    for path in site.folder.path, site.folder.players:
        path.chmod(0o777)
    assert_one_line(run_as(OTHER, site, *command.split()), f"sudo -u {OWNER} ", command)
    assert list(site.folder.path.rglob("*.*")) == []


def test_check_names_a_file_that_the_owner_cannot_use(site):
    site.run("play", "--name", "Al", typed=GAME)
    roots = [site.files_of("Al", "console").profile, site.folder.index_lock]
    for path in roots:
        os.chown(path, 0, 0)
    result = site.run("check")
    assert result.returncode == 1
    assert all(f"{path} cannot be used by {OWNER}" in result.stdout for path in roots)
    assert "Found 2 problems" in result.stdout


@pytest.mark.parametrize("user", [OWNER, OTHER])
@pytest.mark.parametrize("index", ["missing", "behind", "up to date"])
def test_scores_needs_only_to_read_the_folder(site, user, index):
    site.folder.prepare()
    site.folder.scores.write_bytes(line("Al", 100))
    os.chown(site.folder.scores, OWNER, OWNER)
    if index != "missing":
        site.run("scores")
    if index != "up to date":
        with open(site.folder.scores, "ab") as file:
            file.write(line("Al", 100))
    for path in site.folder.path, *site.folder.path.iterdir():
        path.chmod(0o555)
    before = {path: path.stat().st_mtime_ns for path in site.folder.path.iterdir()}
    result = run_as(user, site, "scores", "--format", "json")
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout)["month"][0]["games"] == len(site.games)
    assert {path: path.stat().st_mtime_ns for path in site.folder.path.iterdir()} == before


@pytest.mark.parametrize("command", ["players", "players games Al"])
def test_another_user_may_look(site, command):
    for name in "Al", "Al", "Bo":
        site.run("play", "--name", name, typed=GAME, umask=0o022)
    site.run("players", "ban", "Bo")
    site.serve().dial().sign_in("Cy")
    eventually(lambda: "Cy" in site.run("who").stdout)
    result = run_as(OTHER, site, *command.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert str(date.today()) in result.stdout.splitlines()[1]


@pytest.mark.parametrize(("owner", "mode"), [(OTHER, 0o2775), (0, 0o777)])
def test_a_folder_that_the_bbs_may_only_write_to_stays_of_use_to_it(site, owner, mode):
    site.folder.path.mkdir()
    os.chown(site.folder.path, owner, OWNER)
    site.folder.path.chmod(mode)
    site.folder.players.mkdir()
    os.chown(site.folder.players, OWNER, OWNER)
    assert "Final score" in site.run("play", "--name", "Al", typed=GAME).stdout
    assert {path.stat().st_uid for path in site.folder.path.rglob("*")} == {OWNER}
    assert "Final score" in run_as(OWNER, site, "play", "--name", "Bo", typed=GAME).stdout
    assert site.run("check").returncode == 0
    os.chown(site.folder.secret, 0, 0)
    assert f"{site.folder.secret} cannot be used by {OWNER}" in site.run("check").stdout
