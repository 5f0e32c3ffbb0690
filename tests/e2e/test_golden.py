"""Screens, bytes, bulletins and JSON, against golden files.

Each starts from the folder that release 2.0.0 left, with more games, on a fixed day.
"""

import io
import os
import shutil
import time
import zlib
from contextlib import redirect_stdout
from datetime import UTC, datetime
from importlib import import_module
from itertools import count

import pytest

from tests.support.games import seed
from tests.support.golden import GOLDEN, assert_golden
from tests.support.site import DATA
from tests.support.visit import COLOR, MONO, PLAIN, RIGHT, turns, visit
from yowzie import cli, dates, log
from yowzie.store import seeds
from yowzie.store.names import Realm

NOON = datetime(2026, 12, 27, 12, tzinfo=UTC)
CALLS = {
    "boards": ("Night Owl", ["s", *"2345678", "1", "e", "3", "e", "q", "n", "q", "h", "q", "q"]),
    "history": ("Night Owl", ["m", RIGHT, "r", "q", "1", " ", "q", "q", "w", "q"]),
    "solo": ("Night Owl", ["p", "135\r", "\ra\r", turns("bcdefghijklm"), "\r", "\r", "q"]),
    "daily": ("Night Owl", ["d", turns(), "\r", "\r", "d", "q"]),
    "versus": ("Dice Man", ["v", "y", "12\r", "\rm\r", "q\r", "v", "n", "1", "q\r", "v", "q"]),
    "new-table": ("Night Owl", ["f", "n", "wren\r", turns(), "\r", "\r", "f", "q"]),
    "old-tables": (None, ["Zoë\r", "sesame\r", "f", "2", "q", "f", "1", "/Yes\r", "q\r", "m"]),
}


@pytest.fixture
def club(site, monkeypatch):
    shutil.copytree(DATA / "format-2", site.path, dirs_exist_ok=True)
    with open(site.folder.scores, "ab") as scores:
        scores.write((GOLDEN / "more-scores.jsonl").read_bytes())
    for path in site.path.rglob("*"):
        os.utime(path, (NOON.timestamp() - 86400,) * 2)
    numbers = count(1)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        patch.setattr(dates, "now", lambda: NOON)
        patch.setattr(seeds, "fresh", lambda: seed(next(numbers)))
        patch.setattr(log, "send_to", lambda handler: None)
        yield site.configure(board_name="The Owl Roost")
    time.tzset()


def summary(data):
    return f"{len(data)} bytes, CRC {zlib.crc32(data):08x}"


@pytest.mark.parametrize("display", ["color", "mono", "plain"])
@pytest.mark.parametrize("call", CALLS)
def test_a_call(club, call, display):
    name, steps = CALLS[call]
    terminal = {"color": COLOR, "mono": MONO, "plain": PLAIN}[display]
    realm = Realm.BBS if name else Realm.PORT
    shots = visit(club, *steps, name=name, realm=realm, terminal=terminal).shots
    lines = []
    for keys, shot in zip(["", *steps], shots, strict=True):
        lines.append(f"==== {keys!r}: {summary(shot.sent)}")
        if display == "color":
            lines += [row.rstrip() for row in shot.text.splitlines()]
    assert_golden(f"{call}-{display}", "\n".join(lines) + "\n")


@pytest.mark.parametrize(
    "command",
    [
        "scores --format json --all",
        "scores --format json --rules standard",
        "scores --format json --month 2026-11 --day 2026-12-26",
        "scores --format html",
        "scores",
        "players list --keys",
        "players games Zoë",
        "league list",
    ],
)
def test_a_command(club, command):
    args = cli.parse([*command.split(), "--config", str(club.file)])
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as printed:
        import_module(f"yowzie.commands.{args.command}").run(args)
    printed.seek(0)
    name = command.replace("--", "").replace(" ", "-").replace("ë", "e")
    assert_golden(name, printed.read().replace("}, {", "},\n{"))


def test_the_bulletins(club):
    visit(club)
    paths = sorted(club.folder.path.glob("*.a[ns][sc]"))
    lines = [f"{path.name}: {summary(path.read_bytes())}\n" for path in paths]
    assert_golden("bulletins", "".join(lines) + (club.folder.path / "today.asc").read_text())
