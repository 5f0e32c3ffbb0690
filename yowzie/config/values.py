"""The kinds of value that a setting can have, and how each is read."""

import os
import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple

LONGEST_BOARD_NAME = 40
LONGEST_URL = 50  # so that a table's link fits on a line
SECRET_LENGTH = 20  # of those that a league gives out
LONGEST_SECRET = 128
MASK = "********"
OFF = "off"
_LONGEST_HOST = 253
_LONGEST_SIGN_UP_CODE = 60
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


class Networks(tuple[IPv4Network | IPv6Network, ...]):
    """Some addresses, and ranges of them."""

    def hold(self, address: IPv4Address | IPv6Address) -> bool:
        return any(address in network for network in self)

    def __str__(self) -> str:
        return ", ".join(map(str, self)) or "(none)"


class Kinds(tuple[str, ...]):
    """Some kinds of game, by their stored names."""

    def __str__(self) -> str:
        return ", ".join(self)


EVERY_KIND = Kinds(("solo", "daily", "versus", "table"))


class Server(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


# A number alone is at the address that `host` gives.
PortSetting = int | Server


class Secret(NamedTuple):
    """A secret from door.cfg, which prints as a mask so that it cannot reach a log."""

    text: str

    def __repr__(self) -> str:
        return MASK


def masked(text: str) -> str:
    """Text from the file, less what could be a secret or a webhook's path in the wrong place."""
    text = re.sub(r"(://[^/]*|\w\.[A-Za-z][\w:-]*)/.+", rf"\1/{MASK}", text)
    return re.sub("[A-Za-z0-9]{16,}", MASK, text)


class Values(NamedTuple):
    """The values that a setting may have: how to say so, and how to read one."""

    allowed: str
    read: Callable[[str], Any]  # raises ValueError or LookupError


def _bare(text: str) -> str:
    """A value that cannot hold ; or #, without its comment, which then needs no space first."""
    return text.partition(";")[0].partition("#")[0].strip()


def _word(text: str) -> str:
    return _bare(text).lower()


def _is_a_link(text: str) -> bool:
    """Whether text is a web address with a path, such as a webhook's, which is a secret."""
    _, scheme, rest = text.partition("://")
    return bool(scheme and rest.partition("/")[2])


def _number(highest: int) -> Values:
    def read(text: str) -> int:
        digits = _word(text)
        if not (digits.isascii() and digits.isdigit() and int(digits) <= highest):
            raise ValueError
        return int(digits)

    return Values(f"a whole number from 0 to {highest}", read)


def one_of(allowed: str, meanings: dict[str, Any]) -> Values:
    return Values(allowed, lambda text: meanings[_word(text)])


def _board_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_BOARD_NAME or _CONTROL.search(name):
        raise ValueError
    return "".join(filter(str.isprintable, name))


def _host(text: str) -> str:
    """Lets a host with a port through, since that is no reason to stop a door. See `address`."""
    if not re.fullmatch(r"[\w.:%*/\[\] -]+", host := _word(text)) or _is_a_link(host):
        raise ValueError
    return host


def _encoding(text: str) -> str:
    if b"Az 09\r\n".decode(name := _word(text)) != "Az 09\r\n":
        raise ValueError
    return name


def _networks(text: str) -> Networks:
    words = _word(text).replace(",", " ").split()
    return Networks(ip_network(word, strict=False) for word in words)


def _kinds(text: str) -> Kinds:
    if ";" in text and set(re.findall(r"\w+", text.lower())).issubset(EVERY_KIND):
        raise ValueError  # more likely a list than a comment
    named = set(_word(text).replace(",", " ").split())
    if not named or not named.issubset(EVERY_KIND):
        raise ValueError
    return Kinds(kind for kind in EVERY_KIND if kind in named)


def _path(text: str) -> Path | None:
    if _CONTROL.search(text) or _is_a_link(text):
        raise ValueError
    return Path(os.path.expanduser(text)) if text else None


def _time_zone(text: str) -> str:
    """The name of a time zone, as the tz database spells it."""
    if not (name := _bare(text).replace(" ", "_")):
        return ""
    from importlib.resources import files  # which a site that leaves it empty never needs

    names = files("tzdata").joinpath("zones").read_text("ascii").split()
    return {each.lower(): each for each in names}[name.lower()]


def _web_url(text: str) -> str:
    if not (url := text.strip().rstrip("/")):
        return ""
    shaped = re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url, re.ASCII | re.IGNORECASE)
    if not (shaped and len(url) <= LONGEST_URL):
        raise ValueError
    return url


def _host_and_port(text: str) -> Server:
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


def _port(text: str) -> PortSetting:
    return _host_and_port(_bare(text)) if ":" in _bare(text) else int(PORT.read(text))


def _port_or_off(text: str) -> PortSetting | None:
    return None if _bare(text).lower() in ("", OFF) else _port(text)


def _server(text: str) -> Server | None:
    if not (text := _bare(text)):
        return None
    if not (server := _host_and_port(text)).port:
        raise ValueError
    return server


def _secret(text: str) -> Secret | None:
    if not (text := _bare(text)):
        return None
    if not (text.isascii() and text.isalnum() and len(text) <= LONGEST_SECRET):
        raise ValueError
    return Secret(text)


def _sign_up_code(text: str) -> Secret | None:
    if len(text) > _LONGEST_SIGN_UP_CODE or not text.isprintable():
        raise ValueError
    return Secret(text) if text.strip() else None


def _webhook(text: str) -> Secret | None:
    if not text:
        return None
    host = r"([\w-]{1,63}\.)*[\w-]{1,63}|\[[0-9a-f:.]+\]"
    shape = rf"https?://({host})(:(?P<port>\d{{1,5}}))?/[\w./~%?&=+:@,!$*-]+"
    shaped = re.fullmatch(shape, text, re.ASCII | re.IGNORECASE)
    if not (shaped and 0 < int(shaped["port"] or 1) <= 65535):
        raise ValueError
    if shaped[1].startswith("["):
        IPv6Address(shaped[1][1:-1])
    return Secret(text)


PORT = _number(65535)
WEB_URL = Values(f"an http:// or https:// address of up to {LONGEST_URL} characters", _web_url)
LISTEN = Values(f"{PORT.allowed}, or an address and one, as in 0.0.0.0:2323 or [::1]:2323", _port)
LISTEN_OR_OFF = Values(f"{LISTEN.allowed}, or {OFF}", _port_or_off)
SERVER = Values("host:port, with an IPv6 address in brackets, as in [::1]:5513", _server)
SECRET = Values(f"letters and digits alone, up to {LONGEST_SECRET}", _secret)
SIGN_UP_CODE = Values(f"up to {_LONGEST_SIGN_UP_CODE} printable characters", _sign_up_code)
WEBHOOK = Values("the whole address that the service gave, as in https://ntfy.sh/TOPIC", _webhook)
TIME_ZONE = Values("a time zone such as Europe/Paris, America/Chicago or UTC", _time_zone)
LIMIT = _number(1_000_000)
PATH = Values("a path", _path)
ENCODING = Values("an encoding such as cp437, utf-8 or latin-1", _encoding)
OUTPUT = Values(f"a path, or {OFF}", lambda text: OFF if text.lower() == OFF else _path(text))
BOARD_NAME = Values(f"up to {LONGEST_BOARD_NAME} printable characters", _board_name)
HOST = Values("an address or a host name", _host)
KINDS = Values(f"one or more of {EVERY_KIND}, with commas between", _kinds)
NETWORKS = Values("addresses or networks, such as 127.0.0.1, 10.0.0.0/8", _networks)
