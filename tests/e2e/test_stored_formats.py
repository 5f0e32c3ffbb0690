"""Folders as releases left them: format-N by N.0.0. They must open for ever.

Beside format-3 are a backup of it, and printed.json, which has what 3.0.0 printed about it.
"""

import hashlib
import json
import re
import shlex
import shutil
import sys

import asyncssh
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.e2e.ssh.clients import InATerminal, openssh
from tests.support.bbs import Door
from tests.support.client import XTERM
from tests.support.league import Bbs
from tests.support.page import Page
from tests.support.site import DATA, eventually
from tests.support.tables import join, says, stand, to_menu
from tests.support.visit import turns, visit
from yowzie.dialog.ending import Ending
from yowzie.store import aliases, players, schema
from yowzie.store.names import Player, Realm


@pytest.fixture
def old_site(site):
    shutil.copytree(DATA / "format-1", site.path, dirs_exist_ok=True)
    return site


def test_its_settings_and_scores(old_site):
    assert "All is well" in old_site.run("check").stdout
    board = json.loads(old_site.run("scores", "--format", "json").stdout)["all_time"]
    assert [(e["name"], e["via"], e["best"], e["games"]) for e in board] == [
        ("Zoë", "port", 69, 3),
        ("Dice Man", "bbs", 42, 1),
    ]


def test_its_password_and_choices(old_site):
    *_, menu, you = visit(old_site, "ZOë\r", "sesame\r", "o", name=None, realm=Realm.PORT).shots
    assert menu.prompt == "Your choice?"
    assert re.search(r"ANSI screen.* mono ", you.text) and re.search(r"Keys.* cursor ", you.text)


@pytest.mark.parametrize(
    ("keys", "dice", "total"),
    [
        ("py", (2, 4, 4, 4, 6), "TOTAL 27"),
        ("d", (2, 6, 2, 6, 5), "TOTAL 18"),
        ("vy", (2, 6, 5, 6, 3), "TOTAL 24 200"),
    ],
)
def test_its_unfinished_games(old_site, keys, dice, total):
    _, resumed, finished = visit(old_site, keys, turns("cdefghijklm"), name="Dice Man").shots
    assert resumed.dice == dice
    assert total in " ".join(finished.text.split())


@pytest.fixture
def site_2(site):
    shutil.copytree(DATA / "format-2", site.path, dirs_exist_ok=True)
    return site


def test_format_2_has_its_boards(site_2):
    def boards(*flags):
        return json.loads(site_2.run("scores", "--format", "json", *flags).stdout)

    assert "All is well" in site_2.run("check").stdout
    assert [(e["name"], e["best"]) for e in boards()["all_time"]] == [("Dice Man", 19)]
    classic = boards("--rules", "classic")
    assert [(e["name"], e["via"], e["best"]) for e in classic["all_time"]] == [
        ("New Name", "bbs", 70),
        ("Al@OWL", "league:OWL", 64),
        ("Dice Man", "bbs", 32),
    ]
    assert [(e["name"], e["rating"]) for e in classic["ladder"]] == [
        ("Al@OWL", 1516),
        ("Zoë", 1484),
    ]
    november = boards("--rules", "classic", "--month", "2026-11", "--day", "2026-11-30")
    assert november["month"] == []  # its one daily try was late
    assert [e["best"] for e in november["daily"]] == [32]


def test_format_2_has_its_players(site_2):
    assert visit(site_2, name="Mallory").ending is Ending.BANNED
    muted = site_2.read(players.muted_by, Player(Realm.BBS, "Dice Man"))
    assert muted == {Player(Realm.BBS, "Mallory").key}
    assert site_2.write(aliases.seat, Realm.BBS, "????", "7").name == "???? #7"
    assert site_2.write(aliases.seat, Realm.BBS, "????", "12").name == "????"


@pytest.mark.parametrize(
    ("keys", "dice", "title"),
    [
        ("py", (4, 6, 3, 5, 3), "Standard rules"),
        ("d", (4, 4, 3, 2, 3), "dice of Dec 26"),
        ("vy", (4, 5, 3, 1, 3), "Versus Shark"),
    ],
)
def test_format_2_has_its_unfinished_games(site_2, keys, dice, title):
    resumed = visit(site_2, keys, name="Dice Man").last
    assert resumed.dice == dice
    assert title in resumed.text


def test_format_2_has_its_league_and_its_open_table(site_2):
    server = site_2.serve(rlogin_port=0)
    al = join(Bbs("OWL", "s8q1lF8d8TSKuE5V8069").caller(server, "Al"))
    says(al, "Zoë: Again?")
    stand(al, "bcdefghijklm")
    stand(join(server.dial().sign_in("Zoë", "sesame")), "cdefghijklm")
    eventually(lambda: len(site_2.games) == 10)
    assert {game["name"]: game["total"] for game in site_2.games[-2:]} == {"Al@OWL": 75, "Zoë": 75}
    assert [game["counts"] for game in site_2.games[-2:]] == [["ladder"]] * 2  # as it is a duel


def test_the_results_of_format_2_count_as_seen(site_2):
    visit(site_2, name="Dice Man")
    closed = "SELECT new_result FROM seats WHERE closed_at IS NOT NULL"
    assert set(site_2.read(lambda db: db.column(closed))) == {0}


LAST_PLAYED, YEARS_LATER = "2026-12-21T13:00Z", "2036-06-01T12:00Z"
OWL = Bbs("OWL", "Q15akR3X0xjbu8nervJa")
COOKIE_OF_WES = "f644e21b17fcd079a1848bdc01e2609e244760199b7"
PRINTED = json.loads((DATA / "format-3" / "printed.json").read_bytes())


def key_of_cy():
    pem = Ed25519PrivateKey.from_private_bytes(bytes(32)).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return asyncssh.import_private_key(pem)


def set_date(site, moment):
    (site.path / "now").write_text(moment)


@pytest.fixture
def site_3(site):
    shutil.copytree(DATA / "format-3", site.path, dirs_exist_ok=True)
    site.program = [sys.executable, "-m", "tests.support.dated", site.path / "now"]
    set_date(site, LAST_PLAYED)
    return site


def without_new_keys(new, old):
    """Some JSON, less the keys that a later release has added to it."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_new_keys(new[key], old[key]) for key in new.keys() & old.keys()}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_new_keys, new, old))
    return new


def assert_prints_as_before(site, command, *keys):
    before = {key: value for key, value in PRINTED[command].items() if key in keys or not keys}
    now = json.loads(site.run(*shlex.split(command)).stdout)
    assert without_new_keys(now, before) == before, command


def test_the_first_migration_is_as_format_3_had_it():
    """If this fails, undo the edit, and add a migration to the end of the list instead."""
    statements = " ".join(re.sub("--.*", "", schema.MIGRATIONS[0]).split())
    assert hashlib.sha256(statements.encode()).hexdigest().startswith("f1d7f16f03077e3e")


def test_format_3_has_all_that_it_had(site_3):
    assert "All is well" in site_3.run("check").stdout
    for command in PRINTED:
        assert_prints_as_before(site_3, command)
    assert "192.0.2.0/24" in site_3.run("block").stdout
    assert "Happy holidays!" in site_3.run("announce").stdout
    assert "The Owl's Nest" in site_3.run("league").stdout


@pytest.mark.parametrize("mending", [["rebuild"], ["restore", "../backup.zip"]], ids=" ".join)
def test_format_3_comes_back_from_its_snapshot_or_its_backup(site_3, mending):
    site_3.folder.database.unlink()
    assert site_3.run(*mending).returncode == 0
    assert_prints_as_before(site_3, "scores --format json", "all_time", "season", "cup_champions")
    assert_prints_as_before(site_3, "players games 'Zoë' --json", "has_password", "games")
    assert_prints_as_before(site_3, "players games Mallory --json", "banned", "games")


def test_format_3_has_its_unfinished_games(site_3):
    caller = Door(site_3).at_menu()
    for keys, dice in ("py", (1, 2, 2, 1, 6)), ("d", (1, 3, 3, 2, 2)), ("vy", (2, 4, 2, 5, 5)):
        caller.ask(keys, "Roll which dice?")
        assert caller.screen.dice == dice
        to_menu(caller)
    caller.ask("up", "Roll which dice?")
    assert caller.screen.dice == (6, 4, 3, 4, 6)
    party = Page(site_3.serve(web_port=0), "pass/game", COOKIE_OF_WES)
    assert party.expect("Bob: Hold which dice?").dice == [
        *[("4", False), ("4", False), ("3", False)],
        *[("4", True), ("2", True)],
    ]


def test_format_3_has_its_open_duel(site_3):
    server = site_3.serve(rlogin_port=0)
    al = join(OWL.caller(server, "Al"), "2")
    says(al, "Zoë: Again?")
    stand(al, "bcdefghijklm")
    stand(join(server.dial(XTERM).sign_in("Zoë")), "cdefghijklm")
    eventually(lambda: len(site_3.games) == 21)
    assert [game["counts"] for game in site_3.games[-2:]] == [["ladder"]] * 2


def test_format_3_opens_years_later(site_3):
    set_date(site_3, YEARS_LATER)
    server = site_3.serve(ssh_port=0, rlogin_port=0)
    assert server.dial(XTERM).sign_in("Zoë").play_game() == site_3.games[-1]["total"]
    OWL.caller(server, "Al")
    man = Door(site_3).at_menu()
    man.ask("py", "Roll which dice?")
    assert man.screen.dice == (1, 2, 2, 1, 6)
    assert "All is well" in site_3.run("check").stdout
    assert_prints_as_before(site_3, "scores --format json", "season", "cup_champions")
    cy = InATerminal(server, openssh(server, key=key_of_cy()))
    cy.expect("Your choice?")
    assert "Cy" in cy.text
