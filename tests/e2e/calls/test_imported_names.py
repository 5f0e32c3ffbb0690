"""Names from releases up to 2.0: with a scrypt hash, with no password, or only in score lines."""

import shutil

import pytest

from tests.support.games import line
from tests.support.page import post_form, signed_in
from tests.support.site import DATA
from tests.support.sysop import code_for, command, sysop
from tests.support.visit import ONCE, TWICE, by_telnet, stored_password, visit, words
from yowzie.store import players
from yowzie.store.errors import StoreError

MENU = "Your choice?"


@pytest.fixture(params=["format-1", "format-2"])
def old(site, request):
    """A site whose Zoë has the password `sesame`."""
    shutil.copytree(DATA / request.param, site.path, dirs_exist_ok=True)
    return site


@pytest.fixture
def unclaimed(old):
    """The same, but she has none."""
    [password] = old.folder.path.glob("players/*.password")
    password.unlink()
    return old


def assert_locked(site, name):
    _, asked, refused = by_telnet(site, f"{name}\r", ONCE + "\r").shots
    assert (asked.prompt, refused.prompt) == ("Password:", "Your name?")


@pytest.mark.real_hashes
def test_a_short_old_password_works_and_its_hash_is_replaced_under_a_call(old):
    by_telnet(old, "Zoë\r", "wrong\r")
    scrypt = stored_password(old, "Zoë")
    assert b'"scrypt"' in scrypt

    def call_again():
        old.sql("UPDATE players SET password = ? WHERE name = 'Zoë'", scrypt)
        assert by_telnet(old, "Zoë\rsesame\r").last.prompt == MENU

    first = by_telnet(old, "Zoë\rsesame\r", call_again, "c")
    assert (first.last.prompt, "signed out" in first.last.text) == (MENU, False)
    argon2 = stored_password(old, "Zoë")
    assert argon2.startswith(b"$argon2id$v=19$m=19456,t=2,p=1$")
    assert by_telnet(old, "Zoë\rsesame\r").last.prompt == MENU
    assert stored_password(old, "Zoë") == argon2


def test_a_full_disk_keeps_nobody_with_an_old_hash_out(old, monkeypatch):
    def full(*_):
        raise StoreError("the disk is full")

    monkeypatch.setattr(players, "replace_hash", full)
    assert by_telnet(old, "Zoë\rsesame\r").last.prompt == MENU


def test_a_name_with_no_password_goes_to_the_first_who_gives_it_one(unclaimed, caplog):
    caplog.set_level("INFO")
    assert "Guest" in by_telnet(unclaimed, "Zoë\r", "\r", "y").last.text
    assert "claimed" not in caplog.text

    def first():
        assert by_telnet(unclaimed, "zoë\r", "the first one\r" * 2).last.prompt == MENU

    assert "just taken" in words(by_telnet(unclaimed, "Zoë\r" + ONCE, first, ONCE).last)
    [claimed] = [message for message in caplog.messages if "claimed" in message]
    assert ("Zoë" in claimed, claimed.endswith("from here")) == (True, True)
    assert_locked(unclaimed, "Zoë")
    command(unclaimed, "rebuild")
    assert_locked(unclaimed, "Zoë")


def test_or_to_the_first_browser_with_no_sign_up_code(unclaimed):
    server = unclaimed.configure(sign_up_code="owl roost").serve(web_port=0)
    signed_in(server, "Zoë")
    assert post_form(server, name="Zoë").cookie is None
    assert unclaimed.log.count("is claimed from 127.0.0.1") == 1
    assert_locked(unclaimed, "Zoë")


def test_a_code_from_the_sysop_closes_it_to_all_others(unclaimed):
    code = code_for(unclaimed, "Zoë")
    assert_locked(unclaimed, "Zoë")
    assert by_telnet(unclaimed, f"Zoë\r{code}\r", TWICE).last.prompt == MENU


def test_so_does_a_merge_with_a_name_that_has_a_password(unclaimed):
    by_telnet(unclaimed, "Wren\r", TWICE, "q")
    sysop(unclaimed, "rename Wren Zoë")
    assert_locked(unclaimed, "Zoë")


def test_no_other_name_goes_to_whoever_comes(old):
    old.add_lines(line("Lark"))
    visit(old, "c", name="Wren")
    assert "needs a code" in sysop(old, "rename Wren Moth --new-via port")
    for name in "Lark", "Moth", "Dice Man":
        assert_locked(old, name)
    command(old, "rebuild")
    server = old.serve(web_port=0)
    for name in "Lark", "Moth", "Dice Man":
        assert_locked(old, name)
        assert post_form(server, name=name).cookie is None
    assert by_telnet(old, f"Lark\r{code_for(old, 'Lark')}\r", TWICE).last.prompt == MENU
