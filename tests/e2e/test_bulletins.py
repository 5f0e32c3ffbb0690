import json
import os
import re
from datetime import date, timedelta
from itertools import product

import pytest

from tests.support.games import line
from tests.support.screen import assert_safe
from tests.support.visit import PLAIN, turns, visit
from yowzie.game import bulletin_files
from yowzie.reports import bulletins
from yowzie.store.boards import kinds_of_board
from yowzie.terminal import glyphs

AS_1_0_BEGAN = b" Y O W Z I E   Midnight                     2026-10-01\r\n\r\n This month\r\n"


def test_they_are_replaced_whole_after_a_game(site):
    site.configure(ansi_bulletin="top.ans", ascii_bulletin="top.asc", board_name="Midnight")
    visit(site, "p" + turns(), name="José")
    with open(site.path / "top.ans", "rb") as being_shown:
        visit(site, "d" + turns(), name="Second")
        old = being_shown.read()
    assert (b"Jos\x82" in old, b"Second" in old) == (True, False)
    ansi, text = ((site.path / name).read_bytes() for name in ("top.ans", "top.asc"))
    assert_safe(ansi)
    assert (b"\x1b[" in ansi, b"\x1b" in text, text.isascii()) == (True, False, True)
    assert max(map(len, text.split(b"\r\n"))) < 80
    for words in "Midnight", "Jose", "Second", "All time", "Daily dice", "Skill", "Champions":
        assert words.encode() in text


def test_a_name_cannot_form_a_display_code(site):
    names = ["@HANGUP@", "|07|CL", "\x01R\x033", "%UN ^C1 ~x", "\x1b[2J", "＠X＠｜07", "`a{b}"]
    site.folder.scores.write_bytes(b"".join(line(name, 100) for name in names))
    visit(site, "p" + turns())
    for name in "bulletin.ans", "bulletin.asc":
        text = re.sub(rb"\x1b\[[\d;]+m", b"", (site.folder.path / name).read_bytes())
        assert b"HANGUP" in text
        assert not re.search(rb"[@|\x01\x03\x1b%^~`{\[]", text)


def test_any_call_brings_an_old_bulletin_up_to_date(site):
    visit(site, "p" + turns())
    path = site.folder.path / "bulletin.asc"
    path.write_bytes(AS_1_0_BEGAN)
    site.sql("UPDATE progress SET bulletins = ''")  # as after an import
    visit(site)
    assert "Night Owl" in path.read_text()


def test_a_bulletin_that_cannot_be_written_costs_no_score(site, caplog):
    site.configure(ansi_bulletin="no/such/folder.ans", ascii_bulletin="off")
    assert "Final score" in visit(site, "p" + turns()).last.text
    assert "folder.ans was not written" in caplog.text
    assert not (site.folder.path / "bulletin.asc").exists()


def written(site):
    return {path.name: path for path in site.folder.path.glob("*.a[ns][sc]")}


@pytest.mark.parametrize("charset", ["cp437", "utf-8"])
def test_logon_bulletins_fit_a_screen_and_hold_no_display_code(site, charset):
    site.configure(charset=charset, board_name="@B|" * 13, ranked="solo daily versus table")
    names, lines = [f"@HANGUP@|07{n}" + "漢W"[n % 2] * 17 for n in range(30)], []
    for n, name in enumerate(names):
        lines += [line(name, 100 + n, date.today() - timedelta(d), mode="daily") for d in range(5)]
        lines.append(line(name, 200 + n, date(1990 + n, 1, 1)))
        lines.append(line(name, n, v=2, mode="table", rules="classic", table=f"t{n // 2}"))
    site.folder.scores.write_bytes(b"".join(lines))
    visit(site)
    for stem, suffix in product(("today", *kinds_of_board(in_a_league=False)), (".ans", ".asc")):
        data = written(site)[stem + suffix].read_bytes()
        assert_safe(data)
        text = re.sub(r"\x1b\[[\d;]+m", "", data.decode(charset))
        assert "_HANGUP__" in text
        assert not re.search(r"[@|\x1b%^~`{\[]", text)
        assert text.count("\n") <= 23
        assert max(map(glyphs.width, text.split("\r\n"))) < 80
    today = written(site)["today.asc"].read_text()
    for words in "Today's dice", f"{date.today():%B}'s leaders", "News", "at a table.":
        assert words in today


def test_only_what_has_changed_is_rewritten(site, monkeypatch):
    site.folder.scores.write_bytes(line("Al", 100))
    visit(site)
    before = {name: path.stat().st_ino for name, path in written(site).items()}
    site.add_lines(line("Bo", 200))
    visit(site)
    changed = {
        path.stem for name, path in written(site).items() if path.stat().st_ino != before[name]
    }
    assert changed == {"bulletin", "today", "month", "all_time"}
    asked = []
    monkeypatch.setattr(bulletin_files.Contents, "of", asked.append)
    visit(site)
    assert not asked


def test_only_what_has_changed_is_rendered_and_none_is_left_stale(site, monkeypatch):
    def texts():
        files = *written(site).values(), *site.folder.path.glob("scores.[hj]*[ln]")
        return {path.name: path.read_bytes() for path in files}

    def one_board(name, board, color):
        rendered.add(board.kind)
        return draw(name, board, color)

    rendered, draw = set(), bulletins.one_board
    site.add_lines(line("Al", 100))
    visit(site)
    monkeypatch.setattr(bulletins, "one_board", one_board)
    site.add_lines(line("Bo", 200, mode="daily"))
    visit(site)
    assert rendered == {"month", "all_time", "daily"}
    kept = texts()
    site.sql("UPDATE progress SET bulletins = ''")
    monkeypatch.setattr(bulletin_files, "_made", {})  # as in a new process
    visit(site)
    assert rendered == set(kinds_of_board(in_a_league=False))
    assert texts() == kept


def test_a_changed_setting_reaches_them_on_the_next_call(site):
    site.folder.scores.write_bytes(line("Al", 100, mode="daily"))
    visit(site)
    assert "Al" in written(site)["month.asc"].read_text()
    visit(site.configure(ranked="solo"))
    assert "Al" not in written(site)["month.asc"].read_text()


def test_each_kind_is_turned_off_with_its_setting(site):
    site.folder.scores.write_bytes(line("Al", 100))
    visit(site.configure(ansi_bulletin="off", ascii_bulletin="off"))
    assert not written(site)
    visit(site.configure(ansi_bulletin="off"))
    assert {path.suffix for path in written(site).values()} == {".asc"}


def test_a_file_that_the_settings_name_keeps_its_job(site):
    site.configure(ascii_bulletin="scores/today.asc", welcome="scores/month.ans")
    (site.folder.path / "month.ans").write_text("My own art")
    site.folder.scores.write_bytes(line("Al", 100))
    visit(site, terminal=PLAIN)
    assert "Champions" in written(site)["today.asc"].read_text()
    assert written(site)["month.ans"].read_text() == "My own art"


def test_the_sysops_own_files_are_left_alone(site, caplog):
    folder = site.folder.path
    (folder / "who").mkdir()
    own = ["daily.ans", "bbses.asc", "today.asc.new", "who/notes.txt", "index-users.sqlite3"]
    for name in own:
        (folder / name).write_text(" Y O W Z I E   night is Friday\n")
        os.utime(folder / name, (0, 0))
    (folder / "month.ans").symlink_to(site.path / "linked.ans")
    visit(site, "p" + turns())
    site.run("league", "add", "OWL")
    site.run("league", "remove", "OWL")
    assert {(folder / name).read_text() for name in own} == {" Y O W Z I E   night is Friday\n"}
    assert (folder / "month.ans").is_symlink()
    assert not (folder / "bbses.ans").exists()
    assert "Night Owl" in (folder / "month.asc").read_text()
    for told in caplog.text, site.run("check").stdout:
        assert set(re.findall(r"(\w+\.\w+) is no bulletin", told)) == {"daily.ans", "month.ans"}


@pytest.mark.parametrize("charset", ["cp437", "utf-8"])
def test_every_bulletin_is_known_again_as_our_own(site, charset):
    site.configure(charset=charset, board_name="W" * 40, rules="standard")
    site.run("league", "add", "OWL")
    visit(site, "p" + turns())
    assert len(written(site)) == 22
    assert bulletin_files.in_the_way(site.config, in_a_league=True) == []


@pytest.mark.parametrize("form", ["html", "json"])
def test_the_page_and_the_json_are_what_the_command_prints(site, form):
    site.configure(board_name="Midnight", ansi_bulletin="off", ascii_bulletin="off")
    path = site.folder.path / f"scores.{form}"
    visit(site)
    assert not path.exists()
    site.add_lines(line("<b>Zoë</b>", 300))
    for name in "Al", "Bo":
        visit(site, "d" + turns(), name=name)
    text = path.read_text("utf-8")
    assert text == site.run("scores", "--format", form).stdout
    assert ("Bo" in text, site.games[-1]["seed"] in text) == (True, False)
    assert form == "json" or "<b>Zo" not in text


def test_others_can_read_the_bulletins_but_not_the_database(site):
    before = os.umask(0o022)
    try:
        visit(site, "p" + turns())
    finally:
        os.umask(before)
    names = "scores.html", "scores.json", "bulletin.ans", "yowzie.db"
    modes = [(site.folder.path / name).stat().st_mode & 0o777 for name in names]
    assert modes == [0o644, 0o644, 0o644, 0o600]


def test_a_sysops_command_reaches_the_json_at_once(site):
    site.add_lines(line("Cheat", 300), line("Al", 100))
    visit(site)
    site.run("players", "remove", "Cheat")
    boards = json.loads((site.folder.path / "scores.json").read_text())
    assert [row["name"] for row in boards["all_time"]] == ["Al"]


def test_the_sysops_own_page_and_json_are_left_alone(site, caplog):
    own = {"scores.html": "<!DOCTYPE html><h1>Our scores</h1>", "scores.json": '{"month": 12}'}
    for name, text in own.items():
        (site.folder.path / name).write_text(text)
    visit(site, "p" + turns())
    assert {name: (site.folder.path / name).read_text() for name in own} == own
    assert set(re.findall(r"(\w+\.\w+) is no bulletin", caplog.text)) == set(own)


def test_the_longest_names_do_not_keep_them_from_being_known_again(site):
    site.configure(board_name="<" * 40)
    site.add_lines(*(line("\U00020000" * 99 + str(n), 100 + n) for n in range(12)))
    visit(site)
    assert (site.folder.path / "scores.json").stat().st_size > 20_000
    assert bulletin_files.in_the_way(site.config, in_a_league=False) == []
