"""A web or SSH caller's cost beside a telnet caller's, and what a flood does to other callers."""

import asyncio
import gzip
import re
import subprocess
import sys
import time
from urllib.parse import urljoin

from benchmarks import flooder
from benchmarks.light_callers import Caller
from tests.e2e.ssh.clients import InATerminal, new_key, openssh, take_name
from tests.support.client import BOXES, SYNCTERM
from tests.support.games import many_lines
from tests.support.page import get, signed_in
from tests.support.site import ROOT
from yowzie.hosts.net.limits import BYTES_PER_SECOND

GAMES, FLOOD_SECONDS, HANDSHAKES = 20, 8, 40
# The same game on each, in cursor keys: hold two, roll, hold another, roll, pick a box and fill it.
KEYS = "p" + "".join(f"24 3 {box}\r" for box in BOXES) + "\r\r"
# A page sends some 40 bytes for a key. Playing faster than this, it would be cut off as a flood.
GAME_SECONDS = 44 * len(KEYS) / BYTES_PER_SECOND


def _load(server, path, found):
    """Note the bytes on the wire for a path, and for all that a first visit loads with it."""
    response = get(server, path, headers={"Accept-Encoding": "gzip"})
    assert response.status == 200, path
    found[path] = len(response.body) + len(str(response.headers))
    loads = (
        rb'(?:^import |\bfrom |@import |src=|<link rel="(?!apple)[^>]*href=)"([^"]+\.\w+)"(?! \*/)'
    )
    for other in re.findall(loads, gzip.decompress(response.body), re.MULTILINE):
        if (linked := urljoin(path, other.decode())) not in found:
            _load(server, linked, found)
    return found


def measure_web(site):
    server = site.serve(web_port=0)
    files = _load(server, "/", {})
    size = sum(files.values())
    figure = f"{size / 1000:.1f} KB in {len(files)} files, compressed, with headers"
    yield "the web page and all that it loads", figure, "", "60 KB", size <= 60_000
    page = signed_in(server, "Bo").ask("r")
    yield _cpu_per_key(server, "a web caller's", page.ask, 1.5)


def _in_cursor_keys(caller):
    """Switch a terminal's caller to cursor keys. Returns a function that presses one."""
    caller.ask("k")
    caller.ask("r")

    def press(key):
        caller.type(key)
        assert caller.poll(10)

    return press


def _cpu_per_key(server, whose, press_there, most):
    pressers = _in_cursor_keys(server.dial().sign_in("Al")), press_there
    spent = [0.0] * len(pressers)
    for _ in range(GAMES):
        next_game = time.monotonic() + GAME_SECONDS
        for number, press in enumerate(pressers):
            before = server.cpu_seconds
            for key in KEYS[:-3]:
                press(key)
            spent[number] += (server.cpu_seconds - before) / len(KEYS[:-3]) / GAMES * 1e6
            for key in KEYS[-3:]:
                press(key)
        time.sleep(max(0, next_game - time.monotonic()))
    assert len(server.site.games) == 2 * GAMES
    on_telnet, cost = spent
    figure, baseline = f"{cost:.0f} µs ({cost / on_telnet:.2f}x)", f"telnet {on_telnet:.0f} µs"
    return f"{whose} CPU per key", figure, baseline, f"{most}x", cost <= most * on_telnet


async def _waits(caller, going_on):
    """How long each key took in ms, sorted."""
    waits = []
    while going_on():
        waits.append(await caller.press())
        await asyncio.sleep(0.08)
    return sorted(waits)


async def _keys_during(server, name, what, commands):
    """The row for a caller who plays while some commands run, and the commands' exit codes."""
    caller = await Caller.take_name(server, name)
    await caller.open_game("p")
    until = time.monotonic() + 1
    calm = await _waits(caller, lambda: time.monotonic() < until)
    processes = [subprocess.Popen(command, cwd=ROOT) for command in commands]
    waits = await _waits(caller, lambda: None in [each.poll() for each in processes])
    caller.hang_up()
    figure = f"slowest {waits[-1]:.0f} ms; median {waits[len(waits) // 2]:.1f} ms"
    row = f"a caller's keys {what}", figure, f"without {calm[-1]:.0f} ms", "50 ms", waits[-1] <= 50
    return row, {each.returncode for each in processes}


def measure_ssh(site):
    server = site.configure(max_per_address=0).serve(ssh_port=0)
    caller = take_name(InATerminal(server, openssh(server, key=new_key()), SYNCTERM), "Bo")
    yield _cpu_per_key(server, "an SSH caller's", _in_cursor_keys(caller), 2)
    older = "-oKexAlgorithms=diffie-hellman-group14-sha256", "-oHostKeyAlgorithms=rsa-sha2-256"
    for name, flags in ("OpenSSH", ()), ("SyncTERM", older):
        # Each is refused its command. They are niced, since real clients have their own machines.
        ssh = openssh(server, "-qn", *flags, key=new_key())
        commands = [["nice", "-n19", *ssh, "127.0.0.1", "true"]] * HANDSHAKES
        what = f"during {HANDSHAKES} SSH handshakes like {name}'s"
        row, _ = asyncio.run(_keys_during(server, name, what, commands))
        yield row


def measure_floods(site):
    site.folder.scores.write_bytes(b"".join(many_lines(1000)))
    site.configure(max_per_address=0).run("scores")
    server = site.serve(web_port=0, rlogin_port=0)
    for number, (kind, (port, *_)) in enumerate(flooder.KINDS.items()):
        arguments = kind, str(getattr(server, port)), str(FLOOD_SECONDS)
        flood, what = (
            [sys.executable, "-m", flooder.__name__, *arguments],
            f"under a flood of {kind}",
        )
        row, exit_codes = asyncio.run(_keys_during(server, f"Owl {number}", what, [flood]))
        assert exit_codes == {0}
        yield row
