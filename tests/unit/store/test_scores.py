import random

import pytest

from tests.support.games import line, many_lines, post
from yowzie.store import removals, score_file
from yowzie.store.boards import Kind
from yowzie.store.jsonlines import STRETCH_BYTES, Fault, on_line
from yowzie.store.names import Player, Realm
from yowzie.store.results import roster


def board(site):
    entries = site.ask(lambda boards: boards.board(Kind.ALL_TIME)).entries
    return [(entry.name, entry.best, entry.games) for entry in entries]


def holding(site, *lines):
    site.folder.scores.write_bytes(b"".join(lines))
    return site


DAMAGED = {
    "no start": line("Torn", 300)[90:],
    "prose": b"Zaphod got 341 on Tuesday\n",
    "not UTF-8": line("Jose", 300).replace(b"Jose", b"Jos\x82"),
    "a list": b"[1, 2]\n",
    "deep": b"[" * 50_000 + b"\n",
    "long": b"x" * (3 * STRETCH_BYTES) + b"\n",
    "no total": line("X", 300).replace(b'"total"', b'"totl"'),
    "text total": line("X", "300"),
    "impossible total": line("X", 9999),
    "few boxes": line("X", 300, boxes=[1]),
    "no name": line("", 300),
    "odd name": line(["X"], 300),
    "odd way in": line("X", 300, via="modem"),
    "odd mode": line("X", 300, mode="table"),
    "odd rules": line("X", 300, rules="house"),
    "half a character": line("X", 300, id="ID").replace(b"ID", b"\\ud800"),
    "huge rival": line("X", 300, mode="versus", opponent="shark", opponent_total=10**30),
    "odd date": line("X", 300, ended="yesterday"),
    "odd cost": line("X", 300, lost=float("nan")),
    "no player": line("X", 300, v=3, rules="classic", counts=[]),
    "odd player": line("X", 300, v=3, rules="classic", counts=[], player="../x"),
    "no counts": line("X", 300, v=3, rules="classic", player="a1"),
    "half a match": line("X", 300, mode="versus"),
}


@pytest.mark.parametrize("damaged", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_line_is_logged_stays_and_costs_no_other(site, caplog, damaged):
    holding(site, line("Before", 200), damaged, line("After", 100))
    before = site.folder.scores.read_bytes()
    post(site, line("Posted", 50))
    assert board(site) == [("Before", 200, 1), ("After", 100, 1), ("Posted", 50, 1)]
    assert caplog.text.count("line 2 is damaged") == 1
    assert site.ask(lambda b: score_file.skipped(b.db)) == {2: Fault.DAMAGED}
    assert site.folder.scores.read_bytes().startswith(before)


def test_a_line_torn_at_any_byte_does_not_swallow_the_next(site):
    torn = line('Zoë "}\\', 300, mode="versus", opponent="shark", opponent_total=9)
    assert {next(on_line(torn[:size])) for size in range(1, len(torn) - 1)} == {Fault.TORN}
    for size in range(1, len(torn) - 1, 23):
        holding(site, torn[:size])
        post(site, line("Next", 100))
        post(site, torn)
        assert [best for _, best, _ in board(site)] == [300, 100]
        assert site.ask(lambda b: score_file.skipped(b.db)) == {}


def test_a_line_that_is_read_half_written_counts_once_it_is_whole(site):
    whole = b" " + line("Slow", 300)
    holding(site, line("Al", 100), whole[:50])
    assert len(board(site)) == 1
    with open(site.folder.scores, "ab") as file:
        file.write(whole[50:])
    assert (len(board(site)), site.ask(lambda b: score_file.skipped(b.db))) == (2, {})


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip(),
        lambda data: b"\n  " + data.replace(b"\n", b" \n\n"),
        lambda data: data.replace(b"\n", b"", 1),
        lambda data: b"\0" * 99 + data,
        lambda data: data * 2,
    ],
    ids=["Notepad", "no last newline", "blanks", "joined", "NULs", "same ids twice"],
)
def test_a_file_as_people_save_it_means_the_same(site, saved):
    holding(site, saved(line("Zoë", 200) + line("Al", 100)))
    assert board(site) == board(site) == [("Zoë", 200, 1), ("Al", 100, 1)]
    assert not site.ask(lambda b: score_file.skipped(b.db))


def test_a_newer_line_is_left_alone_and_named(site, caplog):
    assert board(holding(site, line("Future", 300, v=99), line("Al", 100))) == [("Al", 100, 1)]
    assert "line 1 was written by a newer Yowzie" in caplog.text


def test_random_damage_never_raises_or_costs_another_line(site):
    chance, good = random.Random(1), list(many_lines(300))
    lines = []
    for whole in good:
        spoiled = bytearray(line("Spoiled", 0, id="spoiled"))
        for _ in range(chance.randint(1, 4)):
            spoiled[chance.randrange(len(spoiled) - 1)] = chance.randrange(256)
        lines += [chance.choice([bytes(spoiled), chance.randbytes(200) + b"\n"]), whole]
    everyone = holding(site, *lines).ask(roster.everyone)
    assert sum(each.games for each in everyone if "Caller" in each.player.name) == 300


def test_a_removal_can_be_undone(site):
    holding(site, line("Al", 100), line("Bo", 200), line("BO", 250))
    bo = Player(Realm.PORT, "bo")
    assert board(site) == [("Bo", 250, 2), ("Al", 100, 1)]
    ids = site.read(removals.game_ids, bo)
    assert site.write(removals.remove, bo, ids) == 2
    assert board(site) == [("Al", 100, 1)]
    assert site.write(removals.restore, bo, ids) == 2
    assert board(site) == [("Bo", 250, 2), ("Al", 100, 1)]
