"""The telnet ports: finds out what kind of client is calling, and carries its call."""

import asyncio
import socket
from contextlib import suppress

from telnetlib3.telopt import ECHO, IAC, SGA

from yowzie.dialog.ending import Ending
from yowzie.features.caller import Caller
from yowzie.hosts.net.admission import CallerGroup, NoRoom, Peer
from yowzie.hosts.net.limits import LimitedLine
from yowzie.hosts.net.negotiator import MOST_NAMES, Negotiator
from yowzie.hosts.net.server import Server
from yowzie.hosts.net.sniffer import ProtocolSniffer
from yowzie.hosts.net.tcp import TcpLine, TcpListener
from yowzie.store.names import Realm
from yowzie.terminal import detect
from yowzie.terminal.line import Line

# A client that has said nothing by now is no telnet client. One that has gets longer to finish.
SILENT_SECONDS = 0.5
TTYPE_SECONDS = 2.0

# These send whole lines, whatever they agree to.
_MUD_CLIENTS = ("mudlet", "tinyfugue", "mushclient", "zmud", "cmud", "blowtorch", "beipmu")
# Asked for another name, Windows telnet changes to that emulation, and SyncTERM has no other.
_ASKED_ONCE = ("ansi", "vt", "syncterm", "dumb", "unknown", *detect.COMPUTER_TYPES)
# In the sum that follows "MTTS ", by the Mud Terminal Type Standard.
_SCREEN_READER = 64


class TelnetLine(TcpLine):
    """A telnet connection, with its commands taken out of the input."""

    whole_lines = True  # until the client answers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._sniffer = ProtocolSniffer()
        self._telnet = Negotiator(self.transport)
        self._mud_client = False
        # Half of a Synch is urgent data. Out of band it would leave the other half as a key.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)

    async def detect_terminal(self, line: Line) -> tuple[detect.Terminal, bytes]:
        """Negotiate, then probe through `line`, which wraps this one. Returns early keys too."""
        names = await self._negotiate()
        name = names[0] if names else ""
        self._mud_client = SGA in self._telnet.refused or name.lower().startswith(_MUD_CLIENTS)
        if self._mud_client:
            self.whole_lines = True
            self._telnet.leave_echo_to_the_client()
        plain = self.whole_lines or any(map(_names_a_screen_reader, names))
        if plain and not name.lower().startswith(detect.COMPUTER_TYPES):
            name = ""
        terminal, typed = await detect.probe(line, name)
        if not self._telnet.answers:
            self._telnet.keep_a_commodore_legible()
            terminal = terminal._replace(silent=True)
        return terminal, typed

    def parse(self, data: bytes) -> bytes:
        telnet = self._telnet
        typed = telnet.typed_in(self._sniffer.feed(data))
        self.cut_off = Ending.FLOOD if telnet.overlong else self._sniffer.wrong_protocol
        self.window, self.interjections = telnet.window, telnet.interjections
        # Qodem never answers our offer to echo, but does answer the others.
        self.whole_lines = self._mud_client or ECHO in telnet.refused or not telnet.answers
        return typed

    def write(self, data: bytes) -> None:
        super().write(data.replace(IAC, IAC + IAC))

    def hide_typing(self, hidden: bool) -> None:
        if self._telnet.hide_typing(hidden) and not hidden:
            self.write(b"\r\n")  # its Enter was hidden too

    def end_prompt(self) -> None:
        self._telnet.end_prompt()

    async def _negotiate(self) -> list[str]:
        """Offer our options. Returns the terminal types that the client gives."""
        telnet = self._telnet

        async def until_named(count: int, seconds: float) -> bool:
            def settled() -> bool:
                over = self.ended or self.cut_off or telnet.nameless
                return len(telnet.names) >= count or bool(over)

            await self.changes.until(settled, seconds)
            return len(telnet.names) >= count

        telnet.offer()
        await until_named(1, SILENT_SECONDS)
        if telnet.will_give_a_name and await until_named(1, TTYPE_SECONDS):
            while _has_more(telnet.names):
                telnet.ask_for_a_name()
                if not await until_named(len(telnet.names) + 1, SILENT_SECONDS):
                    break
        return telnet.names


class TelnetListener(TcpListener[TelnetLine]):
    way = "port"
    how_to_call = "Call it with: telnet {host} {port}"
    line_class = TelnetLine

    async def take_call(self, line: LimitedLine[TelnetLine], peer: Peer) -> None:
        group = CallerGroup.at(peer.address)
        try:
            with self.server.admission.slot(group, self.way) as slot:
                terminal, typed = await line.raw.detect_terminal(line)
                caller = Caller(
                    Realm.PORT,
                    self.way,
                    group.place,
                    address=group.address,
                    encrypted=peer.encrypted,
                )
                await self.server.run_session(slot, line, caller, terminal, typed)
        except NoRoom as refusal:
            line.write(f"{refusal}\r\n".encode())


class TelnetsListener(TelnetListener):
    way = "telnets"
    how_to_call = "Call it with telnet over TLS at: telnets://{url_host}:{port}"
    refusal_prefix = None

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.certificate = server.certificate


def _has_more(names: list[str]) -> bool:
    """Whether to ask for another terminal type. A client repeats its last one."""
    repeated = len(set(names)) < len(names)
    return not (repeated or len(names) >= MOST_NAMES or names[0].lower().startswith(_ASKED_ONCE))


def _names_a_screen_reader(name: str) -> bool:
    kind, _, bits = name.upper().partition(" ")
    return kind == "MTTS" and bits.strip().isdigit() and bool(int(bits) & _SCREEN_READER)
