"""Relay doors, and a league for them that is real or says only what a test tells it to."""

import socket
import struct
from dataclasses import replace

from tests.support.bbs import SOCKET, Door
from tests.support.client import PATIENCE
from tests.support.league import add_bbs

SECRET = "Kq7mWx2Rt9Lp4Zn8Vb3c"
PROMPT = b"\x1b[2J\x1b[5;1H\x1b[1;33;44mYour choice? "


def relay_door(site, host=SOCKET, *more, **how):
    return Door(site, replace(host, arguments=(*host.arguments, "--league")), *more, **how)


def join_real_league(site, **settings):
    """Start a server, and set the site's doors to relay to it. Returns the server."""
    secret = add_bbs(site, "OWL").secret
    server = site.serve(rlogin_port=0)
    site.configure(server=f"127.0.0.1:{server.rlogin_port}", secret=secret, **settings)
    return server


class MockLeague:
    def __init__(self, site, address="127.0.0.1", **settings):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        self.site, self.listener = site, site.keep(socket.socket(family))
        self.listener.bind((address, 0))
        self.listener.settimeout(PATIENCE)
        host = f"[{address}]" if ":" in address else address
        self.server = f"{host}:{self.listener.getsockname()[1]}"
        site.configure(server=self.server, secret=SECRET, **settings)

    def called_by(self, *door, answer=b"\0" + PROMPT, **how):
        """Start a door, take its greeting, and answer. Returns the door."""
        self.listener.listen()
        door = relay_door(self.site, *door, **how)
        self.line = self.site.keep(self.listener.accept()[0])
        self.line.settimeout(PATIENCE)
        self.line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.greeting = b""
        while self.greeting.count(0) < 4:
            self.greeting += self.take(1)
        self.line.sendall(answer)
        return door

    def take(self, size):
        data = self.line.recv(size, socket.MSG_WAITALL)
        assert data, "the relay has hung up"
        return data + (self.take(size - len(data)) if len(data) < size else b"")

    def say_last(self, words):
        self.line.sendall(words)
        self.line.shutdown(socket.SHUT_WR)

    def reset(self):
        self.line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.line.close()
