"""How soon a move reaches other callers, and what tables cost those who only wait or look."""

import os
import random
import shutil
import time
from contextlib import closing
from statistics import median

from benchmarks.scale import key_waits
from benchmarks.startup import read_until
from tests.support.bbs import Door
from tests.support.client import BOXES
from tests.support.games import saved_game, seed
from tests.support.site import YOWZIE, Server, Site
from tests.support.tables import invite, join, says, stand, to_menu
from tests.support.visit import NAME, turns, visit
from yowzie import dates
from yowzie.features.lists import PER_PAGE
from yowzie.rules.boxes import BOXES as EVERY_BOX
from yowzie.rules.game import Game
from yowzie.store import players, saved_games, table_making, tables
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm
from yowzie.store.table import NEVER, Seat, Table

CLOSED_TABLES, OPEN_TABLES, PLAYERS = 100_000, 1000, 10_000


def _drain(caller):
    while caller.poll(0.02):
        pass


def _delays(player, other):
    """From the key that ends each turn until the other caller is sent something."""
    delays = []
    for box in BOXES[:-1]:
        player.ask("\n", "Score in which box?")
        player.ask(box, f"Score in which box? {box}")
        time.sleep(0.2 + random.random() * 0.15)  # at any point between two looks at the database
        _drain(other)
        start = time.perf_counter()
        player.type("\n")
        data = os.read(other.reading, 65536)
        delays.append(time.perf_counter() - start)
        other.screen.feed(data)
        player.expect("Roll which dice?")
    return delays


def _reach(site):
    server = site.serve()
    ways = {
        "in one process": (lambda name: server.dial().sign_in(name), 50),
        "between two doors": (lambda name: Door(site, alias=name).at_menu(), 150),
    }
    for number, (where, (call, target)) in enumerate(ways.items()):
        ann, bob = call(f"Ann{number}"), call(f"Bob{number}")
        ann.ask("r", "Your choice?")  # or each of her keys would wait out the tumble
        ann.ask("p", "Roll which dice?")
        bob.ask("w", "Watch whom?")
        says(bob, "playing a game")
        bob.ask("1", "Press Enter")
        delays = _delays(ann, bob)
        to_menu(ann), to_menu(bob)
        invite(ann, f"Bob{number}")
        delays += _delays(ann, join(bob))
        figure = f"{max(delays) * 1000:.0f} ms; median {median(delays) * 1000:.0f} ms"
        what = f"a move reaches a watcher or rival {where}, slowest of {len(delays)}"
        yield what, figure, "", f"{target} ms", max(delays) * 1000 <= target
        ann.close(), bob.close()
        time.sleep(0.5)
    server.stop()


def _waiting(site):
    doors = [Door(site, alias=f"Seat {number}", node=number + 1) for number in range(6)]
    stand(invite(doors[0].at_menu(), ""), "a")
    for door in doors[1:]:
        join(door.at_menu())
    time.sleep(1)
    meter = Server(site, doors[0].process, None)
    before = meter.cpu_seconds
    time.sleep(20)
    share = (meter.cpu_seconds - before) / 20 * 100
    yield "a door that waits at a table of six", f"{share:.2f}% of a core", "", "1%", share < 1
    for door in doors:
        door.caller.close()
        door.process.wait()


def _menu_and_list(site):
    start = time.perf_counter()
    door = Door(site, alias=NAME)
    menu = read_until(door.caller, b"Your choice?")
    door.caller.type("f")
    listed = read_until(door.caller, b"table?")
    door.caller.type("\x03")
    door.process.wait()
    return menu - start, listed - menu


def _add_closed_tables(db):
    """Tables of other players, each with a finished game."""
    saved = saved_game(seed(1), EVERY_BOX, Mode.TABLE)._replace(posted=True)
    for number in range(CLOSED_TABLES):
        player, table_id = Player(Realm.BBS, f"Other {number % 1000}"), f"{number:017x}"
        table_making.add(db, Table(table_id, Game.new(seed(1)), NEVER, False, (Seat(player),)))
        saved_games.add(db, players.find(db, player), saved._replace(id=table_id), table_id, 0)
        tables.close(db, table_id, dates.now(), with_losses=True)


def _add_invitations(db):
    seats = Seat(Player(Realm.BBS, "Keen")), Seat(Player(Realm.BBS, NAME))
    for number in range(OPEN_TABLES):
        table_making.add(db, Table(f"{number:017x}", Game.new(seed(1)), NEVER, False, seats))


def _among_many_tables(site):
    """The caller has a page of results in each folder."""
    with closing(Site(site.path / "few", YOWZIE)) as few:
        for _ in range(PER_PAGE):
            visit(few, "f", "n", "Rookie\r", turns())
        for how_many, add, target in (
            (f"{CLOSED_TABLES:,} closed tables", _add_closed_tables, 1.1),
            (f"{OPEN_TABLES:,} invitations", _add_invitations, None),
        ):
            shutil.rmtree(site.folder.path)
            shutil.copytree(few.folder.path, site.folder.path)
            site.write(add)
            os.sync()
            # They take turns, to share the noise.
            runs = [(_menu_and_list(few), _menu_and_list(site)) for _ in range(21)]
            for part, what in enumerate(("door, start to menu", "the list of tables")):
                before, after = (median(run[n][part] for run in runs) * 1000 for n in (0, 1))
                yield (
                    f"{what}, {how_many}",
                    f"{after:.1f} ms ({after / before:.2f}x)",
                    f"without {before:.1f} ms",
                    f"{target}x" if target else "",
                    after < target * before if target else None,
                )


def _mistyped_name(site):
    """How long another caller's key can take while a name is looked for."""

    def add_players(db):
        for number in range(PLAYERS):
            players.register(db, players.Login(Player(Realm.BBS, f"Caller {number}")))

    site.write(add_players)
    server = site.serve()
    ann, bob = server.dial().sign_in("Ann"), server.dial().sign_in("Bob")
    bob.ask("rp", "Roll which dice?")
    ann.ask("f", "Which table?")
    ann.ask("n", "Invite whom?")

    def looking():
        while ann.poll(0):
            pass
        return not ann.is_at("Which player?")

    ann.type("Calelr 77\n")
    slowest = key_waits(bob, b"1\b", looking)[-1]
    what = f"the slowest key while a mistyped name is looked for among {PLAYERS:,}"
    yield what, f"{slowest:.0f} ms", "", "50 ms", slowest <= 50
    server.stop()


def measure(site):
    yield from _reach(site)
    yield from _waiting(site)
    yield from _mistyped_name(site)
    yield from _among_many_tables(site)
