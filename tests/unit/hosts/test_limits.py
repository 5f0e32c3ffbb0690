"""The limits, round a line that has no socket, as a library's channel would be."""

import asyncio
from functools import wraps

import pytest

from tests.support.clocks import run_skipping
from yowzie.changes import Changes
from yowzie.dialog.ending import Ending
from yowzie.hosts.net.limits import (
    BURST_BYTES,
    BYTES_PER_SECOND,
    FLOOD_BYTES,
    LINGER_SECONDS,
    UNREAD_BYTES,
    UNSENT_BYTES,
    WRITE_SECONDS,
    LimitedLine,
    TokenBucket,
)


class MemoryLine:
    """A RawLine that is its own transport. The test plays the client."""

    def __init__(self):
        self.changes, self.cut_off, self.bytes_received = Changes(), None, 0
        self.ended = self.broken = self.aborted = self.paused = self.eof_written = False
        self.typed, self.unsent, self.high_water = b"", 0, None

    @property
    def transport(self):
        return self

    @property
    def backed_up(self):
        return self.unsent > self.high_water

    def client_sends(self, typed=b"", overhead=0):
        assert not self.paused
        self.typed += typed
        self.bytes_received += len(typed) + overhead
        self.changes.announce()

    def client_takes(self, count):
        self.unsent -= count
        self.changes.announce()

    def client_closes(self):
        self.ended = True
        self.changes.announce()

    def read(self):
        typed, self.typed = self.typed, b""
        return typed

    def write(self, data):
        self.unsent += len(data)
        self.changes.announce()

    def write_eof(self):
        self.eof_written = True

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False

    def set_write_buffer_limits(self, high):
        self.high_water = high

    def get_write_buffer_size(self):
        return self.unsent

    def abort(self):
        self.broken = self.aborted = True


@pytest.fixture
def raw():
    return MemoryLine()


def on_a_skipping_clock(test):
    return wraps(test)(lambda **arguments: run_skipping(test(**arguments)))


def now():
    return asyncio.get_running_loop().time()


def test_a_let_up_forgives_input_over_the_rate():
    bucket, rate = TokenBucket(now=0), BYTES_PER_SECOND
    assert bucket.spend(BURST_BYTES, now=0) == 0
    assert bucket.spend(rate, now=0) == 1
    assert bucket.spend(rate // 2, now=1) == 0.5
    assert bucket.spend(FLOOD_BYTES - 2 * rate, now=1.5) > 0
    assert (bucket.spend(BURST_BYTES, now=100), bucket.flooded) == (0, False)
    assert (bucket.spend(FLOOD_BYTES, now=100), bucket.flooded) == (16, False)
    bucket.spend(1, now=116)
    assert bucket.flooded


@on_a_skipping_clock
async def test_keys_are_kept_from_before_the_wrapping_until_after_the_client_closes(raw):
    raw.client_sends(b"a")
    with LimitedLine(raw) as line:
        raw.client_sends(b"b")
        raw.client_closes()
        assert (line.ended, line.read(), line.ended) == (False, b"ab", True)


@on_a_skipping_clock
async def test_input_over_the_rate_waits_though_none_of_it_is_keys(raw):
    with LimitedLine(raw) as line:
        raw.client_sends(overhead=BURST_BYTES)
        raw.client_sends(overhead=BYTES_PER_SECOND)
        await asyncio.sleep(0.9)
        line.read()
        assert raw.paused
        await asyncio.sleep(0.2)
        assert (raw.paused, line.cut_off) == (False, None)


@on_a_skipping_clock
async def test_a_flood_cuts_the_line_off_and_later_keys_are_dropped(raw):
    with LimitedLine(raw) as line:
        raw.client_sends(overhead=BURST_BYTES)
        for _ in range(FLOOD_BYTES // BYTES_PER_SECOND + 1):
            assert line.cut_off is None
            raw.client_sends(overhead=BYTES_PER_SECOND)
            await asyncio.sleep(1.001)
        raw.client_sends(b"x")
        assert (line.cut_off, line.read()) == (Ending.FLOOD, b"")


@on_a_skipping_clock
async def test_a_line_can_cut_itself_off(raw):
    heard = []
    with LimitedLine(raw) as line, line.changes.heard_by(lambda: heard.append(line.cut_off)):
        raw.cut_off = Ending.GARBLED
        raw.client_sends(overhead=1)
        raw.client_sends(b"x")
        assert (heard[0], line.read()) == (Ending.GARBLED, b"")


@on_a_skipping_clock
async def test_reading_stops_while_input_lies_unread(raw):
    with LimitedLine(raw) as line:
        raw.client_sends(b"x" * (UNREAD_BYTES - 1))
        raw.client_sends(b"x")
        await asyncio.sleep(1000)
        assert raw.paused
        assert (len(line.read()), raw.paused) == (UNREAD_BYTES, False)


@on_a_skipping_clock
async def test_reading_stops_until_backed_up_output_has_gone(raw):
    with LimitedLine(raw) as line:
        line.write(bytes(UNSENT_BYTES + 1))
        line.read()
        assert (line.backed_up, raw.paused) == (True, True)
        raw.client_takes(UNSENT_BYTES + 1)
        await asyncio.sleep(10 * WRITE_SECONDS)
        assert (line.backed_up, raw.paused, raw.aborted) == (False, False, False)


@on_a_skipping_clock
async def test_a_slow_reader_is_kept_until_it_stops(raw):
    with LimitedLine(raw) as line:
        line.write(bytes(2 * UNSENT_BYTES))
        for _ in range(3):
            raw.client_takes(1)
            await asyncio.sleep(WRITE_SECONDS + 1)
        assert (raw.aborted, line.flowed_at) == (False, 3 * WRITE_SECONDS)
        await asyncio.sleep(WRITE_SECONDS)
        assert raw.aborted


@pytest.mark.parametrize(("closes_at", "waited"), [(0.25, 0.25), (60, LINGER_SECONDS)])
@on_a_skipping_clock
async def test_hanging_up_drains_the_input_and_lets_the_client_close_first(raw, closes_at, waited):
    with LimitedLine(raw) as line:
        raw.client_sends(b"x" * UNREAD_BYTES)
        asyncio.get_running_loop().call_later(0.1, raw.client_sends, b"x" * UNREAD_BYTES)
        asyncio.get_running_loop().call_later(closes_at, raw.client_closes)
        await line.hang_up()
        assert (raw.eof_written, raw.paused, raw.aborted) == (True, False, False)
        assert now() == pytest.approx(waited)
    assert raw.aborted
