"""What must work in Firefox as in Chromium."""

from contextlib import ExitStack, closing

import pytest

from tests.support import firefox as gecko
from tests.support import tables
from tests.support.tab import DESKTOP, LABELS, PHONE, WIFI_HOST


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with gecko.launched(tmp_path_factory.mktemp("firefox")) as launched:
        yield launched


@pytest.fixture(params=["chromium", "firefox"])
def visit(request, server):
    def opened(size=DESKTOP, host="127.0.0.1"):
        url = f"http://{host}:{server.web_port}/"
        if request.param == "chromium":
            return request.getfixturevalue("open_tab")(url, size=size, moving=True)
        tab = gecko.FirefoxTab(request.getfixturevalue("firefox"), size)
        return tabs.enter_context(closing(tab)).go(url)

    with ExitStack() as tabs:
        yield opened


@pytest.mark.parametrize("by", ["mouse", "touch", "keyboard"])
def test_a_guest_plays_a_whole_game_and_keeps_it(site, visit, by):
    def press(name, key):
        return tab.key(key) if by == "keyboard" else tab.tap(name)

    tab = visit(PHONE if by == "touch" else DESKTOP).expect_text("Play now")
    press("Play now", "p").expect_roll(1, 1)
    press("Die 2", "2").until(lambda: tab.held == "2")
    press("Roll", " ").expect_roll(1, 2)
    assert tab.held == "2"
    for turn, (letter, label) in enumerate(LABELS.items(), 1):
        tab.expect_roll(turn, 2 if turn == 1 else 1)
        press(label, letter)
        press("Score", "Enter")
    tab.expect_text("Final score")
    press("Take a name", "n").take_a_name("Cy").until(lambda: site.games)
    [game] = site.games
    assert game["name"] == "Cy"
    tab.expect_text(f"Final score: {game['total']}")


def test_the_cookie_remembers_a_name_and_no_script_can_read_it(visit):
    tab = visit().expect_text("Play now")
    home, [as_a_guest] = tab.url, tab.cookies
    tab.tap("Daily").take_a_name("Cyrano").expect_roll(1, 1)
    [cookie] = tab.cookies
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    assert cookie["value"] != as_a_guest["value"]
    assert tab.evaluate("document.cookie") == ""
    tab.go("about:blank").go(home).expect_text("Cyrano")


def test_back_forward_and_reload_in_a_game(visit):
    tab = visit().tap("Play now").tap("Die 4").tap("Roll").expect_roll(1, 2).expect_address("play")
    tab.reload().expect_roll(1, 2).until(lambda: tab.held == "4")
    tab.back().expect_address("").expect_text("Versus the computer")
    tab.forward().expect_address("play").until(lambda: tab.held == "4")


def test_back_from_the_sign_in_form_finds_a_live_page(visit):
    tab = visit().tap("Daily").expect_text("shared computer")
    tab.back().expect_address("").tap("Play now").expect_roll(1, 1)


@pytest.mark.parametrize("host", ["127.0.0.1", WIFI_HOST])
def test_a_table_has_a_link_to_copy_after_its_first_turn(site, server, visit, host):
    tab = visit(host=host).tap("Friends").take_a_name("Al").tap("New")
    tab.expect_text("Invite whom?").key("Enter").expect_roll(1, 1)
    tab.tap("Chance").tap("Score").expect_roll(2, 1)
    assert tab.evaluate("'clipboard' in navigator") == (host != WIFI_HOST)
    assert ("this machine alone" in tab.text) == (host != WIFI_HOST)
    [table] = tables.every_table(site)
    link = f"http://{host}:{server.web_port}/t/{table.id}"
    assert tab.tap("Copy").expect_text("Copied").paste() == link == tab.url
