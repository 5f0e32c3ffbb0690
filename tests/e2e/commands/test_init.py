import configparser
import re
import subprocess
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from tests.support.site import DATA, YOWZIE, assert_one_line
from yowzie import cli, config
from yowzie.commands.entries import Install, entries, installer


def init(where, *arguments):
    command = [*YOWZIE, "init", *arguments]
    return subprocess.run(command, cwd=where, text=True, capture_output=True)


def on_linux(folder="/opt/yowzie", program="env/bin/yowzie", settings="door.cfg"):
    folder = PurePosixPath(folder)
    return Install.of(folder / program, folder / "python", folder, folder / settings)


def on_windows(folder=r"C:\yowzie", program=r"env\Scripts\yowzie"):
    folder = PureWindowsPath(folder)
    return Install.of(folder / program, folder / "python.exe", folder, folder / "door.cfg")


def program_section(text):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string("[root]\n" + text)
    return dict(parser["prog:YOWZIE"])


def test_init_writes_a_working_folder_and_never_overwrites(tmp_path):
    file, ini = tmp_path / "my bbs" / "door.cfg", tmp_path / "my bbs" / "install-xtrn.ini"
    advice = init(tmp_path, "my bbs").stdout
    assert (file.read_text(), (file.parent / "scores").is_dir()) == (config.template(), True)
    assert " door %f" in program_section(ini.read_text())["cmd"]
    for words in "Synchronet", "Mystic", "ENiGMA", "WWIV", "Talisman", f'--config "{file}"':
        assert words in advice
    for each in file, ini:
        each.write_text("[game]\nbonus_at = 64\n")
    assert init(tmp_path, "my bbs").stdout.count("Kept") == 2
    assert file.read_text() == ini.read_text() == "[game]\nbonus_at = 64\n"


def test_another_programs_door_cfg_is_left_alone(tmp_path):
    theirs = tmp_path / "DOOR.CFG"
    theirs.write_bytes(b"My BBS\r\nCOM1\r\n")
    (tmp_path / "door.cfg").symlink_to(theirs)  # one file under both names, as on such a disk
    assert_one_line(init(tmp_path, "."), "DOOR.CFG", "another program's", "--config")
    assert init(tmp_path, ".", "--config", "yowzie.cfg").returncode == 0
    assert theirs.read_bytes() == b"My BBS\r\nCOM1\r\n"


def test_talismans_script_runs_as_printed(tmp_path):
    advice = init(tmp_path, "Al's $HOME").stdout
    (tmp_path / "temp").mkdir()
    (tmp_path / "temp" / "3").symlink_to(DATA / "dropfiles" / "enigma")
    script = re.search(r"exec .* door temp.*", advice)[0]
    shown = subprocess.check_output(["sh", "-c", script, "sh", "3"], cwd=tmp_path, input=b"q")
    assert b"Your choice?" in shown


def test_wwivs_command_is_shortened_to_fit():
    arguments = re.search(r"door %E.*", entries(on_windows()))[0].split()
    assert cli.parse(arguments).config == r"C:\yowzie\door.cfg"


def test_the_entries_on_windows():
    text = entries(on_windows())
    assert set(re.findall(r"Scripts\\+(yowzie[\w.]*)", text)) == {"yowzie.exe"}
    assert r'cmd: "C:\\yowzie\\env\\Scripts\\yowzie.exe"' in text
    assert r"yowzie.exe door temp\%1\door32.sys --socket %2 --config C:\yowzie\door.cfg" in text
    assert ("encoding: utf8" in text, "encoding" in entries(on_linux())) == (True, False)
    assert not re.search(r"\.sh|/bin|\$1| exec |Warning", text)
    assert r'"C:\A&B\python.exe" -m yowzie door' in entries(on_windows(r"C:\A&B", "__main__.py"))


@pytest.mark.parametrize(
    ("install", "command"),
    [
        (on_linux(), "/opt/yowzie/env/bin/yowzie door %f"),
        (on_linux("/y"), "/y/env/bin/yowzie door %f --config /y/door.cfg"),
        (on_linux(settings="dice.ini"), "/opt/yowzie/env/bin/yowzie door %f --config dice.ini"),
        (on_linux("/long" * 12), "env/bin/yowzie door %f"),
        (on_linux("/sbbs/xtrn/100%/yowzie"), "/sbbs/xtrn/100%%/yowzie/env/bin/yowzie door %f"),
        (on_windows(), r"C:\yowzie\env\Scripts\yowzie.exe door %f"),
    ],
)
def test_synchronets_installer(install, command):
    assert program_section(installer(install)) == {
        "name": "Yowzie",
        "cmd": command,
        "type": "XTRN_DOOR32",
        "settings": "XTRN_NATIVE | XTRN_MULTIUSER | XTRN_NODISPLAY",
    }


@pytest.mark.parametrize(
    ("length", "hosts"),
    [
        (31, []),
        (32, ["WWIV"]),
        (55, ["WWIV"]),
        (56, ["Synchronet's install-xtrn.ini", "WWIV"]),
        (93, ["Synchronet's install-xtrn.ini", "Synchronet's SCFG", "WWIV"]),
    ],
)
def test_a_command_that_is_too_long_gets_a_warning(length, hosts):
    text = entries(on_linux(program="/".ljust(length, "y")))
    assert re.findall(r"too long for (.*?):", text) == hosts
