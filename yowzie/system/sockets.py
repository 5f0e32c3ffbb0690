"""A host's socket as a Channel. The same calls work on POSIX and on Windows."""

import socket

from yowzie.system.channel import READ_BYTES, patiently, readable


class Socket:
    def __init__(self, handle: int) -> None:
        """Raises OSError unless the handle is an open stream socket."""
        self._handle = handle
        self._socket = socket.socket(fileno=handle)
        if self._socket.type != socket.SOCK_STREAM:
            self._socket.detach()
            raise OSError("not a stream socket")

    def take(self) -> None:
        pass

    def give_back(self) -> None:
        self._socket.detach()

    def waiting(self) -> bool:
        return readable(self._handle)

    def read(self) -> bytes:
        return patiently(lambda: self._socket.recv(READ_BYTES), [self._handle], [])

    def write(self, data: bytes) -> int:
        return patiently(lambda: self._socket.send(data), [], [self._handle])
