"""The kinds of value that a setting can have, and how each is read."""

import os
import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple

LONGEST_BOARD_NAME = 40
LONGEST_URL = 50  # so that a table's link fits on a line
OFF = "off"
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


class Values(NamedTuple):
    allowed: str
    read: Callable[[str], Any]  # raises ValueError or LookupError


def bare(text: str) -> str:
    """A value that cannot hold ; or #, without its comment, which then needs no space first."""
    return text.partition(";")[0].partition("#")[0].strip()


def _word(text: str) -> str:
    return bare(text).lower()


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
    if not (name := bare(text).replace(" ", "_")):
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


PORT = _number(65535)
WEB_URL = Values(f"an http:// or https:// address of up to {LONGEST_URL} characters", _web_url)
TIME_ZONE = Values("a time zone such as Europe/Paris, America/Chicago or UTC", _time_zone)
LIMIT = _number(1_000_000)
PATH = Values("a path", _path)
ENCODING = Values("an encoding such as cp437, utf-8 or latin-1", _encoding)
OUTPUT = Values(f"a path, or {OFF}", lambda text: OFF if text.lower() == OFF else _path(text))
BOARD_NAME = Values(f"up to {LONGEST_BOARD_NAME} printable characters", _board_name)
HOST = Values("an address or a host name", _host)
KINDS = Values(f"one or more of {EVERY_KIND}, with commas between", _kinds)
NETWORKS = Values("addresses or networks, such as 127.0.0.1, 10.0.0.0/8", _networks)
