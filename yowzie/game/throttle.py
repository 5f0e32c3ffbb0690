"""Slows password guessing.

It counts by address and only ever delays, so nothing that a stranger does locks a name's owner
out. An address's tries take turns, however many connections they come through.
"""

import asyncio
from collections.abc import Awaitable, Callable

FREE_TRIES = 3
LONGEST_DELAY = 5.0
FORGET_SECONDS = 15 * 60


class _Address:
    def __init__(self, now: float) -> None:
        self.turn = asyncio.Lock()
        self.failures = 0
        self.since = now  # its last wrong try, or its first try


class Throttle:
    """Counts each address's wrong tries, and delays its next."""

    def __init__(self) -> None:
        self._addresses: dict[str, _Address] = {}  # in order of `since`

    async def attempt(self, address: str, check: Callable[[], Awaitable[bool]]) -> bool:
        """Check a password once the address's turn and its delay have come."""
        clock = asyncio.get_running_loop().time
        while self._addresses:
            oldest = next(iter(self._addresses))
            if clock() - self._addresses[oldest].since < FORGET_SECONDS:
                break
            del self._addresses[oldest]
        tries = self._addresses.setdefault(address, _Address(clock()))
        async with tries.turn:
            # The wait comes first, or a guesser would hang up on any slow answer.
            await asyncio.sleep(min(LONGEST_DELAY, max(0, tries.failures + 1 - FREE_TRIES)))
            is_right = False
            try:
                is_right = await check()
                return is_right
            finally:
                if not is_right:  # also if the guesser has hung up, so as not to be counted
                    tries.failures += 1
                    tries.since = clock()
                    self._addresses.pop(address, None)
                    self._addresses[address] = tries
