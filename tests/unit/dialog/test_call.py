"""The one wait, on a clock that skips."""

import asyncio
from unittest.mock import Mock

import pytest

from tests.support.clocks import run_skipping
from tests.support.visit import COLOR, QuietLine, with_services
from yowzie.changes import Changes, Watch
from yowzie.dialog import interrupts
from yowzie.dialog.call import Call, Woken
from yowzie.dialog.clock import Clock
from yowzie.dialog.display import Display
from yowzie.dialog.ending import CallEnded, Ending
from yowzie.features.caller import Caller
from yowzie.session import Session
from yowzie.store.names import Realm
from yowzie.ui.parts import BLANK
from yowzie.ui.view import View

HANG_UP = None


class Wire(QuietLine):
    whole_lines = ended = broken = backed_up = False
    flowed_at = float("-inf")
    window = 80, 24

    def __init__(self):
        self.changes, self.sent, self._typed = Changes(), b"", b""

    def read(self):
        typed, self._typed = self._typed, b""
        return typed

    def write(self, data):
        self.sent += data

    def type(self, keys):
        if keys is HANG_UP:
            self.ended = True
        else:
            self._typed += keys.encode()
        self.changes.announce()


def asking(prompt=""):
    return View("Title", [BLANK], (), prompt)


def stalled_call(monkeypatch, typing, can_hang_up=True, busy_for=0):
    """After its first key the flow is held up for 10 s. Returns the ending, its time, the keys.

    Before that, it keeps the event loop `busy_for` so many seconds.
    """
    monkeypatch.setattr(interrupts, "STALL_SECONDS", 0.15)

    async def scenario():
        loop, wire, keys = asyncio.get_running_loop(), Wire(), []
        call = Call(wire, Display(wire, COLOR), Clock(0, 60), b"", can_hang_up, asyncio.Lock())
        for when, typed in typing:
            loop.call_at(when, wire.type, typed)

        async def flow():
            keys.append(await call.key(asking()))
            loop.now += busy_for
            await asyncio.sleep(10)
            while True:
                keys.append(await call.key(asking()))

        with pytest.raises(CallEnded) as ended:
            await call.attend(flow)
        return ended.value.ending, round(loop.time(), 2), "".join(keys)

    return run_skipping(scenario())


@pytest.mark.parametrize(
    ("typing", "outcome"),
    [
        ([(0, "a"), (2, "\x03")], (Ending.CTRL_C, 2.15, "a")),
        ([(0, "a"), (2, HANG_UP)], (Ending.HUNG_UP, 2.15, "a")),
        ([(0, "a"), (0.2, "\x03")], (Ending.CTRL_C, 0.35, "a")),
        ([(0, "a"), (1, "b"), (2, "\x03")], (Ending.CTRL_C, 2, "a")),
        ([(0, "a"), (1, "b"), (2, HANG_UP)], (Ending.HUNG_UP, 2, "a")),
        ([(0, "abc"), (1, "de"), (2, "\x03")], (Ending.CTRL_C, 2, "a")),
        ([(0, "abc"), (2, HANG_UP)], (Ending.HUNG_UP, 2, "a")),
        ([(0, "a\x03")], (Ending.CTRL_C, 0.3, "a")),
        ([(0, "a"), (0.01, HANG_UP)], (Ending.HUNG_UP, 0.3, "a")),
        # A script is played through.
        ([(0, "abc\x03")], (Ending.CTRL_C, 10, "abc")),
        ([(0, "abc"), (0.01, HANG_UP)], (Ending.HUNG_UP, 10, "abc")),
        ([(0, "a"), (5, "bc")], (Ending.TIME_UP, 60, "abc")),
    ],
)
def test_a_call_that_is_held_up_still_sees_its_caller_leave(monkeypatch, typing, outcome):
    assert stalled_call(monkeypatch, typing) == outcome


def test_the_end_of_piped_input_waits_its_turn(monkeypatch):
    typing = [(0, "a"), (0.01, HANG_UP)]
    assert stalled_call(monkeypatch, typing, can_hang_up=False) == (Ending.HUNG_UP, 10, "a")


@pytest.mark.parametrize(
    ("last", "ending"), [("\x03", Ending.CTRL_C), (HANG_UP, Ending.HUNG_UP)], ids=["ctrl-c", "end"]
)
def test_a_script_is_played_through_though_the_process_was_too_busy_to_see_it_come(
    monkeypatch, last, ending
):
    typing = [(0, "a"), (0.01, "bc"), (0.02, last)]
    assert stalled_call(monkeypatch, typing, busy_for=1) == (ending, 11, "abc")


def test_a_key_on_a_quiet_line_sets_no_timer():
    async def scenario():
        loop, wire = asyncio.get_running_loop(), Wire()
        call = Call(wire, Display(wire, COLOR), Clock(0), b"", True, asyncio.Lock())
        loop.call_at = timers = Mock()
        wire.type("a")
        assert await call.key(asking()) == "a"
        timers.assert_not_called()
        wire.type("bc")
        assert await call.key(asking()) == "b"
        timers.assert_called_once()

    run_skipping(scenario())


def test_a_slow_line_is_sent_nothing_and_then_skips_to_the_latest():
    async def scenario():
        wire, changes = Wire(), Changes()
        call = Call(wire, Display(wire, COLOR), Clock(0, 3600), b"", True, asyncio.Lock())

        async def flow():
            while await call.key(asking("abcdefg"[changes.count] * 9), Watch(changes)) != "q":
                pass

        attending = asyncio.create_task(call.attend(flow))
        await asyncio.sleep(1)
        wire.backed_up, wire.sent = True, b""
        for _ in range(6):
            changes.announce()
            await asyncio.sleep(70)  # so the minutes change too
        assert wire.sent == b""
        wire.backed_up = False
        wire.changes.announce()
        await asyncio.sleep(1)
        wire.type("q")
        await attending
        return wire.sent

    sent = run_skipping(scenario())
    assert [letter for letter in "bcdefg" if (letter * 9).encode() in sent] == ["g"]


def test_a_change_wakes_the_flow_and_loses_no_key():
    async def scenario():
        wire, changes = Wire(), Changes()
        call, watch = (
            Call(wire, Display(wire, COLOR), Clock(0), b"", True, asyncio.Lock()),
            Watch(changes),
        )
        changes.announce()
        assert await call.key(asking(), watch) == Woken.CHANGED
        wire.type("x")
        assert await call.key(asking(), watch) == "x"

    run_skipping(scenario())


def test_a_cancelled_session_says_goodbye_and_stays_cancelled(site, caplog):
    caplog.set_level("INFO")
    wire = Wire()

    async def scenario(services):
        running = asyncio.create_task(
            Session(services, wire, Caller(Realm.PORT, "port"), COLOR).run()
        )
        await asyncio.sleep(0)
        running.cancel()
        await asyncio.wait([running])
        return running.cancelled()

    assert with_services(site, scenario)
    assert (b"shutting down" in wire.sent, "call by nobody" in caplog.text) == (True, True)


def test_a_caller_is_not_idle_while_output_flows():
    async def scenario():
        loop, wire = asyncio.get_running_loop(), Wire()
        call = Call(
            wire, Display(wire, COLOR), Clock(0, idle_seconds=60), b"", True, asyncio.Lock()
        )
        for when in range(10, 201, 10):
            loop.call_at(when, setattr, wire, "flowed_at", when)
        with pytest.raises(CallEnded) as ended:
            await call.attend(lambda: call.key(asking("slowly")))
        return ended.value.ending, loop.time()

    assert run_skipping(scenario()) == (Ending.IDLE, 260)


def test_long_pastes_take_turns_and_a_typist_waits_for_none():
    async def scenario():
        pasting, taken = asyncio.Lock(), []

        async def take_keys(name, wire, count):
            call = Call(wire, Display(wire, COLOR), Clock(0), b"", True, pasting)

            async def flow():
                for _ in range(count):
                    await call.key(asking("?"))
                    taken.append(name)

            await call.attend(flow)

        wires = [Wire() for _ in range(51)]
        for wire in wires[:50]:
            wire.type("x" * 100)
        wires[50].type("135\r")
        pastes = (take_keys(number, wire, 2) for number, wire in enumerate(wires[:50]))
        await asyncio.gather(*pastes, take_keys("typist", wires[50], 4))
        return taken

    taken = run_skipping(scenario())
    assert taken[:6].count("typist") == 4
    assert [name for name in taken if name != "typist"][-50:] == list(range(50))
