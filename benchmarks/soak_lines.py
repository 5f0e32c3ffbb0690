"""A call by each way in, reduced to what a wandering caller needs. None of it waits."""

import re
import socket
import ssl
import struct
from contextlib import suppress

from websockets.exceptions import InvalidState

from benchmarks import https
from tests.e2e.ssh.clients import Library, new_key
from tests.support.bbs import PIPES, PTY, SOCKET, Door
from tests.support.client import DUMB, PASSWORD, PATIENCE, SYNCTERM, XTERM, HungUp
from tests.support.page import text_of
from tests.support.relays import relay_door

CRASHED = "a door failed"
_KEY_NAMES = {"\n": "Enter", "\x1b[B": "ArrowDown"}
_RESET = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)


class Terminal:
    def __init__(self, site, client):
        self._site, self._client = site, client

    @property
    def prompt(self):
        return self._client.screen.prompt

    @property
    def text(self):
        """The screen or, in plain text, what has come since the last key."""
        if self._client.habits is DUMB:
            return self._client.received.decode(errors="replace")
        return self._client.text

    def listen(self):
        """Take in what has come. Raises HungUp."""
        while self._client.poll(0):
            pass

    def type(self, keys):
        self._client.received = b""
        self._client.type(keys)

    def hang_up(self, chance):
        """Returns how."""
        how = chance.choice(["closed", "reset"])
        if how == "reset":
            with socket.fromfd(self._client.reading, socket.AF_INET, socket.SOCK_STREAM) as line:
                line.setsockopt(*_RESET)
        self._site.let_go(self._client)
        return how


class OverSsh(Terminal):
    def hang_up(self, chance):
        self._site.let_go(self._client)
        return "closed"


class InADoor(Terminal):
    def __init__(self, site, door):
        super().__init__(site, door.caller)
        self._door = door

    def listen(self):
        super().listen()
        if self._door.process.poll() is not None:
            raise HungUp

    def hang_up(self, chance):
        process, how = self._door.process, chance.choice(["closed", "killed"])
        if process.poll() is not None:
            how = CRASHED if process.returncode > 0 else "closed"
        if how == "killed":
            process.kill()
        self._site.let_go(self._client, self._door)
        process.communicate(timeout=PATIENCE)
        return how


class InABrowser:
    def __init__(self, server, address, cookie):
        line = socket.create_connection(("127.0.0.1", server.web_port), PATIENCE)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._line = https.trust(server.site).wrap_socket(line, server_hostname="127.0.0.1")
        self._line.setblocking(False)
        self._page = https.Page(server, self._line.sendall, cookie, address)

    @property
    def prompt(self):
        return self._page.prompt if self._page.is_answered else ""

    @property
    def text(self):
        return text_of(self._page.html)

    def listen(self):
        with suppress(ssl.SSLWantReadError):
            while data := self._line.recv(65536):
                self._page.receive(data)
            raise HungUp
        if {"over", "signIn"} & self._page.shown.keys():  # either way the page is left
            raise HungUp

    def type(self, keys):
        if keys.startswith("/"):
            self._page.act(key="/", text=keys[1:].strip())
        elif "<input" in self._page.regions.get("question", ""):
            self._page.act(text=keys.strip())
        else:
            for key in re.findall(r"\x1b\[B|.|\n", keys):
                self._page.act(key=_KEY_NAMES.get(key, key))

    def hang_up(self, chance):
        how = chance.choice(["closed", "reset"])
        with self._line, suppress(OSError, InvalidState):
            if how == "reset":
                self._line.setsockopt(*_RESET)
            else:
                self._page.close()
        return how


class Ways:
    """Makes a call by each way in. Each of NAMES is a method."""

    NAMES = "door", "relay", "telnet", "league", "ssh", "https"

    def __init__(self, server, bbs, chance):
        self._site, self._server, self._bbs, self._chance = server.site, server, bbs, chance
        self._cookies, self._keys = {}, {}  # by name

    def door(self, name, node, start=Door):
        host = self._chance.choice([SOCKET, PTY, PIPES])
        return InADoor(self._site, start(self._site, host, name, node))

    def relay(self, name, node):
        return self.door(name, node, relay_door)

    def telnet(self, name, node):
        return Terminal(self._site, self._server.dial(self._chance.choice([SYNCTERM, XTERM, DUMB])))

    def league(self, name, node):
        return Terminal(self._site, self._bbs.dial(self._server, name))

    def ssh(self, name, node):
        """The callers of one node have keys, and those of the other have passwords."""
        has_a_key = name and node <= len(self.NAMES)
        keys = [self._keys.setdefault(name, new_key())] if has_a_key else None
        return OverSsh(self._site, Library(self._server, client_keys=keys))

    def https(self, name, node):
        for path in "/", self._chance.choice(["/scores", "/scores.json", "/cup", "/nothing"]):
            https.request(self._server, path)
        if name and (self._chance.random() < 0.3 or name not in self._cookies):
            self._cookies[name] = https.sign_in(self._server, name, PASSWORD)
        address = self._chance.choice(["", "", "play", "daily", "friends", "scores", "cup"])
        return InABrowser(self._server, address, self._cookies.get(name, ""))
