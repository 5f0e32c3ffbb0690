"""yowzie backup and restore."""

import shutil
import zipfile
from contextlib import closing
from itertools import count

import apsw
import pytest

from tests.e2e.commands.upkeep import files_in, holdings, on_the_port, populate
from tests.support.bbs import Door
from tests.support.client import PATIENCE
from tests.support.games import line
from tests.support.killing import was_killed
from tests.support.league import add_bbs
from tests.support.site import Site, assert_one_line
from tests.support.sysop import assert_all_is_well, command, played
from tests.support.visit import ONCE, TWICE, stored, turns, visit
from yowzie.commands import restore
from yowzie.commands import site as commands
from yowzie.errors import Problem
from yowzie.store.names import Realm


@pytest.fixture
def spare(tmp_path):
    """An empty folder, as on another machine."""
    with closing(Site(tmp_path / "spare")) as made:
        made.file.unlink()
        made.folder.path.rmdir()
        yield made


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def test_a_backup_has_everything_for_another_machine(site, spare, file):
    populate(site)
    (site.path / "art").mkdir()
    (site.path / "art" / "hi.ans").write_bytes(b"\xdb Hello")
    site.configure(board_name="The Pit", welcome="art/hi.ans")
    assert site.run("backup", file).stdout.startswith(f"Wrote {file}")
    restored = spare.run("restore", file)
    assert (restored.stdout.count("\n"), restored.stderr) == (1, "")
    assert holdings(spare) == holdings(site)
    for name in "door.cfg", "art/hi.ans", "scores/scores.jsonl":
        assert (spare.path / name).read_bytes() == (site.path / name).read_bytes()
    assert "Bea" in (spare.folder.path / "bulletin.asc").read_text()
    assert_all_is_well(spare)


def test_a_backup_is_made_while_callers_play(site, spare, file):
    al, door = site.serve().dial().sign_in("Al"), Door(site, alias="Bo")
    al.play_game()
    al.leave_menu("p")
    al.play_turns("ab")
    door.at_menu().leave_menu("p")
    door.caller.type(turns().replace("\r", "\n"))  # which goes on meanwhile
    command(site, "backup", file)
    al.play_turns("c")
    door.caller.expect("Press Enter")
    command(spare, "restore", file)
    assert stored(spare, name="Al", realm=Realm.PORT).game.card.filled == 2
    assert on_the_port(spare, "Al", ONCE).last.prompt == "Your choice?"
    assert "Nobody is on" in command(spare, "who")
    assert_all_is_well(spare)


def test_a_restore_keeps_what_it_replaces(site, file):
    (site.path / "hi.ans").write_text("Old art")
    visit(site, "p", turns(), name="A")
    command(site.configure(welcome="hi.ans"), "backup", file)
    then = holdings(site)
    on_the_port(site.configure(), "B", TWICE, "p", turns())
    (site.path / "hi.ans").write_text("New art")
    (site.folder.snapshots / "mine.db").write_text("mine")
    since = holdings(site)
    printed = command(site, "restore", file)
    [kept] = site.path.glob("before-restore-*")
    assert str(kept) in printed
    assert (holdings(site), (site.path / "hi.ans").read_text()) == (then, "Old art")
    assert holdings(Site(shutil.copytree(kept, site.path / "undone"))) == since
    assert [(kept / name).read_text() for name in ("door.cfg", "hi.ans")] == ["", "New art"]
    assert (site.folder.snapshots / "mine.db").read_text() == "mine"
    site.folder.database.unlink()
    command(site, "rebuild")  # from no snapshot of what was replaced
    assert played(site) == {"A": 1}


@pytest.mark.parametrize("way", ["door", "port"])
def test_nothing_is_replaced_while_anybody_is_on(site, file, monkeypatch, way):
    monkeypatch.setattr(commands, "LEAVING_SECONDS", 0)
    site.add_lines(line("Al"))
    command(site, "backup", file)
    caller = Door(site).at_menu() if way == "door" else site.serve().dial().sign_in("Bo")
    inode = site.folder.database.stat().st_ino
    for words in ["restore", file], ["rebuild"]:
        with pytest.raises(Problem, match="somebody is on"):
            command(site, *words)
    assert (site.folder.database.stat().st_ino, list(site.path.glob("before-*"))) == (inode, [])
    caller.play_game()


def test_an_idle_server_serves_what_is_restored(site, file, monkeypatch):
    monkeypatch.setattr(commands, "LEAVING_SECONDS", PATIENCE)
    on_the_port(site, "Al", TWICE, "p", turns())
    owl = add_bbs(site)
    command(site, "backup", file)
    on_the_port(site, "Al", ONCE, "op", ONCE, "a newer one\r" * 2)
    server = site.serve(rlogin_port=0)
    for name in "Al", "Latecomer":
        caller = server.dial().sign_in(name, "a newer one")
        caller.play_game()
        caller.leave_menu("s")
        caller.expect_text(name)
        site.let_go(caller)
    command(site, "restore", file)
    al = server.dial().sign_in("Al", "a newer one")
    al.leave_menu("s")
    assert ("  Al " in al.text, "Latecomer" in al.text) == (True, False)
    owl.caller(server, "Cy").play_game()
    assert played(site) == {"Al": 1, "Cy@OWL": 1}
    assert "Traceback" not in site.log


def test_a_restore_that_is_killed_loses_nothing_and_can_be_run_again(site, file):
    site.configure(ansi_bulletin="off", ascii_bulletin="off")
    on_the_port(site, "A", TWICE, "p", turns())
    command(site, "backup", file)
    then = holdings(site)
    on_the_port(site, "B", TWICE, "p", turns())
    replaced = {site.folder.database.read_bytes(), site.folder.scores.read_bytes()}
    start = shutil.copytree(site.path, site.path.with_name("start"))
    for step in count(1):
        shutil.rmtree(site.path)
        shutil.copytree(start, site.path)
        killed = was_killed(site, step, "restore", file, files_only=True)
        command(site, "restore", file)
        assert holdings(site) == then
        assert replaced <= set(files_in(site.path).values())
        if not killed:
            break
    assert step > 5


def test_a_backup_replaces_only_a_backup(site, file):
    site.add_lines(line("Al"))
    command(site, "backup", file)
    site.add_lines(line("Bo"))
    command(site, "backup", file)
    with zipfile.ZipFile(file) as backup, zipfile.ZipFile(site.path / "my.zip", "w") as mine:
        assert backup.read("scores.jsonl") == site.folder.scores.read_bytes()
        mine.writestr("yowzie.db", "mine")
    (site.path / "link").symlink_to(file)
    before = files_in(site.path)
    for name in "door.cfg", "my.zip", "link", "scores", "scores/scores.jsonl", "scores/yowzie.lock":
        with pytest.raises(Problem, match="left alone"):
            command(site, "backup", site.path / name)
    assert_one_line(site.run("backup", "no/such.zip"), "there is no folder")
    assert files_in(site.path) == before


def test_a_good_backup_outlasts_a_damaged_or_empty_site(site, file):
    site.add_lines(line("Al"))
    command(site, "backup", file)
    good = file.read_bytes()
    site.folder.database.write_bytes(site.folder.database.read_bytes()[:8192])
    assert_one_line(site.run("backup", file), "yowzie rebuild")
    shutil.rmtree(site.folder.path)
    assert_one_line(site.run("backup", file), "nothing to back up")
    assert file.read_bytes() == good


def test_missing_art_does_not_stop_a_backup(site, spare, file):
    site.configure(welcome="/no/such.ans").add_lines(line("Al"))
    result = site.run("backup", file)
    assert (result.returncode, "no welcome art" in result.stderr) == (0, True)
    assert "welcome art" not in command(spare, "restore", file)


def test_a_backup_chooses_no_place_outside_the_folder_of_door_cfg(site, spare, file):
    art = site.path / "hi.ans"
    art.write_text("Then")
    site.configure(directory=site.folder.path, welcome=art).add_lines(line("Al"))
    command(site, "backup", file)
    art.write_text("Now")
    site.add_lines(line("Bo"))
    with pytest.raises(Problem, match=r"first set \[scores\] directory"):
        command(spare, "restore", file)
    assert played(site) == {"Al": 1, "Bo": 1}
    spare.configure(directory=site.folder.path)
    assert f"Copy it to {art}" in command(spare, "restore", file)
    assert (played(site), art.read_text()) == ({"Al": 1}, "Now")
    assert (spare.path / "welcome.ans").read_text() == "Then"


def _from_a_newer_release(data):
    with closing(apsw.Connection("")) as db:
        db.deserialize("main", data)
        db.pragma("user_version", 99)
        return db.serialize("main")


@pytest.mark.parametrize(
    ("name", "change", "told"),
    [
        ("yowzie.db", lambda data: data[:5000], "the database in .* is damaged"),
        ("yowzie.db", lambda data: b"", "the database in .* is damaged"),
        ("yowzie.db", _from_a_newer_release, "newer Yowzie"),
        ("door.cfg", lambda data: b"[game]\nrules = mine", r"backup.zip.door.cfg line 2"),
        ("../other", lambda data: b"", "was not made by"),
    ],
)
def test_a_backup_with_a_bad_part_changes_nothing(site, file, name, change, told):
    site.add_lines(line("Al"))
    command(site, "backup", file)
    with zipfile.ZipFile(file) as good:
        comment, parts = good.comment, {each: good.read(each) for each in good.namelist()}
    with zipfile.ZipFile(file, "w") as bad:
        bad.comment = comment
        for each, data in (parts | {name: change(parts.get(name))}).items():
            bad.writestr(each, data)
    before = files_in(site.path)
    with pytest.raises(Problem, match=told):
        command(site, "restore", file)
    assert files_in(site.path) == before


def test_a_file_that_is_no_backup_is_refused_in_one_line(site, file):
    for path, told in (file, "No such file"), (site.path, "directory"), (site.file, "not made by"):
        assert_one_line(site.run("restore", path), str(path), told)


def test_no_damaged_byte_in_a_backup_gives_wrong_or_missing_parts(site, file):
    def parts():
        with restore._unpacked(file) as folder:
            return {path.name: data for path, data in files_in(folder).items()}

    site.add_lines(line("Al"))
    command(site, "backup", file)
    good, whole = file.read_bytes(), parts()
    for at in *range(100), *range(-300, -1):  # the headers, and the list at the end
        file.write_bytes(good[:at] + bytes([good[at] ^ 0xFF]) + good[at + 1 :])
        try:
            assert parts() == whole
        except Problem as problem:
            assert "is damaged" in str(problem)
