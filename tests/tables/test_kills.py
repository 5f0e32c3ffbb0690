"""A death at any point loses no move and counts no game twice."""

import random
from itertools import count

import pytest

from tests.support.bbs import PIPES, PTY, SOCKET, Door
from tests.support.client import BOXES
from tests.support.faulty import Faults
from tests.support.tables import boards, every_table, invite, join, says
from tests.support.visit import turns, visit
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
    assert len(live["ladder"]) == 6
    for index in site.folder.path.glob("index*"):
        index.unlink()
    assert boards(site) == live
    assert site.run("check").returncode == 0
    assert "Traceback" not in site.log


@pytest.mark.parametrize("share", ["0/3", "1/3", "2/3"])
@pytest.mark.parametrize("stage", ["making", "joining", "finishing"])
def test_a_kill_at_any_step(site, stage, share):
    """Each thing that is done to a stored file is a step, and the steps are shared out."""
    console = {"realm": Realm.CONSOLE}
    visit(site, "p", name="Bob", **console)
    opening = "f\nn\n\n" if stage == "making" else "f\n1\n"
    faults = Faults(site, "kill" if stage == "finishing" else "kill-at-a-table", share)
    for run in count():
        for path in [site.folder.scores, *site.folder.tables.rglob("*")]:
            if path.is_file():
                path.unlink()
        if stage != "making":
            visit(site, "f", "n", "Bob\r" if stage == "finishing" else "\r", turns(), name="Ann")
        if stage == "finishing":
            visit(site, "f", "1", turns(BOXES[:-1]), name="Bob", **console)
        typed = opening + ("\nm\n" if stage == "finishing" else "")
        died = site.run("play", "--name", "Bob", typed=typed, program=faults.program)
        if len(faults.tried) == run:
            break
        if stage == "finishing":  # the last move was not acknowledged, if it is not on file
            visit(site, "f", "1", turns("m"), name="Bob", **console)
            assert every_table(site)[0].closed
        else:
            begin = ("n", "\r") if not every_table(site) else ("1",)
            visit(site, "f", *begin, turns(), name="Bob", **console)
        [table] = every_table(site)
        assert [(game["name"], game["total"]) for game in site.games] == [
            (seat.player.name, seat.saved.game.card.total) for seat in table.seats
        ]
        assert site.games[-1]["name"] == "Bob"
    assert faults.tried
    assert died.returncode == 0
