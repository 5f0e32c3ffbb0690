"""[league] in door.cfg, and what `check` makes of it."""

import re

import pytest

from tests.support.relays import SECRET
from tests.support.site import ROOT
from yowzie import cli, config
from yowzie.commands.entries import WWIV_LIMIT
from yowzie.errors import Problem


def load(tmp_path, text):
    (tmp_path / "door.cfg").write_bytes(text.encode())
    return config.load(str(tmp_path / "door.cfg"))


@pytest.mark.parametrize(
    ("text", "server"),
    [
        ("Example.ORG:513", ("example.org", 513)),
        ('"10.0.0.1 : 513" ; ours', ("10.0.0.1", 513)),
        ("[0::1]:5513;ours", ("::1", 5513)),
    ],
)
def test_a_server_as_people_write_it(tmp_path, text, server):
    assert load(tmp_path, f"[League]\r\nserver = {text}\r\n").server == server


@pytest.mark.parametrize(
    "text", ["a.org", "513", "a.org:0", "a:65536", "::1:513", "[a]:1", "a..b:1", "rlogin://a:1"]
)
def test_a_wrong_server_is_told_the_form(tmp_path, text):
    with pytest.raises(Problem, match=r"line 2: \[league\] server must be host:port, with an IPv6"):
        load(tmp_path, f"[league]\nserver = {text}")


@pytest.mark.parametrize(
    "line", ["Secret: {}", 'secret="{}"', "secret='{}'", " secret = {} ; ours", "secret={};"]
)
def test_a_secret_as_people_paste_it(tmp_path, line):
    settings = load(tmp_path, "[league]\n" + line.format(SECRET))
    assert (settings.secret.text, SECRET in repr(settings)) == (SECRET, False)


@pytest.mark.parametrize(
    "text",
    [
        "[league]\nsecret = Secret: {}",
        "[league]\nsecret = '{}",
        "[league]\nsecret {}",
        "[league]\nsecret {} = ",
        "[league]\n{}=",
        "[league]\nserver = {}",
        "[league]\nserver = a:1 secret = {}",
        "[league]\nsecert = {}",
        "[league secret = {}]",
        "[{}]",
        "[server]\nsecret = {}",
        "[server]\nport = {}",
        "[league]\nsecret = {0}\nsecret = {0}",
    ],
)
def test_no_mistake_shows_the_secret(tmp_path, text):
    with pytest.raises(Problem) as raised:
        load(tmp_path, text.format(SECRET))
    assert SECRET[:8].lower() not in str(raised.value).lower()


def test_check_masks_the_secret_and_minds_who_can_read_it(site):
    site.configure(server="[::1]:513", secret=SECRET).file.chmod(0o644)
    result = site.run("check")
    assert (result.returncode, SECRET in result.stdout + result.stderr) == (0, False)
    assert "[league] server = [::1]:513\n  [league] secret = ********\n" in result.stdout
    assert "Warning: every user of this machine can read the secret" in result.stdout
    site.configure(server="a:1", secret=SECRET[1:]).file.chmod(0o640)
    warnings = [line for line in site.run("check").stdout.splitlines() if "Warning" in line]
    assert warnings == ["Warning: the secret has 19 characters, but a league gives out 20"]


@pytest.mark.parametrize(("given", "lacking"), [("server", "secret"), ("secret", "server")])
def test_check_says_what_is_missing(site, given, lacking):
    result = site.configure(**{given: {"server": "a:1", "secret": SECRET}[given]}).run("check")
    assert (result.returncode, f"[league] needs {lacking} =" in result.stdout) == (1, True)


def test_the_entry_for_wwiv_fits_and_means_the_same():
    [entry] = re.findall(
        r"^\| WWIV \| `(.*?)`", (ROOT / "docs/league.md").read_text(), re.MULTILINE
    )
    parsed = cli.parse(entry.split()[1:])
    assert (parsed.league, parsed.config) == (True, "/opt/yowzie/door.cfg")
    assert len(entry) <= WWIV_LIMIT
