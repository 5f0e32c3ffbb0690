"""What players write arrives as written, and a screen reader is told what happens."""

import re
from datetime import date, timedelta

from tests.support import tables
from tests.support.games import line
from tests.support.tab import HOLD, MENU, PHONE, SMALL_PHONE
from yowzie import words
from yowzie.store.names import Realm
from yowzie.store.talk import LINES_AT_ONCE

MARKUP = "<img src=x onerror=alert(1)>"
# Where each character of some text is drawn, the first time that it is on show.
LEFT_EDGES = """(text) => {
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const node = nodes.currentNode, range = new Range();
    if (node.data !== text || !node.parentElement.checkVisibility()) continue;
    return text.split("").map((_, at) => {
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      return range.getBoundingClientRect().left;
    });
  }
}"""
IS_WHOLE = """(it) => it.clientWidth > 1 && it.scrollWidth <= it.clientWidth
  && it.scrollHeight <= it.clientHeight + 1 && it.getBoundingClientRect().right <= innerWidth"""


def test_an_arabic_name_and_talk_arrive_as_written(site, server, open_tab):
    name = "مريم"
    hers = open_tab(server).sign_in(name).press("fn\r", HOLD)
    his = open_tab(server).sign_in("Bo").press("f1", HOLD)
    for said in "👍🏽", "خانه\u200cها @Bob :|":
        hers.say(said)
        his.page.get_by_text(said, exact=True).wait_for()
        assert f"{name} says: {said}" in his.told
    edges = his.evaluate(LEFT_EDGES, name)
    assert edges == sorted(set(edges), reverse=True)


def test_names_and_talk_stay_text(site, open_tab):
    def shows_as_text():
        tab.expect_text(MARKUP)
        assert tab.page.locator("img[src=x]").count() == 0

    site.folder.scores.write_bytes(line(MARKUP, 300, realm=Realm.BBS))
    server = site.configure(board_name=MARKUP).serve(web_port=0)
    tab = open_tab(server).sign_in("Cy")
    shows_as_text()
    tab.press("s")
    shows_as_text()
    al = tables.invite(server.dial().sign_in("Al"), "")
    tab.press("q", MENU).press("f1", HOLD)
    al.type(f"/{MARKUP}\n")
    tab.expect_text(f"Al says: {MARKUP}")
    shows_as_text()
    tab.say("<b>Hello</b> &amp;")
    tables.says(al, "Cy: <b>Hello</b> &amp;")


def test_talk_that_is_refused_keeps_its_text(server, open_tab):
    tab = open_tab(server, size=PHONE).sign_in("Al").press("fn\r", HOLD).tap("Talk")
    for number in range(LINES_AT_ONCE * 10):  # a slow machine needs more to be too fast
        kept = tab.say(f"line {number}").page.input_value("#say")
        assert tab.evaluate("document.activeElement.id") == "say"
        if "too fast" in tab.told[-1]:
            break
        assert kept == ""
    assert kept == f"line {number}"
    assert "too fast" in tab.page.inner_text(":popover-open")


def test_talk_that_is_half_typed_outlasts_a_rivals_move_and_holds_no_dice(server, open_tab):
    bo = tables.invite(server.dial().sign_in("Bo"), "")
    tab = open_tab(server).sign_in("Al").press("f1", HOLD).key("/")
    tab.page.keyboard.type("1 2")
    tables.stand(bo, "m")
    bo.type("/Hello\n")
    tab.expect_text("Bo says: Hello").page.keyboard.type(" 3")
    assert (tab.page.input_value("#say"), tab.held, tab.throws[-1]) == ("1 2 3", "", ("1", "1"))


def test_on_the_smallest_phone_charts_have_figures_and_lists_have_dates(site, open_tab):
    def chart(name):
        return tab.page.locator("figure", has_text=f"{name}, in points").inner_text().split()

    earlier = date.today() - timedelta(days=3)
    day = words.month_and_day(earlier)
    history = line("Al", 187, earlier, mode="daily"), line("Al", 243, earlier)
    tab = open_tab(site.serve(web_port=0), size=SMALL_PHONE).sign_in("Al")
    site.add_lines(*history)
    tab.press("m").expect_text("Plain game")
    assert {"150", "250", "187", "243"} <= set(chart("Score"))
    row = tab.page.get_by_role("row").filter(has_text="Plain game").inner_text()
    assert day in " ".join(row.split()) and "20.0" in row
    tab.press("qs3e")
    assert tab.page.get_by_role("heading", name=day).first.evaluate(IS_WHOLE)
    tab.press("qp").stand().press("\r")
    assert len(chart("Cost by turn")) > 20  # the scale, the turns, and what they cost


def test_the_same_refusal_is_announced_twice(server, open_tab):
    tab = open_tab(server).press("p").stand("m").press("m")
    refusal = tab.told[-1]
    assert "Chance" in refusal and "would score" not in refusal
    assert tab.press("m").told.count(refusal) == 2


def test_throws_holds_and_picks_are_announced(server, open_tab):
    def told(keys):
        before = len(tab.told)
        return " ".join(tab.press(keys).told[before:])

    tab = open_tab(server).press("p", HOLD)
    throw = re.match(r"Turn 1 of 13. Roll 2 of 3. Dice: ([1-6 ]+)", told(" "))
    faces = [int(face) for face in throw[1].split()]
    assert told("1") == f"Held: die 1 ({faces[0]})."
    assert told("m").startswith(f"Chance would score {sum(faces)}.")
    assert f"Scored {sum(faces)} in Chance." in told("\r")
