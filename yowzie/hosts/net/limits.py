"""The limits on one connection's input and output, as a wrapper round any line.

Nothing here touches a socket, so the line may belong to a library.
"""

import asyncio
from contextlib import suppress
from math import inf
from typing import Generic, Protocol, Self, TypeVar

from yowzie.changes import Changes
from yowzie.dialog.ending import Ending
from yowzie.terminal.line import Line

# A whole pasted game is about 150 bytes. Input beyond the rate waits; it is not lost.
BYTES_PER_SECOND = 2048
BURST_BYTES = 8192
# So much input over the rate, with no let-up, ends the call.
FLOOD_BYTES = 32 * 1024
# Reading stops while this much input lies unread.
UNREAD_BYTES = 2048
# Output waits while this much is unsent, and the call ends if none of it is taken for so long.
UNSENT_BYTES = 16 * 1024
WRITE_SECONDS = 30.0
# Closing on unread input would reset the connection, and the caller could lose the farewell.
LINGER_SECONDS = 1.0


class Transport(Protocol):
    """The flow control that the limits need, by the names that asyncio gives it."""

    def pause_reading(self) -> None: ...
    def resume_reading(self) -> None: ...
    def set_write_buffer_limits(self, high: int, /) -> None: ...
    def get_write_buffer_size(self) -> int: ...
    def abort(self) -> None: ...


class RawLine(Line, Protocol):
    """A line with no limits. It announces each arrival, and each change in `backed_up`."""

    bytes_received: int  # in all, with the protocol's own commands and framing
    cut_off: Ending | None  # why the call must end; once this is set, input is not parsed

    @property
    def transport(self) -> Transport: ...

    @property
    def away(self) -> bool:
        """The caller has left it alone, and can come back unharmed if it is ended."""

    def write_eof(self) -> None:
        """Tell the client that no more output is coming, and stop parsing its input."""


RawT = TypeVar("RawT", bound=RawLine)


class TokenBucket:
    """How much a caller may send: a burst at once, and then a steady rate."""

    def __init__(self, now: float) -> None:
        self._bytes, self._at = float(BURST_BYTES), now
        self._excess = 0

    @property
    def flooded(self) -> bool:
        return self._excess > FLOOD_BYTES

    def spend(self, count: int, now: float) -> float:
        """Take some bytes. Returns how many seconds must pass before any more are read."""
        self._bytes += (now - self._at) * BYTES_PER_SECOND
        if self._bytes >= BURST_BYTES:
            self._bytes, self._excess = BURST_BYTES, 0
        self._bytes, self._at = self._bytes - count, now
        if self._bytes >= 0:
            return 0
        self._excess += count
        return -self._bytes / BYTES_PER_SECOND


class LimitedLine(Generic[RawT]):
    """A Line that limits the rate of another's input, its unread input and its unsent output.

    Use it in a `with` block. The limits hold within it, and the connection is aborted after it.
    """

    def __init__(self, raw: RawT) -> None:
        self.raw = raw
        self.changes = Changes()
        self.flowed_at = -inf
        self._loop = asyncio.get_running_loop()
        self._bucket = TokenBucket(self._loop.time())
        self._bytes_counted = 0
        self._unread = b""
        self._rate_timer: asyncio.TimerHandle | None = None  # runs while input is over the rate
        self._write_timer: asyncio.TimerHandle | None = None  # runs while output is held up
        self._paused = self._discarding = False

    def __enter__(self) -> Self:
        self.raw.transport.set_write_buffer_limits(UNSENT_BYTES)
        self.raw.changes.always_tell(self._enforce)
        self._enforce()
        return self

    def __exit__(self, *_: object) -> None:
        self.raw.changes.forget(self._enforce)
        self.raw.transport.abort()
        self.changes.announce()
        for timer in self._rate_timer, self._write_timer:
            if timer:
                timer.cancel()

    @property
    def cut_off(self) -> Ending | None:
        """Why the call must end: a flood, or input that breaks the protocol."""
        return self.raw.cut_off

    @property
    def away(self) -> bool:
        return self.raw.away

    @property
    def whole_lines(self) -> bool:
        return self.raw.whole_lines

    @property
    def window(self) -> tuple[int, int]:
        return self.raw.window

    @property
    def ended(self) -> bool:
        return self.raw.ended and not self._unread

    @property
    def broken(self) -> bool:
        return self.raw.broken

    @property
    def backed_up(self) -> bool:
        return self.raw.backed_up

    @property
    def interjections(self) -> int:
        return self.raw.interjections

    def read(self) -> bytes:
        data, self._unread = self._unread, b""
        if self._paused:
            self._pause_or_resume()
        return data

    def write(self, data: bytes) -> None:
        self.raw.write(data)

    def end_prompt(self) -> None:
        self.raw.end_prompt()

    def hide_typing(self, hidden: bool) -> None:
        self.raw.hide_typing(hidden)

    async def hang_up(self) -> None:
        """Say that nothing more is coming, and give the caller a moment to close first."""
        self._discarding = True
        self.read()
        with suppress(OSError):
            self.raw.write_eof()
            await self.changes.until(lambda: self.ended, LINGER_SECONDS)

    def _enforce(self) -> None:
        """Apply the limits to whatever has changed on the raw line, and pass the news on."""
        self._limit_input()
        self._limit_output()
        self._pause_or_resume()
        self.changes.announce()

    def _limit_input(self) -> None:
        count = self.raw.bytes_received - self._bytes_counted
        self._bytes_counted += count
        if count and (wait := self._bucket.spend(count, self._loop.time())):
            if self._rate_timer:
                self._rate_timer.cancel()
            self._rate_timer = self._loop.call_later(wait, self._end_rate_wait)
        typed = self.raw.read()
        if not self._discarding:
            self._unread += typed
            if self._bucket.flooded:
                self.raw.cut_off = Ending.FLOOD
            self._discarding = self.raw.cut_off is not None

    def _end_rate_wait(self) -> None:
        self._rate_timer = None
        self._pause_or_resume()

    def _pause_or_resume(self) -> None:
        # While output is backed up, the answers to any more input would pile up behind it.
        pause = bool(self._rate_timer) or len(self._unread) >= UNREAD_BYTES or self.raw.backed_up
        if pause != self._paused:
            self._paused = pause
            transport = self.raw.transport
            (transport.pause_reading if pause else transport.resume_reading)()

    def _limit_output(self) -> None:
        if self.raw.backed_up:
            if not self._write_timer:
                self._start_write_timer()
        elif self._write_timer:
            self._write_timer.cancel()
            self._write_timer = None

    def _start_write_timer(self) -> None:
        unsent = self.raw.transport.get_write_buffer_size()
        self._write_timer = self._loop.call_later(WRITE_SECONDS, self._check_progress, unsent)

    def _check_progress(self, unsent_before: int) -> None:
        if self.raw.transport.get_write_buffer_size() >= unsent_before:
            self.raw.transport.abort()
        else:
            self.flowed_at = self._loop.time()
            self._start_write_timer()
