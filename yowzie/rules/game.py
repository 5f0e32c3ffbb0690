"""A game is a seed and a list of moves. A move makes a new game, or raises IllegalMove."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from yowzie.rules.boxes import BOXES, BY_LETTER, Box
from yowzie.rules.card import Card
from yowzie.rules.dice import DICE, ROLLS, Dice, throw
from yowzie.rules.rule_sets import CLASSIC, Offers, RuleSet

TURNS = len(BOXES)
POSITIONS = range(1, DICE + 1)

# The dice to throw, by position from 1. One that is named twice is thrown twice.
Roll = tuple[int, ...]
Move = Roll | Box


class IllegalMove(ValueError):
    pass


class Game(NamedTuple):
    seed: bytes
    card: Card
    dice: Dice
    roll: int
    moves: tuple[Move, ...]

    @classmethod
    def new(cls, seed: bytes, rules: RuleSet = CLASSIC) -> "Game":
        return cls(seed, Card(rules), opening_throw(seed, 1), 1, ())

    @property
    def rules(self) -> RuleSet:
        return self.card.rules

    @property
    def offers(self) -> Offers:
        """The boxes that the dice may fill now, with what each would pay."""
        return self.card.offers(self.dice)

    @property
    def over(self) -> bool:
        return None not in self.card.boxes

    @property
    def turn(self) -> int:
        return min(self.card.filled + 1, TURNS)

    @property
    def rolls_left(self) -> int:
        return 0 if self.over else ROLLS - self.roll

    @property
    def thrown(self) -> Roll:
        """The dice that the latest throw took in."""
        last = self.moves[-1] if self.roll > 1 else None
        return last if isinstance(last, tuple) else tuple(POSITIONS)

    def restarted(self) -> "Game":
        """The same dice, before any move."""
        return Game.new(self.seed, self.rules)

    def play(self, move: Move) -> "Game":
        return self._score(move) if isinstance(move, Box) else self._roll(move)

    def play_all(self, moves: Iterable[Move]) -> "Game":
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def _roll(self, thrown: Roll) -> "Game":
        if not self.rolls_left:
            raise IllegalMove("no roll is left")
        if not 1 <= len(thrown) <= DICE or not all(die in POSITIONS for die in thrown):
            raise IllegalMove("a roll is one to five digits from 1 to 5")
        roll = self.roll + 1
        dice = rolled(self.seed, self.turn, roll, self.dice, thrown)
        return Game(self.seed, self.card, dice, roll, (*self.moves, thrown))

    def _score(self, box: Box) -> "Game":
        offers = self.offers
        if box not in offers:
            raise IllegalMove(f"{box.label} cannot be filled")
        card = self.card.fill(box, offers[box], self.card.extra_for(self.dice))
        moves = (*self.moves, box)
        if card.filled == TURNS:
            return Game(self.seed, card, self.dice, self.roll, moves)
        return Game(self.seed, card, opening_throw(self.seed, card.filled + 1), 1, moves)


def opening_throw(seed: bytes, turn: int) -> Dice:
    return tuple(throw(seed, turn, 1, die) for die in POSITIONS)


def rolled(seed: bytes, turn: int, roll: int, dice: Dice, thrown: Roll) -> Dice:
    """Some dice, once those named have been thrown in that roll of that turn."""
    return tuple(
        throw(seed, turn, roll, die, thrown.count(die)) if die in thrown else face
        for die, face in enumerate(dice, 1)
    )


def write_move(move: Move) -> str:
    """A move as it is typed and stored: `135` or `E`."""
    return move.letter if isinstance(move, Box) else "".join(map(str, move))


@lru_cache(maxsize=1024)  # so that the games of a crowd share their moves
def read_move(text: str) -> Move:
    if text in BY_LETTER:
        return BY_LETTER[text]
    if not (text.isascii() and text.isdigit()):
        raise IllegalMove("a move is digits or a box's letter")
    return tuple(map(int, text))
