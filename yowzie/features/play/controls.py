"""The two ways to play. Each turns keys into intents, and holds what a turn's keys have built up.

Nothing here does I/O or changes the game. An intent that is a move is always a legal one.
"""

from enum import Enum, auto

from yowzie.dialog.entry import LONGEST_ENTRY, edited
from yowzie.features.play import prompts
from yowzie.features.play.prompts import Prompt
from yowzie.rules.boxes import BY_LETTER, LOWER, UPPER, Box
from yowzie.rules.dice import DICE
from yowzie.rules.game import POSITIONS, Game, Move, write_move
from yowzie.terminal.keys import ARROWS, FUNCTION_KEYS, Key, as_hotkey
from yowzie.ui.game_parts import Tag
from yowzie.ui.text import Text, trouble


class Command(Enum):
    MENU = auto()
    REDRAW = auto()
    HINT = auto()
    HELP = auto()
    THEIR_TURN = auto()


# A Text is a refusal, which says what to do instead.
Intent = Text | Move | Command | None

_COMMANDS = {
    key: command
    for action, command in (
        (prompts.MENU, Command.MENU),
        (prompts.REDRAW, Command.REDRAW),
        (prompts.HINT, Command.HINT),
        (prompts.HELP, Command.HELP),
        (prompts.THEIR_TURN, Command.THEIR_TURN),
    )
    for key in action.keys
}
_DIGITS = {str(position): position for position in POSITIONS}
_HOLD_KEYS: dict[str, int] = {Key.F5_OR_4: 5, **_DIGITS}
_HOLD_KEYS.update(zip(FUNCTION_KEYS, POSITIONS, strict=True))
_NO_ROLL_LEFT = trouble("No roll is left. Type an open box's letter, then Enter.")
_NO_MOVE = trouble("Type the dice to roll (1-5) or one box's letter (A-M), then Enter.")
_PICK_A_BOX = trouble("Type an open box's letter, then Enter.")
_ROLLED_OUT = trouble("No roll is left. Pick a box.", "Use the arrows, then Enter.")
_NONE_PICKED = trouble("Pick a box first.", "Use the arrows or its letter, then Enter.")
# Typed in full with the classic keys.
_WORDS = {"help": "t", "hint": "?", "quit": "q", "menu": "q", "redraw": "r", "card": "r"}


def _not_offered(game: Game, box: Box) -> Text:
    if not game.card.is_open(box):
        return trouble(f"{box.label} is already filled.", "Type an open box's letter.")
    first, *others = game.offers
    if others:
        return trouble("This joker must go in a lower box.", "Type an open one's letter, G to M.")
    return trouble(f"This joker must go in {first.label}.", f"Type {first.letter}.")


class Classic:
    """A typed entry, sent with Enter."""

    mark = Tag.PICKED
    held: frozenset[int] = frozenset()

    def __init__(self, game: Game) -> None:
        self.game = game
        self._by_arrows = False  # the entry was not typed, so whatever is typed replaces it
        self._scoring = not game.rolls_left
        self.entry = ""

    def after(self, game: Game) -> "Classic":
        return Classic(game)

    @property
    def prompt(self) -> Prompt:
        return prompts.SCORE if self._scoring else prompts.ROLL

    @property
    def picked(self) -> Box | None:
        box = BY_LETTER.get(self.entry) if self._scoring else None
        return box if box in self.game.offers else None

    @property
    def marked(self) -> frozenset[int]:
        named = self.entry if self.game.rolls_left else ""
        return frozenset([_DIGITS[char] for char in named if char in _DIGITS])

    def press(self, key: str) -> Intent:
        by_arrows, self._by_arrows = self._by_arrows, False
        if key == Key.ENTER:
            entry, self.entry = self.entry, ""
            return self._meaning(entry)
        if key in ARROWS and self._scoring:
            self.entry = _moved(self.game, self.picked, key).letter
            self._by_arrows = True
        elif by_arrows and (key in BY_LETTER or key in _DIGITS or key.lower() in _COMMANDS):
            self.entry = key
        else:
            self.entry = edited(self.entry, as_hotkey(key) if key.isdecimal() else key)
        return None

    def keys_for(self, move: Move) -> str:
        keys = f"{write_move(move)} Enter"
        asks_again = isinstance(move, Box) and not (self._scoring or self.game.offers[move])
        return f"Enter {keys}" if asks_again else keys

    def _meaning(self, entry: str) -> Intent:
        if len(entry) > LONGEST_ENTRY:
            return _NO_MOVE if self.game.rolls_left else _PICK_A_BOX
        text = "".join(entry.split()).replace(",", "").lower()
        if (text := _WORDS.get(text, text)) in _COMMANDS:
            return _COMMANDS[text]
        if text in ("", "s"):
            was_scoring, self._scoring = self._scoring, True
            return _PICK_A_BOX if was_scoring else None
        if text in BY_LETTER:
            return self._box(BY_LETTER[text])
        if not self.game.rolls_left:
            return _NO_ROLL_LEFT if text.isdigit() else _PICK_A_BOX
        if len(text) <= DICE and all(char in _DIGITS for char in text):
            return tuple(_DIGITS[char] for char in text)
        if text.isdigit():
            return trouble("Type up to five digits from 1 to 5: the dice's places, not faces.")
        return _NO_MOVE

    def _box(self, box: Box) -> Intent:
        if box not in self.game.offers:
            return _not_offered(self.game, box)
        if self._scoring or self.game.offers[box]:
            return box
        self._scoring = True
        return trouble(f"That pays 0 in {box.label}. Type {box.letter} again if you mean it.")


class Cursor:
    """Holds, Space, arrows and Enter."""

    mark = Tag.HELD
    entry = ""

    def __init__(self, game: Game, held: frozenset[int] = frozenset()) -> None:
        self.game = game
        self.held = held
        self.picked: Box | None = None

    def after(self, game: Game) -> "Cursor":
        return Cursor(game, self.held if game.turn == self.game.turn else frozenset())

    @property
    def marked(self) -> frozenset[int]:
        return self.held

    @property
    def prompt(self) -> Prompt:
        if not self.game.rolls_left:
            return prompts.LAST_LOOK if self.picked is None else prompts.LAST_PICK
        return prompts.HOLD if self.picked is None else prompts.PICK

    def press(self, key: str) -> Intent:
        die = _HOLD_KEYS.get(as_hotkey(key) if key.isdecimal() else key)
        if (die or key == " ") and not self.game.rolls_left:
            return _ROLLED_OUT
        if die:
            self.held ^= {die}
        elif key == " ":
            free = tuple(die for die in POSITIONS if die not in self.held)
            return free or trouble("All five are held. Let one go, or pick a box.")
        elif key in ARROWS:
            self.picked = _moved(self.game, self.picked, key)
        elif key in BY_LETTER:
            box = BY_LETTER[key]
            # The old highlight goes too, or the Enter that follows would fill the wrong box.
            self.picked = box if box in self.game.offers else None
            return _not_offered(self.game, box) if self.picked is None else None
        elif key == Key.ENTER:
            return _NONE_PICKED if self.picked is None else self.picked
        return Command.MENU if key == Key.ESC else _COMMANDS.get(key.lower())

    def keys_for(self, move: Move) -> str:
        if isinstance(move, Box):
            return f"{move.letter} Enter"
        toggles = (str(die) for die in POSITIONS if (die in move) == (die in self.held))
        return " ".join([*toggles, "Space"])


Controls = Classic | Cursor


def _moved(game: Game, picked: Box | None, arrow: str) -> Box:
    """Where an arrow takes the highlight. Up and Down run through both columns and around."""
    boxes = list(game.offers)
    if arrow in (Key.UP, Key.DOWN):
        if picked is None:
            return boxes[0] if arrow == Key.DOWN else boxes[-1]
        step = 1 if arrow == Key.DOWN else -1
        return boxes[(boxes.index(picked) + step) % len(boxes)]
    to_lower = arrow == Key.RIGHT if picked is None else picked in UPPER
    column = LOWER if to_lower else UPPER
    row = 0 if picked is None else (LOWER if picked in LOWER else UPPER).index(picked)
    across = [box for box in boxes if box in column]
    if not across:
        return boxes[0] if picked is None else picked
    return min(across, key=lambda box: abs(column.index(box) - row))
