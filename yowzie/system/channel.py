"""A caller's bytes as a host lends them, through blocking calls.

The host shares the socket or terminal, so a channel never changes whether it blocks, never
shuts it down, and gives it back as it came.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

READ_BYTES = 1024
_STDERR = 2

T = TypeVar("T")


class Channel(Protocol):
    def take(self) -> None:
        """Make it pass single keys, unechoed."""

    def give_back(self) -> None: ...

    def waiting(self) -> bool:
        """A read would return at once."""

    def read(self) -> bytes:
        """Wait for some bytes. Returns b"" or raises OSError once the caller is gone."""

    def write(self, data: bytes) -> int:
        """Send some of the bytes, and return how many."""

    @property
    def outlet(self) -> int:
        """The descriptor or handle that is written to."""


def patiently(call: Callable[[], T], wait: Callable[[], object]) -> T:
    """Make a call block, on a descriptor that may have come non-blocking."""
    while True:
        with suppress(BlockingIOError):
            return call()
        wait()


def carries_stderr(channel: Channel) -> bool:
    """Whether what is written to stderr goes down the channel too."""
    try:
        line, errors = os.fstat(channel.outlet), os.fstat(_STDERR)
    except OSError:
        return False
    if not line.st_ino:  # Windows gives pipes and consoles no number
        return os.isatty(channel.outlet) and os.isatty(_STDERR)
    return os.path.samestat(line, errors)


def whole_characters(data: bytes, most: int) -> int:
    """Where to cut data short. Some hosts decode each read alone, so no UTF-8 is split."""
    for cut in range(most, most - 4, -1):
        if not b"\x80" <= data[cut : cut + 1] <= b"\xbf":
            return cut
    return most
