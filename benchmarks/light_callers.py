"""Callers that are too light to have a screen, so that one process can run thousands of them."""

import asyncio
import re
import time
from itertools import cycle, islice

import asyncssh

from benchmarks import https
from benchmarks.wire import GAME_KEYS
from tests.e2e.ssh.clients import connect
from tests.support.client import DO, ECHO, IAC, PASSWORD, PATIENCE, SB, SE, TTYPE, WILL

KEYS = GAME_KEYS.replace("\n", "\r")
MOVES = KEYS[1:-2]
# The answers to a telnet server's offers, and to its question about the cursor.
_TELNET_ANSWERS = bytes([IAC, DO, ECHO, IAC, WILL, TTYPE, IAC, SB, TTYPE, 0, *b"ansi", IAC, SE])
_CURSOR_REPORT = b"\x1b[1;3R"
HELLO = _TELNET_ANSWERS + _CURSOR_REPORT
# Only what differs from the last screen is sent, so any one word may come in pieces.
_ON_THE_MENU = re.compile(rb"Versus|Friends|Daily")
_CARD = "╤".encode("cp437")
# As many keys as a terminal's turn, with its rolls at the same places.
_TURN_ON_A_PAGE = *"135 124 ", "ArrowDown", "Enter"
_IN_PLAY = "Hold which dice?", "Score in which box?"


async def until_quiet(callers):
    """Wait for a second in which hardly any is sent anything. In a crowd, minutes always tick."""
    before = -len(callers)
    while (writes := sum(caller.writes for caller in callers)) - before > len(callers) // 20:
        before = writes
        await asyncio.sleep(1)


class Caller(asyncio.Protocol):
    """A telnet caller. A key counts as answered by the next bytes that come."""

    hello = HELLO

    def __init__(self):
        self.received, self.writes, self.dropped = b"", 0, False
        self.keys = self._games(0)
        self._answer = None

    @classmethod
    async def dial(cls, server):
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(cls, "127.0.0.1", server.port))[1]

    @classmethod
    async def sign_in(cls, server, name):
        """Call by a name that has a password, and reach the menu."""
        caller = await cls.dial(server)
        await caller.ask(cls.hello + f"{name}\r{PASSWORD}\r".encode(), b"dice are waiting")
        return caller

    @classmethod
    async def take_name(cls, server, name):
        """Reach the menu by a new name, and turn tumbling off, so that a key has one answer."""
        caller = await cls.dial(server)
        entries = f"{name}\r{PASSWORD}\r{PASSWORD}\r".encode()
        await caller.ask(cls.hello + entries, b"dice are waiting")
        await caller.ask(b"r", b"ff")
        await until_quiet([caller])
        return caller

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data, _ssh_stream=None):
        self.received, self.writes = self.received[-8192:] + data, self.writes + 1
        self._wake()

    def connection_lost(self, error):
        self.dropped = True

    def hang_up(self):
        self.transport.abort()

    async def ask(self, keys, text):
        """Send some keys, or none, and wait for some text."""
        if keys:
            self.received = b""
            self.transport.write(keys)
        await self._until(lambda: text in self.received)

    async def open_game(self, keys):
        """Press the keys that lead from the menu to a card."""
        await self.ask(keys.encode(), _CARD)

    def resume(self, pressed):
        """Go on with a stored game, in which so many of MOVES have been pressed."""
        self.transport.write(MOVES[:pressed].rpartition("\r")[2].encode())
        self.keys = self._games(pressed)

    async def press(self):
        """The milliseconds that the next key takes."""
        key, start = next(self.keys), time.perf_counter()
        self._send(key)
        async with asyncio.timeout(10):
            return (await self._next_answer() - start) * 1000

    def _send(self, key):
        self.received = b""
        self.transport.write(key.encode())

    def _games(self, pressed):
        yield from MOVES[pressed:]
        while True:
            while not _ON_THE_MENU.search(self.received):
                yield "\r"
            yield from "p" + MOVES

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await self._next_answer()

    def _next_answer(self):
        self._answer = asyncio.get_running_loop().create_future()
        return self._answer

    def _wake(self):
        if self._answer and not self._answer.done():
            self._answer.set_result(time.perf_counter())


class SshCaller(Caller, asyncssh.SSHClientSession):
    hello = _CURSOR_REPORT

    @classmethod
    async def dial(cls, server):
        connection = await connect(server)
        terminal = {"term_type": "ansi", "term_size": (80, 24), "encoding": None}
        _, caller = await connection.create_session(cls, **terminal)
        return caller

    def hang_up(self):
        if not self.dropped:
            self.transport.get_connection().abort()


class HttpsCaller(Caller):
    """A page on its WebSocket. A key counts as answered when the server says that it is done."""

    @classmethod
    async def sign_in(cls, server, name):
        cookie = await asyncio.to_thread(https.sign_in, server, name, PASSWORD)
        transport, caller = await asyncio.get_running_loop().create_connection(
            cls, "127.0.0.1", server.web_port, ssl=https.trust(server.site)
        )
        caller.page = https.Page(server, transport.write, cookie)
        await caller._until(lambda: caller.page.is_answered)
        return caller

    def data_received(self, data):
        self.page.receive(data)
        self.writes += 1
        if self.page.is_answered:
            self._wake()

    async def open_game(self, keys):
        for key in keys:
            self._send(key)
            await self._until(lambda: self.page.is_answered)
        await self._until(lambda: "bonus" in self.page.html.lower())  # on every card

    def resume(self, pressed):
        self.keys = self._games(pressed)

    def _send(self, key):
        self.page.act(key=key)

    def _games(self, pressed):
        # The last key of a turn needs the one before it.
        skipped = min(pressed % len(_TURN_ON_A_PAGE), len(_TURN_ON_A_PAGE) - 2)
        turns = islice(cycle(_TURN_ON_A_PAGE), skipped, None)
        while True:
            yield next(turns) if self.page.prompt in _IN_PLAY else "Enter"
