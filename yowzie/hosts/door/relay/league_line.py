"""A relay's connection to the league. No call blocks, and its buffers are bounded."""

import asyncio
import socket
from typing import cast

from yowzie.changes import Changes
from yowzie.config.values import Server
from yowzie.system import explain

# For looking the name up, connecting, and the league's first byte.
CONNECT_SECONDS = 5
# A name's next address is tried after this long, since IPv6 may lead nowhere.
_NEXT_ADDRESS_SECONDS = 0.25
# Past this much for a slow caller, the league is made to wait.
_MOST_UNREAD = 16 * 1024
# Past this much for a league that has stopped reading, keys are dropped.
_MOST_UNSENT = 64 * 1024


class LeagueLine(asyncio.Protocol):
    def __init__(self, server: Server, handshake: bytes, changes: Changes) -> None:
        """Begin to connect. Every event on the connection is announced on `changes`."""
        self.answered = False
        self.closed = False  # nothing more will come, though some may be unread
        self.fault = ""  # why, unless the league closed the line in good order
        self._handshake, self._changes = handshake, changes
        self._transport: asyncio.Transport | None = None
        self._unread = self._typed_ahead = b""
        self._keys_ended = False
        loop = asyncio.get_running_loop()
        self._connecting = loop.create_task(self._connect(server))
        self._timeout = loop.call_later(
            CONNECT_SECONDS, self._mark_closed, f"no answer within {CONNECT_SECONDS} seconds"
        )

    @property
    def ended(self) -> bool:
        return self.closed and not self._unread

    def read(self) -> bytes:
        """Take some of what the league has sent, which may be nothing."""
        data, self._unread = self._unread[:_MOST_UNREAD], self._unread[_MOST_UNREAD:]
        if self._transport and not self.closed and len(self._unread) < _MOST_UNREAD:
            self._transport.resume_reading()
        return data

    def write(self, keys: bytes) -> None:
        """Send keys, or keep them until the league has answered."""
        if not (self._transport and self.answered):
            self._typed_ahead = (self._typed_ahead + keys)[:_MOST_UNSENT]
        elif not self.closed and self._transport.get_write_buffer_size() < _MOST_UNSENT:
            self._transport.write(keys)

    def write_eof(self) -> None:
        """Say that the caller will type no more. What they did type is still answered."""
        self._keys_ended = True
        if self._transport and self.answered and not self.closed:
            try:
                self._transport.write_eof()
            except OSError as error:
                self._mark_closed(explain(error))

    def close(self) -> None:
        self._mark_closed("")
        if self._transport:
            self._transport.abort()

    async def _connect(self, server: Server) -> None:
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: self, *server, happy_eyeballs_delay=_NEXT_ADDRESS_SECONDS
            )
        except (socket.gaierror, UnicodeError):
            self._mark_closed("no address was found for that name")
        except OSError as error:
            self._mark_closed(explain(error))

    def _mark_closed(self, fault: str) -> None:
        if not self.closed:
            self.closed, self.fault = True, fault
            self._timeout.cancel()
            self._connecting.cancel()
            self._changes.announce()

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(self._handshake)

    def data_received(self, data: bytes) -> None:
        if self.closed or self._transport is None:
            return
        if not self.answered:
            if not data.startswith(b"\0"):
                self._mark_closed(
                    "what answered is no RLogin port; ask for the league's rlogin_port"
                )
                return
            self.answered, data = True, data[1:]
            self._timeout.cancel()
            self.write(self._typed_ahead)
            if self._keys_ended:
                self.write_eof()
        self._unread += data
        if len(self._unread) >= _MOST_UNREAD:
            self._transport.pause_reading()
        self._changes.announce()

    def connection_lost(self, exc: Exception | None) -> None:
        self._mark_closed(explain(exc) if isinstance(exc, OSError) else "")
