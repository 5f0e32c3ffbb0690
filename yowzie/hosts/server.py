"""The telnet server: admits callers, gives each a Session, and stops cleanly."""

import asyncio
import ipaddress
import logging
import os
from collections import Counter
from collections.abc import Callable
from functools import partial

from yowzie.errors import Problem
from yowzie.hosts.sweeper import Sweeper
from yowzie.hosts.telnet import TelnetLine
from yowzie.session.ending import Ending
from yowzie.session.house import House
from yowzie.session.session import Caller, Session
from yowzie.store.names import Via
from yowzie.terminal import detect

_BACKLOG = 1024
# For farewells to go out and scores to be written.
_STOP_SECONDS = 2.0

log = logging.getLogger(__name__)


def household(address: str) -> str:
    """What counts as one address. An IPv6 customer has a whole /64 to pick from."""
    if ":" not in address:
        return address
    return str(ipaddress.IPv6Network((address.partition("%")[0], 64), strict=False))


class Server:
    def __init__(self, house: House) -> None:
        self._house = house
        self._calls: dict[asyncio.Task[None], Callable[[], object]] = {}  # with how to end each
        self._admitted: Counter[str] = Counter()
        self._sweeper = Sweeper(self._calls)

    async def listen(self, host: str, port: int) -> list[tuple[str, int]]:
        """Returns the addresses in use."""
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                partial(TelnetLine, self._answer), host, port, backlog=_BACKLOG
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            why = os.strerror(number) if number > 0 else "no such address"
            raise Problem(
                f"cannot listen on {host} port {port}: {why};"
                " choose another with --host and --port, or in door.cfg"
            ) from None
        return [listener.getsockname()[:2] for listener in self._listener.sockets]

    async def stop(self) -> None:
        self._listener.close()
        for end in list(self._calls.values()):
            end()
        if self._calls:
            await asyncio.wait(list(self._calls), timeout=_STOP_SECONDS)
        await self._house.close(_STOP_SECONDS)

    def _answer(self, line: TelnetLine) -> None:
        task = asyncio.create_task(self._attend(line))
        self._calls[task] = task.cancel

        def done(task: asyncio.Task[None]) -> None:
            del self._calls[task]
            line.abort()
            self._sweeper.ended_calls += 1
            if not task.cancelled() and task.exception():
                log.error("a call crashed", exc_info=task.exception())

        task.add_done_callback(done)

    async def _attend(self, line: TelnetLine) -> None:
        address = household(line.address)
        if refusal := self._refusal(address):
            log.info("call by nobody on port %s: turned away: %s", address, refusal)
            line.write(f"Sorry, {refusal}. Please call again later.\r\n".encode())
        else:
            self._admitted[address] += 1
            try:
                await self._converse(line, address)
            finally:
                self._admitted[address] -= 1
                if not self._admitted[address]:
                    del self._admitted[address]
        await line.hang_up()

    def _refusal(self, address: str) -> str:
        config = self._house.config
        if 0 < config.max_callers <= self._admitted.total():
            return "all lines are busy"
        if 0 < config.max_per_address <= self._admitted[address]:
            return "there are too many calls from your address"
        return ""

    async def _converse(self, line: TelnetLine, address: str) -> None:
        name = await line.negotiate()
        guess = detect.by_name("" if line.whole_lines else name, line.window)
        terminal, typed = await detect.probe(line, guess)
        session = Session(self._house, line, Caller(Via.PORT, address), terminal, typed)
        line.on_flood = partial(session.end, Ending.FLOOD)
        if task := asyncio.current_task():
            self._calls[task] = partial(session.end, Ending.STOPPED)
        await session.run()
