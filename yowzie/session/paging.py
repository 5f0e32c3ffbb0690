"""Leafing through a numbered list."""

from yowzie.dialog.call import Call
from yowzie.screens.frame import SILENCE
from yowzie.screens.lists import PAGES_TURNED, Listing


async def choose_from(call: Call, screen: Listing) -> tuple[str, Listing]:
    """Turn pages until some other key is pressed. Returns it, and the page that was on show."""
    while (key := await call.hotkey(screen)) in PAGES_TURNED and screen.pages > 1:
        screen = screen._replace(number=screen.number + PAGES_TURNED[key], message=SILENCE)
    return key, screen
