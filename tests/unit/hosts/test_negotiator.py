"""Telnet's negotiation, with no connection."""

import pytest
from telnetlib3.telopt import (
    AYT,
    BINARY,
    DO,
    DONT,
    EC,
    ECHO,
    IAC,
    IS,
    NAWS,
    NOP,
    SB,
    SE,
    SGA,
    TTYPE,
    WILL,
    WONT,
)

from yowzie.hosts.net.negotiator import LONGEST_SUBNEGOTIATION, Negotiator


class Transport:
    sent = b""

    def write(self, data):
        self.sent += data

    def is_closing(self):
        return False


def fed(pieces):
    """All that comes of some input, after our offers."""
    telnet = Negotiator(transport := Transport())
    telnet.offer()
    transport.sent = b""
    typed = b"".join(map(telnet.typed_in, pieces))
    return typed, transport.sent, telnet.names, telnet.window, telnet.refused, telnet.overlong


def test_it_makes_no_difference_where_the_input_is_split():
    commands = [
        IAC + DO + ECHO,
        IAC + DO + SGA,
        b"\x03\x7f\x15",
        IAC + WILL + NAWS,
        IAC + WILL + NAWS,
        IAC + SB + NAWS + b"\0" + IAC + IAC + b"\0\x18" + IAC + SE,
        IAC + IAC,
        IAC + SB + TTYPE + IS + b"xterm" + IAC + SE,
        IAC + NOP,
        IAC + EC,
        IAC + AYT,
        IAC + DONT + SGA,
        IAC + DONT + SGA,
    ]
    data = b"".join(commands) + b"r"
    expected = (
        b"\x03\x7f\x15\xff\x08r",
        b"\r\n[Yowzie: yes]\r\n" + IAC + WONT + SGA,
        ["xterm"],
        (255, 24),
        {SGA},
        False,
    )
    assert fed(bytes([byte]) for byte in data) == expected
    for at in range(len(data)):
        assert fed([data[:at], data[at:]]) == expected


@pytest.mark.parametrize("overlong", [False, True])
def test_a_subnegotiation_is_measured_across_its_pieces(overlong):
    length = LONGEST_SUBNEGOTIATION + (1 if overlong else -1)
    assert fed([IAC + SB, *[b"x"] * length])[-1] == overlong


def test_what_a_client_offered_before_we_did_stands_and_is_not_asked_again():
    telnet = Negotiator(transport := Transport())
    telnet.typed_in(IAC + WILL + TTYPE + IAC + DO + ECHO)
    telnet.offer()
    assert telnet.will_give_a_name
    offers = DO + TTYPE, DO + NAWS, WILL + ECHO, WILL + SGA, WILL + BINARY
    assert [transport.sent.count(IAC + each) for each in offers] == [1] * len(offers)
