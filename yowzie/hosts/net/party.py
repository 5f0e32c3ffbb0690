"""Whose calls are counted together."""

import ipaddress
from typing import NamedTuple

from yowzie.hosts.net.proxy import Address


class Party(NamedTuple):
    place: str  # for the log, the sysop's list of who is on, and the password throttle
    address: str | None = None  # that the hourly quotas count against
    most: int | None = None  # calls at once, if not `max_per_address`; 0 for no limit
    called: str = "your address"  # as a caller is told when there are too many

    @classmethod
    def at(cls, address: Address) -> "Party":
        place = household(str(address))
        return cls(place, None if address.is_loopback else place)


def household(address: str) -> str:
    """What counts as one address. An IPv6 customer has a whole /64 to pick from."""
    if ":" not in address:
        return address
    return str(ipaddress.IPv6Network((address.partition("%")[0], 64), strict=False))
