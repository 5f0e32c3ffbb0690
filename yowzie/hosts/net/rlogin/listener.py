"""The RLogin port: a BBS of the league shows its secret, and vouches for its caller."""

import socket
from contextlib import suppress

from yowzie.dialog.reading_time import time_to_read
from yowzie.features.caller import Caller, is_fast
from yowzie.game.league import League, Refused
from yowzie.hosts.net.admission import CallerGroup, NoRoom, Peer, log_refusal, network_of
from yowzie.hosts.net.limits import LimitedLine
from yowzie.hosts.net.rlogin.protocol import (
    ASK_FOR_WINDOW,
    ClientInfo,
    HandshakeReader,
    WindowPackets,
    parse_alias,
    parse_client_info,
)
from yowzie.hosts.net.server import Server
from yowzie.hosts.net.tcp import TcpLine, TcpListener
from yowzie.terminal import detect
from yowzie.terminal.computers import COMMODORE_BEHIND_A_BBS
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.glyphs import Charset

# The answer to a handshake. It comes before a refusal too, or some clients hang up unexplained.
_ANSWER = b"\0"
_RELAY = "yowzie"  # the terminal type that a relay door gives


class RloginLine(TcpLine):
    """An RLogin connection, with its handshake and window sizes taken out of the input."""

    def __init__(self) -> None:
        super().__init__()
        self.handshake, self._packets = HandshakeReader(), WindowPackets()
        self.info = ClientInfo()

    def parse(self, data: bytes) -> bytes:
        typed = self._packets.typed_in(self.handshake.feed(data))
        self.window = self._packets.window or self.window
        return typed

    def take_info(self, info: ClientInfo) -> None:
        """Note what the handshake says of the caller. A window's size from a packet is newer."""
        self.info = info
        self.window = self._packets.window or info.window

    def ask_for_window(self) -> None:
        """Ask for the window's size, out of band. No earlier output may still be waiting."""
        # A transport has no call for this, and gives out its socket only as a copy.
        with suppress(OSError), self.transport.get_extra_info("socket").dup() as copy:
            copy.send(ASK_FOR_WINDOW, socket.MSG_OOB)


class RloginListener(TcpListener[RloginLine]):
    way = "league"
    how_to_call = "The league's BBSes call RLogin at {url_host}:{port}"
    refusal_prefix = _ANSWER
    line_class = RloginLine

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self._league = League(server.services)

    async def take_call(self, line: LimitedLine[RloginLine], peer: Peer) -> None:
        place, handshake = network_of(str(peer.address)), line.raw.handshake
        try:
            async with self.server.handshakes.limit(peer):
                await line.changes.until(lambda: handshake.done or line.raw.ended)
                line.write(_ANSWER)
                caller = await self._identify(line.raw, place)
            caller = caller._replace(encrypted=peer.encrypted)
            most = self.server.services.config.max_per_bbs
            group = CallerGroup(caller.realm, max_calls=most, description="your BBS")
            with self.server.admission.slot(group, self.way) as slot:
                terminal, typed = await _detect_terminal(line)
                ending = await self.server.run_session(slot, line, caller, terminal, typed)
            needs_reading = ending.needs_reading
        except Refused as why:
            log_refusal(self.way, place, str(why))
            line.write(f"Sorry, {why}.\r\n".encode())
            needs_reading = bool(handshake.fields)  # or it is no BBS
        except NoRoom as refusal:
            line.write(f"{refusal}\r\n".encode())
            needs_reading = True
        # A BBS clears the screen when the call ends. The limit keeps the lines so held to a few.
        if needs_reading:
            with suppress(TimeoutError):
                async with self.server.handshakes.limit(peer):
                    await time_to_read(line)

    async def _identify(self, line: RloginLine, place: str) -> Caller:
        """The caller that the handshake vouches for. Raises Refused."""
        if not line.handshake.fields:
            raise Refused(line.handshake.fault or "the RLogin greeting was cut short")
        # Clients differ on which of the first two is the secret, and which the alias.
        *first_two, third = line.handshake.fields
        vouched = await self._league.vouching(first_two, place)
        realm, secret_at = vouched.realm, vouched.secret_at
        info = parse_client_info(third)
        line.take_info(info)
        alias = parse_alias(first_two[1 - secret_at], info.charset)
        if first_two[secret_at].decode() in alias:
            raise Refused("your BBS sent its secret in your alias. Please tell your sysop")
        player = await self._league.player(vouched, alias, info.user)
        return Caller(
            realm,
            self.way,
            place,
            player.name,
            vouched_for=True,
            address=realm,
            seconds=info.seconds,
            fast_line=is_fast(info.baud),
        )


async def _detect_terminal(line: LimitedLine[RloginLine]) -> tuple[Terminal, bytes]:
    """The caller's terminal, and what was typed while it was being probed."""
    info = line.raw.info
    if info.terminal != _RELAY and not any(line.window):
        # A gateway's system drops the byte. The answer is not waited for, as few give one.
        line.raw.ask_for_window()
    terminal = _assumed_terminal(info)
    if terminal.ansi is not Ansi.COLOR or info.charset or terminal.computer:
        return terminal, b""
    # A gateway may not translate, so only the terminal itself can tell. Silence means CP437.
    return await detect.probe(line, "ansi")


def _assumed_terminal(info: ClientInfo) -> Terminal:
    """Color and CP437, unless the handshake says otherwise."""
    named = detect.by_name(info.terminal or "ansi")
    if named.computer:
        return named
    if info.commodore:
        return detect.of_computer(COMMODORE_BEHIND_A_BBS)._replace(keys=info.charset)
    ansi = named.ansi
    if info.ansi is not None:
        ansi = Ansi.COLOR if info.ansi else Ansi.OFF
    charset = info.charset or Charset.CP437
    return Terminal(ansi, charset, graphics=ansi is Ansi.COLOR and charset is not Charset.ASCII)
