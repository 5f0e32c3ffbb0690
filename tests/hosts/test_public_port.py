"""The server under what a public port gets. All on loopback, and bounded."""

import asyncio
import gc
import os
import random
import signal
import socket
import ssl
import struct
import threading
import time
import zlib
from contextlib import suppress

import pytest

from tests.support.client import (
    DO,
    DONT,
    DUMB,
    IAC,
    NAWS,
    NC,
    NOP,
    SB,
    SE,
    WILL,
    WONT,
    Client,
    HungUp,
)
from tests.support.site import eventually
from yowzie.hosts import telnet
from yowzie.hosts.server import Server, household
from yowzie.session import pages
from yowzie.session.house import House
from yowzie.session.session import Session

MEGABYTE = 1 << 20
MCCP3, ATCP = 87, 200
FLOODS = {
    "zlib": bytes([IAC, SB, MCCP3, IAC, SE]) + zlib.compress(bytes(64 * MEGABYTE)),
    "ATCP": bytes([IAC, SB, ATCP, *b"a.b c" * 40, IAC, SE]),
    "short NAWS": bytes([IAC, SB, NAWS, 1, IAC, SE]),
    "broken subnegotiations": bytes([IAC, SB, NAWS, IAC, NOP]),
    "endless subnegotiation": bytes([IAC, SB, NAWS]) + b"x" * MEGABYTE,
    "options": bytes(b for n in range(200) for v in (DO, DONT, WILL, WONT) for b in (IAC, v, n)),
    "keys": b"x",
    "redraws, never read": b"r\r",
}


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=10)


@pytest.mark.parametrize("flood", FLOODS.values(), ids=FLOODS)
def test_a_second_caller_is_served_and_memory_stays_flat_under_a_flood(site, flood):
    server = site.serve()
    caller = server.dial().sign_in("Al")
    caller.play_game()
    flooder = server.dial().sign_in("")
    flooder.ask("p")
    memory, stop = server.memory, threading.Event()

    def pour():
        with socket.socket(fileno=flooder.writing) as line, suppress(OSError):
            flooder.reading = flooder.writing = None
            line.settimeout(0.05)
            for _ in range(200):
                with suppress(TimeoutError):
                    line.sendall(flood * (1 + MEGABYTE // len(flood)))
                if stop.is_set():
                    return

    pouring = threading.Thread(target=pour)
    pouring.start()
    try:
        caller.play_game()
        time.sleep(0.5)
        caller.play_game()
        assert server.memory - memory < 8 * MEGABYTE
    finally:
        stop.set()
        pouring.join()
    assert server.stop() == ""
    assert site.log.count("\n") == 2, site.log


def in_this_process(site, scenario):
    """Run a blocking scenario against a server whose limits a test can patch."""

    async def run():
        server = Server(House(site.config))
        [(_, port)] = await server.listen("127.0.0.1", 0)
        try:
            return await asyncio.to_thread(scenario, port, asyncio.get_running_loop())
        finally:
            await server.stop()

    thresholds = gc.get_threshold()
    try:
        return asyncio.run(run())
    finally:
        gc.set_threshold(*thresholds)


def dial(site, port, habits=DUMB):
    return site.keep(Client.dial(port, habits))


def test_input_over_the_budget_waits_and_a_flood_ends_the_call(site, monkeypatch):
    monkeypatch.setattr(telnet, "BYTES_PER_SECOND", 50_000)
    monkeypatch.setattr(telnet, "BURST_BYTES", 1000)

    def scenario(port, _):
        caller = dial(site, port).sign_in("")
        caller.send(b"\0" * 5000)
        caller.ask("p", "Roll which dice?")
        caller.send(b"\0" * 2 * telnet.FLOOD_BYTES)
        return caller.until_hung_up()

    assert "too much input" in in_this_process(site, scenario)


def test_an_endless_subnegotiation_ends_the_call(site):
    caller = site.serve().dial().sign_in("")
    caller.send(bytes([IAC, SB, NAWS]) + b"x" * 2000)
    assert "too much input" in caller.until_hung_up()


def test_reading_stops_while_input_lies_unread(site, monkeypatch):
    monkeypatch.setattr(telnet, "BURST_BYTES", 100 * MEGABYTE)
    taken, received = [], telnet.TelnetLine.data_received
    monkeypatch.setattr(
        telnet.TelnetLine, "data_received", lambda *both: taken.append(both[1]) or received(*both)
    )
    monkeypatch.setattr(Session, "run", lambda _: asyncio.sleep(0.3))

    def scenario(port, _):
        with connect(port) as line:
            line.sendall(b"x" * 50_000)
            time.sleep(1.2)

    in_this_process(site, scenario)
    assert 0 < len(b"".join(taken)) <= 2 * telnet.UNREAD_BYTES + telnet.SLICE_BYTES


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_caller_who_never_reads_cannot_hold_a_line(site, monkeypatch, caplog, hangs_up):
    caplog.set_level("INFO")
    monkeypatch.setattr(telnet, "WRITE_SECONDS", 1000 if hangs_up else 0.2)
    paused, pause = [], telnet.TelnetLine.pause_writing

    def note_whether_it_reads_on(line):
        pause(line)
        paused.append(line._wire.is_reading())

    monkeypatch.setattr(telnet.TelnetLine, "pause_writing", note_whether_it_reads_on)
    monkeypatch.setattr(pages, "help_pages", lambda call, _: flood_of_output(call))

    async def flood_of_output(call):
        call.display.show_art(b"x" * 16 * MEGABYTE, "")
        await call.key()

    def scenario(port, _):
        caller = dial(site, port).sign_in("")
        caller.type("h")
        assert not eventually(lambda: paused)[0]  # or answers to its options would pile up
        if hangs_up:
            caller.close()
        return eventually(lambda: "hung up" in caplog.text)

    assert in_this_process(site, scenario)


def test_a_thousand_abrupt_disconnects_leak_nothing(site, caplog):
    site.configure(max_per_address=0, max_callers=0)
    chance = random.Random(1)
    hello = (
        bytes([IAC, DO, 1, IAC, WILL, 24, IAC, SB, 24, 0, *b"vt100", IAC, SE]) + b"\rp12\r\rm\rs"
    )

    def scenario(port, loop):
        def held():
            return len(asyncio.all_tasks(loop)), len(os.listdir("/proc/self/fd"))

        before = held()
        for _ in range(1000):
            with connect(port) as line:
                line.sendall(hello[: chance.randrange(len(hello) + 1)])
                if chance.random() < 0.5:
                    line.recv(1)
                if chance.random() < 0.5:
                    line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        dial(site, port).sign_in("").close()
        return eventually(lambda: held() == before)

    assert in_this_process(site, scenario)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_one_sessions_crash_ends_that_call_only(site, monkeypatch, caplog):
    monkeypatch.setattr(pages, "help_pages", lambda *_: 1 / 0)

    def scenario(port, _):
        lucky, unlucky = dial(site, port).sign_in("Al"), dial(site, port).sign_in("Bo")
        unlucky.type("h")
        return unlucky.until_hung_up(), lucky.play_game()

    shown, total = in_this_process(site, scenario)
    assert ("something went wrong" in shown, "ZeroDivisionError" in shown) == (True, False)
    assert "ZeroDivisionError" in caplog.text
    assert site.games[0]["total"] == total


def tls_hello():
    outgoing = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        ssl.create_default_context().wrap_bio(
            ssl.MemoryBIO(), outgoing, False, "localhost"
        ).do_handshake()
    return outgoing.read()


def test_scanners_leave_no_player_game_or_traceback(site):
    shell = b"enable\r\nsystem\r\nshell\r\nsh\r\n/bin/busybox ECCHI\r\n"
    greetings = [
        b"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n\r\n",
        b"POST /p HTTP/1.0\r\n\r\npcb\r\n",
        b"SSH-2.0-OpenSSH_9.2\r\n\r\npcb",
        tls_hello(),
        b"root\r\n\r\n" + shell,
        b"admin\r\nadmin\r\n" * 3,
        b"guest\r\n12345\r\n" + shell,
        b"oracle\r\noracle\r\n" * 4,
        b"tech\r\n1234\r\n" + shell,
        b"service\r\n\r\n" + shell,
        b"mother\r\n\r\ncat /proc/mounts\r\n",
        b"lurker\r\n\r\n",
    ]
    server = site.configure(max_per_address=0).serve()
    send_all_and_wait(server, greetings)
    assert server.stop() == ""
    assert [path.name for path in site.folder.path.rglob("*.*")] == ["yowzie.log"]
    assert site.log.count("\n") == site.log.count("call by") == len(greetings)


def send_all_and_wait(server, payloads):
    lines = [connect(server.port) for _ in payloads]
    for line, payload in zip(lines, payloads, strict=True):
        line.sendall(payload)
        line.shutdown(socket.SHUT_WR)
    for line in lines:
        with line, suppress(ConnectionResetError):
            while line.recv(65536):
                pass


def test_random_bytes_crash_nothing(site):
    chance = random.Random(2)
    likely = [IAC] * 40 + [SB, SE, DO, DONT, WILL, WONT, 24, 31, 0, 1, 13, 27] * 6
    alphabet = likely + [byte for byte in range(256) if byte not in (3, 244)]  # no Ctrl-C
    server = site.configure(max_per_address=0).serve()
    send_all_and_wait(server, [b"\r" + bytes(chance.choices(alphabet, k=600)) for _ in range(60)])
    server.dial().sign_in("Al").play_game()
    assert server.stop() == ""
    assert ("Traceback" in site.log, site.log.count("call by")) == (False, 61)


def test_options_that_we_do_not_use_are_refused(site):
    caller = site.serve().dial().sign_in("")
    caller.commands.clear()
    caller.send(bytes([IAC, DO, 86, IAC, WILL, 39, IAC, WILL, 34, IAC, WILL, 1, IAC, DO, 1]))
    caller.ask("h")
    assert caller.commands == [(WONT, 86), (DONT, 39), (DONT, 34), (DONT, 1)]


def test_the_limits_on_callers_refuse_with_one_polite_line(site):
    server = site.configure(max_callers=3, max_per_address=2).serve()
    first, _ = (server.dial().sign_in("") for _ in range(2))
    assert server.dial().until_hung_up() == (
        "Sorry, there are too many calls from your address. Please call again later.\r\n"
    )
    server.dial(source="127.0.0.2").sign_in("")
    refusal = server.dial(source="127.0.0.3").until_hung_up()
    assert refusal == "Sorry, all lines are busy. Please call again later.\r\n"
    first.type("q")
    first.until_hung_up()
    server.dial().sign_in("")


def test_an_ipv6_network_is_one_address():
    assert household("2001:db8::1") == household("2001:db8::ffff") != household("2001:db8:0:1::1")


def test_wrong_passwords_are_throttled_across_connections_but_not_the_owner(site):
    server = site.serve()
    server.dial().sign_in("Al", "secret")
    stranger = server.dial(DUMB, source="127.0.0.2")
    stranger.type("Al\na\nb\nc\n")
    assert "Too many tries" in stranger.until_hung_up()
    strangers = [server.dial(DUMB, source="127.0.0.2") for _ in range(6)]
    for stranger in strangers:  # together these must wait 1 + 2 + 3 + 4 + 5 + 5 seconds
        stranger.ask("Al\n", "Password:")
        stranger.type("guess\n")
    server.dial().sign_in("Al", "secret")
    while strangers[-1].poll(0):
        pass
    assert "not the password" not in strangers[-1].text


@pytest.mark.parametrize(
    ("settings", "name", "keep_alive", "words"),
    [
        ({"sign_in_seconds": 1}, None, b"a\x08", ["Signing in took too long"]),
        (
            {"idle_seconds": 1},
            "",
            bytes([IAC, NOP, 0]) + b"\x1b[1;1R",
            ["Still there?", "too long"],
        ),
    ],
    ids=["sign-in", "idle"],
)
def test_deadlines_hold_against_keep_alives(site, settings, name, keep_alive, words):
    caller = site.configure(**settings).serve().dial()
    if name is not None:
        caller.sign_in(name)
    with pytest.raises(HungUp):
        for _ in range(200):
            caller.send(keep_alive)
            time.sleep(0.05)
            while caller.poll(0):
                pass
    assert all(word.encode() in caller.received for word in words)


def test_under_nohup_it_outlives_the_terminal(site):
    server = site.serve(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    server.process.send_signal(signal.SIGHUP)
    assert server.dial().sign_in("Al").play_game() == site.games[0]["total"]


def test_sigterm_tells_callers_and_keeps_their_games(site):
    server = site.configure(call_minutes=7).serve()
    caller, silent = server.dial().sign_in("Al"), server.dial(NC)
    caller.ask("p")
    caller.ask("12\n")
    dice = caller.screen.dice
    assert "7 min" in caller.screen.row(0)
    assert server.stop() == ""
    assert "shutting down. Please call again later. Your game is saved." in caller.until_hung_up()
    silent.until_hung_up()
    assert 'call by "Al" on port 127.0.0.1: stopped by a signal' in site.log
    caller = site.serve().dial().sign_in("Al")
    caller.ask("py", "Roll which dice?")
    assert caller.screen.dice == dice
