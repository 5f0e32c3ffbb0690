"""Bytes on the wire, against ncurses drawing the very same screens."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from statistics import mean, median

from tests.support.client import BOXES, XTERM
from tests.support.release import install_release

GAMES = 20
TARGET = 0.48  # what 2.0 sent, to two places
# From the menu, through the finish and the review, and back to the menu.
GAME_KEYS = "p" + "".join(f"135\n124\n{box}\n" for box in BOXES) + "\n\n"


def measure(site):
    caller = site.serve().dial().sign_in("Night Owl")
    tumbling = mean(_bytes_of_a_game(caller, quiet=0.15, enters_only=True) for _ in range(2))
    caller.ask("r")
    games, baselines, rerolls, typed_rerolls = [], [], [], []
    for _ in range(GAMES):
        frames, sizes = [_frame(caller)], []
        for key in GAME_KEYS:
            before = len(caller.received)
            caller.type(key)
            caller.poll(30)
            while caller.poll(0.002):
                pass
            sizes.append(len(caller.received) - before)
            frames.append(_frame(caller))
        assert caller.screen.prompt == "Your choice?"
        enters = [
            n for n, key in enumerate(GAME_KEYS) if key == "\n" and GAME_KEYS[n - 1].isdigit()
        ]
        rerolls += [sizes[n] for n in enters]
        typed_rerolls += [sum(sizes[n - 3 : n + 1]) for n in enters]
        games.append(sum(sizes[:-1]))  # the last key only brings the menu back
        baselines.append(_ncurses(site, frames[:-1]) - _ncurses(site, frames[:1]))
    ours, theirs = mean(games), mean(baselines)
    yield (
        "bytes for a color game",
        f"{ours:,.0f} ({ours / theirs:.3f}x; the most {max(games):,})",
        f"ncurses {theirs:,.0f}",
        f"{TARGET}x",
        round(ours / theirs, 2) <= TARGET,
    )
    yield (
        "bytes for one re-roll, median",
        f"{median(rerolls):.0f} ({median(typed_rerolls):.0f} with the echo of its digits)",
        "",
        "220",
        median(rerolls) <= 220,
    )
    yield "bytes that tumbling adds to a color game", f"{tumbling - ours:,.0f}", "", "", None
    release = install_release(site.path / "release")
    for graphics, keys in ("ASCII", ""), ("IBM graphics", "t"):
        ours, theirs = (_mono(site.serve(**how), keys) for how in ({}, release))
        what = f"bytes for a mono game, {graphics}"
        yield what, f"{ours:,.0f}", f"1.0.0 {theirs:,.0f}", "no more", ours <= theirs


def _bytes_of_a_game(caller, quiet=0.002, enters_only=False):
    """Up to the key that brings the menu back. Output is over once it has been quiet so long."""
    start = len(caller.received)
    for key in GAME_KEYS:
        end = len(caller.received)
        caller.type(key)
        caller.poll(30)
        while caller.poll(quiet if key in "p\n" or not enters_only else 0.002):
            pass
    return end - start


def _mono(server, keys):
    caller = server.dial(replace(XTERM, name=b"vt100")).sign_in(f"Owl {server.port}")
    for key in keys:
        caller.ask(key)
    return mean(_bytes_of_a_game(caller) for _ in range(GAMES))


def _frame(caller):
    emulator = caller.screen.emulator
    rows = [[tuple(emulator.buffer[y][x])[:4] for x in range(79)] for y in range(24)]
    return rows, (emulator.cursor.y, emulator.cursor.x)


def _ncurses(site, frames):
    (site.path / "frames").write_bytes(pickle.dumps(frames))
    master, slave = os.openpty()
    script = os.path.join(os.path.dirname(__file__), "ncurses_baseline.py")
    settings = {"TERM": "linux", "LINES": "24", "COLUMNS": "80"}
    command = [sys.executable, script, site.path / "frames"]
    with subprocess.Popen(command, stdin=slave, stdout=slave, env=os.environ | settings) as process:
        os.close(slave)
        sent = 0
        try:
            while data := os.read(master, 65536):
                sent += len(data)
        except OSError:  # how a pty says that its other end has closed
            os.close(master)
    assert process.returncode == 0
    return sent
