"""The limits on the telnet port, and its negotiation. All on loopback, and bounded."""

import os
import random
import re
import socket
import threading
import time
import zlib
from contextlib import suppress

import pytest

from tests.support.client import (
    AYT,
    DM,
    DO,
    DONT,
    EC,
    EL,
    IAC,
    NAWS,
    NC,
    NOP,
    SB,
    SE,
    SGA,
    WILL,
    WONT,
)
from tests.support.port import connect, dial, in_this_process, send_all_and_wait
from tests.support.site import eventually
from yowzie import changes
from yowzie.hosts.net import limits, tcp
from yowzie.hosts.net.sniffer import ProtocolSniffer

MEGABYTE = 1 << 20
MCCP3, ATCP = 87, 200


def deflated_zeros(megabytes):
    """The start of a zlib stream. The megabytes after the first come out alike."""
    stream = zlib.compressobj()
    first, later = (
        stream.compress(bytes(MEGABYTE)) + stream.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
    )
    return first + later * (megabytes - 1)


FLOODS = {
    "zlib": bytes([IAC, SB, MCCP3, IAC, SE]) + deflated_zeros(64),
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
    flooder.leave_menu("p")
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


def test_input_over_the_rate_waits_and_a_flood_ends_the_call(site, monkeypatch):
    class OwnClock(limits.TokenBucket):
        """Its time passes only in the waits that it asks for."""

        def __init__(self, now):
            super().__init__(0)
            self.now = 0

        def spend(self, count, now):
            wait = super().spend(count, self.now)
            self.now += wait
            return wait / 1000

    monkeypatch.setattr(limits, "TokenBucket", OwnClock)

    def scenario(port, _):
        caller = dial(site, port).sign_in("")
        caller.send(b"\0" * 2 * limits.BURST_BYTES)
        caller.ask("p", "Roll which dice?")
        caller.send(b"\0" * limits.FLOOD_BYTES)
        return caller.until_hung_up()

    assert "too much input" in in_this_process(site, scenario)


def test_an_endless_subnegotiation_ends_the_call(site):
    caller = site.serve().dial().sign_in("")
    caller.send(bytes([IAC, SB, NAWS]) + b"x" * 2000)
    assert "too much input" in caller.until_hung_up()


@pytest.fixture
def lines(monkeypatch):
    """The connections that a server in this process has accepted."""
    made, accept = [], tcp.TcpLine.connection_made
    monkeypatch.setattr(
        tcp.TcpLine, "connection_made", lambda *both: accept(*both) or made.append(both[0])
    )
    return made


def test_reading_stops_while_input_lies_unread(site, monkeypatch, lines):
    monkeypatch.setattr(limits, "BURST_BYTES", 100 * MEGABYTE)

    def scenario(port, _):
        with connect(port) as line:  # it answers nothing, so the server is still waiting for that
            line.sendall(b"x" * 50_000)
            eventually(lambda: lines and not lines[0].transport.is_reading())
            return lines[0].bytes_received

    assert in_this_process(site, scenario) <= limits.UNREAD_BYTES + tcp.SLICE_BYTES


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_caller_who_never_reads_cannot_hold_a_line(site, monkeypatch, caplog, lines, hangs_up):
    caplog.set_level("INFO")
    monkeypatch.setattr(limits, "WRITE_SECONDS", 1000 if hangs_up else 0.2)

    def scenario(port, loop):
        caller = dial(site, port).sign_in("")
        loop.call_soon_threadsafe(lines[0].write, b"x" * 16 * MEGABYTE)
        # Or answers to its options would pile up.
        eventually(lambda: not lines[0].transport.is_reading())
        if hangs_up:
            caller.close()
        return eventually(lambda: "hung up" in caplog.text)

    assert in_this_process(site, scenario)


def test_random_bytes_crash_nothing(site):
    chance = random.Random(2)
    likely = [IAC] * 40 + [SB, SE, DO, DONT, WILL, WONT, 24, 31, 0, 1, 13, 27] * 6
    alphabet = likely + [byte for byte in range(256) if byte not in (3, 244)]  # no Ctrl-C
    site.with_limit(changes, "_BREATHER_SECONDS", 0)  # or pastes would rest between their keys
    server = site.configure(max_per_address=0).serve()
    send_all_and_wait(server, [b"\r" + bytes(chance.choices(alphabet, k=600)) for _ in range(60)])
    server.dial().sign_in("Al").play_game()
    assert server.stop() == ""
    assert ("Traceback" in site.log, site.log.count("call by")) == (False, 61)


def test_will_sga_is_agreed_to_and_ayt_is_answered(site):
    caller = site.serve().dial().sign_in("")
    menu = caller.text
    caller.send(bytes([IAC, WILL, SGA, IAC, AYT]))
    caller.expect_text("[Yowzie: yes]")
    assert caller.commands[-1] == (DO, SGA)
    caller.ask("x", "Your choice?")
    caller.until(lambda: caller.text == menu)


@pytest.mark.parametrize("urgent", [[IAC], [IAC, DM]], ids=["as BSD sends it", "as the RFC has it"])
def test_a_synch_is_no_key_and_telnets_erase_commands_erase(site, urgent):
    caller = site.serve().dial()
    caller.expect("Your name?")
    with socket.socket(fileno=os.dup(caller.writing)) as line:
        line.send(bytes(urgent), socket.MSG_OOB)
        line.send(bytes([IAC, DM][len(urgent) :]))
    caller.ask("Al", "Your name? Al")
    caller.send(bytes([IAC, EL, *b"Bob", IAC, EC]))
    caller.expect("Your name? Bo")


@pytest.mark.parametrize("first", [b"hunter2", b"", b"hunter2" * 99])
@pytest.mark.parametrize("late", [False, True])
def test_an_rlogin_handshake_is_told_so_and_goes_nowhere(site, first, late):
    caller = (site.with_real("SILENT_SECONDS") if late else site).serve().dial(NC)
    if late:
        caller.expect("Your name?")
    for byte in b"\0" + first + b"\0Lark\0xterm/38400\0\r":
        caller.send(bytes([byte]))
    shown = caller.until_hung_up()
    assert "telnet, not RLogin" in shown
    eventually(lambda: "RLogin on the telnet port" in site.log)
    assert not re.search("hunter|Lark|xterm", shown + site.log)


@pytest.mark.parametrize("typed", [b"\0\0\0\0\0\0Al\r", b"PROXY\r", b"P\r", b"\r\n\r\n"])
def test_what_only_begins_like_a_handshake_is_kept(typed):
    sniffer = ProtocolSniffer()
    passed = b"".join(sniffer.feed(bytes([byte])) for byte in typed)
    assert (passed.lstrip(b"\0"), sniffer.wrong_protocol) == (typed.lstrip(b"\0"), None)


def test_options_that_we_do_not_use_are_refused(site):
    caller = site.serve().dial().sign_in("")
    caller.commands.clear()
    caller.send(bytes([IAC, DO, 86, IAC, WILL, 39, IAC, WILL, 34, IAC, WILL, 1, IAC, DO, 1]))
    caller.leave_menu("h")
    assert caller.commands == [(WONT, 86), (DONT, 39), (DONT, 34), (DONT, 1)]
