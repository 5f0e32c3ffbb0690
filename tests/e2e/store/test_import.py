"""The import of folders that releases 1.0 and 2.0 left. test_stored_formats.py plays on in them."""

import hmac
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from tests.support.bbs import Door
from tests.support.client import PATIENCE
from tests.support.site import DATA, assert_one_line
from tests.support.visit import stored, visit
from yowzie import dates
from yowzie.errors import Problem
from yowzie.rules.boxes import Box
from yowzie.store import (
    aliases,
    league,
    players,
    renaming,
    saved_games,
    schema,
    table_seats,
    tables,
)
from yowzie.store.folder import Folder
from yowzie.store.importer import old_files
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm
from yowzie.store.opening import open_database
from yowzie.store.players import Claim, Login, Profile
from yowzie.store.results import roster
from yowzie.store.site import daily_seed

ZOE, AL = Player(Realm.PORT, "Zoë"), Player(Realm.tagged("OWL"), "Al@OWL")
DICE_MAN, MALLORY, OLD_NAME, NEW_NAME, BLANK = (
    Player(Realm.BBS, name) for name in ("Dice Man", "Mallory", "Old Name", "New Name", "????")
)
OPEN, CLOSED, DECLINED = "06b2f75cc3b88ceb6", "06b2f75cbe5e75a5a", "06b2f75cac739d070"
THAT_DAY = date(2026, 12, 26)  # on which format-2 was played


def copy_in(site, number=2):
    shutil.copytree(DATA / f"format-{number}", site.path, dirs_exist_ok=True)
    return site


@pytest.fixture
def old(site):
    return copy_in(site)


def file_of(site, player, suffix):
    return (
        site.folder.path / ("banned" if suffix == "ban" else "players") / f"{player.key}.{suffix}"
    )


def table_file(site, table_id, name="table.jsonl"):
    return site.folder.path / "tables" / table_id / name


def edit(path, before, after):
    assert before.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(before.encode(), after.encode()))


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def kept(db):
    """All that was imported, less what is drawn by chance."""
    rows = {table: db.rows(f"SELECT * FROM {table}") for table in schema.KEPT_TABLES}
    return rows | {"players": [(number, *rest) for number, _, *rest in rows["players"]]}


def note_a_rename(site, before, after, daily="0001-01-01", done=True):
    """Leave what a rename by 2.0 did, but for the games and tables."""
    names = {"old_via": before.realm, "old_name": before.name, "via": after.realm}
    note = {"v": 1, **names, "name": after.name, "daily": daily, "done": done}
    for player in before, after:
        file_of(site, player, "renamed").write_text(json.dumps(note))


# What is imported


def test_games_removals_and_renames(old):
    everyone = {each.player: (each.played, each.games) for each in old.ask(roster.everyone)}
    assert everyone == {
        BLANK: (0, 0),
        AL: (2, 0),
        DICE_MAN: (2, 1),
        MALLORY: (1, 0),
        NEW_NAME: (1, 0),
        ZOE: (1, 0),
    }
    assert [game.removed for game in old.ask(roster.games, MALLORY)] == [True]
    assert old.read(renaming.past) == [(OLD_NAME, NEW_NAME)]


def test_settings_passwords_and_last_calls(old):
    password = file_of(old, ZOE, "password").read_bytes()
    edit(file_of(old, DICE_MAN, "json"), '"ansi":{}', '"ansi":{"door":"mono"}')
    os.utime(file_of(old, NEW_NAME, "json"), (0, datetime(2026, 5, 5, 12).timestamp()))
    os.utime(file_of(old, NEW_NAME, "solo"), (0, datetime(2026, 4, 4, 12).timestamp()))
    assert old.read(players.password_of, ZOE) == password
    claims = [old.read(players.claim, each) for each in (ZOE, DICE_MAN, AL, OLD_NAME)]
    assert claims == [Claim.LOCKED, Claim.LOCKED, Claim.LOCKED, Claim.NEW]
    assert old.read(players.load, Login(ZOE)) == (ZOE, Profile(tumble=False))
    heard = ("record 7ccd08422bd75c07",)
    assert old.read(players.load, Login(DICE_MAN))[1] == Profile(ansi={"door": "mono"}, heard=heard)
    calls = dict(old.sql("SELECT name, last_call FROM players"))
    assert (calls["Zoë"], calls["New Name"]) == (THAT_DAY.toordinal(), date(2026, 5, 5).toordinal())


def test_the_league_and_the_daily_secret(old):
    [member] = old.read(league.members)
    digest = league.digest_of(b"s8q1lF8d8TSKuE5V8069")
    assert member == (AL.realm, "Owl Tower", digest, THAT_DAY)
    secret = bytes.fromhex("4cb361210abe6c008986d260b218c69e")
    assert (
        old.read(daily_seed, date(2030, 1, 2)) == hmac.digest(secret, b"2030-01-02", "sha256")[:16]
    )


def test_open_and_closed_tables_with_their_talk(old):
    found = [old.read(tables.load, each) for each in (OPEN, CLOSED, DECLINED)]
    seats = [[(s.player or s.opponent, s.turns, s.declined) for s in each.seats] for each in found]
    assert seats == [
        [(ZOE, 2, False), (AL, 1, False), ("shark", 0, False)],
        [(ZOE, 13, False), (AL, 13, False)],
        [(MALLORY, 1, False), (DICE_MAN, 0, True)],
    ]
    assert [table.closed for table in found] == [False, True, False]
    assert [[said.text for said in table.talk] for table in found] == [
        ["Again?"],
        ["Good luck!"],
        [],
    ]
    assert found[0].deadline == datetime(2126, 12, 2, 8, 7, 40, tzinfo=UTC)
    assert old.read(tables.unposted, ZOE) == []
    assert old.read(saved_games.begun_on, AL, THAT_DAY) == 3


@pytest.mark.parametrize("settled", [True, False])
def test_a_closed_tables_loss_is_posted_only_if_it_was_still_to_be(old, settled):
    with open(table_file(old, DECLINED), "a") as file:
        file.write('{"v":1,"event":"close"}\n')
    for entry in old.folder.path.glob(f"tables/of/*/{DECLINED}") if settled else ():
        entry.rename(f"{entry}.done")
    assert len(old.read(tables.unposted, None)) == (0 if settled else 1)


def test_a_finished_game_that_was_not_marked_as_posted_is_on_the_board_once(old):
    edit(file_of(old, NEW_NAME, "solo"), '"posted"\n', "")
    before = old.folder.scores.read_bytes()
    assert not stored(old, name="New Name").posted
    visit(old, name="New Name")
    assert stored(old, name="New Name").posted
    assert old.folder.scores.read_bytes() == before


def test_both_names_of_a_rename_have_had_that_days_dice(old):
    note_a_rename(old, OLD_NAME, NEW_NAME, daily="2026-12-26")
    had = [
        old.read(saved_games.had_the_daily_dice, each, THAT_DAY)
        for each in (OLD_NAME, NEW_NAME, AL)
    ]
    assert had == [True, True, False]


@pytest.mark.parametrize(
    ("saved", "moves", "practice"),
    [
        (lambda data: data + b'"1', "A B 13", False),
        (lambda data: data + b"\0\0\0", "A B 13", False),
        (lambda data: data.rstrip(), "A B 13", False),
        (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"), "A B 13", False),
        (lambda data: data + b'"hint"\n"C"\n', "A B 13 C", True),
    ],
    ids=["torn", "NULs", "no last newline", "Notepad", "hint"],
)
def test_a_journal_that_is_untidy_but_whole(old, saved, moves, practice):
    path = file_of(old, DICE_MAN, "solo")
    path.write_bytes(saved(path.read_bytes()))
    game = stored(old, name="Dice Man")
    assert (game.moves, game.practice) == (moves, practice)


# What becomes of the folder


@pytest.mark.parametrize("number", [1, 2])
def test_old_files_are_moved_and_the_score_file_and_the_sysops_own_stay(site, number):
    root = copy_in(site, number).folder.path
    index = b"SQLite format 3\0 CREATE TABLE bookmark (fields TEXT)"
    litter = {"index-0123abcd.sqlite3": index, "index-0123abcd.sqlite3-journal": b"j"}
    litter |= {"scores.lock": b"", f"players/{ZOE.key}.solo.damaged-17": b"x"}
    own = [
        "notes.txt",
        "players/list.json",
        "who/me.json",
        "tables/top.ans",
        "index-00000000.sqlite3",
    ]
    own = dict.fromkeys(own, b"mine") | {"scores.jsonl": site.folder.scores.read_bytes()}
    for name, data in (litter | own).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(data)
    before = files_in(root)
    site.ask(roster.everyone)
    assert files_in(site.folder.imported) == {n: d for n, d in before.items() if n not in own}
    assert {name: data for name, data in files_in(root).items() if name in before} == own
    assert not (root / "banned").exists()


@pytest.mark.parametrize("number", [1, 2])
def test_the_score_file_and_the_log_are_closed_to_other_users(site, number):
    shutil.copytree(DATA / f"format-{number}" / "scores", site.folder.path, dirs_exist_ok=True)
    log = site.folder.path / "yowzie.log"
    log.write_text("")
    for path in log, site.folder.scores:
        path.chmod(0o644)
    site.sql("SELECT 1")
    assert [path.stat().st_mode & 0o777 for path in (log, site.folder.scores)] == [0o640] * 2


def test_files_that_appear_later_are_not_imported(old):
    old.write(players.set_banned, MALLORY, False)
    shutil.copytree(old.folder.imported / "banned", old.folder.path / "banned")
    assert not old.read(players.is_banned, MALLORY)


@pytest.mark.parametrize("number", [1, 2])
def test_check_changes_nothing(site, number):
    before = files_in(copy_in(site, number).path)
    told = site.run("check").stdout
    assert ("will be imported" in told, "All is well" in told) == (True, True)
    assert files_in(site.path) == before


def assert_refused(site, *words):
    """The import stops in one line, with nothing lost."""
    before = files_in(site.folder.path)
    assert_one_line(site.run("scores"), *words)
    after = files_in(site.folder.path)
    assert {name: after[name] for name in before} == before
    assert set(after) - set(before) <= {"yowzie.lock", "yowzie.log"}


def test_it_waits_until_release_2_has_no_callers(old, monkeypatch):
    monkeypatch.setattr(dates, "now", lambda: datetime.fromtimestamp(2e9, UTC))
    alive = old.folder.path / "who" / "0123456789ab.json"
    alive.parent.mkdir()
    alive.write_text('{"v":1,"callers":[]}')
    os.utime(alive, (0, 2e9 - 2))
    with pytest.raises(Problem, match=r"2\.0 still has callers"):
        old.read(players.find, ZOE)
    assert not (old.folder.database.exists() or old.folder.imported.exists())
    os.utime(alive, (0, 2e9 - 60))
    assert old.read(players.find, ZOE)
    assert not alive.parent.exists()


def test_a_rename_that_was_cut_short_stops_it(old):
    note_a_rename(old, OLD_NAME, NEW_NAME, done=False)
    assert_refused(old, "Old Name", "was cut short")


def test_a_file_that_cannot_be_read_stops_it(old):
    (old.folder.path / "league.json").unlink()
    (old.folder.path / "league.json").mkdir()
    assert_refused(old, "league.json cannot be imported")


# Each copy is imported by a process that is killed one step later than the last. A step is a
# change to a file or a folder, or some statements of SQL.
KILLED_AT_EACH_STEP = """
import itertools, os, shutil, sys, apsw
from pathlib import Path
from yowzie.store import making
from yowzie.store.folder import Folder
from yowzie.store.opening import open_database

def import_and_die(copy, last):
    steps, statements = itertools.count(), itertools.count()
    def step():
        return next(steps) != last or os.kill(os.getpid(), 9)
    def audit(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
            step()
    def trace(db):
        db.exec_trace = lambda *_: next(statements) % 40 or step()
    sys.addaudithook(audit)
    apsw.connection_hooks.append(trace)
    open_database(Folder(copy), None).close()
    os._exit(0)

# One whole import first, so that no child has to load its modules.
open_database(Folder(shutil.copytree(sys.argv[1], Path(sys.argv[2], "whole"))), None).close()
shutil.rmtree(Path(sys.argv[2], "whole"))
for last in itertools.count():
    copy = shutil.copytree(sys.argv[1], Path(sys.argv[2], str(last)))
    if not (child := os.fork()):
        import_and_die(copy, last)
    if (status := os.waitpid(child, 0)[1]) != 9:
        sys.exit(status != 0)
"""


def test_an_import_that_is_killed_at_any_step_comes_out_the_same(old, tmp_path):
    copies = tmp_path / "copies"
    command = [sys.executable, "-c", KILLED_AT_EACH_STEP, old.folder.path, copies]
    subprocess.run(command, check=True, timeout=PATIENCE)
    expected = old.read(kept), files_in(old.folder.imported), old.folder.scores.read_bytes()
    stages = set()
    for folder in map(Folder, copies.iterdir()):
        stages.add((folder.next_database.exists(), bool(old_files.find(folder))))
        with closing(open_database(folder, None)) as opened:
            found = kept(opened.db), files_in(folder.imported), folder.scores.read_bytes()
        assert found == expected, folder.path.name
        assert not old_files.find(folder)
    assert len(stages) == 4


def test_sixteen_doors_at_once_import_it_once(old, tmp_path):
    alone = Folder(shutil.copytree(old.folder.path, tmp_path / "alone"))
    with closing(open_database(alone, None)) as opened:
        expected = kept(opened.db)
    doors = [Door(old, alias="Dice Man", node=node) for node in range(1, 17)]
    for door in doors:
        door.at_menu()
    found = old.read(kept)
    for rows in found, expected:  # the calls have left their marks on these
        rows["players"] = [row[:4] for row in rows["players"] if row[2] != OLD_NAME.name]
        del rows["bbs_users"], rows["visits"]
    assert found == expected
    assert files_in(old.folder.imported) == files_in(alone.imported)
    assert ("ERROR" in old.log, "WARNING" in old.log) == (False, False)


# Damage

DAMAGE = {"empty": b"", "binary": b"\xff\xfe\0", "no keys": b'{"v":1}', "later": b'{"v":9}'}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damaged_files_open_no_name_and_lift_no_ban(old, damage, caplog):
    paths = [
        file_of(old, ZOE, "password"),
        file_of(old, MALLORY, "ban"),
        file_of(old, BLANK, "heir"),
    ]
    paths += [file_of(old, ZOE, "json"), file_of(old, MALLORY, "json")]
    for path in paths:
        path.write_bytes(damage)
    shutil.rmtree(old.folder.path / "tables")  # so only the score file has their names
    assert old.read(players.claim, ZOE) is Claim.LOCKED
    assert old.read(players.is_banned, MALLORY)
    assert old.write(aliases.seat, Realm.BBS, "????", "7").name == "???? #7"
    assert all(f"{path} is damaged" in caplog.text for path in paths)
    assert (
        "Your choice?" not in visit(old, "Zoë\r", "sesame\r", name=None, realm=Realm.PORT).last.text
    )


@pytest.mark.parametrize("suffix", ["password", "ban"])
def test_a_password_or_a_ban_whose_name_is_unknown_stops_it(old, suffix):
    quiet = Player(Realm.PORT, "Quiet")
    file_of(old, quiet, "json").write_bytes(b"\0" * 200)
    path = file_of(old, quiet, suffix)
    path.write_bytes(file_of(old, ZOE, "password").read_bytes())
    assert_refused(old, path.name, "move it away")
    assert path.name in old.run("check").stdout
    path.unlink()
    assert old.read(players.claim, quiet) is Claim.NEW


def test_settings_with_another_players_name_in_them_are_damaged(old):
    edit(file_of(old, MALLORY, "json"), "Mallory", "dice man")
    name, settings = old.read(players.load, Login(DICE_MAN))
    assert (name, len(settings.heard)) == (DICE_MAN, 1)


@pytest.mark.parametrize(
    ("name", "tables_changed"),
    [
        (f"players/{DICE_MAN.key}.solo", {"saved_games"}),
        (f"players/{DICE_MAN.key}.friends", {"mutes"}),
        (f"players/{ZOE.key}.json", {"players"}),
        (f"tables/{CLOSED}/table.jsonl", {"tables", "seats", "talk", "saved_games"}),
        ("league.json", {"league"}),
        ("removed.jsonl", {"removed"}),
    ],
)
def test_a_damaged_file_costs_only_what_it_held(old, tmp_path, name, tables_changed):
    sound = Folder(shutil.copytree(old.folder.path, tmp_path / "sound"))
    with closing(open_database(sound, None)) as opened:
        expected = kept(opened.db)
    (old.folder.path / name).write_bytes(b"rubbish\n")
    found = old.read(kept)
    assert {table for table in found if found[table] != expected[table]} == tables_changed
    assert all(len(expected[table]) - len(found[table]) <= 2 for table in found)
    assert (old.folder.imported / name).read_bytes() == b"rubbish\n"


def test_a_damaged_line_of_removals_costs_no_other(old, caplog):
    path = old.folder.path / "removed.jsonl"
    path.write_bytes(b'{"v":1,"ids":7}\n{"v":1,"ids":["to\n' + path.read_bytes())
    assert old.sql("SELECT id FROM removed") == [("68493cffde248f3c",)]
    assert ("line 1 is damaged" in caplog.text, "line 2" in caplog.text) == (True, False)


def test_a_damaged_secret_does_not_change_dice_that_somebody_has_had(old):
    (old.folder.path / "daily.secret").write_bytes(b"\0" * 52)
    assert old.read(daily_seed, THAT_DAY).hex() == "2099100ec6f55b498f396757c0aa2192"


def test_a_damaged_daily_try_gives_no_second_one(old):
    path = file_of(old, DICE_MAN, "daily")
    path.write_bytes(b"rubbish")
    os.utime(path, (0, datetime(2026, 12, 26, 12).timestamp()))
    assert stored(old, Mode.DAILY, "Dice Man") is None
    assert old.read(saved_games.had_the_daily_dice, DICE_MAN, THAT_DAY)


def test_an_unreadable_seat_is_not_played_again_and_the_table_goes_on(old):
    table_file(old, OPEN, "0.seat").write_bytes(b"rubbish")
    with pytest.raises(tables.Refused):
        old.write(table_seats.sit, OPEN, Login(ZOE), 1)
    saved = old.read(tables.load, OPEN).game_of(AL)
    old.write(tables.move, OPEN, Login(AL), saved, saved.after(Box.CHANCE))
    assert old.read(tables.load, OPEN).seats[1].turns == 2


def test_an_open_table_that_renames_skipped_goes_to_the_latest_name(old):
    table_file(old, OPEN, "0.seat").write_bytes(b"rubbish")
    bo, cy = (Player.of_alias(AL.realm, alias) for alias in ("Bo", "Cy"))
    note_a_rename(old, AL, bo)
    note_a_rename(old, bo, cy)
    lists = old.folder.path / "tables" / "of"
    (lists / AL.key).rename(lists / cy.key)
    assert old.read(tables.load, OPEN).game_of(cy).moves == "A"


def test_a_table_of_the_next_holder_of_an_old_name_stays_theirs(old):
    note_a_rename(old, AL, Player.of_alias(AL.realm, "Bo"))
    assert [old.read(tables.load, each).seats[1].player for each in (OPEN, CLOSED)] == [AL, AL]


def test_a_closed_table_that_a_rename_skipped_goes_with_its_game(old):
    edit(old.folder.path / "renamed.jsonl", '"ids":[', f'"ids":["{CLOSED}-1",')
    assert old.read(tables.load, CLOSED).seats[1].player == NEW_NAME
