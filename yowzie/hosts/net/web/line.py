"""One connection to the web port. aiohttp speaks on it, and a WebSocket makes it a call's line."""

import asyncio
import re
from collections import deque
from contextlib import suppress

from aiohttp import WebSocketError, WSMsgType, web

from yowzie.changes import take_a_turn
from yowzie.dialog.ending import Ending
from yowzie.dialog.page_keyboard import PageAction
from yowzie.features.caller import Caller
from yowzie.hosts.net.admission import Peer
from yowzie.hosts.net.tcp import TcpLine
from yowzie.hosts.net.web import messages
from yowzie.hosts.net.web.messages import Greeting

# A site's other cookies come with every request.
LONGEST_HEADER = 32 * 1024
LONGEST_REQUEST = 48 * 1024
MOST_ACTIONS_WAITING = 200
# A page that has been left alone for so long gives way to a caller who needs its line.
AWAY_SECONDS = 60.0
# And after so long it is let go of anyway. It comes back at the next touch.
IDLE_SECONDS = 30 * 60.0

# How a request for a path begins, as far as it has come. aiohttp crashes on some whole URLs.
_BEGINNING = re.compile(rb"[A-Z]+ /|[A-Z]{0,7} ?\Z")
_BEGINNING_BYTES = 9
# Browsers escape all else in a request, except in the site's other cookies. aiohttp would quote
# such bytes in its refusals, and then fail to encode them.
_ONLY_ASCII = bytes(range(128)).ljust(256, b"*")


class WebLine(TcpLine):
    """Counts a connection's bytes for the limits, and passes them on to aiohttp's protocol.

    Once it is a WebSocket, each write is one message, and those received are in `actions`.
    """

    def __init__(self, http: asyncio.Protocol, peer: Peer, pasting: asyncio.Lock) -> None:
        super().__init__()
        self.peer = peer
        self.call: tuple[Caller, Greeting] | None = None  # once a page has greeted us
        self.actions: deque[PageAction] = deque()
        self._http, self._pasting = http, pasting
        self._beginning = b""  # of the first request
        self._is_a_socket = False
        self._to_send: asyncio.Queue[bytes | None] = asyncio.Queue()  # None ends the socket
        self._acted_at = self._loop.time()

    @staticmethod
    def of(request: web.Request) -> "WebLine":
        """The line that a request came on."""
        line = request.transport.get_protocol() if request.transport else None
        if not isinstance(line, WebLine):
            raise web.HTTPBadRequest  # to nobody, since they have hung up
        return line

    @property
    def away(self) -> bool:
        return self._loop.time() - self._acted_at >= AWAY_SECONDS

    @property
    def broken(self) -> bool:
        """Nothing more can be sent. A line that was cut off must not pass for a hang-up."""
        return super().broken and not self.cut_off

    async def carry(
        self, socket: web.WebSocketResponse, caller: Caller, ping_seconds: float
    ) -> None:
        """Pass a page's messages both ways, until its socket closes."""
        self._is_a_socket = True
        sending = asyncio.create_task(self._send(socket))
        pinging = asyncio.create_task(self._ping(socket, ping_seconds))
        try:
            while not self.cut_off:
                await self._receive(socket, caller)
                self.changes.announce()
            await sending  # the farewell
        finally:
            sending.cancel()
            pinging.cancel()

    def write(self, data: bytes) -> None:
        self._to_send.put_nowait(data)

    def write_eof(self) -> None:
        self._to_send.put_nowait(None)

    def parse(self, data: bytes) -> bytes:
        self._beginning += data[: _BEGINNING_BYTES - len(self._beginning)]
        if self.call:
            self._http.data_received(data)
        elif self.bytes_received > LONGEST_REQUEST or not _BEGINNING.match(self._beginning):
            self.transport.abort()
        else:
            try:
                self._http.data_received(data if self._is_a_socket else data.translate(_ONLY_ASCII))
            except ValueError:  # from the URL of a second request
                self.transport.abort()
        return b""

    async def _receive(self, socket: web.WebSocketResponse, caller: Caller) -> None:
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                message = await socket.receive()
            if message.type is WSMsgType.TEXT:
                if self.actions:  # a burst must not hold up other callers
                    await take_a_turn(self._pasting)
                self._take(message.data, caller)
            elif message.type is WSMsgType.BINARY or isinstance(message.data, WebSocketError):
                raise messages.Garbled
            else:
                self.cut_off = self.cut_off or Ending.HUNG_UP
        except TimeoutError:
            self.cut_off = Ending.IDLE
        except messages.Garbled:
            self.cut_off = Ending.GARBLED

    def _take(self, text: str, caller: Caller) -> None:
        self._acted_at = self._loop.time()
        if self.call is None:
            self.call = caller, messages.greeting(text)
            self.bytes_received = 0  # the limits on a call's input begin here
        elif len(self.actions) < MOST_ACTIONS_WAITING:
            self.actions.append(messages.action(text))
        else:
            self.cut_off = Ending.FLOOD

    async def _send(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while data := await self._to_send.get():
                await socket.send_frame(data, WSMsgType.TEXT)
            await socket.close()

    async def _ping(self, socket: web.WebSocketResponse, seconds: float) -> None:
        """Drop a silent page. aiohttp's own heartbeat goes on after its socket has closed."""
        with suppress(ConnectionError):
            await asyncio.sleep(seconds)
            received = None
            while received != self.bytes_received:
                received = self.bytes_received
                await socket.ping()
                await asyncio.sleep(seconds)
            self.transport.abort()

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._http.connection_made(transport)

    def eof_received(self) -> bool:
        return bool(self._http.eof_received())

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()
        super().pause_writing()

    def resume_writing(self) -> None:
        if self.backed_up and not self.ended:
            self._http.resume_writing()
        super().resume_writing()
