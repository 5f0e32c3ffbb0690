"""A caller's bytes as a host lends them, through blocking calls.

The host shares the socket or terminal, so a channel never changes whether it blocks, never
shuts it down, and gives it back as it came.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

READ_BYTES = 1024

T = TypeVar("T")


class Channel(Protocol):
    def take(self) -> None:
        """Make it pass single keys, unechoed."""

    def give_back(self) -> None: ...

    def waiting(self) -> bool:
        """A read would return at once."""

    def read(self) -> bytes:
        """Returns b"" or raises OSError once the caller is gone."""

    def write(self, data: bytes) -> int:
        """Returns how many bytes were sent."""


def patiently(call: Callable[[], T], wait: Callable[[], object]) -> T:
    """Make a call block, on a descriptor that may have come non-blocking."""
    while True:
        with suppress(BlockingIOError):
            return call()
        wait()
