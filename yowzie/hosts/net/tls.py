"""TLS between a TCP transport and a line, which can then treat it as it would TCP.

asyncio's own TLS transport cannot be half closed, hides how much is unsent, and takes 256 KiB for
each connection. This one only moves bytes between a socket and `ssl`, which does all the rest.
"""

import asyncio
import ssl
from contextlib import suppress
from typing import Any, cast

from yowzie.changes import Changes

_READ_BYTES = 2048
# The limits count only what is decrypted. So much with nothing in it ends the connection.
_MOST_BYTES_FOR_NOTHING = 64 * 1024


class TlsTransport(asyncio.Transport, asyncio.BufferedProtocol):
    """The protocol of a TCP transport, and after the handshake the transport of a line."""

    def __init__(self, context: ssl.SSLContext, line: asyncio.BufferedProtocol) -> None:
        super().__init__()
        self.changes = Changes()  # announced when the handshake is done, or the connection lost
        self.is_secured = False
        self._line = line
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._buffer = bytearray(_READ_BYTES)
        self._bytes_for_nothing = 0
        self._next_slice: asyncio.Handle | None = None
        self._paused = self._input_ended = self._output_ended = False

    # What the line calls.

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if data and not (self._output_ended or self.is_closing()):
            self._tls.write(data)
            self._flush()

    def write_eof(self) -> None:
        self._say_goodbye()
        self._tcp.write_eof()
        self._decrypt_soon()

    def close(self) -> None:
        self._say_goodbye()
        self._tcp.close()

    def abort(self) -> None:
        self._tcp.abort()

    def is_closing(self) -> bool:
        return self._tcp.is_closing()

    def pause_reading(self) -> None:
        self._paused = True
        self._tcp.pause_reading()

    def resume_reading(self) -> None:
        self._paused = False
        self._decrypt_soon()

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._tcp.set_write_buffer_limits(high, low)

    def get_write_buffer_size(self) -> int:
        return self._tcp.get_write_buffer_size()

    def get_protocol(self) -> asyncio.BaseProtocol:
        return self._line

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        if name == "sslcontext":  # by which aiohttp knows https
            return self._tls.context
        return self._tcp.get_extra_info(name, default)

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._output_ended:  # the line only waits for the client to close
            return
        self._incoming.write(self._buffer[:nbytes])
        self._bytes_for_nothing += nbytes
        if self._bytes_for_nothing > _MOST_BYTES_FOR_NOTHING:
            self.abort()
        elif not self._next_slice:
            self._decrypt()

    def eof_received(self) -> bool:
        if self.is_secured:
            self._end_input()
        return self.is_secured

    def connection_lost(self, exc: Exception | None) -> None:
        if self.is_secured:
            self._line.connection_lost(exc)
        # OpenSSL's buffers are large, and need not wait for the garbage collector.
        self._line = asyncio.BufferedProtocol()
        self.changes.announce()

    def pause_writing(self) -> None:
        self._line.pause_writing()

    def resume_writing(self) -> None:
        self._line.resume_writing()

    def _decrypt_soon(self) -> None:
        if not self._next_slice:
            self._next_slice = asyncio.get_running_loop().call_soon(self._decrypt)

    def _decrypt(self) -> None:
        """Give the line one buffer's worth. The socket is read only once no more is waiting."""
        self._next_slice = None
        if self._paused or self._input_ended or self.is_closing():
            return
        try:
            more = not self._output_ended and self._pass_a_slice_on()
        except ssl.SSLWantReadError:
            more = False
        except ssl.SSLError:  # plain text, junk, or a client that distrusts the certificate
            self._flush()
            self.abort()
            return
        self._flush()
        if more:
            self._tcp.pause_reading()
            self._decrypt_soon()
        elif not (self._paused or self._input_ended):
            self._tcp.resume_reading()

    def _pass_a_slice_on(self) -> bool:
        """Returns whether more may be waiting. Raises SSLError."""
        if not self.is_secured:
            self._tls.do_handshake()
            self.is_secured = True
            self._line.connection_made(self)
            self.changes.announce()
        buffer = memoryview(self._line.get_buffer(-1))
        if data := self._tls.read(len(buffer)):
            self._bytes_for_nothing = 0
            buffer[: len(data)] = data
            self._line.buffer_updated(len(data))
        else:
            self._end_input()
        return bool(self._tls.pending() or self._incoming.pending)

    def _end_input(self) -> None:
        if not self._input_ended:
            self._input_ended = True
            self._tcp.pause_reading()
            if not self._line.eof_received():
                self.close()

    def _say_goodbye(self) -> None:
        """Send TLS's close_notify, without waiting for the client's."""
        if not self._output_ended:
            with suppress(ssl.SSLError):
                self._tls.unwrap()
            self._flush()
            self._output_ended = True

    def _flush(self) -> None:
        if (data := self._outgoing.read()) and not (self._output_ended or self.is_closing()):
            self._tcp.write(data)
