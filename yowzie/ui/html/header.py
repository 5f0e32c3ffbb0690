"""What is in a page's header: the logo, the title, the site's places and the player's name."""

from yowzie.ui.html import pictures
from yowzie.ui.html.markup import class_names, escaped, inline, optional, prose, tag
from yowzie.ui.parts import Menu
from yowzie.ui.text import Name
from yowzie.ui.view import View

_MENU = "./"
# By address: its label, and its icon for a phone's tab bar, as a path in a square of 24.
_PLACES = {
    _MENU: ("Play", "M4 4h16v16H4zM8.5 8.5h0M12 12h0M15.5 15.5h0"),
    "friends": ("Friends", "M3 4h13v9H9l-3 3v-3H3zM20 9h1v9h-3v3l-3-3h-3"),
    "cup": ("Cup", ""),
    "puzzles": ("Puzzles", ""),
    "scores": ("Scores", "M3 20v-8h6V5h6v10h6v5zM9 12v8M15 15v5"),
    "news": ("News", ""),
    "me": ("Me", "M12 4a4 4 0 0 0 0 8a4 4 0 0 0 0-8M4 21c1-7 15-7 16 0"),
}


def place_of(view: View, address: str) -> str:
    """The link that leads to a view which is on show at an address."""
    return _MENU if is_the_menu(view) else address


def is_the_menu(view: View) -> bool:
    return any(isinstance(part, Menu) for part in view.parts)


def logo() -> str:
    return tag("a", pictures.word("YOWZIE"), href=_MENU)


def title(text: str, under_the_logo: bool) -> str:
    shown = text and not under_the_logo
    return tag("h1", prose(text or "Yowzie"), "" if shown else "unseen", data_say=text or None)


def nav(current: str, waiting: int, has_a_cup: bool) -> str:
    """The links to the places, with the `current` address marked.

    Friends says how many games wait for the player's move.
    """
    badge = tag("b", f"{waiting}{tag('span', ' waiting', 'unseen')}", "badge") if waiting else ""
    links = []
    for address, (label, path) in _PLACES.items():
        if address == "cup" and not has_a_cup:
            continue
        icon = optional(
            "svg", path and tag("path", d=path), viewBox="0 0 24 24", aria_hidden="true"
        )
        content = icon + (f"{label} {badge}".strip() if address == "friends" else label)
        marked = "page" if address == current else None
        links.append(tag("a", content, href=address, aria_current=marked))
    return "".join(links)


def status(name: str, guest: bool) -> str:
    if guest:
        return tag("a", "Sign in", "button", href="signin", data_sign_in="")
    return inline(Name(name, link="me")) if name else ""


def openers(side: str, has_link: bool, has_talk: bool) -> str:
    """The buttons that show what is beside a game, where there is no room for it beside the game.

    `side` names what is there, if anything is.
    """
    label, classes = escaped("Invite" if has_link else side), class_names(key=has_link)
    html = optional("button", label, classes, popovertarget="side")
    return html + optional("button", "Talk" if has_talk else "", popovertarget="talk")
