"""The boards against a plain recount, whatever happens to the score file or to their sums."""

import random
import sys
from datetime import date, timedelta

import pytest

from tests.support.games import line, many_lines, post, random_game
from tests.support.recount import as_recounted, recount
from tests.support.visit import with_services
from yowzie.store import jsonlines, removals, renaming, score_file, score_progress, scores
from yowzie.store.boards import Kind
from yowzie.store.modes import OWN_MODES, Mode
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.results import summing
from yowzie.store.results.queries import Boards
from yowzie.store.saved_games import SavedGame

PLAYERS = [Player(realm, f"Zoë {n}") for n in range(9) for realm in (Realm.BBS, Realm.PORT)]
ME = Player(Realm.BBS, "Caller 3")


def assert_agrees(site, me=ME, ranked=OWN_MODES):
    boards = site.configure(ranked=" ".join(ranked)).ask(as_recounted, me)
    assert boards == recount(site.folder, date.today(), me, ranked)


class History:
    """Things that happen to a scores folder, chosen by chance."""

    def __init__(self, site, number):
        self.site, self.file, self.chance = site, site.folder.scores, random.Random(number)
        self.post()

    def some_game(self):
        chance, player = self.chance, self.chance.choice(PLAYERS)
        days_ago = chance.choice([0, 0, 0, 1, 1, 2, 3, chance.randrange(-400, 400)])
        return line(
            chance.choice([player.name, player.name.upper()]),
            chance.randrange(100, 130),  # so that there are ties
            date.today() - timedelta(days_ago),
            player.realm,
            mode=chance.choice(["solo", "daily", "daily", "versus"]),
            practice=chance.random() < 0.1,
            lost=chance.uniform(0, 50),
            opponent=chance.choice(["shark", "rookie"]),
            opponent_total=chance.randrange(110, 120),
        )

    def post(self):
        for _ in range(self.chance.randint(1, 4)):
            post(self.site, self.some_game())

    def add_lines(self):
        self.site.add_lines(b"\n", *(self.some_game() for _ in range(self.chance.randint(1, 12))))

    def tear(self):
        game = self.some_game()
        cut = self.chance.choice([len(game) - 1, self.chance.randrange(1, len(game))])
        self.site.add_lines(b"\n", game[:cut])
        if self.chance.random() < 0.5:  # it was only being written
            self.site.ask(Boards.headline)
            self.site.add_lines(game[cut:])

    def remove(self):
        self._with_all_games_of_somebody(removals.remove)

    def restore(self):
        self._with_all_games_of_somebody(removals.restore)

    def rename(self):
        self.site.ask(Boards.headline)
        self.site.write(renaming.rename, *self.chance.choices(PLAYERS, k=2))

    def delete_a_line(self):
        self.site.ask(Boards.headline)
        lines = self.file.read_bytes().splitlines(True)
        del lines[self.chance.randrange(len(lines))]
        self.file.write_bytes(b"".join(lines) + self.some_game())

    def start_over(self):
        self.site.write(score_progress.start_over)

    def stop_half_way(self):
        self.site.write(summing.step, "classic", self.chance.choice(RANKED))

    def _with_all_games_of_somebody(self, change):
        player = self.chance.choice(PLAYERS)
        ids = self.site.ask(lambda boards: removals.game_ids(boards.db, player))
        self.site.write(change, player, ids)

    def happen(self):
        often = [self.post, self.add_lines, self.rename] * 2 + [self.remove, self.restore]
        seldom = [self.tear, self.delete_a_line, self.start_over, self.stop_half_way]
        self.chance.choice(often + seldom)()


RANKED = OWN_MODES, ("solo", "versus")


@pytest.fixture
def short_steps(monkeypatch):
    monkeypatch.setattr(jsonlines, "STRETCH_BYTES", 3000)
    monkeypatch.setattr(summing, "_LONG_STEP", 40)
    monkeypatch.setattr(summing, "rest_between_steps", lambda: 0)


@pytest.mark.usefixtures("short_steps")
@pytest.mark.parametrize("number", range(6))
def test_two_settings_agree_with_a_recount_through_a_seeded_history(site, number):
    with site.database():  # which keeps the WAL from being made anew each time
        history = History(site, number)
        for _ in range(30):
            for _ in range(history.chance.randint(1, 3)):
                history.happen()
            assert_agrees(site, history.chance.choice(PLAYERS), history.chance.choice(RANKED))


@pytest.mark.usefixtures("short_steps")
def test_a_career_that_is_longer_than_a_step_adds_up(site):
    site.add_lines(*many_lines(300))
    assert_agrees(site)


def test_a_recount_that_is_killed_goes_on_from_where_it_was(site):
    site.add_lines(*many_lines(1500))
    site.read(score_progress.progress)
    chance, kills = random.Random(1), 0
    # No run gets through half of the statements, so only runs that add up can finish.
    for last in [30, *(chance.randrange(700, 1000) for _ in range(20))]:
        program = [sys.executable, "-c", KILLED_AT_A_STATEMENT, str(last)]
        if (status := site.run("scores", program=program).returncode) == 0:
            break
        assert status == -9
        kills += 1
    assert 2 < kills < 21
    assert site.read(summing.up_to_date, site.config.rules, site.config.ranked)
    assert_agrees(site)


KILLED_AT_A_STATEMENT = """
import itertools, os, sys, apsw
from yowzie import cli
from yowzie.store.results import summing
summing._LONG_STEP, summing.rest_between_steps = 100, lambda: 0
last, count = int(sys.argv.pop(1)), itertools.count()
def trace(db):
    db.exec_trace = lambda *_: next(count) != last or os.kill(os.getpid(), 9)
apsw.connection_hooks.append(trace)
sys.exit(cli.main())
"""


@pytest.fixture
def lines_read(site, monkeypatch):
    """The lines that are read after some games have been counted."""
    site.add_lines(*many_lines(500))
    site.ask(Boards.headline)
    seen, read = [], scores.read
    monkeypatch.setattr(scores, "read", lambda value: seen.append(value) or read(value))
    return seen


def test_appending_removing_and_copying_the_file_cause_no_recount(site, lines_read):
    site.add_lines(line("New", 375, id="new"))
    site.write(removals.remove, ME, site.read(removals.game_ids, ME))
    data = site.folder.scores.read_bytes()
    site.folder.scores.unlink()
    site.folder.scores.write_bytes(data)
    assert_agrees(site)
    assert [game["id"] for game in lines_read] == ["new"]


def test_two_settings_keep_their_sums_side_by_side(site, lines_read):
    for ranked in ["solo", "daily"], ["solo"], ["daily", "solo"]:
        assert_agrees(site, ranked=ranked)
    assert site.sql("SELECT complete FROM scopes") == [(True,)] * 3
    assert lines_read == []


def test_each_rule_set_has_boards_of_its_own(site):
    def best(rules):
        board = site.configure(rules=rules).ask(lambda boards: boards.board(Kind.ALL_TIME))
        return [entry.best for entry in board.entries]

    site.add_lines(line("Al", 100), line("Al", 200, v=2, rules="standard"))
    assert (best("classic"), best("standard")) == ([100], [200])
    post(site, line("Bo", 150))
    assert (best("standard"), best("classic")) == ([200], [150, 100])
    site.run("players", "remove", "Al")
    assert (best("standard"), best("classic")) == ([], [150])


def test_a_game_is_in_the_sums_as_soon_as_it_is_posted(site):
    """Or on a server where games end all the time, a question could wait for ever."""
    site.add_lines(line("Wren", 200))

    async def scenario(services):
        await services.scoreboard.ask(Boards.headline)
        moth = Login(Player(Realm.BBS, "Moth"))
        saved = SavedGame.new(Mode.SOLO, date.today(), 1, random_game(1))
        await services.scoreboard.post(score_file.post_own, moth, scores.score_line(saved, 0))
        assert site.read(summing.up_to_date, site.config.rules, site.config.ranked)
        return await services.scoreboard.ask(Boards.headline, moth.player), saved

    headline, saved = with_services(site, scenario)
    assert headline.best == saved.game.card.total
