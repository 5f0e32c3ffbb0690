import os
import random
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import pytest

from tests.support.bbs import Door
from tests.support.client import BOXES as LETTERS
from tests.support.client import PATIENCE
from tests.support.faulty import Faults
from tests.support.games import line, random_move, saved_game, seed
from tests.support.site import eventually
from tests.support.visit import NAME, ScriptedLine, put, stored, turns, visit
from yowzie.rules.boxes import BOXES, Box
from yowzie.rules.game import write_move
from yowzie.store import files
from yowzie.store.modes import Mode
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
    for place in "write in append_if", "write in append_line", "fsync in append_line", "in replace":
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
    earlier = line("Earlier", 200) * 10
    site.folder.scores.write_bytes(earlier)
    server = site.serve()
    caller = server.dial().sign_in("Al")
    caller.leave_menu("p")

    def room(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    dice = caller.screen.dice
    room(site.files_of("Al").games[Mode.SOLO].stat().st_size + 2)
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


def test_a_held_lock_stalls_only_those_who_need_it(site):
    server = site.configure(max_per_address=0).serve()
    waiting = [server.dial().sign_in(f"Waiter {n}") for n in range(12)]  # more than its threads
    with files.locked(site.folder.lock):
        for caller in waiting:
            caller.type("p" + turns().replace("\r", "\n"))
        other = server.dial().sign_in("Other")
        other.leave_menu("s")
        other.ask("\np", "Roll which dice?")
        other.play_turns("abc")
        assert site.games == []
    assert all(caller.leave_finish() >= 0 for caller in waiting)
    assert len(site.games) == 12


def test_a_stuck_disk_stalls_only_its_caller_and_not_the_shutdown(site):
    server = site.serve()
    stuck = server.dial().sign_in("Stuck")
    os.mkfifo(site.files_of("Stuck").games[Mode.SOLO])  # opening it never returns
    stuck.type("p")
    server.dial().sign_in("Other").play_game()
    assert server.stop() == ""
    assert "shutting down" in stuck.until_hung_up()


def test_a_lock_that_is_never_freed_is_reported(site, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.1)
    with files.locked(site.folder.lock):
        assert "the files are locked" in visit(site, "p" + turns()).last.text
    assert "is recorded" in visit(site).last.text
    assert len(site.games) == 1


@pytest.mark.parametrize("lock", ["player", "scores"])
@pytest.mark.parametrize(("leave", "logged"), [("\x03", "Ctrl-C"), (None, "hung up")])
def test_a_door_that_waits_for_a_lock_leaves_with_its_caller(site, lock, leave, logged):
    put(site, saved_game(seed(1), BOXES[:-1]))
    door = Door(site.with_real("STALL_SECONDS", "LEAVING_SECONDS"), alias=NAME)
    door.at_menu().ask("py\n", "Score in which box?")
    with files.locked(site.folder.lock if lock == "scores" else site.files_of(NAME, "bbs").lock):
        door.caller.type("m\n")
        eventually(lambda: lock == "player" or stored(site).game.over)
        door.caller.type(leave) if leave else door.caller.close()
        assert door.process.wait(PATIENCE) == 0
    assert f": {logged} after" in site.log
    visit(site)
    assert len(site.games) == (lock == "scores")


@pytest.mark.parametrize("whole_folder", [False, True])
def test_play_goes_on_when_the_scores_folder_is_reset(site, whole_folder):
    def reset():
        eventually(lambda: not site.games or (site.folder.path / "bulletin.asc").exists())
        site.folder.path.rename(site.path / f"old{next(resets)}")
        if not whole_folder:
            site.folder.path.mkdir()

    server, resets = site.serve(), count()
    caller = server.dial().sign_in("Al", "secret")
    caller.play_game()
    caller.leave_menu("d")
    caller.play_turns(LETTERS[:5])
    reset()
    caller.play_turns(LETTERS[5:])
    total = caller.leave_finish()
    assert [game["total"] for game in site.games] == [total]
    reset()
    newcomer = server.dial().sign_in("Bo")
    assert "No high score yet" in newcomer.text
    assert f"High score {newcomer.play_game('d')} by Bo" in newcomer.text
    assert server.stop() == ""
    assert "call by" in site.log


def test_callers_beyond_the_open_file_limit_are_turned_away_first(site):
    site.configure(max_callers=0, max_per_address=0)
    server = site.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)))
    caller = server.dial().sign_in("Al")
    crowd = [server.dial() for _ in range(150)]
    assert "all lines are busy" in crowd[-1].until_hung_up()
    assert caller.play_game("d") == site.games[0]["total"]
    assert b"1st this month" in caller.received
    for each in crowd:
        each.close()
    eventually(lambda: len(os.listdir(f"/proc/{server.process.pid}/fd")) < 20)
    server.dial().sign_in("Bo")
    assert (server.stop(), "storage failed" in site.log) == ("", False)


def test_the_caller_hears_of_a_damaged_or_newer_game(site):
    path = site.files_of(NAME, Realm.BBS).games[Mode.SOLO]
    path.write_text("junk")
    arrival, playing = visit(site, "p").shots
    assert ("set aside" in arrival.text, playing.prompt) == (True, "Roll which dice?")
    path.write_text('{"v":99}\n')
    assert "newer Yowzie" in visit(site, "p").last.text
    assert path.read_text() == '{"v":99}\n'
