"""The guards around telnetlib3. All on loopback, and bounded."""

import asyncio
import random
import socket
import threading
import time
import zlib
from contextlib import suppress

import pytest

from tests.support.client import (
    DO,
    DONT,
    IAC,
    NAWS,
    NOP,
    SB,
    SE,
    WILL,
    WONT,
)
from tests.support.port import connect, dial, in_this_process, send_all_and_wait
from tests.support.site import eventually
from yowzie.hosts import telnet
from yowzie.session import pages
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
