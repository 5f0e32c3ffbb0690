"""A BBS caller whose alias is spelled like an imported port name that nobody has claimed."""

import re
import shutil

import pytest

from tests.support.page import post_form
from tests.support.site import DATA
from tests.support.visit import ONCE, TWICE, by_telnet, visit

MENU = "Your choice?"


@pytest.fixture
def code(site):
    """The code that the door gives to the BBS's Zoë."""
    shutil.copytree(DATA / "format-2", site.path, dirs_exist_ok=True)
    [password] = site.folder.path.glob("players/*.password")
    password.unlink()
    return re.search(r"Code: (\S+)", visit(site, "o", "g", name="Zoë").last.text)[1]


def realms_with_a_password(site):
    rows = site.sql("SELECT realm FROM players WHERE name = 'Zoë' AND password IS NOT NULL")
    return [realm for (realm,) in rows]


def test_their_code_works_by_telnet(site, code):
    _, asked, menu = by_telnet(site, "Zoë\r", f"{code}\r").shots
    assert (asked.prompt, menu.prompt) == ("Password:", MENU)
    assert by_telnet(site, "Zoë\r", "\r").last.prompt == "New password:"


def test_the_password_that_they_then_set_works_on_the_web(site, code):
    by_telnet(site, "Zoë\r", f"{code}\r", "o", "p", TWICE)
    assert post_form(site.serve(web_port=0), name="Zoë", password=ONCE.strip()).cookie
    assert realms_with_a_password(site) == ["bbs"]


def test_the_port_name_can_still_be_claimed(site, code):
    assert by_telnet(site, "Zoë\r", "\r", TWICE).last.prompt == MENU
    assert realms_with_a_password(site) == ["port"]
