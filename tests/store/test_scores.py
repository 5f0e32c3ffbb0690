import random
from datetime import date

import pytest

from tests.support.games import line, many_lines
from yowzie.store import jsonlines
from yowzie.store.boards import Boards, Kind
from yowzie.store.names import Player, Via
from yowzie.store.records import decode
from yowzie.store.scores import STEP_BYTES, ScoreFile


def board(scores):
    entries = Boards(scores.read_all(), date.today()).board(Kind.ALL_TIME).entries
    return [(entry.name, entry.best, entry.games) for entry in entries]


def holding(site, *lines):
    site.folder.scores.write_bytes(b"".join(lines))
    return ScoreFile(site.folder)


DAMAGED = {
    "torn": line("Torn", 300)[:90] + b"\n",
    "torn in a list": line("Torn", 300).split(b'],"ended')[0] + b"\n",
    "prose": b"Zaphod got 341 on Tuesday\n",
    "not UTF-8": line("Jose", 300).replace(b"Jose", b"Jos\x82"),
    "a list": b"[1, 2]\n",
    "deep": b"[" * 50_000 + b"\n",
    "long": b"x" * (3 * STEP_BYTES) + b"\n",
    "no total": line("X", 300).replace(b'"total"', b'"totl"'),
    "text total": line("X", "300"),
    "impossible total": line("X", 9999),
    "few boxes": line("X", 300, boxes=[1]),
    "no name": line("", 300),
    "odd name": line(["X"], 300),
    "odd way in": line("X", 300, via="modem"),
    "odd date": line("X", 300, ended="yesterday"),
    "odd cost": line("X", 300, lost=float("nan")),
    "half a match": line("X", 300, mode="versus"),
}


@pytest.mark.parametrize("damaged", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_line_is_logged_stays_and_costs_no_other(site, caplog, damaged):
    scores = holding(site, line("Before", 200), damaged, line("After", 100))
    before = site.folder.scores.read_bytes()
    scores.post(decode(line("Posted", 50)))
    assert board(scores) == [("Before", 200, 1), ("After", 100, 1), ("Posted", 50, 1)]
    assert caplog.text.count("line 2 is damaged") == 1
    assert site.folder.scores.read_bytes().startswith(before)


def test_a_line_torn_at_any_byte_does_not_swallow_the_next(site):
    torn = line("Torn", 300)
    for size in range(1, len(torn) - 1, 7):
        holding(site, torn[:size]).post(decode(line("Next", 100)))
        assert board(ScoreFile(site.folder)) == [("Next", 100, 1)]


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
    scores = holding(site, saved(line("Zoë", 200) + line("Al", 100)))
    assert board(scores) == board(scores) == [("Zoë", 200, 1), ("Al", 100, 1)]
    assert not scores.skipped


def test_a_newer_line_is_left_alone_and_named(site, caplog):
    assert board(holding(site, line("Future", 300, v=2), line("Al", 100))) == [("Al", 100, 1)]
    assert "line 1 was written by a newer Yowzie" in caplog.text


def test_random_damage_never_raises_or_costs_another_line(site):
    chance, good = random.Random(1), list(many_lines(300))
    lines = []
    for whole in good:
        spoiled = bytearray(line("Spoiled", 0))
        for _ in range(chance.randint(1, 4)):
            spoiled[chance.randrange(len(spoiled) - 1)] = chance.randrange(256)
        lines += [chance.choice([bytes(spoiled), chance.randbytes(200) + b"\n"]), whole]
    assert {decode(whole)["id"] for whole in good} <= holding(site, *lines).read_all().ids


def test_posting_twice_writes_once(site):
    record = decode(line("Al", 100))
    for _ in range(2):
        ScoreFile(site.folder).post(record)
    assert site.games == [record]


def test_only_new_lines_are_read(site, monkeypatch):
    scores = holding(site, *many_lines(3000))
    assert scores.read_all().counted == 3000
    seen, values, new = [], jsonlines.values, line("New", 375, id="new")
    monkeypatch.setattr(
        jsonlines, "values", lambda lines, n: seen.extend(lines) or values(lines, n)
    )
    with open(site.folder.scores, "ab") as file:
        file.write(new)
    assert board(scores)[0] == ("New", 375, 1)
    assert b"".join(seen) == new.rstrip()


def test_a_file_edited_under_a_running_reader_is_read_afresh(site):
    scores = holding(site, line("Al", 100), line("Bo", 200))
    assert len(board(scores)) == 2
    holding(site, line("Cy", 10), line("Di", 20), line("Ed", 30))
    assert [name for name, *_ in board(scores)] == ["Ed", "Di", "Cy"]
    site.folder.scores.unlink()
    assert board(scores) == []


def test_removal_reaches_a_running_reader_and_can_be_undone(site):
    scores = holding(site, line("Al", 100), line("Bo", 200), line("BO", 250))
    assert board(scores) == [("Bo", 250, 2), ("Al", 100, 1)]
    assert ScoreFile(site.folder).remove(Player(Via.PORT, "bo")) == 2
    assert board(scores) == [("Al", 100, 1)]
    site.folder.removed.write_text("")
    assert board(scores) == [("Bo", 250, 2), ("Al", 100, 1)]
