"""The conversation with a caller: show a screen, take a key, and watch the clock meanwhile.

Keys are queued and handed out in order, so type-ahead is never lost.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Container
from itertools import takewhile
from math import inf

from yowzie.screens.frame import Screen, Status
from yowzie.session.clock import Clock
from yowzie.session.display import Display
from yowzie.session.ending import CallEnded, Ending
from yowzie.terminal.detect import Terminal
from yowzie.terminal.keys import Key, KeyDecoder
from yowzie.terminal.line import Line

# How long a lone ESC waits to turn out to be an arrow or function key.
ESC_SECONDS = 0.25
# No name, password or move is longer. A longer entry is refused whole, never cut to fit.
LONGEST_ENTRY = 100

LEAVE = ("q", Key.ESC)


def edited(entry: str, key: str) -> str:
    if key == Key.BACKSPACE:
        return entry[:-1]
    return entry + key if len(key) == 1 and len(entry) <= LONGEST_ENTRY else entry


class Call:
    def __init__(self, line: Line, terminal: Terminal, clock: Clock, typed: bytes) -> None:
        self.display = Display(line, terminal)
        self.name = ""
        self._line, self._clock = line, clock
        self._loop = asyncio.get_running_loop()
        self._decoder = KeyDecoder(terminal.charset.value)
        self._keys = deque(self._decoder.feed(typed))
        self._warning = ""
        self._timer: asyncio.TimerHandle | None = None

    def watch_clock(self, end: Callable[[Ending], None]) -> None:
        """Keep the minutes and warnings fresh, and `end` the call whatever it is waiting for."""
        now = self._loop.time()
        if ending := self._clock.ending(now):
            end(ending)
            return
        self._warning = self._clock.take_warning(now) or self._warning
        self.display.refresh(self._status())
        if (due := self._clock.next_change(now)) < inf:
            self._timer = self._loop.call_at(due, self.watch_clock, end)

    def stop_clock(self) -> None:
        if self._timer:
            self._timer.cancel()

    @property
    def line_ahead(self) -> str:
        """What has been typed ahead, up to the next Enter."""
        return "".join(takewhile(lambda key: key != Key.ENTER, self._keys))

    def show(self, screen: Screen) -> None:
        self.display.show(screen, self._status())

    async def ask(self, screen: Screen, draft: bool = False) -> str:
        """Show a screen and take a key. A draft isn't painted if the next key is already here."""
        if not (draft and self._keys and self.display.fixed):
            self.show(screen)
        return await self.key()

    async def key(self) -> str:
        try:
            await self._line.drain()
        except ConnectionError:
            raise CallEnded(Ending.HUNG_UP) from None
        if self._keys:
            await asyncio.sleep(0)  # a paste must not hold up other callers
        await self.wait_for_key()
        key = self._keys.popleft()
        self._clock.last_key, self._warning = self._loop.time(), ""
        if key == Key.CTRL_C:
            raise CallEnded(Ending.CTRL_C)
        return key

    async def wait_for_key(self) -> None:
        while not self._keys:
            if self._decoder.undecided:
                try:
                    async with asyncio.timeout(ESC_SECONDS):
                        data = await self._line.read()
                except TimeoutError:
                    self._keys.extend(self._decoder.silence())
                    continue
            else:
                data = await self._line.read()
            if not data:
                raise CallEnded(Ending.HUNG_UP)
            self._keys.extend(self._decoder.feed(data))

    async def hotkey(self, screen: Screen, wanted: Container[str]) -> str:
        """Wait for one of some keys, letters being in lower case."""
        while True:
            self.show(screen)
            if (key := await self.any_hotkey(wanted)) in wanted:
                return key

    async def any_hotkey(self, wanted: Container[str]) -> str:
        key = await self.key()
        key = key.lower() if len(key) == 1 else key
        if self._line.whole_lines and self._keys and Key.ENTER == self._keys[0] != key:
            self._keys.popleft()  # it only carried the key here
            self.display.answered()
        elif key in wanted:
            self.display.answered(key.upper() if len(key) == 1 else "")
        return key

    async def pause(self, screen: Screen) -> None:
        await self.hotkey(screen, (Key.ENTER,))

    async def entry(self, screen: Callable[[str], Screen]) -> str:
        """Take a typed line. `screen` shows what there is of it so far."""
        text = ""
        while (key := await self.ask(screen(text), draft=bool(text))) != Key.ENTER:
            text = edited(text, key)
        self.display.answered()
        return text

    def _status(self) -> Status:
        return Status(self.name, self._clock.time_left(self._loop.time()), self._warning)
