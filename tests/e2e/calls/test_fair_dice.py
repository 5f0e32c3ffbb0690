"""Dice that somebody else could have seen win nothing that lasts, and give no answers away."""

import re
from datetime import date, timedelta

import pytest

from tests.support.client import BOXES
from tests.support.games import line, saved_game, seed
from tests.support.tables import boards
from tests.support.visit import COLOR, PLAIN, stored, turns, visit, with_services
from yowzie import dates
from yowzie.features.modes.versus import Match
from yowzie.game.accounts import Account
from yowzie.rules.boxes import Box
from yowzie.store import score_progress
from yowzie.store.boards import Kind, Rows
from yowzie.store.modes import Mode
from yowzie.store.names import Realm

NOT_YET = "The coach's game opens on"


@pytest.fixture
def wait(monkeypatch):
    def days(number):
        later = dates.now() + timedelta(number)
        monkeypatch.setattr(dates, "now", lambda: later)

    return days


def test_scouted_daily_dice_set_no_record_and_the_scout_is_on_the_board(site):
    site.configure(ranked="solo, daily, versus, table")
    site.add_lines(*(line("Ann", 5, realm=Realm.BBS) for _ in range(4)))
    visit(site, "d" + turns(BOXES[:12]), name="Scout")
    finish = visit(site, "d" + turns(), name="Ann").last
    visit(site, "fnShark\r" + turns(), name="Ann")
    live = boards(site)
    assert [(row["best"], row["games"]) for row in live["all_time"] + live["month"]] == [(5, 4)] * 2
    assert (live["skill"], [row["name"] for row in live["daily"]]) == ([], ["Ann"])
    assert ("RECORD" in finish.text, "1st of 1 on these dice" in finish.text) == (False, True)
    assert [game["counts"] for game in site.games[4:]] == [["daily", "bbses"], []]
    site.write(score_progress.start_over)
    assert boards(site) == live
    assert re.search("- +Scout +unfinished", visit(site, "s3", name="Cy").last.text)


def test_daily_dice_of_earlier_releases_keep_their_places(site):
    site.add_lines(*(line("Old", 300, date.today() - timedelta(n), mode="daily") for n in range(5)))
    live = boards(site)
    assert [live[kind][0]["name"] for kind in ("month", "all_time", "skill")] == ["Old"] * 3


@pytest.mark.parametrize("window", [(80, 24), (40, 24)])
@pytest.mark.parametrize("terminal", [COLOR, PLAIN], ids=["color", "plain"])
def test_a_try_that_was_left_is_on_its_days_board_for_good(site, wait, terminal, window):
    def board(keys):
        return visit(site, keys, name="Cy", terminal=terminal, window=window).last.text

    visit(site, "d", name="Scout")
    assert re.search("Scout +unfinished", board("s3"))
    wait(2)
    assert "Scout" not in board("s3")
    finish = visit(site, "d" + turns(), name="Scout").last  # too late, so it is practice
    visit(site, "d", name="Scout")
    assert re.search("Scout +unfinished", board("s3e"))
    assert "share" not in finish.text


def test_an_unfinished_try_is_in_the_bulletins_until_it_is_finished(site):
    site.add_lines(line("Lark", 200, mode="daily"))
    visit(site, "d", name="Scout")
    bulletins = [path for path in site.folder.path.rglob("*.asc") if "Lark" in path.read_text()]
    assert {"bulletin", "daily", "today"} <= {
        path.stem for path in bulletins if re.search("Scout +unfinished", path.read_text())
    }
    visit(site, "d" + turns(), name="Scout")
    assert not any("unfinished" in path.read_text() for path in bulletins)


@pytest.mark.parametrize("remedy", ["ban", "remove"])
def test_the_sysop_can_take_an_unfinished_try_off_the_board(site, remedy):
    visit(site, "d", name="Scout")
    assert site.run("players", remedy, "Scout").returncode == 0
    assert "Scout" not in site.run("scores").stdout


def test_unfinished_tries_are_paged_after_the_ranked_ones(site):
    site.add_lines(*(line(f"P{n}", 200 - n, mode="daily") for n in range(3)))
    for name in "CAB":
        visit(site, "d", name=name)
    pages = [site.ask(lambda b, n=n: b.board(Kind.DAILY, Rows(n, 2))) for n in (0, 2, 4)]
    assert [([(e.row, e.name) for e in page.entries], page.more) for page in pages] == [
        ([(1, "P0"), (2, "P1")], True),
        ([(3, "P2"), (4, "A")], True),
        ([(5, "B"), (6, "C")], False),
    ]


@pytest.mark.parametrize("keys", ["s3{}c", "s3{}rap", "m1p"], ids=["board", "replay", "my games"])
def test_the_coachs_game_opens_when_nobody_can_still_play_its_dice(site, wait, keys):
    finish, review = visit(site, "d" + turns(), "\rvp").shots[1:]
    assert ("perfect play scored" in finish.text, NOT_YET in review.text) == (True, True)
    for days, earlier in enumerate(["", "e", "e"]):
        shown = visit(site, keys.format(earlier)).last.text
        assert (NOT_YET in shown, "Replay: Perfect play" in shown) == (days < 2, days == 2)
        wait(1)


def test_the_computer_plays_no_turn_before_the_player_has_finished_it(site):
    async def turns_shown(services):
        account, shown = Account(services, None), []
        saved = saved_game(seed(1), mode=Mode.VERSUS, opponent="oracle")
        match = Match(services, account, saved)
        for move in (1, 2), (3,), Box.CHANCE, (1,):
            await match.submit(move)
            shown.append((await match.state()).rival.card.filled)
        return shown

    assert with_services(site, turns_shown) == [0, 0, 1, 1]


def test_a_watcher_sees_only_the_throw_that_the_player_sees(site):
    server = site.serve()
    ann, bob = (server.dial().sign_in(name) for name in ("Ann", "Bob"))
    ann.ask("p", "Roll which dice?")
    bob.ask("w", "Watch whom?")
    bob.until(lambda: "playing a game" in bob.screen.text)
    bob.type("1")
    bob.until(lambda: "Watching Ann" in bob.screen.text and bob.screen.dice == ann.screen.dice)
    bob.type("?tvp135")  # no key of a game or a replay does anything here
    ann.ask("12345\n", "Roll which dice?")
    now = stored(site, name="Ann", realm=Realm.PORT).game
    bob.until(lambda: "Roll 2" in bob.screen.text and bob.screen.dice == now.dice)
    assert len(now.moves) == 1
