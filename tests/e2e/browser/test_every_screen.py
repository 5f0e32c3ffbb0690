"""axe finds nothing wrong with any screen, and none scrolls sideways."""

import pytest

from tests.support import tables
from tests.support.catalog import catalog
from tests.support.games import line, many_lines
from tests.support.tab import DESKTOP, HOLD, MENU, SMALL_PHONE

pytestmark = pytest.mark.parametrize("size", [SMALL_PHONE, DESKTOP], ids=["320px", "1280px"])


def test_every_view(server, open_tab, size):
    tab = open_tab(server, size=size).answered()
    faults = [fault for name, view in catalog().items() for fault in tab.show(view).look(name)]
    assert not faults, "\n".join(faults)


def test_the_pages_that_are_a_browsers_alone(site, open_tab, size):
    def look(name):
        faults.extend(tab.look(name))

    history = [*many_lines(60), *(line("Cy", 100 + 7 * n) for n in range(12))]
    site.folder.scores.write_bytes(b"".join(history))
    server, faults = site.configure(board_name="The Night Owl BBS").serve(web_port=0), []
    tables.invite(server.dial().sign_in("Bo"), "")
    tab = open_tab(server, size=size).expect(MENU)
    home, link = tab.url, f"t/{tables.every_table(site)[0].id}"
    look("a newcomer's menu")
    tab.go(home + link).tap("Sit down").expect_text("shared computer")
    look("the sign-in form")
    tab.take_a_name("Al", "hunter 2").expect_text("Password again")
    look("a new password")
    tab.type("password", "hunter 2").type("again", "hunter 2").tap("Sign in").expect(HOLD)
    look("a table with a link")
    tab.go(home + "daily").answered()
    look("the offer of the daily dice")
    tab.press("\r").stand().press("x")
    look("the lines to share")
    tab.go(home).press("p").stand("m").press("qp").tap("Start anew").expect_text("brought back")
    look("a confirmation")
    game = site.games[-1]
    pages = "scores", "news", f"games/{game['id']}", f"players/{game['player']}"
    for address in *pages, "me":
        tab.go(home + address).answered()
        look(address.partition("/")[0])
    tab.be_sent({"over": "stop", "farewell": "All lines are busy."}).expect_text("Try again")
    look("no call")
    tab.page.route("**/main.js", lambda script: script.fulfill(content_type="text/javascript"))
    for address in "", "daily", link, *pages, "no/such/page":
        tab.go(home + address)
        look(f"{address.partition('/')[0]} before its call")
    tab.errors[:] = [error for error in tab.errors if "404" not in error]
    assert not faults, "\n".join(faults)


def test_a_fault_would_be_found(server, open_tab, size):
    tab = open_tab(server, size=size).answered().be_sent({"html": {"part0": "<button></button>"}})
    assert any("button-name" in fault for fault in tab.look("a nameless button"))
