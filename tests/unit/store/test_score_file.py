"""How the database follows the score file, and how games are posted to it."""

import json
from datetime import date

import pytest

from tests.support.games import line, many_lines, post
from tests.support.visit import turns, visit
from yowzie.store import jsonlines, players, renaming, score_file, score_progress
from yowzie.store.boards import Kind
from yowzie.store.errors import StoreError
from yowzie.store.names import Player, Realm
from yowzie.store.players import Claim

AL = Player(Realm.PORT, "Al")


def names(site, kind=Kind.ALL_TIME):
    return [entry.name for entry in site.ask(lambda boards: boards.board(kind)).entries]


def version_3(name, total, player, counts=("month", "all_time"), **more):
    return line(name, total, v=3, rules="classic", player=player, counts=counts, **more)


@pytest.fixture
def counted(site):
    site.add_lines(line("Al", 100), line("Bo", 200))
    assert names(site) == ["Bo", "Al"]
    return site


def test_added_lines_are_taken_in(counted):
    counted.add_lines(line("Cy", 150))
    assert names(counted) == ["Bo", "Cy", "Al"]


def test_moving_it_away_is_a_fresh_start_that_keeps_players_and_can_be_undone(counted):
    counted.write(players.set_password, players.Login(AL), b"hashed")
    away = counted.folder.scores.rename(counted.path / "last year")
    assert names(counted) == []
    post(counted, line("Cy", 10))
    assert (names(counted), counted.read(players.claim, AL)) == (["Cy"], Claim.LOCKED)
    away.replace(counted.folder.scores)
    assert names(counted) == ["Bo", "Al"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda data: data.splitlines(True)[0], ["Al"]),
        (lambda data: data.replace(b'"Bo"', b'"Cy"'), ["Cy", "Al"]),
        (lambda _: line("Cy", 10) + line("Di", 20) + line("Ed", 30), ["Ed", "Di", "Cy"]),
        (lambda _: b"", []),
    ],
    ids=["shorter", "as long", "longer", "empty"],
)
def test_another_file_is_read_from_its_start(counted, edit, expected):
    counted.folder.scores.write_bytes(edit(counted.folder.scores.read_bytes()))
    assert names(counted) == expected


def test_a_post_ends_a_last_line_that_had_no_end(counted):
    counted.add_lines(line("Cy", 150).rstrip())
    assert names(counted) == ["Bo", "Cy", "Al"]
    post(counted, line("Di", 300))
    assert [game["name"] for game in counted.games] == ["Al", "Bo", "Cy", "Di"]
    assert (names(counted), counted.ask(lambda b: score_file.skipped(b.db))) == (
        ["Di", "Bo", "Cy", "Al"],
        {},
    )


def test_posting_twice_writes_once(site):
    game = line("Al", 100)
    for _ in range(2):
        post(site, game)
    assert [each["id"] for each in site.games] == [json.loads(game)["id"]]


@pytest.mark.parametrize("not_taken_in", [0, 100])
def test_a_line_that_was_written_but_not_committed_is_not_written_again(
    site, monkeypatch, not_taken_in
):
    monkeypatch.setattr(jsonlines, "STRETCH_BYTES", 3000)
    site.add_lines(*many_lines(not_taken_in), line("Al", 100, id="once"))
    post(site, line("Al", 100, id="once"))
    post(site, line("Al", 100, id="on"))
    assert [game["id"] for game in site.games[not_taken_in:]] == ["once", "on"]


def test_a_new_line_names_its_player_and_what_it_counts_for(site):
    visit(site, "p" + turns())
    visit(site, "d" + turns())
    visit(site, "v1", turns("a"), "q\r", "vn1")
    visit(site, "fnRookie\r", turns())
    post(site, line("Al", 100, practice=True))
    post(site, line("Al", 100, mode="daily", late=True))
    uids = dict(site.sql("SELECT name, uid FROM players"))
    assert all((game["v"], game["player"]) == (3, uids[game["name"]]) for game in site.games)
    assert [game["counts"] for game in site.games] == [
        ["month", "all_time", "skill"],
        ["daily", "bbses"],
        [],
        [],
        [],
        ["daily"],
    ]


def test_a_line_counts_only_for_what_it_says_and_what_its_kind_can(site):
    site.add_lines(
        version_3("Ever", 300, "a", ["all_time", "of a later release"]),
        version_3("Solo", 200, "b", ["month", "all_time", "daily"]),
        version_3("Hinted", 350, "c", practice=True),
        version_3("Daily", 100, "d", ["daily"], mode="daily"),
    )
    boards = [names(site, kind) for kind in (Kind.ALL_TIME, Kind.MONTH, Kind.DAILY)]
    assert boards == [["Ever", "Solo"], ["Solo"], ["Daily"]]


def test_a_renamed_players_games_stay_theirs_when_the_file_is_read_again(site):
    site.add_lines(line("Al", 100))
    post(site, line("Al", 200))
    site.write(renaming.rename, AL, Player(Realm.PORT, "Albert"))
    post(site, line("Al", 150))
    site.write(score_progress.start_over)
    board = site.ask(lambda boards: boards.board(Kind.ALL_TIME))
    assert [(entry.name, entry.games) for entry in board.entries] == [("Albert", 2), ("Al", 1)]


def test_a_score_file_alone_gives_the_boards_and_opens_no_name(site):
    site.add_lines(
        version_3("Al", 300, "first"),
        version_3("Albert", 100, "first"),
        version_3("Al", 200, "second"),
        version_3("Bo", 50, "third", realm=Realm.BBS),
        line("Old", 10, date(2001, 1, 1)),
    )
    assert names(site) == ["Albert", "Al", "Bo", "Old"]
    claims = [site.read(players.claim, Player(Realm.PORT, name)) for name in ("Al", "Albert")]
    assert claims == [Claim.LOCKED] * 2
    assert visit(site, name="Bo").last.prompt == "Your choice?"


def test_a_game_is_replayed_from_its_line_even_if_an_editor_joined_it(site):
    site.add_lines(line("Al", id="a").rstrip(), line("Bo", id="b"), line("Cy", 1, id="false"))
    names(site)
    assert [site.read(score_file.game_at, each).over for each in "ab"] == [True, True]
    with pytest.raises(StoreError, match="do not give its score"):
        site.read(score_file.game_at, "false")
