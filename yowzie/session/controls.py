"""The two ways to play. Each turns keys into intents, and holds what a turn's keys have built up.

Nothing here does I/O or changes the game. An intent that is a move is always a legal one.
"""

from enum import Enum, auto
from typing import NamedTuple

from yowzie.rules.boxes import BY_LETTER, LOWER, UPPER, Box, pays
from yowzie.rules.dice import DICE
from yowzie.rules.game import POSITIONS, Game, Move, write_move
from yowzie.screens import table
from yowzie.screens.table import Prompt
from yowzie.session.keyboard import LONGEST_ENTRY, edited
from yowzie.terminal.keys import ARROWS, FUNCTION_KEYS, Key


class Command(Enum):
    MENU = auto()
    REDRAW = auto()
    HINT = auto()


class Refusal(NamedTuple):
    """One line that says what to type instead."""

    why: str


Intent = Refusal | Move | Command | None

_COMMANDS = {"q": Command.MENU, "r": Command.REDRAW, "?": Command.HINT}
_DIGITS = {str(position): position for position in POSITIONS}
_NO_ROLL_LEFT = Refusal("No roll is left. Type an open box's letter, then Enter.")
_PICK_A_BOX = Refusal("Type an open box's letter, then Enter.")


def _filled(box: Box) -> Refusal:
    return Refusal(f"{box.label} is already filled. Type an open box's letter.")


class Classic:
    """A typed entry, sent with Enter."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._settled = False  # the entry is a pick that the next choice simply moves on from
        self._scoring = not game.rolls_left
        self.entry = ""

    def after(self, game: Game) -> "Classic":
        return Classic(game)

    @property
    def prompt(self) -> Prompt:
        return table.SCORE if self._scoring else table.ROLL

    @property
    def picked(self) -> Box | None:
        box = BY_LETTER.get(self.entry) if self._scoring else None
        return box if box is not None and self._game.card.is_open(box) else None

    @property
    def marked(self) -> frozenset[int]:
        named = self.entry if self._game.rolls_left else ""
        return frozenset(_DIGITS[char] for char in named if char in _DIGITS)

    def seen(self) -> None:
        """The entry has been highlighted on the card, so it is a pick and no start of a word."""
        self._settled = self._scoring and self.entry in BY_LETTER

    def press(self, key: str) -> Intent:
        settled, self._settled = self._settled, False
        if key == Key.ENTER:
            entry, self.entry = self.entry, ""
            return self._meaning(entry)
        if key in ARROWS and self._scoring:
            self.entry = _moved(self._game, self.picked, key).letter
            self._settled = True
        elif settled and (key in BY_LETTER or key in _DIGITS or key.lower() in _COMMANDS):
            self.entry = key
        else:
            self.entry = edited(self.entry, key)
        return None

    def keys_for(self, move: Move) -> str:
        keys = f"{write_move(move)} Enter"
        asks_again = isinstance(move, Box) and not (self._scoring or pays(self._game.dice)[move])
        return f"Enter {keys}" if asks_again else keys

    def _meaning(self, entry: str) -> Intent:
        text = (
            "!" if len(entry) > LONGEST_ENTRY else entry.replace(" ", "").replace(",", "").lower()
        )
        if text in _COMMANDS:
            return _COMMANDS[text]
        if text in ("", "s"):
            was_scoring, self._scoring = self._scoring, True
            return _PICK_A_BOX if was_scoring else None
        if text in BY_LETTER:
            return self._box(BY_LETTER[text])
        if not self._game.rolls_left:
            return _NO_ROLL_LEFT if text.isdigit() else _PICK_A_BOX
        if len(text) <= DICE and all(char in _DIGITS for char in text):
            return tuple(_DIGITS[char] for char in text)
        if text.isdigit():
            return Refusal("Type up to five digits from 1 to 5: the dice's places, not faces.")
        return Refusal("Type the dice to roll (1-5) or one box's letter (A-M), then Enter.")

    def _box(self, box: Box) -> Intent:
        if not self._game.card.is_open(box):
            return _filled(box)
        if self._scoring or pays(self._game.dice)[box]:
            return box
        self._scoring = True
        return Refusal(f"That pays 0 in {box.label}. Type {box.letter} again if you mean it.")


class Cursor:
    """Holds, Space, arrows and Enter."""

    entry = ""

    def __init__(self, game: Game, held: frozenset[int] = frozenset()) -> None:
        self._game = game
        self.marked = held
        self.picked: Box | None = None

    def after(self, game: Game) -> "Cursor":
        return Cursor(game, self.marked if game.turn == self._game.turn else frozenset())

    @property
    def prompt(self) -> Prompt:
        if not self._game.rolls_left:
            return table.LAST_PICK
        return table.HOLD if self.picked is None else table.PICK

    def press(self, key: str) -> Intent:
        die = FUNCTION_KEYS.index(Key(key)) + 1 if key in FUNCTION_KEYS else _DIGITS.get(key)
        if (die or key == " ") and not self._game.rolls_left:
            return Refusal("No roll is left. Pick a box with the arrows, then Enter.")
        if die:
            self.marked ^= {die}
        elif key == " ":
            free = tuple(die for die in POSITIONS if die not in self.marked)
            return free or Refusal("All five are held. Let one go, or pick a box.")
        elif key in ARROWS:
            self.picked = _moved(self._game, self.picked, key)
        elif key in BY_LETTER:
            box = BY_LETTER[key]
            # The old highlight goes too, or the Enter that follows would fill the wrong box.
            self.picked = box if self._game.card.is_open(box) else None
            return _filled(box) if self.picked is None else None
        elif key == Key.ENTER:
            nothing = Refusal("Pick a box with the arrows or its letter, then Enter.")
            return nothing if self.picked is None else self.picked
        return Command.MENU if key == Key.ESC else _COMMANDS.get(key.lower())

    def keys_for(self, move: Move) -> str:
        if isinstance(move, Box):
            return f"{move.letter} Enter"
        toggles = (str(die) for die in POSITIONS if (die in move) == (die in self.marked))
        return " ".join([*toggles, "Space"])


def _moved(game: Game, picked: Box | None, arrow: str) -> Box:
    """Where an arrow takes the highlight. Up and Down run through both columns and around."""
    boxes = game.card.open_boxes
    if arrow in (Key.UP, Key.DOWN):
        step = 1 if arrow == Key.DOWN else -1
        if picked is None:
            return boxes[min(step, 0)]
        return boxes[(boxes.index(picked) + step) % len(boxes)]
    to_lower = arrow == Key.RIGHT if picked is None else picked in UPPER
    column = LOWER if to_lower else UPPER
    row = 0 if picked is None else picked - (LOWER[0] if picked in LOWER else 0)
    across = [box for box in boxes if box in column]
    if not across:
        return boxes[0] if picked is None else picked
    return min(across, key=lambda box: abs(column.index(box) - row))
