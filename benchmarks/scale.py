"""The same speed at a million games as at none."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.light_callers import KEYS
from benchmarks.startup import read_until
from tests.support.bbs import Door
from tests.support.games import line, many_lines
from tests.support.site import YOWZIE, Site
from yowzie.commands import site as commands
from yowzie.features.my_games import history_view
from yowzie.features.news import news_view
from yowzie.store.boards import kinds_of_board
from yowzie.store.names import Player, Realm
from yowzie.store.results import history
from yowzie.store.results.news import news
from yowzie.ui.fixed import frame
from yowzie.ui.fixed.renderer import Look, Renderer
from yowzie.ui.view import Status

SIZES = (100_000, 1_000_000)
PLAYER, REGULAR = "Caller 7", "Regular"


def _peak_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def _door_to_boards(site):
    start = time.perf_counter()
    door = Door(site, alias=PLAYER)
    read_until(door.caller, b"Your choice?")
    door.caller.type("s")
    seconds = read_until(door.caller, b"Press Enter") - start
    memory = _peak_mib(door.process)
    door.caller.type("\x03")
    door.process.wait()
    return seconds, memory


def _server_to_menu(site):
    start = time.perf_counter()
    server = site.serve()
    server.dial().sign_in("").expect_text("igh score")
    figures = time.perf_counter() - start, _peak_mib(server.process)
    server.stop()
    return figures


def _against_none(what, measure, site, empty):
    pairs = [(measure(site), measure(empty)) for _ in range(21)]
    (ours, memory), (none, least) = (
        map(median, zip(*runs, strict=True)) for runs in zip(*pairs, strict=True)
    )
    return (
        what,
        f"{ours * 1000:.0f} ms ({ours / none:.2f}x), {memory - least:+.1f} MiB",
        f"no games {none * 1000:.0f} ms, {least:.0f} MiB",
        "1.2x, +10 MiB",
        ours <= 1.2 * none and memory - least <= 10,
    )


def _json_pass(site):
    """The seconds that it takes only to parse the score file."""
    start = time.perf_counter()
    with open(site.folder.scores, "rb") as file:
        for each in file:
            json.loads(each)
    return time.perf_counter() - start


def _import(site, games):
    theirs, start = _json_pass(site), time.perf_counter()
    process = site.start("scores", stdout=subprocess.DEVNULL)
    memory = 0
    while process.poll() is None:
        time.sleep(0.05)
        try:
            memory = _peak_mib(process)
        except (OSError, TypeError):  # it has just ended
            continue
    ours = time.perf_counter() - start
    size = site.folder.database.stat().st_size / 2**20
    return (
        f"importing {games:,} games",
        f"{ours:.1f} s ({ours / theirs:.1f}x), at most {memory:.0f} MiB; {size:.0f} MiB on disk",
        f"json.loads pass {theirs:.1f} s",
        "10x, 150 MiB",
        ours <= 10 * theirs and memory <= 150,
    )


def _slowest_board(ask, games):
    costs = {}
    for kind in kinds_of_board(in_a_league=False):
        spent = []
        for number in range(21):
            start = time.process_time()
            answer = ask(lambda b, k=kind: b.board(k), Player(Realm.BBS, f"Caller {number}"))
            spent.append((time.process_time() - start) * 1000)
            assert answer.entries
        costs[kind] = median(spent)
    worst = max(costs, key=costs.get)
    figure = f"{costs[worst]:.1f} ms of CPU ({worst})"
    return f"the slowest board, with a rank, {games:,} games", figure, "", "5 ms", costs[worst] <= 5


def _with_a_regular(lines):
    """Score lines of which one in a hundred has gone to one player."""
    for number, each in enumerate(lines):
        yield re.sub(rb"Caller \d+", REGULAR.encode(), each) if number % 100 == 50 else each


def _my_games_and_news(ask, games):
    """Each is the question and its screen, in color."""

    def my_games(page):
        return lambda b: history_view(history.past_games(b, page), history.figures(b), b.rules, ())

    regular, theirs = Player(Realm.BBS, REGULAR), games // 100
    assert ask(history.figures, regular).games == theirs
    for what, question in (
        (f"My games, the first page of {theirs:,}", my_games(0)),
        (f"My games, the last page of {theirs:,}", my_games(-1)),
        ("the news", lambda boards: news_view(news(boards), boards.today, 0)),
    ):
        spent = []
        for _ in range(21):
            start = time.process_time()
            frame.render(ask(question, regular), Renderer(Look(True, True)), Status(), (80, 24))
            spent.append((time.process_time() - start) * 1000)
        cost = median(spent)
        yield f"{what}, {games:,} games", f"{cost:.1f} ms of CPU", "", "20 ms", cost <= 20


def key_waits(caller, keys, going_on):
    """How many milliseconds each key waited, the least first, pressing some round and round."""
    waits = []
    while going_on():
        start = time.perf_counter()
        caller.send(bytes([keys[len(waits) % len(keys)]]))
        os.read(caller.reading, 65536)
        waits.append((time.perf_counter() - start) * 1000)
        while caller.poll(0.01):
            pass
    return sorted(waits)


def _under_a_server(site, games):
    with open(site.folder.scores, "ab") as file:
        file.writelines(line("Cheat", 375, id=f"cheat{n}") for n in range(1000))
    site.run("scores")
    server = site.serve()
    caller = server.dial().sign_in("Owl")
    caller.ask("rs", "Press Enter")
    removal = site.start("players", "remove", "Cheat", stdout=subprocess.DEVNULL)
    slowest = key_waits(caller, b"21", lambda: removal.poll() is None)[-1]
    assert site.sql("SELECT count(*) FROM removed") == [(1000,)]
    what = f"the slowest board while 1,000 games are removed from {games:,}"
    yield what, f"{slowest:.0f} ms", "", "50 ms", slowest <= 50

    caller.ask("q", "Your choice?")
    os.truncate(site.folder.scores, site.folder.scores.stat().st_size - 1)  # so it is read again
    other = server.dial().sign_in("")
    other.type("s")

    def sorting():
        while other.poll(0):
            pass
        return not other.is_at("Press Enter")

    waits = key_waits(caller, KEYS.encode(), sorting)
    figure = f"99% in {waits[len(waits) * 99 // 100]:.0f} ms, the slowest {waits[-1]:.0f} ms"
    yield (
        f"keys in play while the server recounts, {games:,} games",
        figure,
        "",
        "",
        None,
    )
    server.stop()


def measure(site):
    with closing(Site(site.path / "empty", YOWZIE)) as empty:
        for games in SIZES:
            shutil.rmtree(site.folder.path)
            site.folder.prepare()
            with open(site.folder.scores, "wb") as file:
                file.writelines(_with_a_regular(many_lines(games, tables=True)))
                os.fsync(file.fileno())
            yield _import(site, games)
            for what, each in (
                ("door to boards", _door_to_boards),
                ("server to menu", _server_to_menu),
            ):
                yield _against_none(f"{what}, {games:,} games", each, site, empty)
            with site.database() as db:
                ask = commands.Site(site.config, db).ask
                yield _slowest_board(ask, games)
                yield from _my_games_and_news(ask, games)
            yield from _under_a_server(site, games)
