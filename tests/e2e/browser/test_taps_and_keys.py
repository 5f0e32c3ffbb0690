"""Each tap and key does what was meant, once."""

import re

import pytest

from tests.support.client import BOXES
from tests.support.tab import DESKTOP, ENTER, HOLD, LABELS, MENU, PHONE, SMALL_PHONE

RESUME = "Resume your game?"
IS_IN_VIEW = """(it) => {
  const { left, right, top, bottom, width, height } = it.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]].every((point) => {
    const [first] = document.elementsFromPoint(...point).filter((it) => !it.matches(".shield"));
    return it.contains(first);
  });
}"""


def out_of_view(things):
    assert things.count()
    return things.evaluate_all(
        f"(all) => all.filter((it) => !({IS_IN_VIEW})(it)).map(it => it.outerHTML)"
    )


def sent(tab):
    return tab.evaluate("socket.sent.length")


def test_giving_up_a_saved_game_cannot_be_done_by_a_double_tap(server, open_tab):
    tab = open_tab(server, size=PHONE).press("p").stand("m").press("q", MENU).stop_time()
    play = tab.middle_of("Play")
    tab.tap_at(play).expect(RESUME).let_pass(200)
    anew, before = tab.middle_of("Start anew"), sent(tab)
    tab.tap_at(play).tap_at(anew).key("n")
    assert (sent(tab), tab.page.get_by_role("dialog").count()) == (before, 0)

    tab.let_pass(400).tap_at(anew).expect_text("cannot be brought back").let_pass(450)
    tab.tap_at(tab.middle_of("Yes")).let_pass(100).tap("No")
    assert sent(tab) == before
    tab.tap("Resume").expect(HOLD).expect_roll(2, 1)

    tab.press("qp", RESUME).let_pass(600).tap("Start anew").let_pass(600).tap("Yes")
    tab.expect_roll(1, 1)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["tap", "click"])
def test_a_double_tap_rolls_once(server, open_tab, size):
    tab = open_tab(server, size=size, moving=True).press("p", HOLD).stop_time()
    roll = tab.middle_of("Roll")
    tab.tap_at(roll).expect_roll(1, 2).let_pass(300).tap_at(roll).answered().expect_roll(1, 2)
    tab.let_pass(200).tap_at(roll).expect_roll(1, 3)


def test_on_a_slow_line_a_hold_shows_at_once_and_a_second_tap_rolls_nothing(cable, open_tab):
    tab = open_tab(cable, size=PHONE).sign_in("Al").press("d", HOLD).stop_time()
    roll, before = tab.middle_of("Roll"), sent(tab)
    with cable.delaying():
        tab.tap("Die 4").tap("Die 5").tap("Die 1").tap("Die 1").until(lambda: tab.held == "45")
        tab.tap_at(roll).let_pass(1000).tap_at(roll).until(lambda: sent(tab) == before + 6)
        assert tab.button("Roll").get_attribute("aria-busy") == "true"
    tab.answered()
    assert (tab.throws[-1], tab.held) == (("1", "2"), "45")
    assert tab.button("Roll").get_attribute("aria-busy") is None


def test_a_press_that_began_before_the_dice_came_rolls_nothing(cable, open_tab):
    tab = open_tab(cable).press("p", HOLD)
    tab.page.mouse.move(*tab.middle_of("Roll"))
    with cable.delaying():
        tab.key(" ").page.mouse.down()
    tab.expect_roll(1, 2).page.mouse.up()
    assert tab.answered().throws[-1] == ("1", "2")


@pytest.mark.parametrize("focused", [False, True], ids=["anywhere", "on the button"])
def test_space_held_down_rolls_once(server, open_tab, focused):
    tab = open_tab(server).press("p", HOLD)
    if focused:
        tab.button("Roll").focus()
    for _ in range(4):
        tab.page.keyboard.down(" ")
        tab.answered()
    tab.page.keyboard.up(" ")
    assert tab.answered().throws[-1] == ("1", "2")


def test_enter_held_down_does_not_send_the_field_that_it_leads_to(server, open_tab):
    tab = open_tab(server).sign_in("Al").press("f")
    tab.button("New").focus()
    for _ in range(3):
        tab.page.keyboard.down("Enter")
        tab.answered()
    assert tab.prompt == "Invite whom?"


def test_enter_sends_the_names_that_were_clicked(server, open_tab):
    tab = open_tab(server).sign_in("Al").press("fn", "Invite whom?")
    tab.tap("Oracle").tap("Shark").tap("Oracle")
    assert tab.page.input_value("#field") == "Shark, "
    tab.press("\r", HOLD)


def test_a_game_can_be_played_with_tab_and_enter_alone(server, open_tab):
    def reach(name):
        while not tab.button(name).evaluate("(it) => it === document.activeElement"):
            assert next(tabs_left, None), f"{name} was never reached"
            tab.key("Tab")
        tab.press("\r")

    tab, tabs_left = open_tab(server).expect(MENU), iter(range(1, 150))
    for name in "Play now", "Die 3", "Roll":
        reach(name)
    assert (tab.held, tab.throws[-1]) == ("3", ("1", "2"))
    for name in "Chance", "Score":
        reach(name)
    tab.expect_roll(2, 1)


def test_a_key_of_another_layout_counts_by_its_place(server, open_tab):
    def press(key, code):
        for kind in "keyDown", "keyUp":
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})
        return tab.answered()

    tab = open_tab(server).expect(MENU)
    keyboard = tab.context.new_cdp_session(tab.page)
    assert press("ح", "KeyP").prompt == HOLD  # Arabic
    assert press("&", "Digit1").held == "1"  # AZERTY
    assert press("٢", "Digit2").held == "12"
    assert press("+", "Digit1").held == "2"  # Czech
    press("a", "KeyQ")  # a letter that means something is itself, wherever it is
    assert tab.button(LABELS["a"]).get_attribute("aria-pressed") == "true"


def test_the_share_lines_are_copied_by_ctrl_c_or_by_their_button(server, open_tab):
    tab = open_tab(server).sign_in("Al").press("d", HOLD).stand().press("x")
    lines = tab.page.get_by_text("turns perfect").first
    shown, before = lines.text_content(), sent(tab)
    assert shown.endswith(f"\nhttp://127.0.0.1:{server.web_port}/daily")
    lines.select_text()
    assert tab.key("Control+c").paste().strip() == shown
    tab.page.get_by_role("heading").first.select_text()
    assert tab.key("Control+c").tap("Copy").paste() == shown
    assert sent(tab.answered()) == before


def test_share_hands_the_lines_to_a_browser_that_can_share(server, open_tab):
    tab = open_tab(server, size=PHONE)
    tab.context.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    tab.sign_in("Al").press("d", HOLD).stand().press("x").tap("Share")
    assert tab.evaluate("shared").endswith("/daily")


def test_a_replay_takes_every_tap_and_its_buttons_stay_put(cable, open_tab):
    tab = open_tab(cable, size=SMALL_PHONE).sign_in("Al").press("p").stand().press("\rv", "Replay:")
    place = tab.stop_time().page.get_by_role("button", name="Next", exact=True)
    box = place.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for turn in range(2, 6):
        tab.tap_at(middle).expect_roll(turn, 1)
        assert place.bounding_box() == box
        assert out_of_view(tab.page.get_by_role("img", name="Die ")) == []
        assert out_of_view(tab.page.get_by_role("group", name="Score card")) == []
    with cable.delaying():
        for _ in range(5):
            tab.tap_at(middle)
    tab.answered().expect_roll(10, 1)


@pytest.mark.parametrize("begin", ["p", "v2", "fn\r"], ids=["alone", "versus", "at a table"])
def test_a_whole_game_on_the_smallest_phone_needs_no_scrolling(server, open_tab, begin):
    tab = open_tab(server, size=SMALL_PHONE).sign_in("Wizard King of Oz").press(begin, HOLD)
    needed = tab.page.get_by_role("button", name=re.compile(r"^(Die \d|Roll|Score)"))
    needed = needed.or_(tab.page.get_by_role("group", name="Score card").get_by_role("button"))
    place = tab.button("Roll").bounding_box()
    for box in BOXES:
        for keys in "1 ", box, "\r":
            assert out_of_view(needed) == []
            assert tab.evaluate("scrollY") == 0
            assert tab.button("Roll").bounding_box() == place
            tab.press(keys)
    tab.expect(ENTER)
    if "f" not in begin:  # a table goes on to everybody's cards
        assert out_of_view(tab.page.get_by_role("heading", name="Final score")) == []


def test_in_a_narrow_window_talk_opens_over_the_game_and_escape_closes_only_that(server, open_tab):
    tab = open_tab(server, size=PHONE).sign_in("Al").press("fn\r", HOLD)
    field, before = tab.page.get_by_role("textbox", name="Say something"), sent(tab)
    tab.key("/").page.keyboard.type("Hi")
    assert field.input_value() == "Hi"
    tab.key("Escape").tap("Invite").key("Escape").tap("Talk")
    assert sent(tab) == before and field.is_visible()
    tab.back().expect_address("friends").answered()
    assert tab.page.locator(":popover-open").count() == 0
