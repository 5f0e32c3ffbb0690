"""Every screen as a phone is sent it."""

import json
import re
from importlib import import_module
from pkgutil import iter_modules

import pytest

from tests.screens.test_every_screen import DAY, NAMES, every_screen
from tests.support.games import STANDARD, after_a_yowzie, seed
from yowzie import screens
from yowzie.rules.boxes import Box
from yowzie.rules.game import Game
from yowzie.screens import prompts
from yowzie.screens.boards import ScoreBoard
from yowzie.screens.frame import Screen
from yowzie.screens.game import GameScreen
from yowzie.screens.help import Help
from yowzie.screens.history import MyGames, Records
from yowzie.screens.lists import Item, Listing
from yowzie.screens.menu import Choice, Menu
from yowzie.screens.newspaper import Newspaper
from yowzie.screens.table_end import TableEnd
from yowzie.screens.talk import Talk
from yowzie.screens.touch import pad_of
from yowzie.screens.touch.blocks import typed_by
from yowzie.store.boards import Board, Kind
from yowzie.store.history import Leaf, PastGames
from yowzie.terminal.keyed import Keyed, by_touch

CLASSIC_PROMPTS = prompts.ROLL, prompts.SCORE, prompts.SAYING  # which a phone never plays at
SCREENS = [s for s in every_screen("Al") if getattr(s, "prompt", "") not in CLASSIC_PROMPTS]


def buttons(pad):
    placed = (each for block in pad.blocks for each in block.get("buttons", block.get("dice", ())))
    return [*placed, *pad.actions]


def tappable(screen):
    return {each["keys"] for each in buttons(pad_of(screen)) if each["keys"]}


def has_another_way(screen, action):
    """Whether a phone has no use for an action, or does the same by another."""
    if action.name in ("Ctrl-C", "Arrows") or action == prompts.REDRAW:
        return True
    if isinstance(screen, GameScreen):  # these come and go with the dice: see the next test
        return screen.prompt.holds and action in screen.prompt.actions
    if isinstance(screen, MyGames) and screen.page_typed is not None:
        return action.name == "Enter"  # each page's button ends with it
    others = {
        Menu: ("Enter",),  # which is Play
        ScoreBoard: ("Enter", "Left Right"),
        Help: ("Enter",),
        TableEnd: ("Q",),
        Records: ("Q",) if isinstance(screen, Records) and screen.rivals.leaf.pages == 1 else (),
        Newspaper: ("Q",) if isinstance(screen, Newspaper) and screen.is_last else (),
    }
    return action.name in others.get(type(screen), ())


def test_every_action_has_a_button_and_every_button_an_action():
    for screen in SCREENS:
        taps = tappable(screen)
        for action in screen.actions:
            keys = [typed_by(key) for key in action.keys]
            offered = set(keys[: len(action.each)]) <= taps if action.each else set(keys) & taps
            assert offered or has_another_way(screen, action), (type(screen), action)
        taken = {typed_by(key) for action in screen.actions for key in action.keys}
        if isinstance(screen, GameScreen) and screen.prompt.holds:
            taken |= set("12345 \rabcdefghijklm")
        if isinstance(screen, TableEnd):
            taken |= {str(number) for number, seat in enumerate(screen.seats, 1) if seat.game}
        assert {tap for tap in taps if not tap.endswith("\r")} <= taken, type(screen)


def test_just_the_legal_moves_can_be_tapped():
    game, joker = Game.new(seed(1)), after_a_yowzie(STANDARD)
    assert tappable(GameScreen(game, prompts.HOLD)) == set("12345 abcdefghijklm")
    assert " " not in tappable(GameScreen(game, prompts.HOLD, marked=frozenset(range(1, 6))))
    last = game.play(Box.ONES).play((1,)).play((1,))
    assert tappable(GameScreen(last, prompts.LAST_LOOK)) == set("bcdefghijklm")
    assert "\r" in tappable(GameScreen(last, prompts.LAST_PICK, picked=Box.TWOS))
    boxes = tappable(GameScreen(joker, prompts.HOLD)) - set("12345 ")
    assert boxes == {box.letter.lower() for box in joker.offers} and len(boxes) == 1
    assert tappable(GameScreen(game, prompts.WATCHING)) == {"\r"}


@pytest.mark.parametrize("name", NAMES)
def test_every_pad_is_json_and_names_no_key(name):
    for screen in every_screen(name):
        sent = json.dumps(pad_of(screen))
        assert not re.search(r"\b([Pp]ress|Enter|Esc|Ctrl|Space|Arrows|Tab)\b|`", sent), sent


def test_words_that_name_a_key_are_the_same_words_at_a_keyboard():
    words = Keyed("Press F.", "Tap Friends.")
    assert (words, by_touch(words), by_touch("Hello.")) == ("Press F.", "Tap Friends.", "Hello.")


def test_quit_comes_after_everything_else_to_do():
    choices = Choice("p", "Play"), Choice("h", "Help"), Choice("q", "Quit")
    pad = pad_of(Menu("", choices, (), None))
    assert [each["label"] for each in buttons(pad)] == ["Play", "News", "Help", "Quit"]


def test_the_chosen_board_is_lit():
    pad = pad_of(ScoreBoard(Board(Kind.SKILL, DAY, [])))
    assert [each["label"] for each in pad.blocks[0]["buttons"] if each["on"]] == ["Skill"]


def test_a_name_is_tapped_into_the_field_as_it_would_be_typed():
    pad = pad_of(Listing("", [Item("Al (BBS)", typed="Al")], "Invite whom?", None))
    assert pad.label and [(each["label"], each["name"]) for each in buttons(pad)] == [
        ("Al (BBS)", "Al")
    ]


def test_any_page_of_a_long_history_is_a_few_taps_away():
    def pages_from(page):
        pad = pad_of(MyGames(PastGames([], Leaf(page - 1, 2000)), None, "classic", page_typed=""))
        assert not pad.label
        return {int(each["label"]) for each in pad.blocks[1]["buttons"]}

    reached = {1}
    for _ in range(6):
        reached = set().union(*map(pages_from, reached))
    assert reached == set(range(1, 2001))


def test_the_latest_talk_is_above_the_boxes():
    talk = Talk(((0, "Bo", "First"), (1, "Bo", "Latest")))
    blocks = pad_of(GameScreen(Game.new(seed(1)), prompts.HOLD, talk=talk)).blocks
    said = [block.get("text", block.get("look")) for block in blocks]
    assert said.index("Bo: Latest") < said.index("card")


def test_every_kind_of_screen_has_a_layout():
    modules = (
        import_module(f"yowzie.screens.{each.name}") for each in iter_modules(screens.__path__)
    )
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    shown = {kind for kind in kinds if hasattr(kind, "sheet")} - {Screen}
    assert shown == set(pad_of.registry) - {object}
