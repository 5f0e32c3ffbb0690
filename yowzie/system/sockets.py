"""A host's socket as a Channel. The same calls work on POSIX and on Windows."""

import socket
from contextlib import suppress
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector

from yowzie.system.channel import READ_BYTES, patiently

LOOPBACK = "127.0.0.1"
DIAL_SECONDS = 5
_URGENT_INLINE = (socket.SOL_SOCKET, socket.SO_OOBINLINE)


class Socket:
    def __init__(self, handle: int) -> None:
        """Borrow a socket. Raises OSError unless the handle is an open stream socket."""
        self.outlet = handle
        self._was_inline = 1  # so there is nothing to restore until it has been taken
        self._socket = socket.socket(fileno=handle)
        if self._socket.type != socket.SOCK_STREAM:
            self._socket.detach()
            raise OSError("not a stream socket")

    def take(self) -> None:
        # Half of telnet's Synch is urgent data. Out of band it would leave the other half as a key.
        with suppress(OSError):
            self._was_inline = self._socket.getsockopt(*_URGENT_INLINE)
            self._socket.setsockopt(*_URGENT_INLINE, 1)

    def give_back(self) -> None:
        if not self._was_inline:
            with suppress(OSError):
                self._socket.setsockopt(*_URGENT_INLINE, 0)
        self._socket.detach()

    def waiting(self) -> bool:
        return self._ready(EVENT_READ, 0)

    def read(self) -> bytes:
        return patiently(lambda: self._socket.recv(READ_BYTES), lambda: self._ready(EVENT_READ))

    def write(self, data: bytes) -> int:
        return patiently(lambda: self._socket.send(data), lambda: self._ready(EVENT_WRITE))

    def _ready(self, event: int, seconds: float | None = None) -> bool:
        # A busy host's handle can be too high for plain select().
        with DefaultSelector() as selector:
            selector.register(self._socket, event)
            return bool(selector.select(seconds))


class Dialed(Socket):
    """A connection of our own to a port on this machine, where the host is listening."""

    def __init__(self, port: int) -> None:
        with socket.socket() as line:
            line.settimeout(DIAL_SECONDS)
            line.connect((LOOPBACK, port))
            line.setblocking(True)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            super().__init__(line.detach())

    def give_back(self) -> None:
        with suppress(OSError):
            # Closing with keys unread would reset the connection, and could lose the last words.
            if self.waiting():
                self.read()
            self._socket.shutdown(socket.SHUT_WR)
        super().give_back()
