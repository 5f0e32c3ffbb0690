"""A league's BBSes, and their callers on the RLogin port.

owl = add_bbs(site, "OWL")
server = site.serve(rlogin_port=0)
al = owl.caller(server, "Al")  # a Client, at the menu as Al@OWL
"""

import re
import socket
from dataclasses import dataclass, replace

from tests.support.client import SYNCTERM, Client

ANSI = b"syncterm/115200"
NO_TELNET = replace(SYNCTERM, name=None)


class RloginClient(Client):
    """It knows no telnet, and insists that the first byte to come is NUL."""

    answered = False

    def _take(self, data):
        if not self.answered:
            assert data[:1] == b"\0"
            self.answered, data = True, data[1:]
        self.received += data
        self.screen.feed(data)

    def stop_sending(self):
        with socket.fromfd(self.writing, socket.AF_INET, socket.SOCK_STREAM) as line:
            line.shutdown(socket.SHUT_WR)


def greeting(*fields):
    return b"\0".join([b"", *(f.encode("cp437") if isinstance(f, str) else f for f in fields), b""])


def ring(server, sent=b"", habits=NO_TELNET, source="127.0.0.1"):
    """Connect to the RLogin port, and send some bytes."""
    client = server.site.keep(RloginClient.dial(server.rlogin_port, habits, source))
    client.send(sent)
    return client


@dataclass(frozen=True)
class Bbs:
    tag: str
    secret: str

    def dial(self, server, alias, third=ANSI, **how):
        return ring(server, greeting(self.secret, alias, third), **how)

    def caller(self, server, alias, third=ANSI, **how):
        """One of its users, at the menu."""
        client = self.dial(server, alias, third, **how)
        client.expect("Your choice?")
        return client


def add_bbs(site, tag="OWL", *flags):
    added = site.run("league", "add", tag, *flags)
    assert added.returncode == 0, added.stderr
    return Bbs(tag.upper(), re.search(r"^Secret: (\w{20})$", added.stdout, re.MULTILINE)[1])
