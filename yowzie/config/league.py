"""The settings of a BBS that relays its callers to a league."""

import re
from ipaddress import IPv6Address
from typing import NamedTuple

from yowzie.config.values import PORT, Values, bare

SECRET_LENGTH = 20  # of those that a league gives out
LONGEST_SECRET = 128
MASK = "********"
_LONGEST_HOST = 253


class Server(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Secret(NamedTuple):
    """A secret from door.cfg, which prints as a mask so that it cannot reach a log."""

    text: str

    def __repr__(self) -> str:
        return MASK


def masked(text: str) -> str:
    """Text from the file, less what could be a secret or a webhook's path in the wrong place."""
    text = re.sub(r"(://[^/]*|\w\.[A-Za-z][\w:-]*)/.+", rf"\1/{MASK}", text)
    return re.sub("[A-Za-z0-9]{16,}", MASK, text)


def lacking(server: Server | None, secret: Secret | None) -> str:
    """What must be set before callers can be relayed, or ""."""
    given = {"server = host:port": server, "secret = the one that the league's sysop gave": secret}
    missing = " and ".join(line for line, value in given.items() if not value)
    return missing and f"for --league, [league] needs {missing}"


def host_and_port(text: str) -> Server:
    """Read host:port, with an IPv6 address in brackets. Raises ValueError."""
    host, _, digits = text.rpartition(":")
    host, port = host.strip(), PORT.read(digits)
    if host.startswith("[") and host.endswith("]"):
        host = str(IPv6Address(host[1:-1]))
    elif not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", host):
        raise ValueError
    if len(host) > _LONGEST_HOST or not host.isprintable():
        raise ValueError
    return Server(host.lower() if ":" not in host else host, port)


def _server(text: str) -> Server | None:
    if not (text := bare(text)):
        return None
    if not (server := host_and_port(text)).port:
        raise ValueError
    return server


def _secret(text: str) -> Secret | None:
    if not (text := bare(text)):
        return None
    if not (text.isascii() and text.isalnum() and len(text) <= LONGEST_SECRET):
        raise ValueError
    return Secret(text)


SERVER = Values("host:port, with an IPv6 address in brackets, as in [::1]:5513", _server)
SECRET = Values(f"letters and digits alone, up to {LONGEST_SECRET}", _secret)
