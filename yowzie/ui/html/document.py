"""Whole HTML documents: the head, and the frame whose regions a call fills."""

from typing import NamedTuple

from yowzie.terminal.glyphs import AT
from yowzie.ui.html.markup import escaped, tag
from yowzie.ui.html.page import Page
from yowzie.ui.view import Status, View

THEME_COLOR = "#0d1024"

# Every address in it is relative to <base>, so that a proxy may serve the site under any path.
_DOCUMENT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<base href="{base}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="theme-color" content="{color}">
<title>{title}</title>
{previews}
<link rel="icon" href="page/icon.svg">
<link rel="apple-touch-icon" href="page/icon-192.png">
<link rel="manifest" href="manifest.json">
<link rel="alternate" type="application/atom+xml" title="News" href="news.atom">
<link rel="stylesheet" href="page/style.css">
{script}
</head>
<body>
{body}
</body>
</html>
"""  # noqa: E501
_SCRIPT = '<script type="module" src="page/main.js"></script>'
_FRAME = """<header>
<div id="logo">{logo}</div>
<div id="heading"><div id="back"></div><div id="title">{title}</div></div>
<div id="openers"></div>
<nav id="nav" aria-label="Yowzie">{nav}</nav>
<p id="status">{status}</p>
</header>
<main>
<p id="warning" role="alert"></p>
<div id="parts">{parts}</div>
<div id="beside"><div id="side" popover></div><div id="talk" popover></div></div>
<noscript><p class="advice">Playing needs JavaScript, or a telnet client.</p></noscript>
<div id="dock">
<div id="message"></div>
<div id="question"></div>
<div id="commands" class="commands"></div>
<div id="answers"><a class="button main" href="./" target="_top">Play Yowzie</a></div>
</div>
<div id="spoken" class="unseen" role="log"></div>
<section id="notice" hidden>
<p id="why" role="status"></p>
<button id="again" type="button" class="main">Try again</button>
</section>
<dialog id="confirm" aria-labelledby="warned">
<p id="warned"></p>
<button id="no" type="button" class="main" autofocus>No, go back</button>
<button id="yes" type="button"></button>
</dialog>
</main>"""


class Site(NamedTuple):
    board_name: str
    url: str  # as the sysop has set it, if they have; never from a request
    has_a_cup: bool = True


def tab_title(title: str, waiting: int = 0) -> str:
    """The title of a browser's tab, which says so if some games wait for the player's move."""
    pieces = "● Your move" if waiting else "", title, "" if title.startswith("Yowzie") else "Yowzie"
    return " · ".join(filter(None, pieces)).replace(AT, "@")


def page_document(
    site: Site, depth: int, view: View, description: str, address: str = "", live: bool = True
) -> str:
    """A view with no buttons. If it is `live`, its script starts a call, which takes it over."""
    page = Page()
    regions = page.update(
        view._replace(actions=(), prompt=""), Status(guest=True, has_a_cup=site.has_a_cup), address
    )
    parts = (tag("div", regions[f"part{n}"], id=f"part{n}") for n in range(page.part_count))
    body = _FRAME.format(**regions, parts="".join(parts))
    return document(site, depth, view.title, description, body, live)


def document(site: Site, depth: int, title: str, description: str, body: str, live: bool) -> str:
    """Some HTML as a page, at an address that is so many folders deep."""
    title = " · ".join(filter(None, [tab_title(title), site.board_name]))
    previews = {"og:title": title, "og:description": description, "og:type": "website"}
    if site.url:
        previews["og:image"] = f"{site.url}/page/icon-512.png"
    metas = [tag("meta", property=name, content_=content) for name, content in previews.items()]
    return _DOCUMENT.format(
        base="../" * depth or "./",
        color=THEME_COLOR,
        title=escaped(title),
        previews="\n".join([tag("meta", name="description", content_=description), *metas]),
        script=_SCRIPT if live else "",
        body=body,
    )


def manifest(site: Site) -> dict[str, object]:
    """What a phone needs to put the game on its home screen."""
    icons = [
        {"src": f"page/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    return {
        "name": f"Yowzie at {site.board_name}" if site.board_name else "Yowzie",
        "short_name": "Yowzie",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": THEME_COLOR,
        "theme_color": THEME_COLOR,
        "icons": icons,
    }
