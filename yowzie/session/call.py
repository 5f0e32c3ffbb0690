"""The conversation with a caller: show a screen, take a key, and watch the clock meanwhile."""

import asyncio
from collections.abc import Callable, Container
from math import inf

from yowzie.screens.frame import Screen, Status
from yowzie.session.clock import Clock
from yowzie.session.display import Display
from yowzie.session.ending import CallEnded, Ending
from yowzie.session.keyboard import Keyboard, edited
from yowzie.terminal.detect import Terminal
from yowzie.terminal.keys import Key
from yowzie.terminal.line import Line

# Typing does not clear a warning about time before it can have been read.
WARNING_SECONDS = 5

LEAVE = ("q", Key.ESC)


class Call:
    def __init__(self, line: Line, terminal: Terminal, clock: Clock, typed: bytes) -> None:
        self.display = Display(line, terminal)
        self.keyboard = Keyboard(line, terminal.charset.value, typed)
        self.name = ""
        self._line, self._clock = line, clock
        self._loop = asyncio.get_running_loop()
        self._warning, self._warning_until = "", 0.0
        self._timer: asyncio.TimerHandle | None = None

    def watch_clock(self, end: Callable[[Ending], None]) -> None:
        """Keep the minutes and warnings fresh, and `end` the call whatever it is waiting for."""
        now = self._loop.time()
        if ending := self._clock.ending(now):
            end(ending)
            return
        if warning := self._clock.take_time_warning(now):
            self._warning, self._warning_until = warning, now + WARNING_SECONDS
        else:
            self._warning = self._clock.idle_warning(now) or self._warning
        self.display.refresh(self._status())
        if (due := self._clock.next_change(now)) < inf:
            self._timer = self._loop.call_at(due, self.watch_clock, end)

    def stop_clock(self) -> None:
        if self._timer:
            self._timer.cancel()

    def show(self, screen: Screen, draft: bool = False) -> bool:
        """A draft isn't painted if the next key is already here. Returns whether it was shown."""
        if draft and self.keyboard.has_keys and self.display.fixed:
            return False
        self.display.show(screen, self._status())
        return True

    async def key(self) -> str:
        try:
            await self._line.drain()
        except ConnectionError:
            raise CallEnded(Ending.HUNG_UP) from None
        key = await self.keyboard.take()
        self._clock.last_key = now = self._loop.time()
        if now >= self._warning_until or not self.display.fixed:
            self._warning = ""
        return key

    async def hotkey(self, screen: Screen, wanted: Container[str]) -> str:
        """Wait for one of some keys, letters being in lower case."""
        while True:
            self.show(screen)
            if (key := await self.any_hotkey(wanted)) in wanted:
                return key

    async def any_hotkey(self, wanted: Container[str]) -> str:
        key = await self.key()
        key = key.lower() if len(key) == 1 else key
        if self._line.whole_lines and key != Key.ENTER:
            meant = await self.keyboard.take_line(key)
            if meant is not None:
                self.display.answered()
                return meant
        if key in wanted:
            self.display.answered(key.upper() if len(key) == 1 else "")
        return key

    async def pause(self, screen: Screen) -> None:
        await self.hotkey(screen, (Key.ENTER,))

    async def entry(self, screen: Callable[[str], Screen]) -> str:
        """Take a typed line. `screen` shows what there is of it so far."""
        text = ""
        self.show(screen(text))
        while (key := await self.key()) != Key.ENTER:
            text = edited(text, key)
            self.show(screen(text), draft=True)
        self.display.answered()
        return text

    def _status(self) -> Status:
        return Status(self.name, self._clock.time_left(self._loop.time()), self._warning)
