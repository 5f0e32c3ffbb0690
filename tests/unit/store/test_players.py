"""Names, passwords, saved games and the daily dice, as they are stored."""

import json
from contextlib import closing
from datetime import date
from itertools import product

import pytest

from tests.support.games import saved_game, seed
from tests.support.site import DATA, Site
from yowzie.store import passwords, players, saved_games
from yowzie.store.errors import Busy, Damaged
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm, may_be_typed, tidy
from yowzie.store.players import Login
from yowzie.store.site import daily_seed

AL = Player(Realm.PORT, "Al")
AWKWARD = [
    "../x",
    "..",
    "CON",
    "a/b",
    "a_b",
    "a%b",
    "a b",
    "'; --",
    "1",
    "01",
    "漢" * 30,
    "漢" * 29,
]


def test_awkward_names_are_each_a_player(site):
    realms = Realm.BBS, Realm.PORT, Realm.CONSOLE
    everyone = {Player(realm, name) for realm in realms for name in AWKWARD}
    site.write(lambda db: [players.take_name(db, player) for player in everyone])
    assert set(site.read(players.may_be_invited)) == everyone


def test_spellings_of_one_name_are_one_player():
    spellings = ["Zoë Straße", "ZOË STRASSE", "  zoe\u0308   straße ", "Ｚoë Straße"]
    assert len({Player(Realm.PORT, tidy(name)).key for name in spellings}) == 1


@pytest.mark.parametrize("name", ["O'Neil-2_b.", "Зоя", "हिन्दी", "น้ำ", "漢" * 30])
def test_names_in_any_script(name):
    assert may_be_typed(name)


@pytest.mark.parametrize("name", ["x" * 31, "a/b", "@X@", "|07", "\u3164", "\u0301a", "🎲"])
def test_what_is_no_name(name):
    assert not may_be_typed(name)


@pytest.mark.real_hashes
def test_passwords_are_salted_argon2id_at_owasps_costs():
    first, second = passwords.hashed("sésame"), passwords.hashed("sésame")
    assert first.startswith(b"$argon2id$v=19$m=19456,t=2,p=1$")
    assert first != second
    assert passwords.matches("se\u0301same", first)
    assert not passwords.matches("Sésame", first)


@pytest.mark.parametrize("rest", [b"", b"v=19$m=1,t=0,p=1$$", b"\xff\0"])
def test_a_hash_that_is_cut_short_is_called_damage(rest):
    with pytest.raises(Damaged):
        passwords.matches("x", b"$argon2id$" + rest)


def test_any_wrong_value_in_a_password_is_taken_or_called_damage():
    [file] = DATA.glob("format-2/scores/players/*.password")
    record, damaged = json.loads(file.read_bytes()), 0
    for key, value in product(record, [None, [], [1], {}, {"a": 1}, "x", "\ud800", -1, 1.5, True]):
        try:
            passwords.parse_scrypt(json.dumps({**record, key: value}).encode())
        except Damaged:
            damaged += 1
    assert damaged > 7 * len(record)


def test_a_move_counts_only_if_it_extends_the_saved_game(site):
    login, start = Login(AL), saved_game(seed(1))
    site.write(saved_games.begin, login, start, None)
    site.write(saved_games.save, login, start, start.after((1, 2)), "topic")
    with pytest.raises(saved_games.Overtaken):
        site.write(saved_games.save, login, start, start.after((3, 4, 5)), "topic")
    with pytest.raises(saved_games.Overtaken):
        site.write(saved_games.begin, login, saved_game(seed(2)), start)
    assert site.read(saved_games.latest, AL, Mode.SOLO) == start.after((1, 2))


def test_a_bug_of_ours_is_not_called_damage_and_changes_nothing(site):
    def buggy(db):
        players.take_name(db, AL)
        raise TypeError

    with pytest.raises(TypeError):
        site.write(buggy)
    assert site.read(players.find, AL) is None


def test_a_writer_keeps_out_other_writers_but_no_reader(site):
    with site.database() as one, site.database() as other:
        other.set_busy_handler(None)

        def meanwhile(db):
            players.take_name(db, AL)
            assert other.reading(players.find, AL) is None
            with pytest.raises(Busy):
                other.writing(players.take_name, AL)

        one.writing(meanwhile)
        assert other.reading(players.find, AL)


def test_the_days_seed_depends_on_the_day_and_the_installation(site, tmp_path):
    day, next_day = date(2026, 1, 1), date(2026, 1, 2)
    first = site.read(daily_seed, day)
    assert first == site.read(daily_seed, day)
    with closing(Site(tmp_path / "other")) as other:
        assert first not in (site.read(daily_seed, next_day), other.read(daily_seed, day))
    assert site.folder.database.stat().st_mode & 0o077 == 0


def test_a_stored_setting_that_no_longer_exists_is_left_out():
    stored = '{"bell":true,"browser_cursor_keys":false,"heard":[]}'
    assert players.Profile.from_json(stored) == players.Profile(bell=True)
