import os
import random
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from itertools import count
from threading import Barrier

import pytest

from tests.support.bbs import Door
from tests.support.client import BOXES as LETTERS
from tests.support.client import PATIENCE
from tests.support.clocks import STRETCHED
from tests.support.faulty import Faults
from tests.support.games import line, random_move, saved_game, seed
from tests.support.site import eventually
from tests.support.visit import NAME, ScriptedLine, put, stored, turns, visit
from yowzie.rules.boxes import BOXES, Box
from yowzie.rules.game import write_move
from yowzie.store import database
from yowzie.store.names import Realm


def keys_for(move, game):
    stands = isinstance(move, Box) and game.rolls_left
    return ["\n"] * bool(stands) + [write_move(move) + "\n"]


@pytest.mark.parametrize("realm", [Realm.BBS, Realm.PORT])
def test_after_kill_9_at_seeded_points_the_dice_are_the_same(site, realm):
    """Each way in takes 25 of the 50 kills. Every other one lands with a move in flight."""
    chance, expected = random.Random(str(realm)), None
    for kill in range(26):
        if realm is Realm.BBS:
            host = Door(site, alias=NAME)
            caller = host.at_menu()
        else:
            host = site.serve()
            caller = host.dial().sign_in(NAME)
        caller.leave_menu("p")
        if expected:
            caller.ask("y")
            assert (stored(site, realm=realm).game, caller.screen.dice) in [
                (g, g.dice) for g in expected
            ]
        if stored(site, realm=realm).game.turn > 9:
            caller.ask("q\npn", "Roll which dice?")
        game = stored(site, realm=realm).game
        for _ in range(chance.randrange(4)):
            move = random_move(game, chance)
            for keys in keys_for(move, game):
                caller.ask(keys)
            game = game.play(move)
        assert caller.screen.dice == game.dice
        expected = [game]
        if kill % 2:
            move = random_move(game, chance)
            caller.type("".join(keys_for(move, game)))
            time.sleep(chance.uniform(0, 0.002))
            expected.append(game.play(move))
        host.process.kill()
        host.process.wait()
        shown = caller.screen.dice
        if realm is Realm.PORT and caller.until_hung_up() and caller.screen.dice != shown:
            expected = expected[-1:]  # it was shown, so it must have been saved


@pytest.mark.parametrize("kind", ["kill", "full"])
def test_a_game_counts_once_whichever_step_of_finishing_fails(site, kind):
    faults = Faults(site, kind)
    for run in count():
        name, game = f"Run {run}", saved_game(seed(run), BOXES[:-1])
        put(site, game, name)
        door = Door(site, alias=name, program=faults.program)
        caller = door.at_menu()
        caller.type("py\nm\n\x03")
        assert door.process.stdout.read() == b""
        door.close()
        shown = caller.until_hung_up()
        if len(faults.tried) == run:
            break
        fault = faults.tried[-1]

        def mine(game=game):
            return [each for each in site.games if each["id"] == game.id]

        if "Final score" in shown:
            assert len(mine()) == 1, fault
        elif kind == "full":
            assert "no space left on device" in shown, fault
        visit(site, name=name)
        if not stored(site, name=name).game.over:  # the move itself was never saved, nor shown
            visit(site, "py\rm\r", name=name)
        assert len(mine()) == 1, fault
        assert stored(site, name=name).posted
    for place in "committing save", "write in _append", "fsync in _append", "committing post":
        assert any(place in fault for fault in faults.tried), faults.tried


def test_the_score_is_synced_before_it_is_shown(site, monkeypatch):
    events, fsync, write = [], os.fsync, ScriptedLine.write

    def watched_fsync(descriptor):
        fsync(descriptor)
        if os.readlink(f"/proc/self/fd/{descriptor}") == str(site.folder.scores):
            events.append(f"{len(site.games)} synced")

    def watched_write(self, data):
        events.extend(["shown"] * data.count(b"Final score"))
        write(self, data)

    monkeypatch.setattr(os, "fsync", watched_fsync)
    monkeypatch.setattr(ScriptedLine, "write", watched_write)
    visit(site, "p" + turns())
    assert events == ["1 synced", "shown"]


def test_on_a_full_disk_the_caller_is_told_and_nothing_is_harmed(site):
    """The kernel refuses to let any file grow past a size, part of the way through a write."""
    earlier = line("Earlier", 200, note="x" * 20_000) * 200  # longer than the database will get
    site.folder.scores.write_bytes(earlier)
    server = site.serve()
    caller = server.dial().sign_in("Al")
    caller.leave_menu("p")

    def room(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    dice = caller.screen.dice
    room(site.folder.wal.stat().st_size + 2)
    caller.ask("12345\n")
    assert ("Not saved, so not played" in caller.text, caller.screen.dice) == (True, dice)
    room(len(earlier) + 100)
    caller.play_turns()
    assert "is not on the board yet" in caller.text
    assert b"Final score" not in caller.received
    room(resource.RLIM_INFINITY)
    caller.leave_menu("p")
    total = caller.leave_finish()
    assert site.folder.scores.read_bytes().startswith(earlier)
    assert f" {total} " in next(
        row for row in site.run("scores").stdout.splitlines() if " Al " in row
    )


def test_two_calls_under_one_name_cannot_fork_a_game(site):
    server = site.serve()
    first = server.dial().sign_in("Al")
    first.leave_menu("p")
    second = server.dial().sign_in("AL")
    second.ask("py", "Roll which dice?")
    first.ask("123\n")
    second.ask("45\n")
    assert "another call" in second.text
    assert second.screen.dice == first.screen.dice
    second.ask("\nm\n", "Roll which dice?")
    second.play_turns(LETTERS[:-1])
    first.ask("1\n")
    assert "finished in another call" in first.text
    assert first.screen.final_score == second.screen.final_score
    assert [game["moves"][:5] for game in site.games] == ["123 M"]


def test_sixteen_doors_and_the_server_finish_together(site):
    server = site.serve()
    doors = [Door(site, alias=f"Door {n}", node=n) for n in range(16)]
    callers = {f"Door {n}": door.at_menu() for n, door in enumerate(doors)}
    callers |= {f"Port {n}": server.dial().sign_in(f"Port {n}") for n in range(8)}
    together = Barrier(len(callers))

    def play(name):
        callers[name].type("p" + turns(LETTERS[:-1]).replace("\r", "\n") + "\n")
        callers[name].until(lambda: "Turn 13" in callers[name].text)
        together.wait(PATIENCE)
        callers[name].ask("m\n", "Press Enter")
        return name, callers[name].leave_finish()

    with ThreadPoolExecutor(len(callers)) as threads:
        shown = list(threads.map(play, callers))
    assert sorted((game["name"], game["total"]) for game in site.games) == sorted(shown)


def at_the_last_move(site, name, realm=Realm.PORT):
    put(site, saved_game(seed(1), BOXES[:-1]), name, realm)


def test_a_held_lock_stalls_only_those_who_need_it(site):
    names = [f"Waiter {n}" for n in range(12)]  # more than the server has threads
    for name in *names, "Other":
        at_the_last_move(site, name)
    server = site.configure(max_per_address=0).serve()
    waiting = [server.dial().sign_in(name) for name in names]
    for caller in waiting:
        caller.ask("py\n", "Score in which box?")
    with site.locked():
        for caller in waiting:
            caller.type("m\n")
        other = server.dial().sign_in("Other")
        other.leave_menu("s")
        other.ask("\npy", "Roll which dice?")
        server.dial().sign_in("").play_game()  # a guest's game is not stored
        assert site.games == []
    assert all(caller.leave_finish() >= 0 for caller in waiting)
    assert len(site.games) == 12


def test_a_stuck_disk_stalls_neither_others_keys_nor_the_shutdown(site):
    for name in "Stuck", "Other":
        at_the_last_move(site, name)
    faults = Faults(site, "stuck")
    server = site.serve(program=faults.program)
    stuck, other = server.dial().sign_in("Stuck"), server.dial().sign_in("Other")
    stuck.type("py\nm\n")
    eventually(lambda: faults.tried)
    other.ask("h", "Press Enter")
    assert server.stop() == ""
    assert "shutting down" in stuck.until_hung_up()


def test_a_lock_that_is_never_freed_is_reported(site, monkeypatch, caplog):
    at_the_last_move(site, NAME, Realm.BBS)
    with ExitStack() as held:

        def lock():
            held.enter_context(site.locked())
            monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)

        refused = visit(site, "py\r", lock, "m\r").last
        assert "Not saved, so not played: the files are locked" in refused.text
    assert not stored(site).game.over
    put(site, saved_game(seed(1), BOXES))
    with site.locked():
        assert "the files are locked" in visit(site).last.text
    assert "the database was locked" in caplog.text
    monkeypatch.setattr(database, "LOCK_SECONDS", STRETCHED)
    assert "is recorded" in visit(site).last.text
    assert len(site.games) == 1


@pytest.mark.parametrize("waits_for", ["a lock", "the disk"])
@pytest.mark.parametrize(("leave", "logged"), [("\x03", "Ctrl-C"), (None, "hung up")])
def test_a_door_that_waits_leaves_with_its_caller(site, waits_for, leave, logged):
    at_the_last_move(site, NAME, Realm.BBS)
    faults = Faults(site.with_real("STALL_SECONDS", "EXIT_SECONDS"), "stuck")
    door = Door(site, alias=NAME, program=faults.program)
    door.at_menu().ask("py\n", "Score in which box?")
    with site.locked() if waits_for == "a lock" else nullcontext():
        door.caller.type("m\n")
        eventually(lambda: waits_for == "a lock" or faults.tried)
        door.caller.type(leave) if leave else door.caller.close()
        eventually(lambda: f": {logged} after" in site.log)
        door.skip_until_gone()
        assert door.process.returncode == 0
    visit(site)
    assert len(site.games) == (waits_for == "the disk")
    assert stored(site).posted == (waits_for == "the disk")


def test_play_goes_on_when_the_score_file_is_moved_away(site):
    server = site.serve()
    caller = server.dial().sign_in("Al")
    caller.play_game()
    caller.leave_menu("d")
    caller.play_turns(LETTERS[:5])
    site.folder.scores.rename(site.path / "first")
    caller.play_turns(LETTERS[5:])
    total = caller.leave_finish()
    assert [game["total"] for game in site.games] == [total]
    site.folder.scores.rename(site.path / "second")
    newcomer = server.dial().sign_in("Bo")
    assert "No high score yet" in newcomer.text
    assert f"High score {newcomer.play_game()} by Bo" in newcomer.text
    assert server.stop() == ""


def test_callers_beyond_the_open_file_limit_are_turned_away_first(site):
    site.configure(max_callers=0, max_per_address=0)
    server = site.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)))
    caller = server.dial().sign_in("Al")
    crowd = [server.dial() for _ in range(150)]
    assert "all lines are busy" in crowd[-1].until_hung_up()
    assert caller.play_game("d") == site.games[0]["total"]
    assert b"1st of 1 on these dice" in caller.received
    for each in crowd:
        each.close()
    eventually(lambda: len(os.listdir(f"/proc/{server.process.pid}/fd")) < 20)
    server.dial().sign_in("Bo")
    assert (server.stop(), "storage failed" in site.log) == ("", False)


def test_a_door_on_a_disk_that_is_full_already_says_so_and_harms_nothing(site):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    visit(site, "p12\r")
    door = Door(site, alias=NAME, preexec_fn=no_room)
    door.caller.expect_text("Yowzie cannot keep scores just now")
    assert door.process.wait(PATIENCE) == 1
    assert b"Traceback" not in door.process.stdout.read()
    assert stored(site).moves == "12"
