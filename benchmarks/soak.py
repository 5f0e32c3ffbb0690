"""An hour of callers by every way in, against one server. Nothing may grow or be lost.

SOAK_MINUTES sets another length. Twelve times in the run everybody hangs up, the calendar moves on
to the cup's next round, and the server is measured at rest. Those figures go to stderr as they
come. Ctrl-C or SIGTERM ends the run early, with its report.
"""

import json
import os
import random
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from threading import Event

from benchmarks import moved_calendar, soak_probe
from benchmarks.soak_callers import NODES, Tally, Wanderer
from benchmarks.soak_lines import CRASHED, Ways
from tests.e2e.hosts.listening import certify
from tests.support.client import PATIENCE
from tests.support.league import add_bbs
from tests.support.site import eventually
from tests.support.tables import every_table
from yowzie.store import cup

MINUTES = float(os.environ.get("SOAK_MINUTES", "60"))
ROUNDS, STEPS_A_SECOND, SEED = 12, 32, 1
# What each may grow by in the second half. A pool adds a thread whenever all of its own are busy,
# and a task may be waiting to write the bulletins or a snapshot.
SLACK = {
    "resident KiB": 2048,
    "live objects": 2000,
    "live blocks with caches emptied": 4000,
    "descriptors": 0,
    "threads": 2,
    "tasks": 2,
    "files": 2,
    "calls listed as on": 0,
}
_CUPS = """
    SELECT count(*), total(iif(ends_at IS NULL, round, round - 1)), count(champion) FROM cups
"""
_CUP_ENTRIES = """
    SELECT DISTINCT week, player FROM cup_duels JOIN seats USING (table_id) WHERE player IS NOT NULL
"""


def _say(text):
    print(text, file=sys.stderr, flush=True)


def _listed(counts, most=None):
    listed = (f"{count:,} {what}" for what, count in (+Counter(counts)).most_common(most))
    return ", ".join(listed) or "none"


def _wander(wanderers, end, cut_short):
    due = time.monotonic()
    for wanderer in cycle(wanderers):
        if time.monotonic() > end or cut_short.is_set():
            break
        for each in wanderers:
            each.listen()
        wanderer.step()
        # Up to a second that a busy machine has taken is made up for.
        due = max(due + 1 / STEPS_A_SECOND, time.monotonic() - 1)
        time.sleep(max(0, due - time.monotonic()))
    for wanderer in wanderers:
        wanderer.hang_up()


def _descriptors(server):
    """What each of the server's descriptors is open on."""
    targets = []
    for descriptor in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            targets.append(descriptor.readlink())
    return targets


def _go_to_round(server, number):
    """Move to a round's first day, counting over all weeks. A call then clears up after kills."""
    site, (weeks, its_round) = server.site, divmod(number, cup.ROUNDS)
    moved_calendar.move(site, 7 * weeks + cup.DAYS_IN_A_ROUND * its_round)
    server.process.send_signal(signal.SIGUSR1)
    for draft in site.folder.path.rglob("*.yowzie-draft"):
        os.utime(draft, (0, 0))  # they age by the real calendar
    caller = server.dial()
    try:
        caller.sign_in("").ask("u", "What next?")
    finally:
        site.let_go(caller)


def _from_outside(server):
    """The figures once the server has closed the database, as it does when it has nothing to do."""
    folder, seconds_closed = server.site.folder, 0
    for _ in range(PATIENCE):  # a server that never rests is measured as it is
        time.sleep(1)
        figures = {
            "resident KiB": server.memory // 1024,
            "threads": len(os.listdir(f"/proc/{server.process.pid}/task")),
            "files": len(list(folder.path.rglob("*"))),
        }
        descriptors = _descriptors(server)
        seconds_closed = 0 if folder.database.resolve() in descriptors else seconds_closed + 1
        if seconds_closed == 3:
            break
    return figures | {"descriptors": len(descriptors)}


def _sample(server):
    outside, report = _from_outside(server), server.site.elsewhere / soak_probe.REPORT
    [(outside["calls listed as on"],)] = server.site.sql("SELECT count(*) FROM calls")
    report.unlink(missing_ok=True)
    server.process.send_signal(soak_probe.LOOK)
    eventually(report.exists)
    return outside | json.loads(report.read_text())


def _cpu_seconds(server):
    """Of the callers, the doors that have ended, and the server."""
    return sum(os.times()[:4]) + server.cpu_seconds


def _cup_counts(site):
    [(cups, rounds, champions)] = site.sql(_CUPS)
    duels = {table_id for (table_id,) in site.sql("SELECT table_id FROM cup_duels")}
    return {
        "cups": cups,
        "entries": len(site.sql(_CUP_ENTRIES)),
        "games finished": sum(
            game["id"].rpartition("-")[0] in duels and not game.get("conceded")
            for game in site.games
        ),
        "rounds ended": int(rounds),
        "champions": champions,
    }


def _some_of_each(what, counts):
    figure = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    return what, figure, "", "some of each", all(counts.values())


def _what_was_done(site, tally):
    yield _some_of_each("calls", {way: tally.calls[way] for way in Ways.NAMES})
    yield _some_of_each("screens answered", {way: tally.answers[way] for way in Ways.NAMES})
    went_wrong = tally.endings["stuck"] or tally.endings[CRASHED]
    yield "how calls ended", _listed(tally.endings), "", "none stuck or failed", not went_wrong
    yield "the callers' own hiccups", _listed(tally.hiccups), "", "", None
    yield "games posted", _listed(game["mode"] for game in site.games), "", "", None
    yield _some_of_each("the weekly cup", _cup_counts(site))
    seen = {
        "of a game watched": tally.sights["Watching"],
        "with talk": tally.sights[": Good luck"],
        "of a board": tally.sights["All time"],
        "of a replay": tally.prompts["Replay:"],
    }
    yield _some_of_each("screens seen", seen)


def _what_grew(samples):
    halfway, last = samples[(len(samples) - 1) // 2], samples[-1]
    for what in (*SLACK, "entries in caches"):
        figures = " ".join(str(sample[what]) for sample in samples)
        shown = f"{last[what]:,} at the end ({figures})", f"{halfway[what]:,} halfway"
        if what in SLACK and last is not halfway:
            yield what, *shown, f"{SLACK[what]:,} more", last[what] - halfway[what] <= SLACK[what]
        else:
            yield what, *shown, "", None
    grown = Counter(last["types"]) - Counter(halfway["types"])
    yield "the types that grew most since halfway", _listed(grown, 6), "", "", None


def _what_was_lost(site, tally):
    games = [game for game in site.games if "total" in game]
    posted = Counter((game["name"].partition("@")[0], game["total"]) for game in games)
    ids = Counter(game["id"] for game in games)
    seats = [seat.saved for table in every_table(site) for seat in table.seats if seat.player]
    at_tables = [saved.id for saved in seats if saved and saved.game.over]
    lost = [*(tally.finished - posted).elements(), *set(at_tables) - set(ids)]
    twice = len(games) - len(ids)
    if lost:
        _say(f"Lost: {lost}")
    figure = f"{len(lost)} lost, {twice} posted twice"
    finished = f"{tally.finished.total():,} final scores shown, {len(at_tables):,} finished seats"
    yield "games", figure, finished, "none", not (lost or twice)


def _what_went_wrong(site, complaints):
    crashes = (site.log + complaints).count("Traceback")
    yield "crashes in the log", str(crashes), "", "none", not (crashes or complaints)
    checked = site.run("check")
    yield "`yowzie check`", f"exits {checked.returncode}", "", "0", not checked.returncode
    if crashes or complaints or checked.returncode:
        unusual = (line for line in site.log.splitlines() if " call by " not in line)
        _say("\n".join([*unusual, complaints, checked.stdout, checked.stderr]))


def _serve(site):
    """Start a server on every port, with doors that relay to it. Returns it, and a league's BBS."""
    site.program = moved_calendar.PROGRAM
    moved_calendar.move(site, 0)
    # All the callers have one address, and a call that has ended may count for a moment more.
    settings = {"time_zone": "UTC", "max_per_address": 2 * NODES, **certify(site.path)}
    site.configure(**settings)
    relayed, direct = add_bbs(site, "OWL"), add_bbs(site, "FOX")
    ports = {"web_port": 0, "ssh_port": 0, "rlogin_port": 0}
    # In a session of its own it is spared the Ctrl-C that cuts a run short.
    server = site.serve(program=soak_probe.PROGRAM, start_new_session=True, **ports)
    site.configure(server=f"127.0.0.1:{server.rlogin_port}", secret=relayed.secret, **settings)
    return server, direct


def _soak(site):
    server, bbs = _serve(site)
    chance, tally, samples, cut_short = random.Random(SEED), Tally(), [], Event()
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, lambda *_: cut_short.set())
    ways = Ways(server, bbs, chance)
    wanderers = [Wanderer(node, ways, chance, tally) for node in range(NODES)]
    _say(f"Soaking for {MINUTES:g} minutes in {site.path}. The server is {server.process.pid}.")
    start, cpu = time.monotonic(), _cpu_seconds(server)
    for wanderer in wanderers:
        wanderer.call_by_each_name()
    for number in range(1, ROUNDS + 1):
        _wander(wanderers, start + MINUTES * 60 * number / ROUNDS, cut_short)
        if server.process.poll() is not None:
            sys.exit(f"The server has died.\n{server.process.stderr.read()}{site.log[-4000:]}")
        with tally.counting_hiccups("moving the calendar"):
            _go_to_round(server, number)
        seconds = time.monotonic() - start
        share = (_cpu_seconds(server) - cpu) / seconds
        pace = f"{seconds / 60:.1f} minutes, {tally.calls.total():,} calls, {share:.0%} of a core"
        with tally.counting_hiccups("measuring"):
            samples.append(_sample(server))
            figures = ", ".join(f"{samples[-1][what]:,} {what}" for what in SLACK)
            _say(f"{number} of {ROUNDS}: {pace}; {figures}; cup: {_listed(_cup_counts(site))}")
        if cut_short.is_set():
            break
    yield "the run, with its callers and doors", pace, "", "", None
    yield "times measured at rest", str(len(samples)), "", str(ROUNDS), len(samples) == ROUNDS
    if samples:
        yield from _what_grew(samples)
    for wanderer in wanderers:
        wanderer.call_by_each_name()
    yield from _what_was_done(site, tally)
    complaints = server.stop()
    yield from _what_was_lost(site, tally)
    yield from _what_went_wrong(site, complaints)


def measure(site):
    for what, *cells in _soak(site):
        yield f"soak: {what}", *cells
