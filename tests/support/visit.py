"""A real Session in this process, on a line that the test speaks for."""

import asyncio
from typing import NamedTuple

from tests.support.screen import Screen
from yowzie.session.ending import Ending
from yowzie.session.house import House
from yowzie.session.session import Caller, Session
from yowzie.store import games
from yowzie.store.names import Via
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.glyphs import Charset

COLOR = Terminal(Ansi.COLOR, Charset.CP437, True)
UTF8 = Terminal(Ansi.COLOR, Charset.UTF8, True)
MONO = Terminal(Ansi.MONO, Charset.UTF8, False)
PLAIN = Terminal(Ansi.OFF, Charset.UTF8, False)
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
NAME = "Night Owl"


def turns(boxes="abcdefghijklm"):
    """Classic keys that stand on each opening throw and fill these boxes."""
    return "".join(f"\r{box}\r" for box in boxes)


class Shot(NamedTuple):
    """How things stood when the session next waited for a key."""

    text: str
    prompt: str
    dice: tuple
    sent: bytes


class ScriptedLine:
    def __init__(self, steps, terminal, window, whole_lines):
        self.window, self.whole_lines = window, whole_lines
        self.screen = Screen(terminal.charset.value, window[0])
        self.shots, self.sent = [], b""
        self._steps, self._encoding = list(steps), terminal.charset.value

    async def read(self):
        self.shoot()
        while self._steps and callable(self._steps[0]):
            await asyncio.to_thread(self._steps.pop(0))
        return self._steps.pop(0).encode(self._encoding) if self._steps else b""

    def shoot(self):
        screen, before = self.screen, sum(len(shot.sent) for shot in self.shots)
        self.shots.append(Shot(screen.text, screen.prompt, screen.dice, self.sent[before:]))

    def write(self, data):
        assert data
        self.sent += data
        self.screen.feed(data)

    async def drain(self):
        pass


class Visit(NamedTuple):
    ending: Ending
    shots: list  # the first screen, then one for each step
    sent: bytes

    @property
    def last(self):
        return self.shots[-1]


def visit(site, *steps, name=NAME, via=Via.BBS, terminal=COLOR, window=(80, 24), whole_lines=False):
    """Each step is keys to type, or something to do meanwhile. Then the caller hangs up."""
    line = ScriptedLine(steps, terminal, window, whole_lines)

    async def call():
        house = House(site.config)
        ending = await Session(house, line, Caller(via, "here", name), terminal).run()
        await house.close(30)
        return ending

    ending = asyncio.run(call())
    assert ending is not Ending.CRASHED
    if ending is not Ending.HUNG_UP:
        line.shoot()
    return Visit(ending, line.shots, line.sent)


def put(site, saved, name=NAME, via=Via.BBS):
    """Store a game as if it had been played so far."""
    site.files_of(name, via).games[saved.mode].write_bytes(saved.journal)


def stored(site, mode="solo", name=NAME, via=Via.BBS):
    return games.load(site.files_of(name, via), mode)
