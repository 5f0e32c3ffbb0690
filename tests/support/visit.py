"""A real Session in this process, on a line that the test speaks for."""

import asyncio
from functools import cache, partial
from typing import NamedTuple

from tests.support.client import PASSWORD, PATIENCE
from tests.support.screen import Screen
from yowzie.changes import Changes
from yowzie.dialog.ending import Ending
from yowzie.features.caller import Caller
from yowzie.game.services import Services
from yowzie.session import Session
from yowzie.store import passwords, players, saved_games
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.schema import KEPT_TABLES
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.glyphs import Charset

COLOR = Terminal(Ansi.COLOR, Charset.CP437, True)
UTF8 = Terminal(Ansi.COLOR, Charset.UTF8, True)
MONO = Terminal(Ansi.MONO, Charset.UTF8, False)
PLAIN = Terminal(Ansi.OFF, Charset.UTF8, False)
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
NAME = "Night Owl"
ONCE, TWICE = f"{PASSWORD}\r", f"{PASSWORD}\r" * 2  # as typed for an old name, and for a new one


def turns(boxes="abcdefghijklm"):
    """Classic keys that stand on each opening throw and fill these boxes."""
    return "".join(f"\r{box}\r" for box in boxes)


class Recording:
    """All that was sent, in pieces. A terminal is given them only when a test looks at it."""

    def __init__(self, screen):
        self.pieces, self._screen, self._seen = [], screen, []

    def after(self, number):
        """The text, the prompt and the dice after a piece."""
        screen = self._screen
        for piece in self.pieces[len(self._seen) : number + 1]:
            screen.feed(piece)
            self._seen.append((screen.text, screen.prompt, screen.dice))
        return self._seen[number]


class Shot:
    """How things stood when the session next waited for a key."""

    def __init__(self, recording, sent):
        self.sent, self._seen = sent, partial(recording.after, len(recording.pieces))
        recording.pieces.append(sent)

    @property
    def text(self):
        return self._seen()[0]

    @property
    def prompt(self):
        return self._seen()[1]

    @property
    def dice(self):
        return self._seen()[2]

    def __eq__(self, other):
        return (self.sent, self._seen()) == (other.sent, other._seen())

    def __repr__(self):
        return f"Shot({self.text!r})"


class QuietLine:
    """The parts of a Line that only telnet uses."""

    interjections = 0

    def end_prompt(self):
        pass

    def hide_typing(self, hidden):
        pass


class ScriptedLine(QuietLine):
    def __init__(self, steps, terminal, window, whole_lines):
        self.window, self.whole_lines = window, whole_lines
        self._recording = Recording(Screen(terminal.charset.value, window[0]))
        self.shots, self.sent = [], b""
        self._steps, self._encoding = list(steps), terminal.charset.value
        self.changes = Changes()
        self.ended = self.broken = self.backed_up = False
        self.flowed_at = float("-inf")
        self._typed, self._typing, self._emptying = b"", None, False

    def read(self):
        """The session reads until there is no more. When it next asks, it is waiting for a key."""
        typed, self._typed = self._typed, b""
        if not (typed or self._emptying or self._typing or self.ended):
            self._typing = asyncio.create_task(self._type())
        self._emptying = bool(typed)
        return typed

    async def _type(self):
        self.shoot()
        try:
            while self._steps and callable(self._steps[0]):
                await asyncio.to_thread(self._steps.pop(0))
            self._typed = self._steps.pop(0).encode(self._encoding) if self._steps else b""
        finally:
            self.ended, self._typing = not self._typed, None
            self.changes.announce()

    def shoot(self):
        before = sum(map(len, self._recording.pieces))
        self.shots.append(Shot(self._recording, self.sent[before:]))

    def write(self, data):
        assert data
        self.sent += data


class Visit(NamedTuple):
    ending: Ending
    shots: list  # the first screen, then one for each step
    sent: bytes

    @property
    def last(self):
        return self.shots[-1]


async def take_call(services, *steps, name=NAME, realm=Realm.BBS, address=None, **line):
    """Each step is keys to type, or something to do meanwhile. Then the caller hangs up."""
    terminal = line.pop("terminal", COLOR)
    known = {fact: line.pop(fact) for fact in ("device", "encrypted") if fact in line}
    line = ScriptedLine(steps, terminal, line.get("window", (80, 24)), line.get("whole_lines"))
    caller = Caller(
        realm, "test", "here", name, vouched_for=realm is not Realm.PORT, address=address, **known
    )
    ending = await Session(services, line, caller, terminal).run()
    assert ending is not Ending.CRASHED
    if ending is not Ending.HUNG_UP:
        line.shoot()
    return Visit(ending, line.shots, line.sent)


def with_services(site, scenario):
    results = []  # asyncio.run would make a repr of what it returns, and so of every screen

    async def run():
        services = Services(site.config)
        try:
            results.append(await scenario(services))
        finally:
            await services.close(PATIENCE)

    asyncio.run(run())
    return results[0]


def visit(site, *steps, **how):
    """One call, in what stands for a process of its own."""
    return with_services(site, lambda services: take_call(services, *steps, **how))


def by_telnet(site, *steps, **how):
    """One call by a stranger, who is asked for a name."""
    return visit(site, *steps, **{"name": None, "realm": Realm.PORT, "terminal": UTF8, **how})


def words(shot):
    return " ".join(shot.text.split())


def put(site, saved, name=NAME, realm=Realm.BBS):
    """Store a game as if it had been played so far."""

    def store(db):
        player = Player(realm, name)
        login = Login(player)
        saved_games.begin(db, login, saved, saved_games.latest(db, player, saved.mode))

    site.write(store)
    if realm is Realm.PORT and stored_password(site, name) is None:
        give_passwords(site, name)


@cache
def _hashed():
    return passwords.hashed(PASSWORD)


def give_passwords(site, *names):
    """Let these players of the port sign in with the usual password."""
    for name in names:
        site.write(players.set_password, Login(Player(Realm.PORT, name)), _hashed())


def stored(site, mode="solo", name=NAME, realm=Realm.BBS):
    return site.read(saved_games.latest, Player(realm, name), mode)


def stored_password(site, name):
    return site.read(players.password_of, Player(Realm.PORT, name))


def names_on_file(site):
    return [player.name for player in site.read(players.may_be_invited)]


def all_that_is_kept(site):
    """Every row that exists nowhere but in the database, by table."""
    return site.read(lambda db: {name: db.rows(f"SELECT * FROM {name}") for name in KEPT_TABLES})
