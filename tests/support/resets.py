"""Callers who give up before they are answered, as port scanners do."""

import signal
import socket
import struct

from tests.support.port import connect


def reset_while_waiting(server):
    """Connect and reset while the server is paused, so that it has accepted none of them."""
    server.process.send_signal(signal.SIGSTOP)
    for _ in range(100):
        with connect(server.port) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    server.process.send_signal(signal.SIGCONT)
