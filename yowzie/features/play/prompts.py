"""What the game screen asks, and the actions that answer it."""

from functools import cache
from typing import NamedTuple

from yowzie.rules.boxes import LETTERS
from yowzie.rules.dice import DICE
from yowzie.terminal.keys import ARROWS, Key
from yowzie.ui import actions
from yowzie.ui.actions import Action, Actions, Shown
from yowzie.ui.text import Tone, marked


class Prompt(NamedTuple):
    text: str
    actions: Actions


@cache
def way_back(to: str) -> Action:
    return MENU._replace(label=to)


HINT = actions.letter("?", "hint")
HELP = actions.letter("t", "help")
THEIR_TURN = actions.letter("o", "their dice")
MENU = actions.letter("q", "menu")
REDRAW = actions.letter("r", "redraw")._replace(plain_label="card").without_button

OTHER_RIVAL = Action("Tab", "rival", (Key.TAB,))
SAY = actions.letter("/", "say")

_BOX = Action("A-M", "score", tuple(LETTERS.lower()))
_ARROWS = Action("Arrows", "box", ARROWS, Shown.NOT_IN_PLAIN_TEXT).without_button
_GO = actions.go_on("go")
# The two differ only in their first ten characters: a caller at 1200 baud waits for every change.
ROLL = Prompt("Roll which dice?", (actions.numbers(DICE, "reroll"), _BOX, _GO))
SCORE = Prompt("Score in which box?", (_ARROWS, _BOX, _GO))

_HOLDING = (actions.numbers(DICE, "hold"), Action("Space", "roll", (" ",)), _ARROWS, _BOX.unlisted)
HOLD = Prompt("Hold which dice?", _HOLDING)
PICK = Prompt(SCORE.text, (*_HOLDING, actions.enter("score")))
LAST_LOOK = Prompt(SCORE.text, (_ARROWS, _BOX._replace(label="box")))
LAST_PICK = LAST_LOOK._replace(actions=(*LAST_LOOK.actions, actions.enter("score")))

CONFIRM_HINT = Prompt(
    "Take the hint? (Y/N)",
    (actions.letter("y", "show the hint"), Action("N", "play on", ("n", Key.ENTER, Key.ESC))),
)

BROWSER_TIP = marked(
    "Hold dice with `1-5` or a click, and roll with `Space`. Then pick a box to score.", Tone.QUIET
)
# For a first game, by whether the player holds dice.
BOTH_STYLES = {
    False: marked(
        "Type the dice to roll: `135` `Enter`. Or hold dice instead: `K` at the menu.", Tone.QUIET
    ),
    True: marked(
        "Hold dice with `1-5`, roll with `Space`. Or type them instead: `K` at the menu.",
        Tone.QUIET,
    ),
}
