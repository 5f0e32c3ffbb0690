"""Negotiates telnet's options, and takes its commands out of the input.

telnetlib3's stock server waits seconds for simple clients, asks for their environment, agrees to
compression and much else, and reads as fast as anyone sends. So only its parser is used here.
"""

import asyncio
import struct
from collections import deque
from contextlib import suppress

from telnetlib3 import TelnetWriter
from telnetlib3.telopt import (
    BINARY,
    CMD_EOR,
    DO,
    DONT,
    ECHO,
    EOR,
    GA,
    IAC,
    IS,
    NAWS,
    SB,
    SE,
    SEND,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)

# A terminal type is at most 40 characters.
LONGEST_SUBNEGOTIATION = 1024
# A MUD client gives its name, its terminal and its abilities in turn.
MOST_NAMES = 3

_WE_OFFER = (ECHO, SGA, BINARY)
_WE_ASK_FOR = (BINARY, NAWS, TTYPE)
_X3_PAD = b"\x1e"  # an option that is never on
_CTRL_C, _BACKSPACE, _CTRL_U = b"\x03", b"\x08", b"\x15"


class Negotiator:
    """Our side of one connection's negotiation, and what it has told us of the client."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.names: list[str] = []  # the terminal types given so far
        self.window = (0, 0)
        self.answers = False  # the client has sent any option at all
        self.refused: set[bytes] = set()  # options that the client will not have on our side
        self.nameless = False  # it has refused to give its terminal type
        self.interjections = 0  # answers that were written on the caller's screen
        self.overlong = False  # a subnegotiation has gone on for too long
        self._transport = transport
        # The options on each side: True if agreed, False if we wait for an answer, or else absent.
        self._ours: dict[bytes, bool] = {}
        self._theirs: dict[bytes, bool] = {}
        self._echo_is_theirs = False
        self._parser: _Parser | None = None  # it is large, so it is kept only in mid-command

    @property
    def will_give_a_name(self) -> bool:
        return self._theirs.get(TTYPE, False)

    def offer(self) -> None:
        """Propose our options, except any that the client has proposed first, as over TLS."""
        offers = [IAC + WILL + option for option in _WE_OFFER if option not in self._ours]
        requests = [IAC + DO + option for option in _WE_ASK_FOR if option not in self._theirs]
        self._ours = dict.fromkeys(_WE_OFFER, False) | self._ours
        self._theirs = dict.fromkeys(_WE_ASK_FOR, False) | self._theirs
        self._send(b"".join(offers + requests))

    def keep_a_commodore_legible(self) -> None:
        """Undo what the offers did to a Commodore that knows no telnet, and so printed them.

        NAWS is its code for dark blue. This refusal ends in green, and means nothing to others.
        """
        self._send(IAC + WONT + _X3_PAD)

    def ask_for_a_name(self) -> None:
        self._send(IAC + SB + TTYPE + SEND + IAC + SE)

    def leave_echo_to_the_client(self) -> None:
        """Have a client that sends whole lines echo them itself, and offer to mark prompts."""
        self._echo_is_theirs = True
        self.hide_typing(False)
        if EOR not in self._ours:
            self._ours[EOR] = False
            self._send(IAC + WILL + EOR)

    def hide_typing(self, hidden: bool) -> bool:
        """Stop or start such a client's own echo. Returns False if it takes no notice."""
        if not self._echo_is_theirs or ECHO in self.refused:
            return False
        self._send(IAC + (WILL if hidden else WONT) + ECHO)
        return True

    def end_prompt(self) -> None:
        """Mark a prompt, which a MUD client would otherwise hold back until its line ends."""
        if self._ours.get(EOR):
            self._send(IAC + CMD_EOR)
        elif SGA in self.refused:
            self._send(IAC + GA)

    def typed_in(self, data: bytes) -> bytes:
        """Act on the commands in some bytes, and return the rest."""
        if self._parser is None and IAC not in data:
            return data
        parser = self._parser or _Parser(self, self._transport)
        typed = parser.typed_in(data)
        self.overlong = parser.subnegotiation_bytes > LONGEST_SUBNEGOTIATION
        self._parser = parser if parser.in_mid_command else None
        return typed

    def _send(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    # What the parser calls.

    def on_do(self, option: bytes) -> None:
        self.answers = True
        if option == ECHO and self._echo_is_theirs:
            return  # it only answers `hide_typing`
        if option in _WE_OFFER or (option == EOR and (self._echo_is_theirs or SGA in self.refused)):
            self.refused.discard(option)
            if option not in self._ours:
                self._send(IAC + WILL + option)
            self._ours[option] = True
        else:
            # A client that has sent an interrupt shows nothing until its timing mark is answered.
            self._send(IAC + (WILL if option == TM else WONT) + option)

    def on_dont(self, option: bytes) -> None:
        self.answers = True
        if option == ECHO and self._echo_is_theirs:
            return
        if option in _WE_OFFER:
            self.refused.add(option)
        if self._ours.pop(option, False):
            self._send(IAC + WONT + option)

    def on_will(self, option: bytes) -> None:
        self.answers = True
        if option not in (*_WE_ASK_FOR, SGA):
            self._send(IAC + DONT + option)
        elif not self._theirs.get(option):
            if option not in self._theirs:
                self._send(IAC + DO + option)
            self._theirs[option] = True
            if option == TTYPE and not self.names:
                self.ask_for_a_name()

    def on_wont(self, option: bytes) -> None:
        self.answers = True
        if self._theirs.pop(option, False):
            self._send(IAC + DONT + option)
        self.nameless |= option == TTYPE

    def on_subnegotiation(self, data: bytes) -> None:
        self.answers = True  # ENiGMA½'s bridge sends these, and never WILL or DO
        if data.startswith(NAWS) and len(data) >= 5:  # NetRunner sends more than four bytes
            self.window = struct.unpack_from("!HH", data, 1)
        elif data.startswith(TTYPE + IS) and len(self.names) < MOST_NAMES:
            self.names.append(data[2:].replace(b"\0", b"").decode("ascii", "replace"))

    def on_are_you_there(self) -> None:
        self.interjections += 1
        self._send(b"\r\n[Yowzie: yes]\r\n")


class _Parser(TelnetWriter):
    """telnetlib3's parser, which hands each command to a Negotiator in place of answering it."""

    def __init__(self, negotiator: Negotiator, transport: asyncio.Transport) -> None:
        super().__init__(transport, protocol=None, server=True)
        self.subnegotiation_bytes = 0  # of the one that has not ended yet
        self._negotiator = negotiator
        self._typed = bytearray()

    @property
    def in_mid_command(self) -> bool:
        return bool(self.iac_received) or self.cmd_received in (DO, DONT, WILL, WONT, SB)

    def typed_in(self, data: bytes) -> bytes:
        self._typed.clear()
        for at, byte in enumerate(data):
            with suppress(ValueError):  # a malformed command
                if self.feed_byte(data[at : at + 1]):
                    self._typed.append(byte)
            if self.cmd_received == SB:
                self.subnegotiation_bytes += 1
            else:
                self.subnegotiation_bytes = 0
        return bytes(self._typed)

    # What telnetlib3 calls.

    def handle_do(self, opt: bytes) -> bool:
        self._negotiator.on_do(opt)
        return False  # with no option on, telnetlib3 leaves control keys to us

    def handle_dont(self, opt: bytes) -> None:
        self._negotiator.on_dont(opt)

    def handle_will(self, opt: bytes) -> None:
        self._negotiator.on_will(opt)

    def handle_wont(self, opt: bytes) -> None:
        self._negotiator.on_wont(opt)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        self._negotiator.on_subnegotiation(b"".join(buf))

    def handle_ayt(self, _byte: bytes) -> None:
        self._negotiator.on_are_you_there()

    def handle_ip(self, _byte: bytes) -> None:
        self._typed += _CTRL_C

    def handle_ec(self, _byte: bytes) -> None:
        self._typed += _BACKSPACE

    def handle_el(self, _byte: bytes) -> None:
        self._typed += _CTRL_U
