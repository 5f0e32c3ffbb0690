"""A telnet connection as a Line, with every guard that telnetlib3 needs on a public port.

Its stock server waits seconds for simple clients, asks for their environment, agrees to
compression and much else, and reads as fast as anyone sends. Here it only parses: we negotiate
five options, and a caller can cost no more than the limits below.
"""

import asyncio
import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from telnetlib3 import BaseServer, TelnetReader, TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SGA, TM, TTYPE, WILL, WONT

# A client that has said nothing by now is no telnet client. One that has gets longer to finish.
SILENT_SECONDS = 0.5
TTYPE_SECONDS = 2.0
# A whole pasted game is about 150 bytes. Input beyond the budget waits; it is not lost.
BYTES_PER_SECOND = 2048
BURST_BYTES = 8192
# So much input over the budget, with no let-up, ends the call.
FLOOD_BYTES = 32 * 1024
# Parsed at one go, which bounds how long one caller can hold up the rest.
SLICE_BYTES = 256
# Reading stops at twice this much unread input.
UNREAD_BYTES = 1024
# A terminal type is at most 40 characters.
LONGEST_SUBNEGOTIATION = 1024
# Output waits while this much is unsent, and the call ends if that lasts so long.
UNSENT_BYTES = 16 * 1024
WRITE_SECONDS = 30.0
# Closing on unread input would reset the line, and could cost the caller our last words.
LINGER_SECONDS = 1.0

_WE_WILL = (ECHO, SGA, BINARY)
_WE_WANT = (BINARY, NAWS, TTYPE)


class _Negotiator(TelnetWriter):
    slc_simulated = False  # control keys are ours to interpret

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.terminal_name = ""
        self.window = (0, 0)
        self.answers = False
        self.echo_refused = False
        self.named = asyncio.Event()  # the terminal type has been given, or never will be

    def offer(self) -> None:
        for option in _WE_WILL:
            self.iac(WILL, option)
        for option in _WE_WANT:
            self.iac(DO, option)

    def handle_do(self, opt: bytes) -> bool:
        self.answers = True
        if opt == ECHO:
            self.echo_refused = False
        if opt in _WE_WILL:
            self.iac(WILL, opt)  # sends nothing if this answers our own offer
            return True
        # A client that has sent an interrupt shows nothing until its timing mark is answered.
        self.send_iac(IAC + (WILL if opt == TM else WONT) + opt)
        return False

    def handle_dont(self, opt: bytes) -> None:
        self.answers = True
        self.echo_refused |= opt == ECHO
        if self.local_option.enabled(opt):
            self.iac(WONT, opt)

    def handle_will(self, opt: bytes) -> None:
        self.answers = True
        if opt not in _WE_WANT:
            self.send_iac(IAC + DONT + opt)
        elif not self.remote_option.enabled(opt):
            self.iac(DO, opt)
            self.remote_option[opt] = True
            if opt == TTYPE:
                self.request_ttype()

    def handle_wont(self, opt: bytes) -> None:
        self.answers = True
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)
        if opt == TTYPE:
            self.named.set()

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        data = b"".join(buf)
        if data.startswith(NAWS) and len(data) >= 5:  # NetRunner sends more than four bytes
            self.window = struct.unpack_from("!HH", data, 1)
        elif data.startswith(TTYPE + IS) and not self.named.is_set():
            self.terminal_name = data[2:].replace(b"\0", b"").decode("ascii", "replace")
            self.named.set()

    def handle_ip(self, _byte: bytes) -> None:
        """A client in line mode sends this for Ctrl-C."""
        cast(TelnetReader, self._reader).feed_data(b"\x03")

    @property
    def overlong(self) -> bool:
        return len(self._sb_buffer) > LONGEST_SUBNEGOTIATION


class _Valve:
    """Keeps a transport from reading for as long as there is any reason to."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._reasons: set[str] = set()

    def pause_reading(self, reason: str = "unread") -> None:
        self._reasons.add(reason)
        self._transport.pause_reading()

    def resume_reading(self, reason: str = "unread") -> None:
        self._reasons.discard(reason)
        if not self._reasons:
            self._transport.resume_reading()


class TelnetLine(BaseServer, asyncio.BufferedProtocol):
    reader: TelnetReader
    writer: _Negotiator

    def __init__(self, answer: "Callable[[TelnetLine], None]") -> None:
        super().__init__(encoding=False, limit=UNREAD_BYTES, writer_factory=_Negotiator)
        self._answer = answer
        self._events = asyncio.get_running_loop()
        self._slice = bytearray(SLICE_BYTES)
        self._budget, self._budget_at = float(BURST_BYTES), self._events.time()
        self._excess = 0
        self._writable = asyncio.Event()
        self._writable.set()
        self._listening = True
        self.on_flood: Callable[[], None] = self.abort

    # What asyncio and telnetlib3 call.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = cast(asyncio.Transport, transport)
        self._wire.set_write_buffer_limits(UNSENT_BYTES)
        self._valve = _Valve(self._wire)
        self.reader._transport = cast(asyncio.Transport, self._valve)
        self.address: str = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        self._answer(self)

    def begin_negotiation(self) -> None:
        """Left to `negotiate`, since a caller who is turned away needs none."""

    def check_negotiation(self, final: bool = False) -> bool:
        return True

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._slice

    def buffer_updated(self, nbytes: int) -> None:
        self._spend(nbytes)
        if self._listening:
            self.data_received(bytes(self._slice[:nbytes]))
            if self._excess > FLOOD_BYTES or self.writer.overlong:
                self._listening = False
                self.on_flood()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Stay open: what was typed ahead is still to be answered."""
        self.reader.feed_eof()
        self.writer.named.set()
        return True

    def pause_writing(self) -> None:
        self._writable.clear()
        self._valve.pause_reading("unsent")  # or refusals of options would pile up

    def resume_writing(self) -> None:
        self._writable.set()
        self._valve.resume_reading("unsent")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(None)  # a reset is a hang-up like any other
        self.writer.named.set()
        self._writable.set()

    def _spend(self, count: int) -> None:
        now = self._events.time()
        self._budget += (now - self._budget_at) * BYTES_PER_SECOND
        if self._budget >= BURST_BYTES:
            self._budget, self._excess = BURST_BYTES, 0
        self._budget, self._budget_at = self._budget - count, now
        if self._budget < 0:
            self._excess += count
            self._valve.pause_reading("budget")
            wait = -self._budget / BYTES_PER_SECOND
            self._events.call_later(wait, self._valve.resume_reading, "budget")

    # What the server and the session call.

    async def negotiate(self) -> str:
        """Returns the terminal's type, or "" if it gives none."""
        self.writer.offer()
        for seconds in (SILENT_SECONDS, TTYPE_SECONDS):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.writer.named.wait()
            if not self.writer.remote_option.enabled(TTYPE):
                break
        return self.writer.terminal_name

    @property
    def whole_lines(self) -> bool:
        # Qodem never answers our offer to echo, but does answer the others.
        return self.writer.echo_refused or not self.writer.answers

    @property
    def window(self) -> tuple[int, int]:
        return self.writer.window

    async def read(self) -> bytes:
        return await self.reader.read(SLICE_BYTES)

    def write(self, data: bytes) -> None:
        self.writer.write(data)

    async def drain(self) -> None:
        if not self._writable.is_set():
            try:
                async with asyncio.timeout(WRITE_SECONDS):
                    await self._writable.wait()
            except TimeoutError:
                self.abort()
        if self._wire.is_closing():
            raise ConnectionError

    async def hang_up(self) -> None:
        self._listening = False
        with suppress(TimeoutError, OSError):
            self._wire.write_eof()
            async with asyncio.timeout(LINGER_SECONDS):
                while await self.read():
                    pass

    def abort(self) -> None:
        self._wire.abort()
