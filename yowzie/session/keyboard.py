"""A caller's keys, queued and handed out in order, so that type-ahead is never lost."""

import asyncio
from collections import deque
from itertools import takewhile

from yowzie.session.ending import CallEnded, Ending
from yowzie.terminal.keys import Key, KeyDecoder
from yowzie.terminal.line import Line

# How long a lone ESC waits to turn out to be an arrow or function key.
ESC_SECONDS = 0.25
# How long the Enter of a client that sends whole lines may lag behind the line itself.
ENTER_SECONDS = 0.4
# No name, password or move is longer. A longer entry is refused whole, never cut to fit.
LONGEST_ENTRY = 100

# Typed in full by callers who must press Enter anyway. Each means its first letter.
_WORDS = ("play", "daily", "versus", "scores", "help", "quit", "yes", "no")


def edited(entry: str, key: str) -> str:
    if key == Key.BACKSPACE:
        return entry[:-1]
    return entry + key if len(key) == 1 and len(entry) <= LONGEST_ENTRY else entry


class Keyboard:
    def __init__(self, line: Line, encoding: str, typed: bytes) -> None:
        self._line = line
        self._decoder = KeyDecoder(encoding)
        self._keys = deque(self._decoder.feed(typed))
        self._enter_follows = True

    @property
    def has_keys(self) -> bool:
        return bool(self._keys)

    @property
    def line_ahead(self) -> str:
        """The next line, if all of it has been typed ahead."""
        line = list(takewhile(lambda key: key != Key.ENTER, self._keys))
        return "".join(line) if len(line) < len(self._keys) else ""

    async def take(self) -> str:
        if self._keys:
            await asyncio.sleep(0)  # a paste must not hold up other callers
        await self.wait()
        if (key := self._keys.popleft()) == Key.CTRL_C:
            raise CallEnded(Ending.CTRL_C)
        return key

    async def wait(self) -> None:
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

    async def take_line(self, first: str) -> str | None:
        """For a client that sends whole lines: what the line that `first` began means as a hotkey.

        Its Enter is no second key, and a word is never spelled out as keys. Anything else is
        a run of keys, of which nothing is taken, and for which this returns None.
        """
        if self._enter_follows and not self._keys:
            try:
                async with asyncio.timeout(ENTER_SECONDS):
                    await self.wait()
            except TimeoutError:
                self._enter_follows = False  # it is silent, but sends single keys after all
            except CallEnded:
                return None
        rest = self.line_ahead
        word = (first + rest).strip().lower()
        is_word = word in _WORDS or (len(word) > 2 and word.isalpha())
        if Key.ENTER not in self._keys or (rest and len(word) > 1 and not is_word):
            return None
        while self._keys.popleft() != Key.ENTER:
            pass
        return word[0] if word in _WORDS else word
