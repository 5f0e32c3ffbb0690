from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.support.cable import Cable
from tests.support.tab import DESKTOP, NO_CALLING_HOME, Tab, installed


# Playwright runs an event loop in this thread, so it must be gone before other tests start theirs.
@pytest.fixture(scope="package")
def chromium():
    program = installed("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=NO_CALLING_HOME)


@pytest.fixture
def server(site):
    return site.serve(web_port=0)


@pytest.fixture
def cable(server):
    with closing(Cable(server.web_port)) as made:
        yield made


@pytest.fixture
def open_tab(chromium, site):
    """Opens tabs. By the end neither their consoles nor the server's log may hold a fault."""
    tabs = []

    def opened(where, address="", size=DESKTOP, moving=False, **how):
        """`where` is a server, a cable or a URL. Dice tumble only if it is `moving`."""
        if not isinstance(where, str):
            where = f"http://127.0.0.1:{getattr(where, 'web_port', where.port)}/"
        how["reduced_motion"] = "no-preference" if moving else "reduce"
        tabs.append(Tab(chromium, size, **how))
        return tabs[-1].go(where + address)

    yield opened
    for tab in tabs:
        tab.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert "Traceback" not in site.log
