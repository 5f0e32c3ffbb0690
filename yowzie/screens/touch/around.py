"""The screens around the game, on a phone: signing in, the menu, lists and help."""

from itertools import groupby

from yowzie.coach.opponents import OPPONENTS
from yowzie.screens import portraits, theme
from yowzie.screens.frame import MARGIN
from yowzie.screens.lettering import logo
from yowzie.screens.lists import Item, Listing
from yowzie.screens.menu import RESUME, Choice, Menu
from yowzie.screens.opponents import MATCH_RULES, VERSUS, Opponents
from yowzie.screens.panels import side_by_side
from yowzie.screens.title import MOTTO, Title
from yowzie.screens.touch import blocks
from yowzie.screens.touch.blocks import RICH, Block, Button, button, buttons_for, text
from yowzie.screens.touch.pad import Pad, pad_of
from yowzie.screens.waiting import WHY, Waiting
from yowzie.screens.welcome import Welcome
from yowzie.terminal.canvas import COLUMNS
from yowzie.terminal.keys import Key

_LOGO = blocks.picture(logo(RICH), COLUMNS, "Yowzie")
_PORTRAIT_COLUMNS = 26
_AT_THE_FOOT = ("h", "q")


@pad_of.register
def _title(screen: Title) -> Pad:
    parts = [
        _LOGO,
        text(MOTTO, theme.QUIET, "heading"),
        text(screen.advice),
        blocks.told(screen.message),
    ]
    without = [blocks.answer(screen.if_empty, "")] if screen.if_empty else []
    return Pad.of(screen.board_name, parts, [*without, *buttons_for(screen.actions)], screen.prompt)


@pad_of.register
def _menu(screen: Menu) -> Pad:
    if screen.asking:
        resume, anew, leave = buttons_for(screen.asking)
        about = text(screen.message.text, screen.message.ink, "heading")
        parts = [_LOGO, text(RESUME, look="heading"), about, blocks.small_buttons([anew])]
        return Pad.of(screen.board_name, parts, [resume, leave])
    choices = [each for each in screen.choices if each.key not in _AT_THE_FOOT]
    foot = [each for each in screen.choices if each.key in _AT_THE_FOOT]
    settings = (
        button(each.label, each.key, each.state) for each in screen.settings if each.available
    )
    today = [text(line, theme.QUIET) for line in screen.today_in_words()]
    aside = buttons_for(screen.aside())
    return Pad.of(
        screen.board_name,
        [
            _LOGO,
            blocks.told(screen.message),
            text(screen.caution, theme.BAD),
            blocks.buttons([*map(_choice, choices), *aside]),
            blocks.small_buttons(map(_choice, foot)),
            *today,
            text("Settings", look="heading"),
            blocks.buttons(settings),
        ],
        (),  # or a second tap on the button that led here could land on Quit
    )


def _choice(choice: Choice) -> Button:
    return button(choice.label, choice.key if choice.available else None, choice.state, choice.ink)


@pad_of.register
def _opponents(screen: Opponents) -> Pad:
    faces = (
        portraits.face(key, MARGIN + 1 + _PORTRAIT_COLUMNS * place, RICH)
        for place, key in enumerate(OPPONENTS)
    )
    parts = [blocks.picture(side_by_side(*faces), COLUMNS, "Their faces"), text(MATCH_RULES)]
    for number, (key, opponent) in enumerate(OPPONENTS.items(), 1):
        parts.append(blocks.buttons([button(opponent.name, str(number), screen.record(key))]))
        parts.append(text(opponent.style, theme.QUIET))
    return Pad.of(VERSUS, parts, buttons_for(screen.actions[1:]))


@pad_of.register
def _listing(screen: Listing) -> Pad:
    parts: list[Block | None] = [blocks.told(screen.message), text(screen.advice)]
    if not screen.items:
        parts.append(text(screen.when_empty))
    elif screen.choosing or "?" in screen.prompt:
        parts.append(text(screen.prompt.removesuffix(" (Y/N)"), theme.KEY, "heading"))
    for group, numbered in groupby(enumerate(screen.shown, 1), lambda each: each[1].group):
        items = (_item(screen, number, item) for number, item in numbered)
        parts += [text(group, theme.QUIET), blocks.buttons(items)]
    others = tuple(action for action in screen.actions if not action.each)
    label = "Names:" if _takes_names(screen) else ""
    return Pad.of(screen.title, parts, buttons_for(others), label)


def _takes_names(screen: Listing) -> bool:
    return screen.choosing is None and any(item.typed for item in screen.items)


def _item(screen: Listing, number: int, item: Item) -> Button:
    if _takes_names(screen):
        return blocks.name_button(item.name, item.typed, item.state, item.ink)
    return button(item.name, str(number) if screen.choosing else None, item.state, item.ink)


@pad_of.register
def _waiting(screen: Waiting) -> Pad:
    return Pad.of("Score board", [text(WHY), text(f"{screen.done:.0%}", theme.KEY, "large")], ())


@pad_of.register
def _welcome(screen: Welcome) -> Pad:
    art = blocks.picture(screen.art.rows, screen.art.columns, "The sysop's welcome")
    return Pad.of("", [art], [button("Go on", Key.ENTER, on=True)])
