"""Help, in pages."""

from typing import NamedTuple

from yowzie.rules.dice import Dice
from yowzie.rules.rule_sets import RuleSet
from yowzie.screens import actions, dice, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.frame import Look, Page, marked
from yowzie.screens.panels import Panel, tabs
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row
from yowzie.terminal.keyed import Keyed
from yowzie.terminal.printer import Paragraph, Sheet

_PANEL = Panel(0, 78)
_TEXT_AT = 3
_TEXT_COLUMNS = 73
_TERM_COLUMNS = 19
_EXAMPLE_AT = 61
_LINES = 17


class Term(NamedTuple):
    name: str
    meaning: str
    example: Dice = ()


def _under(keys: str, name: str) -> str:
    return Keyed(f"`{keys}` {name}", name)


_REVIEW = "After each game a review tells your luck from your skill."
_DAILY = "One try a day, on everyone's dice."
_TABLES = (
    "Tables for two to six, on the same dice, live or days apart. You see a rival's turn once you"
    " have played it."
)
_FURTHER_YOWZIES = {
    "classic": ("Classic rules: a second YOWZIE earns no extra and is no joker.",),
    "standard": (
        "Standard rules: five alike with YOWZIE already filled earn 100 extra if it holds 50, and"
        " are a joker either way. A joker must go in the upper box of its face. If that is filled,"
        " it goes in any lower box, where Full House and the straights pay in full. If those are"
        " all filled too, it goes in an upper box for 0.",
    ),
}
_COMMANDS = (
    Term("`?`", "A hint. It makes a game practice, and loses a match."),
    Term("`O`", "Shows your rival's last turn."),
    Term("`T`", "This help."),
    Term("`R`", "Redraws the screen."),
    Term("`Q`", "Back to the menu. Your game is kept."),
)


def pages(rules: RuleSet) -> dict[str, tuple[str | Term, ...]]:
    """Each page by its title. An item is a paragraph, or a term and what it means."""
    return {
        "The game": (
            "A game is thirteen turns with five dice. Each turn opens with all five thrown."
            " You may then roll any of them again, and then again.",
            "",
            "To end the turn, fill one open box on your card. A box is filled once and for good,"
            " and takes a 0 if the dice don't fit it.",
            "",
            f"Ones to Sixes add up to the Small Total. Get it to {rules.bonus_at} and you earn a"
            " Bonus of 35. Three of each face makes 63.",
            "",
            "Every move is saved. Leave when you like: your dice will be waiting, just as they"
            " were. Only a guest's are not.",
            "",
            Keyed(f"{_REVIEW} `Ctrl-C` ends the call from anywhere.", _REVIEW),
        ),
        "The boxes": (
            Term(
                _under("A-F", "Ones to Sixes"),
                "The dice with that face, added up.",
                (2, 2, 2, 5, 6),
            ),
            Term(_under("G", "3 of a kind"), "All five dice, if three match.", (5, 5, 5, 2, 6)),
            Term(_under("H", "4 of a kind"), "All five dice, if four match.", (6, 6, 6, 6, 1)),
            Term(
                _under("I", "Full House"), "25 for three alike and another pair.", (3, 3, 3, 4, 4)
            ),
            Term(_under("J", "Small Straight"), "30 for four faces in a row.", (1, 2, 3, 4, 6)),
            Term(_under("K", "Large Straight"), "40 for five in a row.", (2, 3, 4, 5, 6)),
            Term(_under("L", "YOWZIE"), "50 for five alike.", (4, 4, 4, 4, 4)),
            Term(_under("M", "Chance"), "All five dice, whatever they show.", (6, 5, 5, 3, 2)),
            "",
            "The order in which the dice lie never matters.",
            "",
            *_FURTHER_YOWZIES[rules.name],
        ),
        "Classic keys": (
            "Type an entry and press `Enter`. `Backspace` edits it.",
            "",
            Term("`135`", "Rolls the first, third and fifth dice."),
            Term("`13322`", "A die named twice is thrown twice. It is one roll."),
            Term("`A` to `M`", "Fills that box. For a 0, you are asked for it again."),
            Term("`S` or nothing", "Keeps the dice, and asks for a box."),
            Term("then `A` to `M`", "Fills that box with no second question, even for 0."),
            Term("or `Arrows`", "Pick a box. `Backspace` takes a typed pick back."),
            "",
            *_COMMANDS,
        ),
        "Cursor keys": (
            "Press `K` at the menu for these. They need an ANSI screen.",
            "",
            Term("`1-5` or `F1-F5`", "Holds a die, or lets it go."),
            Term("`Space`", "Rolls the dice that are not held."),
            Term("`Arrows`", "Move over the open boxes."),
            Term("`A` to `M`", "Jumps to that box."),
            Term("`Enter`", "Fills the highlighted box."),
            "",
            *_COMMANDS,
        ),
        "The menu": (
            Term(_under("D", "Daily dice"), Keyed(f"{_DAILY} `X` then shares it.", _DAILY)),
            Term(_under("V", "Versus"), "A match against one of three opponents."),
            Term(
                _under("F", "Friends"),
                Keyed(f"{_TABLES} `Tab` shows another rival, and `/` says something.", _TABLES),
            ),
            Term(_under("W", "Who is on"), "Watch another caller's game, or invite them."),
            Term(_under("M", "My games"), "Your history, replays, records and password."),
            Term(_under("N", "News"), "Yesterday's dice, records, wins and new players."),
            "",
            Term(_under("C", "Checking"), "Shows what each open box would pay, after each roll."),
            Term(
                _under("B", "Bell"),
                Keyed(
                    "With checking on, rings for a pay in G to L.",
                    "With checking on, rings when the dice make a pattern that pays.",
                ),
            ),
            Term(Keyed("`T` IBM graphics", ""), "Turn it off if lines look like letters."),
            Term(
                Keyed("`A` ANSI screen", ""), "Color, mono for a slow line, or off for plain text."
            ),
            Term(Keyed("`K` Keys", ""), "Classic or cursor."),
            Term(_under("R", "Rolling dice"), "Thrown dice tumble for a moment, on a fast line."),
        ),
    }


HELP_PAGES = 5
CLASSIC_KEYS_PAGE, CURSOR_KEYS_PAGE = 2, 3


class Help(NamedTuple):
    number: int  # from 0
    rules: RuleSet
    back_to: str = "menu"

    @property
    def actions(self) -> Actions:
        onward = actions.go_on(self.back_to if self.number + 1 == HELP_PAGES else "next page")
        return actions.sideways("turn pages"), actions.leave(self.back_to), onward

    def page(self, look: Look) -> Page:
        every = pages(self.rules)
        rows: list[Row] = [()]
        for item in list(every.values())[self.number]:
            if isinstance(item, str):
                rows += [marked(_TEXT_AT, line) for line in glyphs.wrap(item, _TEXT_COLUMNS)]
                continue
            first, *rest = glyphs.wrap(item.meaning, _TEXT_COLUMNS - _TERM_COLUMNS)
            term = marked(_TEXT_AT, item.name, theme.LABEL)
            example = dice.tiles(_EXAMPLE_AT, item.example, look._replace(graphics=False))
            rows.append(term + marked(_TEXT_AT + _TERM_COLUMNS, first) + example)
            rows += [marked(_TEXT_AT + _TERM_COLUMNS, line) for line in rest]
        body = [tabs(list(every), self.number), *_PANEL.around(rows, look, height=_LINES)]
        return Page(self._title(), body, words.PRESS_ENTER)

    def sheet(self, columns: int) -> Sheet:
        title, items = list(pages(self.rules).items())[self.number]
        lines = (
            item if isinstance(item, str) else f"{item.name}: {item.meaning}" for item in items
        )
        heading = Paragraph(f"{self._title()}: {title}.", heading=True)
        paragraphs = [heading, Paragraph("\n".join(lines).replace("`", ""))]
        return Sheet(paragraphs, words.PRESS_ENTER, message=instructions(self.actions))

    def _title(self) -> str:
        return f"Help, page {self.number + 1} of {HELP_PAGES}"
