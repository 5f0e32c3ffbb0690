import os
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from tests.support.site import DATA
from yowzie import dates
from yowzie.errors import Problem
from yowzie.hosts.door import dropfile
from yowzie.hosts.door.line import TelnetFilter

BBSDEV = "by-hand/BBSDEV.DRP"
# What real hosts wrote, and one made by hand: the name, seconds, ANSI flag, node and user.
REAL = {
    "enigma/door32.sys": ("Dice Man", 546 * 60, True, 1, "1"),
    "enigma/DOOR.SYS": ("Dice Man", 256 * 60, True, 1, "1"),
    "enigma/DORINFO1.DEF": ("Dice", 546 * 60, True, 1, None),
    "wwiv/door32.sys": ("DICE MAN", 2880, True, 1, "1"),
    "wwiv/door.sys": ("DICE MAN", 48 * 60, True, 1, "1"),
    "wwiv/dorinfo1.def": ("DICE MAN", 48 * 60, True, 1, None),
    "wwiv/chain.txt": ("DICE MAN", 2996, True, None, "1"),
    BBSDEV: ("Zoë 骰子", None, True, 2, "7"),
}
SAVED = {
    "as written": lambda data: data,
    "LF": lambda data: data.replace(b"\r", b""),
    "CR": lambda data: data.replace(b"\r", b"").replace(b"\n", b"\r"),
    "padded": lambda data: b" " + data.replace(b"\r", b"").replace(b"\n", b"  \r\n   "),
    "extra lines": lambda data: data + b"more\r\n\r\n",
    "Ctrl-Z": lambda data: data.rstrip() + b"\x1a",
    "BOM": lambda data: b"\xef\xbb\xbf" + data,
}


def real(name):
    return (DATA / "dropfiles" / name).read_bytes()


def read(folder, name, data, encoding="cp437"):
    path = folder / os.path.basename(name)
    path.write_bytes(data)
    return dropfile.read(str(path), encoding)


def with_line(name, number, text):
    lines = real(name).splitlines()
    lines[number - 1] = text
    return b"\n".join(lines)


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("name", REAL)
def test_real_files(tmp_path, name, saved):
    assert read(tmp_path, name, saved(real(name)))[1:6] == REAL[name]


@pytest.mark.parametrize(
    "board", [b"WWIV Fans", b"WWIV", b"wwivnet hub", b"WWIV 4 Ever", b"WWIV 4.24 Museum"]
)
@pytest.mark.parametrize("line", [b"2\r\n-1", b"0\r\n0"], ids=["older", "newer"])
def test_a_board_that_is_named_after_wwiv_gives_minutes(tmp_path, board, line):
    data = real("enigma/door32.sys").replace(b"Probe Board", board).replace(b"2\r\n-1", line)
    assert read(tmp_path, "door32.sys", data).seconds == 546 * 60


@pytest.mark.parametrize(
    "version", [b"WWIV 5.9.0.3695", b"WWIV 5.10.0", b"WWIV v5.0", b"WWIV 4.24"]
)
def test_wwiv_itself_gives_seconds(tmp_path, version):
    assert read(tmp_path, "door32.sys", with_line("wwiv/door32.sys", 4, version)).seconds == 2880
    named_so = with_line("enigma/door32.sys", 4, version)
    assert read(tmp_path, "door32.sys", named_so).seconds == 546 * 60


@pytest.mark.parametrize(
    ("x", "synchronets", "others"),
    [
        ("9", 9, 9),
        ("0", 0, 10),
        ("A", 10, 11),
        ("f", 15, 16),
        ("z", None, 36),
        ("10", 16, 10),
        ("1A", 26, 1),
        ("", None, None),
    ],
)
def test_the_node_in_a_dorinfos_name(tmp_path, monkeypatch, x, synchronets, others):
    def node():
        return read(tmp_path, f"DORINFO{x}.DEF", real("enigma/DORINFO1.DEF")).node

    assert node() == others
    (tmp_path / "terminal.ini").touch()
    assert node() == synchronets
    monkeypatch.setenv("SBBSNNUM", "27")
    assert node() == read(tmp_path, "chain.txt", real("wwiv/chain.txt")).node == 27


def test_the_path_is_the_file_or_its_folder_in_any_case():
    for path in "enigma", "ENIGMA/DOOR32.SYS", "enigma/Door32.Sys":
        found = dropfile.read(str(DATA / "dropfiles" / path), "cp437").path
        assert found == DATA / "dropfiles" / "enigma" / "door32.sys"


def test_without_an_alias_the_real_name_is_used(tmp_path):
    short = b"\n".join(real("wwiv/door.sys").splitlines()[:31])
    assert read(tmp_path, "door.sys", short).name == "José Müller"
    assert read(tmp_path, "door32.sys", with_line("wwiv/door32.sys", 7, b" ")).name == "José Müller"


@pytest.mark.parametrize(
    ("name", "number", "text"),
    [
        ("door32.sys", 10, b"0"),
        ("door.sys", 20, b"NG"),
        ("dorinfo1.def", 10, b"0"),
        ("chain.txt", 14, b"0"),
    ],
)
def test_no_ansi(tmp_path, name, number, text):
    assert not read(tmp_path, name, with_line(f"wwiv/{name}", number, text)).ansi


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("door32.sys", b"", "line 1: expected a drop file, but this one is empty"),
        ("door32.sys", b"2\n5\n9600\n", "line 4: expected more, as DOOR32.SYS has 11 lines"),
        ("door32.sys", b"\x7fELF\0\1", "line 1: expected text"),
        ("door32.sys", real("wwiv/door32.sys") + b"x" * 65536, "over 64 KiB"),
        ("door32.sys", with_line("wwiv/door32.sys", 9, b"soon"), "line 9: expected the time left"),
        (
            "door32.sys",
            with_line("wwiv/door32.sys", 7, b"x" * 101),
            "line 7: expected a name of at",
        ),
        ("door.sys", with_line("wwiv/door.sys", 19, b"hunter2"), "line 19: expected the minutes"),
        (
            "dorinfo1.def",
            with_line("wwiv/dorinfo1.def", 7, b"\x1b"),
            "line 7: expected the caller's",
        ),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_is_named_with_its_line_and_never_quoted(tmp_path, name, data, words):
    with pytest.raises(Problem) as raised:
        read(tmp_path, name, data)
    assert str(raised.value).startswith(str(tmp_path / name))
    assert words in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "notes",
    [
        b"note\n" * 5,
        b"\nNotes:\n\nask about\nthe modem\n",
        b"12/25/26\n" + b"a note\n" * 30,
        b"\n" * 4 + b"note\n" * 17,
        b"\x1a" + b"\n".join(real("wwiv/door.sys").splitlines()[31:]),
    ],
    ids=lambda notes: repr(notes[:12]),
)
def test_notes_after_a_short_door_sys_are_no_alias(tmp_path, notes):
    short = b"\n".join(real("wwiv/door.sys").splitlines()[:31])
    assert read(tmp_path, "door.sys", short + b"\n" + notes).name == "José Müller"


@pytest.mark.parametrize(
    "rest",
    [
        b"01-01-1971|||Sysop|Al|none|Y|N|Y|7",
        b"|||Sysop|Al|00:00|Y|N|Y",
        b"01/01/80|main|gen|Sysop|Al",
        b"|C:\\BBS||Sysop|Al",
    ],
)
def test_a_long_door_sys_with_odd_or_missing_fields_has_its_alias(tmp_path, rest):
    lines = real("wwiv/door.sys").splitlines()[:31] + rest.split(b"|")
    assert read(tmp_path, "door.sys", b"\n".join(lines)).name == "Al"


@pytest.mark.parametrize(
    ("name", "number", "unit"),
    [
        ("enigma/door32.sys", 9, 60),
        ("wwiv/door32.sys", 9, 1),
        ("wwiv/door.sys", 19, 60),
        ("wwiv/chain.txt", 16, 1),
        ("wwiv/dorinfo1.def", 12, 60),
    ],
)
def test_odd_times(tmp_path, name, number, unit):
    def seconds(text):
        return read(tmp_path, name, with_line(name, number, text)).seconds

    assert [seconds(text) for text in (b"-1", b"-1.00", b"4294967295")] == [None] * 3
    assert [seconds(text) for text in (b"0", b"+007", b"1.5")] == [0, 7 * unit, int(1.5 * unit)]
    for text in b"-2", b"-32768", b"1:30", b"1e3", b"1,440", b"nan":
        with pytest.raises(Problem, match=f"line {number}: expected the"):
            seconds(text)


@pytest.mark.parametrize(
    ("name", "number"),
    [("wwiv/door32.sys", 5), ("wwiv/door.sys", 26), ("wwiv/chain.txt", 1), (BBSDEV, 5)],
)
def test_the_users_number(tmp_path, name, number):
    def user(text):
        return read(tmp_path, name, with_line(name, number, text)).user

    assert [user(b" 042"), user(b"")] == ["42", None]
    assert user(b"key\x1b").isalnum()
    assert user(b"key") != user(b"KEY")


@pytest.mark.parametrize(
    "text",
    [
        b"2030-01-01T12:10:00Z",
        b"2030-01-01t12:10:00.250z",
        b"2030-01-01 12:10",
        b"2030-01-01T13:10+01:00",
    ],
)
def test_the_log_off_time(tmp_path, monkeypatch, text):
    monkeypatch.setattr(dates, "now", lambda: datetime(2030, 1, 1, 12, tzinfo=UTC))
    assert read(tmp_path, BBSDEV, with_line(BBSDEV, 11, text)).seconds == 600


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1, b"2.0"),
        (4, b""),
        (4, b"Jos\x82"),
        (6, b"wide"),
        (8, b"maybe"),
        (11, b"2030-01-01"),
        (11, b"2030-13-01T00:00:00Z"),
        (12, b"PETSCII"),
        (18, b"one"),
    ],
)
def test_a_bad_bbsdev_drp(tmp_path, number, text):
    with pytest.raises(Problem, match=f"line {number}: expected") as raised:
        read(tmp_path, BBSDEV, with_line(BBSDEV, number, text))
    assert "dropfile_encoding" not in str(raised.value)


def test_bbsdev_drp_is_found_in_a_folder_and_by_the_environment(tmp_path, monkeypatch):
    read(tmp_path, "bbsdev.drp", real(BBSDEV))
    assert dropfile.read(str(tmp_path), "cp437").window == (80, 25)
    monkeypatch.setenv("BBSDEV_DRP", str(tmp_path / "node2.txt"))
    assert read(tmp_path, "node2.txt", real(BBSDEV)).name == "Zoë 骰子"


def test_check_describes_bbsdev_drp(site):
    shown = site.run("check", DATA / "dropfiles" / "by-hand").stdout
    for words in "player: Zoë 骰子", "no limit", "window: 80x25", "charset: cp437", "line: stdio":
        assert words in shown


def test_the_wrong_encoding_points_to_the_setting(tmp_path):
    with pytest.raises(Problem, match=r"line 7: .*dropfile_encoding"):
        read(tmp_path, "door32.sys", with_line("wwiv/door32.sys", 7, b"Jos\x82"), "utf-8")


def test_missing_or_ambiguous_files(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, words in ("none/door32.sys", "no such"), ("pipe", "no such"), ("", "CHAIN.TXT"):
        with pytest.raises(Problem, match=words):
            dropfile.read(str(tmp_path / path), "cp437")
    for name in "DORINFO1.DEF", "DORINFO2.DEF":
        read(tmp_path, name, real("wwiv/dorinfo1.def"))
    with pytest.raises(Problem, match="has both"):
        dropfile.read(str(tmp_path), "cp437")


def test_random_damage_gives_a_clean_name_or_a_clear_error(tmp_path):
    chance, opened = random.Random(1), 0
    for _ in range(1500):
        name = chance.choice(list(REAL))
        data = bytearray(real(name))
        for _ in range(chance.choice([1, 3, 50])):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        with suppress(Problem):
            assert read(tmp_path, name, data, chance.choice(["cp437", "utf-8"])).name.isprintable()
            opened += 1
    assert 100 < opened < 1400


def test_the_doors_telnet_filter_does_not_depend_on_how_bytes_are_split():
    chance = random.Random(1)
    for _ in range(300):
        data = bytes(chance.choices([255] * 5 + [250, 240, 251, 244, 241, 0, 65, 66], k=40))
        bytewise = TelnetFilter()
        keys = TelnetFilter().feed(data)
        assert b"".join(bytewise.feed(bytes([byte])) for byte in data) == keys
        assert 255 not in keys
    assert TelnetFilter().feed(b"\xff\xfa" + b"x" * 256 + b"q") == b"q"


def test_a_log_off_time_years_away_is_no_limit(tmp_path):
    assert read(tmp_path, BBSDEV, with_line(BBSDEV, 11, b"9999-12-31T23:59:59Z")).seconds is None


def test_a_birth_date_with_no_dashes_marks_a_long_door_sys(tmp_path):
    short = b"\n".join(real("wwiv/door.sys").splitlines()[:31])
    assert read(tmp_path, "door.sys", short + b"\n19800101\n\n\n\nAce\n").name == "Ace"
