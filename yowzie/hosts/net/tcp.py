"""Base classes for a port whose protocol we parse ourselves, straight from TCP."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from math import inf
from typing import Generic, TypeVar, cast

from yowzie.changes import Changes
from yowzie.dialog.ending import Ending
from yowzie.hosts.net.admission import Peer
from yowzie.hosts.net.limits import LimitedLine
from yowzie.hosts.net.server import Listener
from yowzie.hosts.net.tls import TlsTransport

# Parsed at one go, which bounds how long one caller can hold up the rest.
SLICE_BYTES = 256


class TcpLine(asyncio.BufferedProtocol):
    """A TCP connection as a RawLine. A subclass supplies `parse`."""

    whole_lines = False
    window = (0, 0)
    interjections = 0
    flowed_at = -inf  # LimitedLine measures this

    def __init__(self) -> None:
        self.changes = Changes()
        self.cut_off: Ending | None = None
        self.bytes_received = 0
        self.ended = self.backed_up = False
        self._loop = asyncio.get_running_loop()
        self._slice = bytearray(SLICE_BYTES)
        self._typed = b""
        self._eof_written = False

    def parse(self, data: bytes) -> bytes:
        """Act on what has arrived, and return the part that was typed."""
        raise NotImplementedError

    @property
    def away(self) -> bool:
        return False

    @property
    def broken(self) -> bool:
        return self.transport.is_closing()

    def end_prompt(self) -> None:
        pass

    def hide_typing(self, hidden: bool) -> None:
        pass

    def read(self) -> bytes:
        typed, self._typed = self._typed, b""
        return typed

    def write(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(data)

    def write_eof(self) -> None:
        self._eof_written = True
        self.transport.write_eof()

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._slice

    def buffer_updated(self, nbytes: int) -> None:
        self.bytes_received += nbytes
        if not (self.cut_off or self._eof_written):
            self._typed += self.parse(bytes(self._slice[:nbytes]))
        self.changes.announce()

    def eof_received(self) -> bool:
        self.ended = True
        self.changes.announce()
        return True  # stay open: what was typed ahead is still to be answered

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended = True
        self.resume_writing()

    def pause_writing(self) -> None:
        self.backed_up = True
        # This is called from inside `write`, whose caller expects no callbacks.
        self._loop.call_soon(self.changes.announce)

    def resume_writing(self) -> None:
        self.backed_up = False
        self.changes.announce()


async def attach(line: TcpLine, connection: socket.socket, listener: Listener, peer: Peer) -> bool:
    """Give a line its connection, after any TLS handshake. Closes it and returns False if not."""
    certificate = listener.certificate
    tls = TlsTransport(certificate.context(), line) if certificate else None
    try:
        await asyncio.get_running_loop().connect_accepted_socket(lambda: tls or line, connection)
    except OSError:  # it has been reset already
        connection.close()
        return False
    if not tls:
        return True
    with ExitStack() as unless_secured, suppress(TimeoutError):
        unless_secured.callback(tls.abort)
        async with listener.server.handshakes.limit(peer):
            await tls.changes.until(lambda: tls.is_secured or tls.is_closing())
        unless_secured.pop_all()
    return tls.is_secured


TcpT = TypeVar("TcpT", bound=TcpLine)


class TcpListener(Listener, Generic[TcpT]):
    """Makes each connection a TcpLine within the limits. A subclass supplies `take_call`."""

    line_class: type[TcpT]

    async def take_call(self, line: LimitedLine[TcpT], peer: Peer) -> None:
        """Serve one connection, which is hung up afterwards. A TimeoutError aborts it."""
        raise NotImplementedError

    async def answer(self, connection: socket.socket, peer: Peer) -> None:
        if not await attach(raw := self.line_class(), connection, self, peer):
            return
        with LimitedLine(raw) as line, suppress(TimeoutError):
            await self.take_call(line, peer)
            await line.hang_up()
