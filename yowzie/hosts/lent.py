"""One call over a channel that a host, or the sysop's shell, has lent to this process.

A channel's calls block, on every platform alike, so each direction has a thread.
"""

import asyncio
import os
from contextlib import suppress
from typing import NoReturn

from yowzie.config import Config
from yowzie.hosts.iac import TelnetFilter
from yowzie.session.ending import Ending
from yowzie.session.house import House
from yowzie.session.session import Caller, Session
from yowzie.system import on_stop_signal
from yowzie.system.channel import Channel
from yowzie.system.threads import Threads
from yowzie.terminal.detect import Terminal

# All that follows the end of a call runs side by side, and within a second.
_LEAVING_SECONDS = 0.6
_WRITE_SECONDS = 30.0
_FAILURES = (Ending.CRASHED, Ending.NO_STORE)


class LentLine:
    def __init__(self, channel: Channel, whole_lines: bool = False) -> None:
        self.channel, self.whole_lines = channel, whole_lines
        self._filter = TelnetFilter()
        self._reader, self._writer = Threads(1), Threads(1)
        self._reading: asyncio.Future[bytes] | None = None
        self._writing: asyncio.Future[None] | None = None
        self._broken = False

    @property
    def window(self) -> tuple[int, int]:
        return 0, 0

    def waiting(self) -> bytes:
        """What has been typed already."""
        with suppress(OSError):
            if self.channel.waiting():
                return self._filter.feed(self.channel.read())
        return b""

    async def read(self) -> bytes:
        """Reads only when asked, so that keys typed after the call are left for the host."""
        while True:
            if self._reading is None:
                self._reading = self._reader.call(self._receive)
            data = await asyncio.shield(self._reading)
            self._reading = None
            if (keys := self._filter.feed(data)) or not data:
                return keys

    def write(self, data: bytes) -> None:
        self._writing = self._writer.call(self._send, data)

    async def drain(self) -> None:
        if self._writing and not self._writing.done():
            _, stuck = await asyncio.wait([self._writing], timeout=_WRITE_SECONDS)
            self._broken |= bool(stuck)
        if self._broken:
            raise ConnectionError

    def _receive(self) -> bytes:
        try:
            return self.channel.read()
        except OSError:
            return b""

    def _send(self, data: bytes) -> None:
        try:
            while data:
                data = data[self.channel.write(data) :]
        except OSError:
            self._broken = True


def serve_and_exit(
    config: Config,
    line: LentLine,
    caller: Caller,
    terminal: Terminal,
    stray_enter: bool = False,
    linger: float = 0,
) -> NoReturn:
    """Run the session, give the channel back, and end the process.

    With `stray_enter`, an Enter that is already waiting came from the host's own menu.
    `linger` is how many seconds to stay after the last output.
    """

    async def call() -> Ending:
        def stop(dropped: bool) -> None:
            session.end(Ending.HUNG_UP if dropped else Ending.STOPPED)

        # Before the terminal is made raw, so that no signal can leave it so.
        on_stop_signal(asyncio.get_running_loop(), stop)
        line.channel.take()
        house = House(config)
        typed = line.waiting().lstrip(b"\r\n\0") if stray_enter else b""
        session = Session(house, line, caller, terminal, typed)
        ending = await session.run()
        await asyncio.gather(
            asyncio.wait_for(line.drain(), _LEAVING_SECONDS),
            house.close(_LEAVING_SECONDS),
            asyncio.sleep(0 if ending is Ending.HUNG_UP else linger),
            return_exceptions=True,
        )
        return ending

    try:
        ending = asyncio.new_event_loop().run_until_complete(call())
    finally:
        line.channel.give_back()
    # An orderly exit would take time to free what nobody needs, and could write to stderr.
    # Everything stored is safe against dying at any instant.
    os._exit(ending in _FAILURES)
