"""What a sysop is told about door.cfg, or the lack of one."""

import os
import re
import subprocess

import pytest

from tests.support.client import PATIENCE
from tests.support.site import YOWZIE, assert_one_line
from yowzie.config.address import misspelling

FAULTY = """\
idle_seconds = 5
[game]
bonus_at = 65
port = none
bord_name = Ours
welcome = missing.ans
just words
[sever]
host = 0.0.0.0:23
[scores]
log = door.cfg
ansi_bulletin = off
ansi_bulletin = scores.jsonl
"""


def test_check_tells_every_mistake_in_one_run(site):
    site.file.write_text(FAULTY)
    result = site.run("check")
    wanted = [
        "line 1: expected a section first; idle_seconds belongs in [game]",
        "line 3: [game] bonus_at must be 63 or 64",
        "line 4: port belongs in [server], not in [game]",
        "line 4: [server] port must be a whole number",
        "line 5: [game] has no key 'bord_name'; try board_name",
        "line 7: expected key = value",
        "line 8: there is no section 'sever'; try [server]",
        "line 13: ansi_bulletin is given twice, first on line 12",
        "ansi_bulletin must be a file of its own",
        "log must be a file of its own",
        "write host = 0.0.0.0 and, on a line of its own, port = 23",
        f"there is no file {site.path / 'missing.ans'}",
    ]
    for words, told in zip(wanted, re.findall("Problem: .*", result.stdout), strict=True):
        assert words in told
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert_one_line(site.run("scores"), wanted[0], "9 more", "yowzie check")


@pytest.mark.parametrize(
    ("host", "right"),
    [
        ("0.0.0.0:23", "0.0.0.0 23"),
        ("0.0.0.0 23", "0.0.0.0 23"),
        ("0.0.0.0 : 23", "0.0.0.0 23"),
        ("localhost:23", "localhost 23"),
        ("localhost:", "localhost"),
        (":23", "0.0.0.0 23"),
        ("*:23", "0.0.0.0 23"),
        ("*", "0.0.0.0"),
        ("[::]:23", ":: 23"),
        (":::23", ":: 23"),
        ("[::1]", "::1"),
        ("telnet://bbs.example:23/", "bbs.example 23"),
        ("telnet://[::1]", "::1"),
    ],
)
def test_a_host_with_trimmings_is_given_its_spelling(site, host, right):
    assert misspelling(site.configure(host=host).config.host, "{}", " {}").endswith(
        f"write {right}"
    )


@pytest.mark.parametrize("host", ["::", "::1", "2001:db8::23", "fe80::1%eth0", "bbs.example"])
def test_a_bare_host_is_right(site, host):
    assert misspelling(site.configure(host=host).config.host, "{}", " {}") == ""


def test_a_wrong_host_stops_only_what_would_use_it(site):
    assert_one_line(site.run("serve", "--host", "[::1]:23"), "write --host ::1 --port 23")
    site.configure(host="127.0.0.1:23")
    assert_one_line(site.run("serve"), "write host = 127.0.0.1", "port = 23")
    assert site.run("check").returncode == 1
    assert site.run("scores").returncode == 0


@pytest.mark.parametrize("command", ["scores --format json", "check", "players", "play", "serve"])
def test_with_no_door_cfg_the_scores_folder_is_named(tmp_path, command):
    arguments = ["serve", "--port", "0"] if command == "serve" else command.split()
    with subprocess.Popen(
        [*YOWZIE, *arguments],
        cwd=tmp_path,
        env={**os.environ, "XDG_DATA_HOME": str(tmp_path)},
        text=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        if command == "serve":
            process.stdout.readline()
            process.terminate()
        told = process.communicate(timeout=PATIENCE)[1]
    assert told.count("\n") == 1
    assert told.endswith(f"the scores folder is {tmp_path / 'yowzie' / 'scores'}\n")
