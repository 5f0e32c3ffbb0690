"""What the packages hold, and playing in a clean install. For that, run `pytest -m release`."""

import subprocess
import sys
import tarfile
import zipfile
from contextlib import closing

import pytest

from tests.e2e.ssh.clients import InATerminal, new_key, openssh, take_name
from tests.support.bbs import PTY, Door
from tests.support.league import add_bbs
from tests.support.page import get, signed_in
from tests.support.relays import relay_door
from tests.support.site import ROOT, Site, assert_one_line
from tests.support.visit import turns


def built(kind, folder):
    command = [sys.executable, "-m", "hatchling", "build", "--target", kind, "--directory", folder]
    subprocess.run(command, check=True, cwd=ROOT)
    [file] = folder.iterdir()
    return file


def test_the_wheel_has_the_whole_package_and_nothing_else(tmp_path):
    files = (path for path in (ROOT / "yowzie").rglob("*.*") if path.suffix != ".pyc")
    with zipfile.ZipFile(built("wheel", tmp_path)) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {path.relative_to(ROOT).as_posix() for path in files}


def test_the_sdist_has_nothing_that_play_leaves_in_the_source_folder(tmp_path):
    with tarfile.open(built("sdist", tmp_path)) as sdist:
        held = {name.split("/")[1] for name in sdist.getnames()}
    folders = {"yowzie", "docs", "tests", "benchmarks"}
    assert held - folders == {".gitignore", "PKG-INFO", "README.md", "door.cfg", "pyproject.toml"}


@pytest.mark.release
@pytest.mark.parametrize("extra", ["", "[ssh]"], ids=["bare", "ssh"])
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_a_clean_install_plays_by_each_way_in(source, extra, tmp_path, monkeypatch):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path)

    monkeypatch.delenv("PYTHONPATH")
    url = f"git+file://localhost{ROOT}"  # an older pip insists on a host
    if source != "git":
        url = built(source, tmp_path / "dist").as_uri()
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "--quiet", f"yowzie{extra} @ {url}")
    yowzie = tmp_path / "env" / "bin" / "yowzie"
    run(yowzie, "init", "bbs")
    written = (tmp_path / "bbs" / "door.cfg").read_text()

    with closing(Site(tmp_path / "bbs", [yowzie])) as site:
        site.file.write_text(written)
        owl = add_bbs(site)
        server = site.serve(rlogin_port=0)
        for caller in server.dial().sign_in("Al"), Door(site, PTY).at_menu():
            caller.leave_menu("p")
            caller.ask("?\n")
            caller.ask("y")
            assert "Hint: " in caller.text
            caller.play_turns()
            assert caller.leave_finish() == site.games[-1]["total"]
        console = site.run("play", "--name", "Di", typed="p\n" + turns().replace("\r", "\n"))
        assert f"Final score: {site.games[-1]['total']}" in console.stdout
        assert owl.caller(server, "Ed").play_game() == site.games[-1]["total"]
        site.configure(server=f"127.0.0.1:{server.rlogin_port}", secret=owl.secret)
        assert relay_door(site, PTY).at_menu().play_game() == site.games[-1]["total"]
        assert [(game["name"], game["via"]) for game in site.games] == [
            ("Al", "port"),
            ("Dice Man", "bbs"),
            ("Di", "console"),
            ("Ed@OWL", "league:OWL"),
            ("Dice Man@OWL", "league:OWL"),
        ]

        server = site.configure(rules="standard").serve(web_port=0)
        assert b'src="page/main.js"' in get(server, "/").body
        for file in (ROOT / "yowzie/hosts/net/web/page").glob("*.*"):
            assert get(server, f"/page/{file.name}").body == file.read_bytes()
        page = signed_in(server, "Bo").ask("p", "Hold which dice?").ask("?", "Take the hint? (Y/N)")
        page.ask("y").expect_text("Hint: ").stand().expect_text("Final score")
        assert site.games[-1]["rules"] == "standard"

        if extra:
            server = site.serve(ssh_port=0)
            caller = take_name(InATerminal(server, openssh(server, key=new_key())), "Cy")
            assert caller.play_game() == site.games[-1]["total"]
        else:
            refused = site.run("serve", "--port", 0, "--ssh-port", 0)
            assert_one_line(refused, "pip install asyncssh")
        assert "Traceback" not in site.log
