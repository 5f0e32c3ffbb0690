"""Players, passwords, journals and the daily secret on disk."""

import re
from datetime import date

import pytest

from tests.support.games import saved_game, seed
from yowzie.rules.boxes import Box
from yowzie.store import daily, files, games, passwords, players
from yowzie.store.folder import Folder
from yowzie.store.names import Player, Via, may_be_typed, tidy
from yowzie.store.records import Busy, Newer, SetAside
from yowzie.store.saved import Mode

AWKWARD = ["../x", "..", ".", "CON", "con.txt", "a/b", "a\\b", "a_b", "a b", "漢" * 30, "漢" * 29]


def test_no_name_picks_a_path_or_shares_a_file(site):
    everyone = {Player(via, name) for via in Via for name in AWKWARD}
    for player in everyone:
        players.register(site.folder.of(player), None)
    assert set(players.everyone(site.folder)) == everyone
    for path in site.path.rglob("*"):
        if path.is_file() and path != site.file:
            assert re.fullmatch(
                r"scores/players/[0-9a-f]{32}\.\w+", str(path.relative_to(site.path))
            )


def test_spellings_of_one_name_are_one_player():
    spellings = ["Zoë Straße", "ZOË STRASSE", "  zoe\u0308   straße ", "Ｚoë Straße"]
    assert len({Player(Via.PORT, tidy(name)).key for name in spellings}) == 1


@pytest.mark.parametrize("name", ["O'Neil-2_b.", "Зоя", "हिन्दी", "น้ำ", "漢" * 30])
def test_names_in_any_script(name):
    assert may_be_typed(name)


@pytest.mark.parametrize("name", ["x" * 31, "a/b", "@X@", "|07", "\u3164", "\u0301a", "🎲"])
def test_what_is_no_name(name):
    assert not may_be_typed(name)


def test_passwords_are_salted_scrypt():
    first, second = passwords.hashed("sésame"), passwords.hashed("sésame")
    assert passwords.parse(first).hash != passwords.parse(second).hash
    assert passwords.matches("se\u0301same", first)
    assert not passwords.matches("Sésame", first)


def test_a_move_counts_only_if_it_extends_the_saved_game(site):
    mine, start = site.files_of("Al"), saved_game(seed(1))
    games.begin(mine, start, None)
    games.extend(mine, start, start.after("12"))
    for fork in (
        lambda: games.extend(mine, start, start.after("345")),
        lambda: games.begin(mine, saved_game(seed(2)), start),
    ):
        with pytest.raises(games.Overtaken):
            fork()
    assert games.load(mine, Mode.SOLO) == start.after("12")


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data + b'"1',
        lambda data: data + b"\0\0\0",
        lambda data: data.rstrip(),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
    ],
    ids=["torn", "NULs", "no last newline", "Notepad"],
)
def test_a_journal_that_is_untidy_but_whole_plays_on(site, saved):
    mine, game = site.files_of("Al"), saved_game(seed(1), [(1, 2), Box.CHANCE])
    mine.games[Mode.SOLO].write_bytes(saved(game.journal))
    assert games.load(mine, Mode.SOLO) == game
    games.extend(mine, game, game.after("5"))
    assert games.load(mine, Mode.SOLO) == game.after("5")


GOOD = saved_game(seed(1)).journal


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", GOOD[:40], GOOD + b'"A"\n"A"\n', b'{"v":1}'])
@pytest.mark.parametrize("kind", ["game", "profile"])
def test_a_damaged_file_is_set_aside(site, kind, damage):
    mine = site.files_of("Al")
    path = mine.profile if kind == "profile" else mine.games[Mode.SOLO]
    path.write_bytes(damage)
    with pytest.raises(SetAside):
        players.load(mine) if kind == "profile" else games.load(mine, Mode.SOLO)
    assert not path.exists()
    assert [p.read_bytes() for p in site.folder.players.glob("*.damaged-*")] == [damage]


def test_newer_files_are_left_alone(site):
    mine, newer = site.files_of("Al"), b'{"v":2,"all":"different"}\n'
    paths = mine.profile, mine.games[Mode.SOLO], site.folder.secret
    for path in paths:
        path.write_bytes(newer)
    for attempt in (
        lambda: players.update(mine, lambda profile: profile._replace(bell=True)),
        lambda: games.begin(mine, saved_game(seed(1)), None),
        lambda: daily.seed(site.folder, date.today()),
    ):
        with pytest.raises(Newer):
            attempt()
    assert [path.read_bytes() for path in paths] == [newer] * 3


def test_a_lock_keeps_others_out_without_waiting(site):
    mine = site.files_of("Al")
    with files.locked(mine.lock), pytest.raises(Busy):
        players.register(mine, None)


def test_the_days_seed_depends_on_the_day_and_the_installation(site, tmp_path):
    day, next_day = date(2026, 1, 1), date(2026, 1, 2)
    first = daily.seed(site.folder, day)
    assert first == daily.seed(site.folder, day)
    assert first not in (daily.seed(site.folder, next_day), daily.seed(Folder(tmp_path), day))
    assert site.folder.secret.stat().st_mode & 0o077 == 0
