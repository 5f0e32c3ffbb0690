"""The real `yowzie door`, started from another folder by a mock of each host."""

import os
import signal
import socket
import struct
import sys
from dataclasses import replace

import pytest

from tests.support.bbs import BBSDEV, PIPES, PORT, PTY, SOCKET, Door, Host
from tests.support.client import BEHIND_A_BBS, DM, DO, EC, IAC, IP, NAWS, NOP, PATIENCE, SB, SE
from tests.support.games import many_lines
from tests.support.screen import assert_safe
from tests.support.visit import stored, visit
from yowzie.dialog import call
from yowzie.system import allow_many_files

LF = ("\n",)
WWIV = {"ends": LF, "bbs": "WWIV 5.9.0", "time_left": 2700}
VISION = {"file": "DOOR32.SYS", "handle": "0", "encoding": "utf-8"}
HOSTS = {
    "Synchronet socket": Host("socket", "2", file="DOOR32.SYS", ends=LF, blocking=False),
    "Synchronet stdio": Host("pty", "0", "-1", file="DOOR32.SYS", ends=LF),
    "ENiGMA": Host("pty", "2", "-1"),
    "newer ENiGMA": Host("pty", "0", "0"),
    "WWIV socket": Host("socket", **WWIV),
    "WWIV socket, from a terminal": Host(
        "socket", arguments=("--io", "socket"), host_tty=True, **WWIV
    ),
    "WWIV stdio": Host("pty", **WWIV),
    "WWIV stdio on pipes": Host("pipes", arguments=("--io", "stdio"), **WWIV),
    "Mystic on Unix": Host("pty", "2", "0"),
    "Mystic with a handle": Host("socket", "2", host_tty=True),
    "Talisman": Host("pty"),
    "Magicka socket": Host("socket", "2"),
    "Magicka stdio": Host("pty", "2", arguments=("--io", "stdio")),
    "x84": Host("pty", "0", "0", file="DOOR32.SYS", ends=("\r\n", "\n")),
    "ViSiON/3 stdio": Host("pipes", **VISION),
    "ViSiON/3 socket": Host("socket", arguments=("--socket", "{fd}"), **VISION),
    "BBSDEV.DRP stdio": BBSDEV,
    "BBSDEV.DRP socket": Host("socket", "socket", file="BBSDEV.DRP", host_tty=True),
}
each_line = pytest.mark.parametrize("host", [SOCKET, PTY, PIPES], ids=["socket", "pty", "pipes"])


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_a_whole_game(site, host):
    site.configure(dropfile_encoding=host.encoding, call_minutes=45 if "DRP" in host.file else 60)
    door = Door(site, host, alias="José", node=3, waiting=b"\r\n", new_python=True)
    caller = door.at_menu()
    assert "José   45 min" in caller.text
    total = caller.play_game()
    caller.type("q")
    door.assert_gave_the_line_back()
    assert [(g["name"], g["via"], g["total"]) for g in site.games] == [("José", "bbs", total)]
    assert caller.commands == []
    assert_safe(caller.received[caller.received.index(b"\x1b") :])
    assert site.log.count("\n") == 1
    assert 'call by "José" on bbs node 3: quit' in site.log
    assert b"Jose" in (site.folder.path / "bulletin.asc").read_bytes()
    assert list(site.elsewhere.iterdir()) == []


def test_a_busy_hosts_high_handle(site):
    allow_many_files()
    door = Door(site, replace(SOCKET, lowest_handle=1500, blocking=False))
    door.at_menu().leave_menu("p")
    door.caller.type("\x03")
    door.assert_gave_the_line_back()


def mid_game(site, host):
    door = Door(site, host)
    door.at_menu().leave_menu("p")
    door.caller.ask("12\n")
    return door, door.caller.screen.dice


def assert_resumes(site, dice, logged):
    assert f": {logged} after" in site.log
    caller = Door(site.configure()).at_menu()
    caller.ask("py", "Roll which dice?")
    assert caller.screen.dice == dice


@each_line
@pytest.mark.parametrize(
    ("how", "logged"),
    [
        ("q\nq", "quit"),
        ("\x03", "Ctrl-C"),
        (signal.SIGHUP, "hung up"),
        (signal.SIGTERM, "stopped by a signal"),
        (signal.SIGINT, "stopped by a signal"),
    ],
    ids=repr,
)
def test_a_call_that_is_ended(site, host, how, logged):
    door, dice = mid_game(site, host)
    door.caller.type(how) if isinstance(how, str) else door.process.send_signal(how)
    door.assert_gave_the_line_back()
    assert_resumes(site, dice, logged)


@pytest.mark.parametrize("host", [SOCKET, PTY, PIPES, None], ids=["EOF", "pty", "pipes", "reset"])
def test_a_dropped_line(site, host):
    door, dice = mid_game(site, host or SOCKET)
    if host is None:
        with socket.socket(fileno=os.dup(door.caller.reading)) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    door.caller.close()
    assert door.process.wait(PATIENCE) == 0
    assert_resumes(site, dice, "hung up")


@each_line
def test_a_hang_up_that_never_shows_meets_the_idle_limit(site, host):
    door, dice = mid_game(site.configure(idle_seconds=1000), host)
    door.skip_until("Still there?", 970)
    site.skip(door.process, 30)
    door.assert_gave_the_line_back()
    assert_resumes(site, dice, "idle too long")


@each_line
def test_a_caller_who_stops_reading_cannot_hang_the_node(site, host):
    door = Door(
        site.with_real("EXIT_SECONDS").configure(idle_seconds=1000, call_minutes=0),
        replace(host, time_left=-1),
    )
    door.at_menu().leave_menu("p")
    door.caller.type("r\n" * 100)  # a third of a megabyte of redraws, which are never read
    door.skip_until_gone()
    assert (door.process.returncode, "idle too long" in site.log) == (0, True)


def test_warnings_show_over_the_welcome_art(site):
    (site.path / "hi.ans").write_bytes(b"Hello")
    door = Door(site.configure(idle_seconds=1000, welcome="hi.ans"))
    door.caller.expect("Press Enter")
    door.skip_until("Still there?", 970)


def test_a_warning_about_time_outlasts_typing(site, monkeypatch):
    monkeypatch.setattr(call, "WARNING_SECONDS", 1000)
    assert "Time is nearly up" in visit(site.configure(call_minutes=2), "p").last.text


@pytest.mark.parametrize("ansi", [0, 1])
def test_time_runs_out_after_a_warning(site, ansi):
    door = Door(site.configure(idle_seconds=0), replace(SOCKET, ansi=ansi))
    door.at_menu()
    door.skip_until("Time is nearly up", 43 * 60)
    site.skip(door.process, 120)
    door.assert_gave_the_line_back()
    assert "Your time is up" in door.caller.text
    assert (b"\x1b" in door.caller.received) == bool(ansi)


@pytest.mark.parametrize(("minutes", "shown"), [(10, "10 min"), (60, "45 min"), (0, "45 min")])
def test_the_shorter_time_wins(site, minutes, shown):
    assert shown in Door(site.configure(call_minutes=minutes)).at_menu().text


WITH_AN_ENDLESS_RECOUNT = """
import runpy, yowzie.store.results.summing as summing
summing.step = lambda *_: 0.5
runpy.run_module("tests.support.clocks", run_name="__main__")
"""


def test_a_long_score_file_does_not_keep_the_door_from_leaving(site):
    site.add_lines(*many_lines(10))
    door = Door(site, program=[sys.executable, "-c", WITH_AN_ENDLESS_RECOUNT])
    door.at_menu().type("q")
    door.assert_gave_the_line_back()
    assert "High score" not in door.caller.received.decode("cp437")


def test_telnet_commands_from_a_raw_socket_are_no_keys(site):
    door = Door(site)
    caller = door.at_menu()
    for byte in [IAC, SB, NAWS, 0, ord("p"), 0, ord("q"), IAC, SE, IAC, DO, ord("q"), IAC, NOP]:
        caller.send(bytes([byte]))
    caller.ask("h", "Press Enter")
    caller.send(bytes([IAC, IP]))
    door.assert_gave_the_line_back()
    assert stored(site, name="Dice Man") is None


def test_a_synch_on_a_raw_socket_is_no_key(site):
    door = Door(site)
    door.at_menu().ask("p", "Roll which dice?")
    with socket.socket(fileno=os.dup(door.caller.writing)) as line:
        line.send(bytes([IAC]), socket.MSG_OOB)
        line.send(bytes([DM, *b"129", IAC, EC]))
    door.caller.expect("Roll which dice? 12")
    door.caller.type("\x03")
    door.assert_gave_the_line_back()
    with socket.socket(fileno=os.dup(door.near)) as lent:
        assert not lent.getsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE)


def test_keys_typed_ahead_of_the_door_are_kept(site):
    Door(site, PTY, waiting=b"\rh").caller.expect_text("Help, page 1")


def test_utf8_can_be_chosen(site):
    site.configure(charset="utf-8", dropfile_encoding="utf-8")
    habits = replace(BEHIND_A_BBS, encoding="utf-8")
    caller = Door(site, replace(SOCKET, encoding="utf-8"), "骰子", habits=habits).at_menu()
    assert ("╔══" in caller.text, "骰子" in caller.text) == (True, True)


def test_control_codes_in_an_alias_reach_nothing(site):
    door = Door(site, alias="\x1b[5mEvil\x07\x01\r\x08One")
    door.at_menu().play_game()
    door.caller.type("q")
    door.assert_gave_the_line_back()
    assert_safe(door.caller.received)
    assert b"\x07" not in door.caller.received
    assert site.games[0]["name"] == "[5mEvil One"
    assert site.log.rstrip().isprintable()


def test_a_host_that_is_dialed(site):
    door = Door(site, PORT)
    total = door.at_menu().play_game()
    door.caller.type("q")
    assert door.caller.until_hung_up().endswith("Call again soon!\r\n")
    assert door.process.wait(PATIENCE) == 0
    assert [(game["name"], game["total"]) for game in site.games] == [("Dice Man", total)]
    door, dice = mid_game(site, PORT)
    door.caller.close()
    assert door.process.wait(PATIENCE) == 0
    assert_resumes(site, dice, "hung up")
