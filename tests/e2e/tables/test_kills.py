"""A death at any point loses no move and counts no game twice."""

import random
import shutil
from itertools import count

import pytest

from tests.support.bbs import PIPES, PTY, SOCKET, Door
from tests.support.client import BOXES
from tests.support.faulty import Faults
from tests.support.tables import boards, every_table, invite, join, run_out_of_time, says
from tests.support.visit import turns, visit
from yowzie.store import score_progress
from yowzie.store.names import Realm


def test_six_seats_over_doors_and_the_server_with_kills(site):
    chance, hosts = random.Random(6), {"Ann": SOCKET, "Bob": PTY, "Cy": PIPES}
    names, server, doors, callers = [*hosts, "Di", "Ed", "Flo"], site.serve(), {}, {}
    played = dict.fromkeys(names, 0)

    def call(name):
        if name in hosts:
            doors[name] = Door(site, hosts[name], name, node=names.index(name) + 1)
            return doors[name].at_menu()
        return server.dial().sign_in(name)

    for name in names:
        callers[name] = invite(call(name), "") if name == "Ann" else join(call(name))
    order = [name for name in names for _ in BOXES[:-1]]
    chance.shuffle(order)
    kills = chance.sample(range(len(order)), 8)
    for step, name in enumerate(order):
        caller, seat = callers[name], names.index(name)
        caller.ask(f"{seat % 5 + 1}\n", "Roll which dice?")
        caller.ask("\n", "Score in which box?")
        caller.type(BOXES[(played[name] + seat) % 13] + "\n")
        caller.expect("Roll which dice?")
        played[name] += 1
        if step in kills:
            process = doors[name].process if name in hosts else server.process
            process.kill()
            process.wait()
            server = server if name in hosts else site.serve()
            for lost in [name] if name in hosts else names[3:]:
                callers[lost] = join(call(lost))
            assert [seat.turns for seat in every_table(site)[0].seats] == list(played.values())
    for seat, name in enumerate(names):
        callers[name].type(f"\n{BOXES[(12 + seat) % 13]}\n")
    for caller in callers.values():
        caller.until(lambda c=caller: "The table" in c.text and "turn 13" not in c.text)
    [table] = every_table(site)
    totals = [seat.saved.game.card.total for seat in table.seats]
    for caller in callers.values():
        says(caller, "TOTAL " + " ".join(map(str, totals)))
    assert sorted((game["name"], game["total"]) for game in site.games) == sorted(
        zip(names, totals, strict=True)
    )
    live = boards(site)
    assert (live["ladder"], len(live["head_to_head"])) == ([], 10)
    site.write(score_progress.start_over)
    assert boards(site) == live
    assert site.run("check").returncode == 0
    assert "Traceback" not in site.log


BOB = {"name": "Bob", "realm": Realm.CONSOLE}


def after_each_kill(site, kind, typed, *expected_steps):
    """Have Bob type some keys and be killed, at each step in turn, always from the same start."""
    faults, start = Faults(site, kind), shutil.copytree(site.folder.path, site.path / "start")
    for run in count():
        ended = site.run("play", "--name", "Bob", typed=typed, program=faults.program)
        if len(faults.tried) == run:
            break
        yield faults.tried[-1]
        shutil.rmtree(site.folder.path)
        shutil.copytree(start, site.folder.path)
    assert ended.returncode == 0
    for step in expected_steps:
        assert any(tried.startswith(step) for tried in faults.tried), faults.tried


@pytest.mark.parametrize("stage", ["making", "joining", "finishing"])
def test_a_kill_at_any_step(site, stage):
    visit(site, "p", **BOB)
    if stage != "making":
        visit(site, "f", "n", "Bob\r" if stage == "finishing" else "\r", turns(), name="Ann")
    if stage == "finishing":
        visit(site, "f", "1", turns(BOXES[:-1]), **BOB)
    killing = {
        "making": ("kill-at-a-table", "f\nn\n\n", "committing make", "committed make"),
        "joining": ("kill-at-a-table", "f\n1\n", "committing sit", "committed sit"),
        "finishing": ("kill", "f\n1\n\nm\n", "committing move", "fsync", "committed post"),
    }
    for step in after_each_kill(site, *killing[stage]):
        if stage == "finishing":  # the last move was not acknowledged, if it is not on file
            visit(site, "f", "1", turns("m"), **BOB)
            assert every_table(site)[0].closed, step
        else:
            begin = ("n", "\r") if not every_table(site) else ("1",)
            visit(site, "f", *begin, turns(), **BOB)
        [table] = every_table(site)
        assert [(game["name"], game["total"]) for game in site.games] == [
            (seat.player.name, seat.saved.game.card.total) for seat in table.seats
        ], step
        assert site.games[-1]["name"] == "Bob"


def test_a_kill_at_any_step_of_closing_a_table_whose_time_is_up(site):
    visit(site, "f", "n", "\r", turns(), name="Ann")
    for name in "Cy", "Di":
        visit(site, "f", "1", turns("ab"), name=name)
    run_out_of_time(site, every_table(site)[0])
    steps = "committing close_overdue", "committed close_overdue", "fsync", "committed post"
    for step in after_each_kill(site, "kill-at-a-table", "q\n", *steps):
        visit(site, name="Ed")
        assert every_table(site)[0].closed, step
        posted = [(game["name"], "conceded" in game) for game in site.games]
        assert posted == [("Ann", False), ("Cy", True), ("Di", True)], step
