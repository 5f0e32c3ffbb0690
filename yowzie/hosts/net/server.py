"""Accepts connections on every port, runs each call's Session, and stops cleanly."""

import asyncio
import errno
import gc
import logging
import socket
from collections.abc import Mapping
from contextlib import ExitStack, suppress

from yowzie.changes import take_a_turn
from yowzie.config import Config, Port
from yowzie.dialog.display import Display
from yowzie.dialog.ending import Ending
from yowzie.errors import Problem
from yowzie.features.caller import Caller
from yowzie.game.blocklist import Blocklist
from yowzie.game.services import Services
from yowzie.hosts.net import proxy
from yowzie.hosts.net.admission import (
    BUSY,
    Admission,
    Handshakes,
    Peer,
    Slot,
    log_refusal,
    network_of,
    refuse_for_now,
)
from yowzie.hosts.net.certificate import Certificate
from yowzie.hosts.net.limits import LimitedLine, RawT
from yowzie.hosts.net.proxy import Address
from yowzie.session import Session
from yowzie.system import accept, explain, short_of_files
from yowzie.terminal.detect import Terminal

_BACKLOG = 1024
# For farewells to go out and scores to be written.
_STOP_SECONDS = 2.0
# After `accept` has failed for want of descriptors or memory.
_RETRY_SECONDS = 0.1
# A garbage collection stops every caller, for longer the more there are, so in a crowd it is rarer.
# Play makes next to no garbage, and a call leaves about 80 objects when it ends.
_OBJECTS_BETWEEN_COLLECTIONS, _MORE_FOR_EACH_CALL = 5000, 60

log = logging.getLogger(__name__)


class Listener:
    """Speaks one port's protocol. `config.PORTS` names a subclass for each port."""

    way: str  # the port's name in the log
    how_to_call: str  # printed at start-up, with {host}, {url_host} and {port} filled in
    public_way_in = ""  # printed in place of that, where the settings say how people reach it
    # What its clients must be sent before they will show any text. None if they never would.
    refusal_prefix: bytes | None = b""
    certificate: Certificate | None = None  # if it speaks TLS

    def __init__(self, server: "Server") -> None:
        self.server = server

    def is_proxy(self, address: Address) -> bool:
        """Whether this is a proxy that names its callers in the port's own protocol."""
        return False

    def needs_a_proxy_header(self, address: Address) -> bool:
        config = self.server.services.config
        return config.proxy_protocol_from.hold(address) and not self.is_proxy(address)

    def is_blocked(self, place: str) -> bool:
        """Whether the sysop has blocked a place. Its first try is logged."""
        blocklist = self.server.blocklist
        if (blocked := blocklist.holds(place)) and blocklist.is_first_try(place):
            log_refusal(self.way, place, Ending.BLOCKED.logged)
        return blocked

    def turn_away(self, connection: socket.socket, refusal: str) -> None:
        """Close a connection that has not been answered, and say why if its client can show it."""
        with connection, suppress(OSError):
            if self.refusal_prefix is not None:
                connection.send(self.refusal_prefix + f"{refusal}\r\n".encode())

    async def answer(self, connection: socket.socket, peer: Peer) -> None:
        """Serve an accepted connection and close it, or hand it to a library that will.

        Do any handshake within `server.handshakes.limit`, wrap the line in a LimitedLine, take a
        `server.admission.slot`, and then call `server.run_session`.
        """
        raise NotImplementedError


class Server:
    """What all the ports share: the services, the limits, the blocklist and the calls."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.handshakes, self.admission = Handshakes(), Admission(services.config)
        self._listeners: dict[asyncio.Task[None], socket.socket] = {}
        self._calls: dict[asyncio.Task[None], Session | None] = {}  # None until its session begins
        self.blocklist = Blocklist(services.storage, self._calls)
        chain, key = services.config.tls_certificate, services.config.tls_key
        self.certificate = Certificate(chain, key) if chain and key else None

    def listen(self, listeners: Mapping[Port, Listener]) -> list[list[tuple[str, int]]]:
        """Listen on all these ports and return their addresses, or on none and raise Problem."""
        config = self.services.config
        with ExitStack() as unless_all_bind:
            bound = [list(map(unless_all_bind.enter_context, _bound(config, p))) for p in listeners]
            unless_all_bind.pop_all()
        for listener, sockets in zip(listeners.values(), bound, strict=True):
            for each in sockets:
                self._listeners[asyncio.create_task(self._accept(each, listener))] = each
        return [[each.getsockname()[:2] for each in sockets] for sockets in bound]

    async def run_session(
        self,
        slot: Slot,
        line: LimitedLine[RawT],
        caller: Caller,
        terminal: Terminal,
        typed: bytes = b"",
        display: Display | None = None,
    ) -> Ending:
        """Run an admitted call to its end. The current task may be one that a library made."""
        await self.blocklist.refresh()
        await take_a_turn(self.services.arriving)
        session = Session(self.services, line, caller, terminal, typed, display)
        if task := asyncio.current_task():
            self._track(task, session)

        def end_if_cut_off() -> None:
            if line.cut_off:
                session.end(line.cut_off)

        def end_if_blocked() -> None:
            if self.blocklist.holds(caller.place):
                session.end(Ending.BLOCKED)

        def evict_if_away() -> bool:
            if line.away:
                session.end(Ending.IDLE)
            return line.away

        slot.evict = evict_if_away
        end_if_cut_off()
        end_if_blocked()
        with line.changes.heard_by(end_if_cut_off), self.blocklist.changes.heard_by(end_if_blocked):
            return await session.run()

    async def stop(self) -> None:
        """Close the listeners, end every call, and let the services finish."""
        for task in self._listeners:
            task.cancel()
        await asyncio.gather(*self._listeners, return_exceptions=True)
        for listener in self._listeners.values():
            listener.close()
        for task, session in self._calls.items():
            if session:
                session.end(Ending.STOPPED)
            else:
                task.cancel()
        if self._calls:
            await asyncio.wait(list(self._calls), timeout=_STOP_SECONDS)
        self.blocklist.close()
        await self.services.close(_STOP_SECONDS)

    async def _accept(self, bound: socket.socket, listener: Listener) -> None:
        """Accept for ever.

        asyncio's own loop takes descriptors that saving games needs, and on Windows it closes
        the listener when a connection is reset before it is accepted.
        """
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, (host, *_) = await accept(loop, bound)
            except OSError as error:
                gave_up = isinstance(error, ConnectionError) or error.errno == errno.ENOTCONN
                await asyncio.sleep(0 if gave_up else _RETRY_SECONDS)
                continue
            address = proxy.parse_address(host)
            if short_of_files(connection.fileno()):
                refusal = refuse_for_now(listener.way, network_of(str(address)), BUSY)
                listener.turn_away(connection, refusal)
            else:
                self._track(asyncio.create_task(self._answer(connection, address, listener)), None)
            await asyncio.sleep(0)  # a rush of callers must not hold up those who are on

    def _track(self, task: asyncio.Task[None], session: Session | None) -> None:
        """Note a task that `stop` must end: through its session, or else by cancelling it."""
        if task not in self._calls:
            task.add_done_callback(self._ended)
            objects = _OBJECTS_BETWEEN_COLLECTIONS + _MORE_FOR_EACH_CALL * len(self._calls)
            gc.set_threshold(objects, 5, 10)
        self._calls[task] = session

    def _ended(self, task: asyncio.Task[None]) -> None:
        del self._calls[task]
        if not task.cancelled() and task.exception():
            log.error("a call crashed", exc_info=task.exception())

    async def _answer(
        self, connection: socket.socket, address: Address, listener: Listener
    ) -> None:
        if peer := await self._let_in(connection, address, listener):
            await listener.answer(connection, peer)

    async def _let_in(
        self, connection: socket.socket, address: Address, listener: Listener
    ) -> Peer | None:
        """Find out who is calling. If they are blocked or unknown, close the connection."""
        with ExitStack() as unless_let_in:
            unless_let_in.enter_context(connection)
            try:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                peer = await _peer_of(connection, address, listener)
            except (OSError, proxy.NoHeader):  # the first if it has been reset already
                return None
            await self.blocklist.refresh()
            if not peer.is_proxy and listener.is_blocked(network_of(str(peer.address))):
                listener.turn_away(connection, Ending.BLOCKED.farewell)
                return None
            unless_let_in.pop_all()
        return peer


async def _peer_of(connection: socket.socket, address: Address, listener: Listener) -> Peer:
    """Who is calling from an address. One of the sysop's proxies must say. Raises NoHeader."""
    encrypted = listener.certificate is not None
    if not listener.needs_a_proxy_header(address):
        return Peer(address, listener.is_proxy(address), encrypted)
    try:
        header = await proxy.read_header(connection)
    except proxy.NoHeader:
        why = "no PROXY header came, though the address is in [server] proxy_protocol_from"
        log_refusal(listener.way, str(address), why)
        raise
    return Peer(header.address or address, encrypted=encrypted or header.encrypted)


def _bound(config: Config, port: Port) -> list[socket.socket]:
    """The listening sockets for a port. Raises Problem."""
    address = config.address_of(port.setting)
    assert address is not None
    host, number = address
    try:
        return _bind(host, number)
    except (OSError, UnicodeError) as error:
        unknown = isinstance(error, socket.gaierror | UnicodeError)
        why = explain(error) if isinstance(error, OSError) and not unknown else "no such address"
        raise Problem(
            f"cannot listen on {host} port {number} for {port.name}: {why};"
            f" choose another with --host and {port.flag}, or in door.cfg"
        ) from None


def _bind(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each address of a host. `::` takes IPv4 callers too."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    addresses = list(dict.fromkeys((family, address) for family, *_, address in found))
    listeners: list[socket.socket] = []
    for family, address in addresses:
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        try:
            listeners.append(
                socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
            )
        except OSError as error:
            # `localhost` names ::1 even on a machine that has no IPv6.
            lacking = error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)
            if lacking and (listeners or address != addresses[-1][1]):
                continue
            for listener in listeners:
                listener.close()
            raise
        listeners[-1].setblocking(False)
    return listeners
