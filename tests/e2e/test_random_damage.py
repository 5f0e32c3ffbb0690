"""Seeded random damage, for the readers whose own tests have none."""

import asyncio
import random
import shutil
import socket
from contextlib import closing, suppress
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tests.e2e.hosts.test_proxy import BINARY, LINE
from tests.support.damage import with_an_odd_value, with_random_bytes
from tests.support.screen import assert_safe
from tests.support.site import DATA, Site
from tests.support.visit import visit
from yowzie import cli, log
from yowzie.commands import check, league, players, who
from yowzie.errors import Problem
from yowzie.hosts.net import proxy
from yowzie.hosts.net.web import origins
from yowzie.store import players as stored_players
from yowzie.store.errors import Damaged, Newer
from yowzie.store.importer import formats
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm
from yowzie.store.players import Claim
from yowzie.terminal import art, sauce

AL, ZOE = Player(Realm.tagged("OWL"), "Al@OWL"), Player(Realm.PORT, "Zoë")
MALLORY = Player(Realm.BBS, "Mallory")
OPEN_TABLE = "06b2f75cc3b88ceb6"  # at which Al has a game to finish
PROXY = proxy.parse_address("127.0.0.1")
SAUCE = b"SAUCE00".ljust(94) + b"\1\1\x50\0".ljust(10, b"\0") + b"\1\1".ljust(24, b"\0")
ART = b"\x1b[1;33mYowzie\x1b[70C\xdb\r\n\x1a" + b"COMNT".ljust(69) + SAUCE
PARSERS = {
    "tables/*/table.jsonl": partial(formats.table, table_id=OPEN_TABLE),
    "tables/*/*.seat": partial(formats.journal, mode=Mode.TABLE),
    "players/*.solo": partial(formats.journal, mode=Mode.SOLO),
    f"players/{ZOE.key}.json": partial(formats.profile, key=ZOE.key),
    "players/*.password": formats.password,
    "players/*.friends": formats.muted_keys,
    "players/*.renamed": formats.rename_note,
    "players/*.seen": formats.last_call,
    "players/*.heir": formats.heir,
    "banned/*.ban": partial(formats.ban, key=MALLORY.key),
    "league.json": formats.members,
}


def proxy_header(data, settings):
    near, far = socket.socketpair()
    with near, far, suppress(proxy.NoHeader):
        far.sendall(data)
        far.shutdown(socket.SHUT_WR)
        near.setblocking(False)
        return str(asyncio.run(proxy.read_header(near)).address)
    return ""


def forwarded_for(data, settings):
    headers = {"X-Forwarded-For": data.decode("ascii", "surrogateescape")}
    request = SimpleNamespace(headers=SimpleNamespace(getall=lambda name, _: [headers[name]]))
    return str(origins.address_behind(request, PROXY, settings))


def picture(data, settings):
    laid_out = art.lay_out(data, "cp437")
    assert 0 < laid_out.columns <= sauce.MOST_COLUMNS
    return "".join(text for row in laid_out.rows for _, text, _ in row)


@pytest.mark.parametrize(
    ("read", "sound", "meaning"),
    [
        (proxy_header, LINE, "192.0.2.1"),
        (proxy_header, BINARY, "192.0.2.7"),
        (forwarded_for, b"192.0.2.9, 2001:db8::7%1, 127.0.0.1", "2001:db8::7"),
        (picture, ART, "Yowzie█"),
    ],
    ids=["PROXY line", "PROXY block", "X-Forwarded-For", "art with SAUCE"],
)
def test_damaged_bytes_give_printable_text_or_a_refusal(site, read, sound, meaning):
    chance, settings = random.Random(15), site.configure(trusted_proxies=PROXY).config
    assert read(sound, settings).replace(" ", "") == meaning
    results = {read(with_random_bytes(sound, chance), settings) for _ in range(400)}
    assert len(results) > 2
    assert all(result.isprintable() for result in results)


def use_everything(site):
    """As a sysop, a player and a browser would. Only a Problem may stop any of them."""
    commands = {who: ["who"], league: ["league", "list"], players: ["players", "list"]}
    for command, words in (commands | {check: ["check"]}).items():
        with patch.object(log, "send_to"), suppress(Problem):
            command.run(cli.parse([*words, "--config", str(site.file)]))
    assert site.read(stored_players.claim, ZOE) is Claim.LOCKED
    assert site.read(stored_players.is_banned, MALLORY)
    for keys in ["w", "1"], ["f", "1", "/Hi\r", "q\r", "f", "n", "\r"], ["f", "2"]:
        assert_safe(visit(site, *keys, name=AL.name, realm=AL.realm).sent)
    for keys in ["f", "n", "\r"], ["vy"]:
        assert_safe(visit(site, *keys, name="Dice Man").sent)


def copy_of_a_folder(site):
    """Give a site every kind of file that release 2.0 stored."""
    shutil.copytree(DATA / "format-2", site.path, dirs_exist_ok=True)
    return site


@pytest.mark.parametrize("pattern", PARSERS)
def test_a_damaged_old_file_is_read_or_called_damaged(pattern):
    chance, refused = random.Random(pattern), 0
    sound = [path.read_bytes() for path in sorted((DATA / "format-2/scores").glob(pattern))]
    for spoil in [with_random_bytes, with_an_odd_value] * 200:
        try:
            PARSERS[pattern](spoil(chance.choice(sound), chance))
        except (Damaged, Newer):
            refused += 1
    assert 100 < refused < 400


@pytest.mark.parametrize("pattern", [*PARSERS, "renamed.jsonl", "removed.jsonl"])
def test_a_damaged_old_file_crashes_no_call_and_no_command(tmp_path, pattern):
    chance = random.Random(pattern)
    for number, spoil in enumerate([with_random_bytes, with_an_odd_value]):
        with closing(copy_of_a_folder(Site(tmp_path / str(number)))) as site:
            paths = sorted(site.folder.path.glob(pattern))
            assert paths
            for path in paths:
                path.write_bytes(spoil(path.read_bytes(), chance))
            use_everything(site)


@pytest.mark.parametrize(
    ("pattern", "sound", "odd"),
    [
        ("players/*.json", '"heard":[]', r'"heard":["\ud800"]'),
        ("tables/*/table.jsonl", '"shark"', '"nobody"'),
        ("players/*.versus", '"shark"', '"nobody"'),
        ("players/*.solo", '"number":1', f'"number":{10**30}'),
        ("players/*.solo", "2026-12-26", "9999-12-31"),
        ("players/*.friends", '"muted":[]', r'"muted":["\ud800"]'),
    ],
    ids=["heard", "seat", "opponent", "number", "day", "muted"],
)
def test_odd_values_that_pass_for_sound_crash_nothing(site, pattern, sound, odd):
    paths = list(copy_of_a_folder(site).folder.path.glob(pattern))
    assert any(sound.encode() in path.read_bytes() for path in paths)
    for path in paths:
        path.write_bytes(path.read_bytes().replace(sound.encode(), odd.encode()))
    use_everything(site)
