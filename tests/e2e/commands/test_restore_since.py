"""A restore brings back no secret that has been ended, and ranks no dice that have been seen."""

import shutil

import pytest

from tests.e2e.commands.upkeep import password_of, port
from tests.support.games import line
from tests.support.sysop import command
from tests.support.tables import make
from yowzie import dates
from yowzie.rules.boxes import Box
from yowzie.rules.game import Game
from yowzie.store import credentials, league, players, saved_games, table_seats, tables
from yowzie.store.credentials import Device, Kind
from yowzie.store.modes import Mode
from yowzie.store.players import Login
from yowzie.store.saved_games import SavedGame
from yowzie.store.site import is_a_practice_day

AL, BO = port("Al"), port("Bo")
LOST, NEW = Device(Kind.KEY, "lost"), Device(Kind.KEY, "new")


@pytest.fixture
def file(site):
    return site.path / "backup.zip"


def begin(site, player, mode=Mode.SOLO):
    saved = SavedGame.new(mode, dates.today(), 1, Game.new(bytes(16)))
    site.write(saved_games.begin, Login(player), saved, site.read(saved_games.latest, player, mode))
    return saved


def set_password_and_device(site, password, device):
    site.write(players.set_password, Login(AL), password)
    site.write(credentials.add, site.read(players.find, AL), device)


def test_ended_secrets_stay_ended(site, file):
    set_password_and_device(site, b"leaked", LOST)
    command(site, "league", "add", "OWL")
    command(site, "backup", file)
    set_password_and_device(site, b"fresh", NEW)
    command(site, "league", "remove", "OWL")
    assert "still hold" in command(site, "restore", file)
    assert password_of(site, "Al") == b"fresh"
    assert site.read(credentials.login_of, LOST) is None
    assert site.read(credentials.login_of, NEW).player == AL
    assert site.read(league.members) == []


def test_a_backup_that_is_newer_than_the_database_has_the_last_word(site, file):
    set_password_and_device(site, b"leaked", LOST)
    command(site, "backup", site.path / "old.zip")
    set_password_and_device(site, b"fresh", NEW)
    command(site, "backup", file)
    shutil.rmtree(site.folder.path)
    assert "as they were" in command(site, "restore", site.path / "old.zip")
    assert password_of(site, "Al") == b"leaked"
    command(site, "restore", file)
    assert password_of(site, "Al") == b"fresh"
    assert site.read(credentials.login_of, LOST) is None


@pytest.mark.parametrize("since", ["played on", "began another"])
def test_only_dice_that_were_seen_since_stop_counting(site, file, since):
    saved = begin(site, AL)
    begin(site, BO)
    seen, unseen = make(site, AL, BO), make(site, AL, BO)
    command(site, "backup", file)
    if since == "played on":
        site.write(saved_games.save, Login(AL), saved, saved.after(Box.CHANCE))
    else:
        begin(site, AL)
    site.write(table_seats.sit, seen, Login(AL), 2)
    printed = command(site, "restore", file)
    assert "1 unfinished game" in printed
    assert "1 open table" in printed
    games = [site.read(saved_games.latest, player, Mode.SOLO) for player in (AL, BO)]
    assert [(each.moves, each.practice) for each in games] == [("", True), ("", False)]
    assert [site.read(tables.load, each).closed for each in (seen, unseen)] == [True, False]
    assert not site.read(is_a_practice_day, dates.today())


def test_daily_dice_that_were_seen_since_are_practice_even_after_a_second_restore(site, file):
    begin(site, AL)
    command(site, "backup", file)
    begin(site, BO, Mode.DAILY)
    for _ in range(2):
        assert "daily dice are practice" in command(site, "restore", file)
        assert site.read(is_a_practice_day, dates.today())


def restore_over_an_older_copy(site, file):
    """As when a site moves house: a trial with old.zip, and then the last backup."""
    command(site, "backup", file)
    shutil.rmtree(site.folder.path)
    command(site, "restore", site.path / "old.zip")
    return command(site, "restore", file)


def test_a_newer_backup_keeps_its_new_devices(site, file):
    set_password_and_device(site, b"same", LOST)
    command(site, "backup", site.path / "old.zip")
    site.write(credentials.add, site.read(players.find, AL), NEW)
    restore_over_an_older_copy(site, file)
    assert [site.read(credentials.login_of, each).player for each in (LOST, NEW)] == [AL, AL]


def test_a_newer_backup_keeps_its_new_games_ranked(site, file):
    first = begin(site, AL)
    command(site, "backup", site.path / "old.zip")
    second = SavedGame.new(Mode.SOLO, dates.today(), 2, Game.new(bytes(16)))
    site.write(saved_games.begin, Login(AL), second, first)
    assert "practice" not in restore_over_an_older_copy(site, file)
    assert site.read(saved_games.latest, AL, Mode.SOLO) == second


def test_a_code_that_was_spent_since_stays_spent(site, file):
    code = credentials.as_a_code(site.write(credentials.reset, AL))
    command(site, "backup", file)
    site.write(credentials.spend, code)
    command(site, "restore", file)
    assert site.read(credentials.holder_of_code, code) is None


def test_a_player_who_was_erased_by_mistake_gets_their_only_way_in_back(site, file):
    site.write(credentials.add, site.write(players.register, Login(AL)), NEW)
    command(site, "backup", file)
    command(site, "players", "erase", "Al")
    command(site, "restore", file)
    assert site.read(credentials.login_of, NEW).player == AL


@pytest.mark.parametrize("has_a_snapshot", [True, False])
def test_a_rebuild_says_whether_seasons_and_cups_are_lost(site, has_a_snapshot):
    site.add_lines(line("Al"))
    command(site, "season", "start", "Spring")
    site.folder.database.unlink()
    if not has_a_snapshot:
        shutil.rmtree(site.folder.snapshots)
    printed = command(site, "rebuild")
    assert ("Spring" in command(site, "season")) == has_a_snapshot
    assert ("seasons, the cups' results" in printed) != has_a_snapshot
    assert ("cup entries and puzzle answers since then" in printed) == has_a_snapshot
