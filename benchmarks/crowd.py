"""The server under a crowd: half at tables, some watching one game, and the rest playing alone.

CROWD sets another number of callers, and CROWD_SECONDS another length, of at least ten seconds.
"""

import asyncio
import gc
import os
import random
import time
from contextlib import closing
from itertools import cycle, islice
from typing import NamedTuple
from unittest.mock import patch

from argon2 import PasswordHasher

from benchmarks import moved_calendar
from benchmarks.light_callers import HELLO, MOVES, Caller, HttpsCaller, SshCaller, until_quiet
from benchmarks.load import BARE
from tests.e2e.hosts.listening import certify
from tests.support.client import PASSWORD
from tests.support.cups import CLASSIC, table_of
from tests.support.site import YOWZIE, Site
from yowzie import dates
from yowzie.game import cup
from yowzie.rules.game import Game, read_move
from yowzie.store import players, saved_games, table_making, table_seats, tables
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import Seat

CALLERS = int(os.environ.get("CROWD", "3000"))
SECONDS = int(os.environ.get("CROWD_SECONDS", "60"))
MOST_WATCHERS, KEY_EVERY = 200, 2
MOST_MS, MOST_KIB = 50, 70
LIMIT_RUNS = 5
# Of every ten callers in the mixed crowd.
MIXED = [Caller] * 7 + [SshCaller] + [HttpsCaller] * 2
_KEEPS_UP = f"none dropped, 99% in {MOST_MS} ms"
_NO_LIMITS = dict.fromkeys(("max_callers", "max_per_address", "sign_in_seconds", "idle_seconds"), 0)
_ARRIVING_AT_ONCE = 30  # which is within the limit on one address's handshakes


class Crowd(NamedTuple):
    """The callers' names, by what they do. The first who plays alone is the one who is watched."""

    in_the_cup: list
    with_friends: list
    alone: list
    watching: list

    @classmethod
    def of(cls, count, with_a_cup=False):
        """Half are at tables and, with a cup, half of those are playing its round."""
        names = (f"Caller {number}" for number in range(count))
        seated, watching = count // 2, min(MOST_WATCHERS, count // 5)
        entrants = seated // 4 * 2 if with_a_cup else 0
        sizes = entrants, seated - entrants, count - seated - watching, watching
        return cls(*(list(islice(names, size)) for size in sizes))

    @property
    def playing(self):
        return [*self.in_the_cup, *self.with_friends, *self.alone]

    def __str__(self):
        in_the_cup = f" ({len(self.in_the_cup):,} in a cup's round)" if self.in_the_cup else ""
        return (
            f"{sum(map(len, self)):,} callers: half at tables{in_the_cup},"
            f" {len(self.watching)} watching one game"
        )


class Figures(NamedTuple):
    dropped: int
    waits: list  # in ms, sorted
    pause: float  # the longest wait of a caller who types all the time
    kib: float
    microseconds: float
    servers_share: float  # of a core
    callers_share: float

    @property
    def most(self):
        return self.waits[len(self.waits) * 99 // 100]

    @property
    def keeps_up(self):
        return self.most <= MOST_MS and not self.dropped

    def __str__(self):
        return (
            f"{self.dropped} dropped, 99% in {self.most:.0f} ms (the slowest {self.waits[-1]:.0f}),"
            f" longest pause {self.pause:.0f} ms, {self.kib:.0f} KiB a caller,"
            f" {self.microseconds:.0f} µs a key; the server took {self.servers_share:.0%} of a core"
            f" and the callers {self.callers_share:.0%}"
        )


def _store(db, crowd):
    """Store players, and games that are under way. Returns the keys that each has pressed.

    They are at all points of a game, so that games end during the run as they really would.
    """
    chance, logins = random.Random(1), {}
    # A hash carries its own costs. Real ones would only make the crowd slow to gather.
    hashed = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD).encode()
    for name in (*crowd.playing, *crowd.watching):
        logins[name] = players.Login(Player(Realm.PORT, name))
        players.update(db, logins[name], lambda profile: profile._replace(tumble=False))
        players.set_password(db, logins[name], hashed)
    pressed = {name: chance.randrange(len(MOVES) - 2) for name in crowd.playing}
    pressed[crowd.alone[0]] = 0

    def play(name, saved):
        new = saved
        for entry in MOVES[: pressed[name]].split("\r")[:-1]:
            new = new.after(read_move(entry))
        saved_games.save(db, logins[name], saved, new, topic="")

    def sit_and_play(name, table_id):
        table_seats.sit(db, table_id, logins[name], 1)
        play(name, tables.load(db, table_id).game_of(logins[name].player))

    for name in crowd.alone:
        saved = SavedGame.new(Mode.SOLO, dates.today(), 1, Game.new(chance.randbytes(16)))
        saved_games.begin(db, logins[name], saved, None)
        play(name, saved)
    for name in crowd.in_the_cup:
        cup.enter(db, logins[name], CLASSIC)
        sit_and_play(name, table_of(db, name))
    waiting, sizes = iter(crowd.with_friends), cycle(range(2, 7))
    while names := list(islice(waiting, next(sizes))):
        guests = [Seat(logins[name].player) for name in names[1:]]
        table_id = table_making.make(
            db, logins[names[0]], Game.new(chance.randbytes(16)), 7, guests
        )
        for name in names:
            sit_and_play(name, table_id)
    return pressed


async def _gather(server, crowd, pressed, kinds):
    """Returns the callers who play, and those who watch."""
    kinds, arriving = cycle(kinds), asyncio.Semaphore(_ARRIVING_AT_ONCE)

    async def arrive(name, keys):
        async with arriving:
            caller = await next(kinds).sign_in(server, name)
            await caller.open_game(keys)
        if name in pressed:
            caller.resume(pressed[name])
        return caller

    def all_arrive(names, keys):
        return asyncio.gather(*(arrive(name, keys) for name in names))

    playing = await all_arrive(crowd.alone[:1], "py")
    await asyncio.sleep(1.1)  # so that it heads the list of who is on
    watchers = await all_arrive(crowd.watching, "w1")
    playing += await all_arrive(crowd.in_the_cup, "up")
    playing += await all_arrive(crowd.with_friends, "f1")
    playing += await all_arrive(crowd.alone[1:], "py")
    return playing, watchers


async def _play(server, playing, watchers, idle_memory):
    typist = await Caller.dial(server)
    await typist.ask(HELLO, b"Your name?")
    typist.keys = cycle("x\b")
    everyone, chance = [typist, *playing, *watchers], random.Random(1)
    await until_quiet(everyone)
    gc.disable()  # the callers' own pauses are not the server's
    waits, typists_waits, start = [], [], time.monotonic()
    cpu, own_cpu = server.cpu_seconds, time.process_time()
    watched = [watcher.writes for watcher in watchers]

    async def play(caller, offset):
        for due in range(0, SECONDS, KEY_EVERY):
            await asyncio.sleep(start + offset + due - time.monotonic())
            waits.append(await caller.press())

    async def keep_typing():
        while time.monotonic() < start + SECONDS:
            typists_waits.append(await typist.press())
            await asyncio.sleep(0.02)

    plays = (play(caller, chance.uniform(0, KEY_EVERY)) for caller in playing)
    errors = await asyncio.gather(keep_typing(), *plays, return_exceptions=True)
    seconds = time.monotonic() - start
    cpu, own_cpu = server.cpu_seconds - cpu, time.process_time() - own_cpu
    gc.enable()
    dropped = sum(map(bool, errors)) + sum(
        watcher.dropped or watcher.writes == before
        for watcher, before in zip(watchers, watched, strict=True)
    )
    kib = (server.memory - idle_memory) / len(everyone) / 1024
    for caller in everyone:
        caller.hang_up()
    costs = kib, cpu / len(waits) * 1e6, cpu / seconds, own_cpu / seconds
    return Figures(dropped, sorted(waits), max(typists_waits), *costs)


def _run(server, crowd, pressed, kinds):
    async def gather_and_play():
        idle = server.memory
        playing, watchers = await _gather(server, crowd, pressed, kinds)
        return await _play(server, playing, watchers, idle)

    figures = asyncio.run(gather_and_play())
    server.stop()
    # Or the keys went astray, and were cheaper than real ones.
    due = len(crowd.playing) * SECONDS / KEY_EVERY / len(MOVES)
    assert figures.dropped or len(server.site.games) >= due // 3
    return figures


def _on_telnet(site, crowd):
    pressed = site.configure(**_NO_LIMITS).write(_store, crowd)
    return _run(site.serve(), crowd, pressed, [Caller])


async def _bare(server, count):
    idle, playing = server.memory, []
    for _ in range(count):
        playing.append(await Caller.dial(server))
        await playing[-1].ask(b"", b"Your name?")
    return await _play(server, playing, [], idle)


def measure(site):
    crowd = Crowd.of(CALLERS)
    ours = _on_telnet(site, crowd)
    theirs = asyncio.run(_bare(site.serve(program=BARE), len(crowd.playing)))
    target, met = f"{_KEEPS_UP}, {MOST_KIB} KiB", ours.keeps_up and ours.kib <= MOST_KIB
    yield f"{crowd}; all on telnet", str(ours), f"bare server: {theirs}", target, met


def measure_mixed(site):
    crowd = Crowd.of(CALLERS, with_a_cup=True)
    site.configure(time_zone="UTC", **certify(site.path), **_NO_LIMITS)
    with patch.object(dates, "now", moved_calendar.move(site, 0)):
        pressed = site.write(_store, crowd)
    server = site.serve(program=moved_calendar.PROGRAM, web_port=0, ssh_port=0)
    figures = _run(server, crowd, pressed, MIXED)
    by_ssh, by_https = (MIXED.count(kind) / len(MIXED) for kind in (SshCaller, HttpsCaller))
    what = f"{crowd}; {by_ssh:.0%} by SSH and {by_https:.0%} by https"
    yield what, str(figures), "", _KEEPS_UP, figures.keeps_up


def measure_limit(site):
    """Bisect between no callers and twice the usual crowd, all on telnet."""
    kept_up, too_many = 0, 2 * CALLERS
    for _ in range(LIMIT_RUNS):
        count = (kept_up + too_many) // 2
        crowd = Crowd.of(count)
        with closing(Site(site.path / str(count), YOWZIE)) as new_site:
            figures = _on_telnet(new_site, crowd)
        yield str(crowd), str(figures), "", _KEEPS_UP, figures.keeps_up
        kept_up, too_many = (count, too_many) if figures.keeps_up else (kept_up, count)
    above = f"{too_many:,} did not" if too_many < 2 * CALLERS else "no more were tried"
    figure = f"{kept_up:,} ({above})"
    yield "the largest crowd that kept up", figure, "", f"{CALLERS:,}", kept_up >= CALLERS
