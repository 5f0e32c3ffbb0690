"""Help, in pages."""

from yowzie.features import options
from yowzie.features.visit import Visit
from yowzie.rules.rule_sets import RuleSet
from yowzie.ui import actions
from yowzie.ui.actions import LEAVE, SIDE_STEPS
from yowzie.ui.parts import BLANK, Panel, Part, Tabs, Term, Terms
from yowzie.ui.text import SILENCE, Text, marked
from yowzie.ui.view import View

TITLES = ("The game", "The boxes", "Classic keys", "Cursor keys", "The menu")
# A browser has no classic keys, so its third page is about the buttons.
BROWSER_TITLES = (*TITLES[:2], "Playing", "Keyboard", TITLES[4])

_FIRST_PAGE_ON_PLAYING, _CURSOR_KEYS_PAGE = 2, 3
_PANEL_ROWS = 17
_FURTHER_YOWZIES = {
    "classic": "Classic rules: a second YOWZIE earns no extra and is no joker.",
    "standard": (
        "Standard rules: five alike with YOWZIE already filled earn 100 extra if it holds 50, and"
        " are a joker either way. A joker must go in the upper box of its face. If that is filled,"
        " it goes in any lower box, where Full House and the straights pay in full. If those are"
        " all filled too, it goes in an upper box for 0."
    ),
}
_BOXES = (
    Term("Ones to Sixes", "The dice with that face, added up.", "A-F", (2, 2, 2, 5, 6)),
    Term("3 of a kind", "All five dice, if three match.", "G", (5, 5, 5, 2, 6)),
    Term("4 of a kind", "All five dice, if four match.", "H", (6, 6, 6, 6, 1)),
    Term("Full House", "25 for three alike and another pair.", "I", (3, 3, 3, 4, 4)),
    Term("Small Straight", "30 for four faces in a row.", "J", (1, 2, 3, 4, 6)),
    Term("Large Straight", "40 for five in a row.", "K", (2, 3, 4, 5, 6)),
    Term("YOWZIE", "50 for five alike.", "L", (4, 4, 4, 4, 4)),
    Term("Chance", "All five dice, whatever they show.", "M", (6, 5, 5, 3, 2)),
)
_CLASSIC_KEYS = (
    Term("", "Rolls the first, third and fifth dice.", "135"),
    Term("", "A die named twice is thrown twice. It is one roll.", "13322"),
    Term("", "Fills that box. For a 0, you are asked for it again.", "A to M"),
    Term("or nothing", "Keeps the dice, and asks for a box.", "S"),
    Term("", "Fills that box with no second question, even for 0.", "then A to M"),
    Term("", marked("Pick a box. `Backspace` takes a typed pick back."), "or Arrows"),
)
_CURSOR_KEYS = (
    Term("", "Holds a die, or lets it go.", "1-5 or F1-F5"),
    Term("", "Rolls the dice that are not held.", "Space"),
    Term("", "Move over the open boxes.", "Arrows"),
    Term("", "Jumps to that box.", "A to M"),
    Term("", "Fills the highlighted box.", "Enter"),
)
_BROWSER_KEYS = (_CURSOR_KEYS[0]._replace(keys="1-5"), *_CURSOR_KEYS[1:])
_BUTTONS = (
    Term("A die", "Tap or click it to hold it, and again to let it go."),
    Term("Roll", "Rolls the dice that are not held."),
    Term("A box", "Picks it. Nothing is scored yet."),
    Term("Score", "Fills the box that is picked."),
    Term("Hint", "Says what is best. It makes a game practice, and loses a match."),
    Term("Their dice", "Shows your rival's last turn."),
    Term("Menu", "Leaves the game, which is kept."),
)
_COMMANDS = (
    Term("", "A hint. It makes a game practice, and loses a match.", "?"),
    Term("", "Shows your rival's last turn.", "O"),
    Term("", "This help.", "T"),
    Term("", "Redraws the screen.", "R"),
    Term("", "Back to the menu. Your game is kept.", "Q"),
)
_TABLES = Text(
    "Tables for two to six, on the same dice, live or days apart. Only a duel, for two, can be"
    " rated.",
    keys="Tab shows another rival, and / says something.",
)
_MENU = (
    Term("Daily dice", Text("One try a day, for its own board.", keys="X then shares it."), "D"),
    Term("Versus", "A match against one of three opponents.", "V"),
    Term("Friends", _TABLES, "F"),
    Term("Weekly cup", "Three rounds of duels, from Monday to Saturday.", "U"),
    Term("Puzzles", "Five positions a day, and your own slips to try again.", "Z"),
    Term("Pass and play", "Two to six take turns at one keyboard or phone.", "G"),
    Term("Who is on", "Watch another caller's game, or invite them.", "W"),
    Term("My games", "Your history, replays and records.", "M"),
    Term("News", "Yesterday's dice, records, wins and new players.", "N"),
    Term("You", "Settings, your password, devices and muted players.", "O"),
)
# Tab is the browser's own key.
_FRIENDS_IN_A_BROWSER = Term("Friends", _TABLES._replace(keys="/ says something."), "F")


async def run(visit: Visit) -> Text:
    await show_pages(visit, visit.services.config.rule_set)
    return SILENCE


async def show_pages(visit: Visit, rules: RuleSet, in_a_game: bool = False) -> None:
    """Show help until the caller leaves it or passes the last page.

    In a game it opens at the page on the keys or buttons that the player has.
    """
    in_browser, cup = visit.call.display.in_browser, visit.services.config.cup
    page, back_to = 0, "menu"
    if in_a_game:
        has_cursor_keys = options.holds_dice(visit) and not in_browser
        page, back_to = _CURSOR_KEYS_PAGE if has_cursor_keys else _FIRST_PAGE_ON_PLAYING, "game"
    while page < len(TITLES):
        view = help_view(page, rules, options.holds_dice(visit), back_to, in_browser, cup)
        key = await visit.call.hotkey(view)
        if key in LEAVE:
            return
        if key in SIDE_STEPS:
            page = (page + SIDE_STEPS[key]) % len(TITLES)
        else:
            page = int(key) - 1 if key.isdigit() else page + 1


def help_view(
    page: int,
    rules: RuleSet,
    cursor_keys: bool,
    back_to: str,
    in_browser: bool = False,
    has_a_cup: bool = True,
) -> View:
    """A page of help, from 0. `cursor_keys` says which keys the player has now."""
    offered = (
        actions.sideways("turn pages"),
        actions.leave(back_to),
        actions.go_on(back_to if page + 1 == len(TITLES) else "next page"),
        actions.numbers(len(TITLES), "a page").unlisted,
    )
    panel = Panel(
        "", (BLANK, *_pages(rules, cursor_keys, in_browser, has_a_cup)[page]), rows=_PANEL_ROWS
    )
    tabs = Tabs(BROWSER_TITLES if in_browser else TITLES, page)
    return View(f"Help, page {page + 1} of {len(TITLES)}", [tabs, panel], offered)


def _pages(
    rules: RuleSet, cursor_keys: bool, in_browser: bool, has_a_cup: bool
) -> list[tuple[Part, ...]]:
    about_cursor_keys = "Press `K` at the menu for these. They need an ANSI screen."
    if cursor_keys:
        about_cursor_keys = "These are your keys now. Hold the dice to keep, and roll the rest."
    guests = "A guest's are kept for a day." if in_browser else "Only a guest's are not."
    the_game = (
        Text(
            "A game is thirteen turns with five dice. Each turn opens with all five thrown."
            " You may then roll any of them again, and then again."
        ),
        Text(
            "To end the turn, fill one open box on your card. A box is filled once and for good,"
            " and takes a 0 if the dice don't fit it."
        ),
        Text(
            f"Ones to Sixes add up to the Small Total. Get it to {rules.bonus_at} and you earn a"
            " Bonus of 35. Three of each face makes 63."
        ),
        Text(
            "Every move is saved. Leave when you like: your dice will be waiting, just as they"
            f" were. {guests}"
        ),
        Text(
            "After each game a review tells your luck from your skill.",
            keys="" if in_browser else "Ctrl-C ends the call, except on a Commodore.",
        ),
    )
    order = Text("The order in which the dice lie never matters.")
    typing = marked("Type an entry and press `Enter`. `Backspace` edits it.")
    third = _apart(typing, Terms(_CLASSIC_KEYS), Terms(_COMMANDS))
    offered = tuple(term for term in _MENU if has_a_cup or term.keys != "U")
    keys, commands, menu = Terms(_CURSOR_KEYS), Terms(_COMMANDS), Terms(offered)
    settings = "`C`, `B`, `T`, `A`, `K` and `R` change a setting. `O` says what each does."
    if in_browser:
        keys = Terms(_BROWSER_KEYS)
        commands = Terms(tuple(term for term in _COMMANDS if term.keys != "R"))
        menu = Terms(tuple(_FRIENDS_IN_A_BROWSER if term.keys == "F" else term for term in offered))
        third = (Terms(_BUTTONS),)
    return [
        _apart(*the_game),
        _apart(Terms(_BOXES), order, Text(_FURTHER_YOWZIES[rules.name])),
        third,
        _apart(marked(about_cursor_keys), keys, commands),
        (menu,) if in_browser else _apart(menu, marked(settings)),
    ]


def _apart(*parts: Part) -> tuple[Part, ...]:
    return tuple(each for part in parts for each in (BLANK, part))[1:]
