"""Every view of the catalog as HTML."""

import re
from html.parser import HTMLParser

from tests.support.catalog import browser_catalog
from tests.support.golden import assert_golden
from tests.support.page import text_of
from yowzie.features.welcome import welcome_view
from yowzie.terminal.art import lay_out
from yowzie.terminal.glyphs import AT
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Shown, accepted
from yowzie.ui.html import parts
from yowzie.ui.html.markup import inline, keys_in
from yowzie.ui.html.page import Page
from yowzie.ui.parts import Chart, Series, Welcome
from yowzie.ui.text import Text
from yowzie.ui.view import Status, View

STATUS = Status("Night Owl", "59 min")
HOSTILE = f"\"'><x y=z>&lt;{AT}A"


class Elements(HTMLParser):
    """The names of the elements and attributes in some HTML, whose tags must be balanced."""

    def __init__(self, html):
        super().__init__()
        self.names, self._open = set(), []
        self.feed(html)
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *(f"{tag} {name}" for name, _ in attributes)}
        self._open += [] if tag == "input" else [tag]

    def handle_endtag(self, tag):
        assert self._open.pop() == tag


def html_of(view, status=STATUS):
    return "\n".join(Page().update(view, status).values())


def test_the_views_are_as_pinned():
    """Each view is pinned as its changes from the one before, and pictures without their paths."""
    page, lines = Page(), []
    for label, view in browser_catalog().items():
        lines.append(f"==== {label}")
        lines += (f"{name}: {html}".strip() for name, html in page.update(view, STATUS).items())
    text = re.sub(r"<path d=.*?</path>", "", "\n".join(lines))
    assert_golden("catalog-html", re.sub(r"(<(?:tr|button|section))", r"\n  \1", text) + "\n")


def test_names_and_talk_stay_text():
    def names_in(name):
        status = Status(name, "1 min", Text(name))
        pages = [html_of(view, status) for view in browser_catalog(name, crowded=True).values()]
        assert not any(AT in html for html in pages)
        return set().union(*(Elements(html).names for html in pages))

    names = names_in(HOSTILE)
    assert names == names_in("W" * 30)
    assert not any(re.search(r"^script| style$| on", name) for name in names)
    assert HOSTILE.replace(AT, "@") in text_of(
        html_of(browser_catalog(HOSTILE, True)["table of 2"])
    )


def test_buttons_and_actions_match():
    for label, view in browser_catalog().items():
        if view.field and view.field.purpose.name == "MOVE":
            continue  # a browser has no classic keys
        html = html_of(view)
        keys = keys_in(html) | ({Key.ENTER} if 'id="form"' in html else set())
        assert keys <= accepted(view.actions), label
        for action in view.actions:
            wanted = action.has_button and action.shown is Shown.EVERYWHERE
            assert not wanted or not keys.isdisjoint(action.keys), (label, action)


def test_a_range_of_keys_that_no_part_shows_gets_a_button_each():
    view = View("New", [Text("Pick one.")], (actions.numbers(3, "level"), actions.leave()))
    assert keys_in(html_of(view)) == {"1", "2", "3", "q"}


def test_only_a_part_that_has_changed_is_rendered_again(monkeypatch):
    rendered = []
    monkeypatch.setattr(parts, "render", lambda part, _: rendered.append(part) or part.text)
    page, view = Page(), View("New", [Text("a"), Text("b")], ())
    page.update(view, STATUS)
    assert page.update(view._replace(parts=[Text("a"), Text("c")]), STATUS) == {"part1": "c"}
    assert [part.text for part in rendered] == ["a", "b", "c"]
    assert page.update(view._replace(parts=[Text("a")]), STATUS) == {}
    assert page.update(view._replace(parts=[Text("a"), Text("c")]), STATUS) == {"part1": "c"}


def test_a_name_from_right_to_left_keeps_its_place_in_a_sentence_and_a_title():
    name = "ليلى بنت علي"
    assert (
        inline(Text(f"You beat {name}, 251 to 208.")) == f"You beat <bdi>{name}</bdi>, 251 to 208."
    )
    assert inline("דן, עדי 3") == "<bdi>דן</bdi>, <bdi>עדי</bdi> 3"
    assert f"><bdi>{name}</bdi>, turn 3</h1>" in html_of(View(f"{name}, turn 3", [], ()))


def test_the_header_marks_the_place_at_the_address_whatever_the_title():
    def marked(view, address):
        nav = Page().update(view, STATUS, address)["nav"]
        return re.findall(r'<a href="([^"]*)" aria-current', nav)

    news = View("News", [], ())
    assert marked(browser_catalog()["home"], "") == ["./"]
    assert marked(news, "friends") == ["friends"]
    assert marked(news, "t/0") == marked(news, "") == []


def test_what_is_beside_a_game_in_play_has_a_button_that_opens_it():
    def openers(view):
        return re.findall(r'popovertarget="(\w+)">(\w+)', Page().update(view, STATUS)["openers"])

    table = browser_catalog()["table of 2"]
    assert openers(table) == [("side", "Standings"), ("talk", "Talk")]
    linked = table._replace(parts=[table.parts[0]._replace(link="https://example.org/t/0")])
    assert openers(linked) == [("side", "Invite"), ("talk", "Talk")]
    assert openers(browser_catalog()["replay 1"]) == []


def test_a_question_about_a_position_is_not_hidden_beside_the_game():
    table = browser_catalog()["table of 2"]
    area = table.parts[0]._replace(side=None, aside="What is best?")
    regions = Page().update(table._replace(parts=[area], message=Text()), STATUS)
    assert [name for name, html in regions.items() if "What is best?" in html] == ["part2"]


def test_a_chart_without_a_summary_is_named_by_its_values():
    chart = Chart(Series("Cost", (20.2,), 30), "", Series("Score", (251,), 300))
    assert 'aria-label="Score: 251. Cost: 20."' in parts.render(chart, set())


def test_help_in_a_browser_names_none_of_the_browsers_own_keys():
    pages = (view for label, view in browser_catalog().items() if "browser's help" in label)
    html = "".join(map(html_of, pages))
    assert not re.search(r"F1|Ctrl-C|Tab\b|Redraws", html)
    assert "kept for a day" in html and "your password" in html


def test_the_sysops_art_is_one_picture_with_one_button():
    art = lay_out("\x1b[1;33;44m█▀░ <x> \r\n".encode("cp437") * 40, "cp437")
    html = html_of(welcome_view(Welcome(art)))
    assert html.count("&lt;x&gt;") == 40 and keys_in(html) == {Key.ENTER}
