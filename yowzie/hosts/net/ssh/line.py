"""An SSH connection's one session, as a line.

asyncssh reads as fast as anyone sends, and writes however little is taken. So it is given no
socket, but another line, the wire, whose limits then hold for every byte of the protocol.
"""

import asyncio
from collections.abc import Callable
from math import inf
from typing import Any, Self, cast

import asyncssh

from yowzie.changes import Changes
from yowzie.dialog.ending import Ending
from yowzie.hosts.net.limits import LimitedLine
from yowzie.hosts.net.ssh.authentication import Authenticator
from yowzie.hosts.net.tcp import TcpLine
from yowzie.store.credentials import Device

_LARGEST_WINDOW = 0xFFFF  # as on the other ports


class Wire(TcpLine):
    """The TCP connection under an SSH connection."""

    def parse(self, data: bytes) -> bytes:
        return data


class _WireTransport(asyncio.Transport):
    """What asyncssh takes for its socket. Closing is left to the wire, so no last word is lost."""

    def __init__(self, wire: LimitedLine[Wire], on_abort: Callable[[], None]) -> None:
        super().__init__()
        self._wire, self._on_abort = wire, on_abort

    def write(self, data: Any) -> None:
        self._wire.write(data)

    def abort(self) -> None:
        self._on_abort()


class SshLine(asyncssh.SSHServerSession[bytes]):
    """A RawLine once `started`, and its own transport. Use it in a `with` block.

    Until then, what arrives is kept in `unparsed`, and waits for a call of `parse`.
    """

    away = whole_lines = False
    interjections = 0
    flowed_at = -inf  # LimitedLine measures this
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self, wire: LimitedLine[Wire], options: asyncssh.SSHServerConnectionOptions
    ) -> None:
        self.changes = Changes()
        self.cut_off: Ending | None = None
        self.bytes_received = 0
        self.unparsed = b""
        self.started = False  # the client has asked for a shell, which is the game
        self.refused_a_command = False
        self._wire, self._loop = wire, asyncio.get_running_loop()
        self._typed = b""
        self._closed = self._input_ended = self._window_is_full = False
        self._connection = asyncssh.SSHServerConnection(self._loop, options)

    def __enter__(self) -> Self:
        self._connection.connection_made(_WireTransport(self._wire, self._note_closed))
        self._authenticator = cast(Authenticator, self._connection.get_owner())
        self._authenticator.session = self
        self._wire.changes.always_tell(self._follow_wire)
        self._follow_wire()
        return self

    def __exit__(self, *_: object) -> None:
        self._wire.changes.forget(self._follow_wire)
        self._connection.abort()

    def parse(self) -> None:
        """Have asyncssh act on what has arrived."""
        data, self.unparsed = self.unparsed, b""
        if data:
            self._connection.data_received(data)

    def turn_away(self, why: str) -> None:
        """End the connection before any key exchange, with words that the client shows."""
        self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, why)

    def refuse(self, why: str) -> None:
        """End a session that has started, with one line and an exit status of failure."""
        if not self.broken:
            self._channel.write(f"{why}\n".encode())
            self._channel.exit(1)

    @property
    def device(self) -> Device | None:
        """The key that the client has proved to be its own."""
        return self._authenticator.device

    @property
    def terminal_type(self) -> str | None:
        """The client's TERM, or None if it has asked for no pty."""
        return self._channel.get_terminal_type()

    def _follow_wire(self) -> None:
        self.unparsed += self._wire.read()
        self.cut_off = self.cut_off or self._wire.cut_off
        if self.started:
            self.parse()
        self.changes.announce()

    def _note_closed(self) -> None:
        self._closed = True
        self._announce_soon()

    def _announce_soon(self) -> None:
        # asyncssh calls back from inside `write` and `resume_reading`, and hides any error.
        self._loop.call_soon(self.changes.announce)

    # As a line.

    @property
    def transport(self) -> Self:
        return self

    @property
    def window(self) -> tuple[int, int]:
        columns, rows, *_ = self._channel.get_terminal_size()
        return min(columns, _LARGEST_WINDOW), min(rows, _LARGEST_WINDOW)

    @property
    def ended(self) -> bool:
        return self._input_ended or self._closed or self._wire.ended

    @property
    def broken(self) -> bool:
        return self._closed or self._wire.broken or self._wire.ended or self._channel.is_closing()

    @property
    def backed_up(self) -> bool:
        return (self._window_is_full or self._wire.backed_up) and not self.broken

    def read(self) -> bytes:
        typed, self._typed = self._typed, b""
        return typed

    def write(self, data: bytes) -> None:
        if not self.broken:
            self._channel.write(data)

    def write_eof(self) -> None:
        self._channel.exit(0)

    def end_prompt(self) -> None:
        pass

    def hide_typing(self, hidden: bool) -> None:
        pass

    # As a transport. Pausing the channel lets the client's word that it has room still arrive.

    def pause_reading(self) -> None:
        self._channel.pause_reading()

    def resume_reading(self) -> None:
        if not self._closed:
            self._channel.resume_reading()

    def set_write_buffer_limits(self, high: int, /) -> None:
        self._channel.set_write_buffer_limits(high)

    def get_write_buffer_size(self) -> int:
        on_the_wire = self._wire.raw.transport.get_write_buffer_size()
        return self._channel.get_write_buffer_size() + on_the_wire

    def abort(self) -> None:
        self._connection.abort()

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.refused_a_command = True
        return False

    def subsystem_requested(self, subsystem: str) -> bool:
        return self.exec_requested(subsystem)

    def session_started(self) -> None:
        self.started = True
        self._announce_soon()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._announce_soon()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.bytes_received += len(data)
        self._typed += data
        self._announce_soon()

    def eof_received(self) -> bool:
        self._input_ended = True
        self._announce_soon()
        return True  # stay open: what was typed ahead is still to be answered

    def pause_writing(self) -> None:
        self._window_is_full = True
        self._announce_soon()

    def resume_writing(self) -> None:
        self._window_is_full = False
        self._announce_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        self._note_closed()
