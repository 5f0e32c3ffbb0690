"""The computer's three players. Each is shown its card and its dice, never the seed.

A saved match holds only the caller's moves and the opponent's are worked out again, so how an
opponent plays must not change.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from yowzie.coach.hands import hands
from yowzie.coach.turn import BoxWorths, Choice, Turn, move_for
from yowzie.rules.boxes import Box
from yowzie.rules.card import Card
from yowzie.rules.dice import DICE, Dice
from yowzie.rules.game import Game

# Takes the dice and the rolls left.
Plan = Callable[[Dice, int], Choice]


class Opponent(NamedTuple):
    name: str
    style: str
    plan: Callable[[Card], Plan]

    def play_turn(self, game: Game) -> Game:
        plan = self.plan(game.card)
        while not isinstance(choice := plan(game.dice, game.rolls_left), Box):
            game = game.play(move_for(choice, game.dice))
        return game.play(choice)

    def play_out(self, game: Game) -> Iterator[Game]:
        """The game after each of its remaining turns."""
        while not game.over:
            game = self.play_turn(game)
            yield game


def _chase_a_face(card: Card) -> Plan:
    """Keeps its commonest face, grabs any fixed prize, and fills whatever pays most."""
    prizes = (Box.FULL_HOUSE, Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT, Box.YOWZIE)

    def plan(dice: Dice, rolls_left: int) -> Choice:
        paid = card.offers(dice)
        box = max(paid, key=paid.__getitem__)
        face = max(dice, key=lambda face: (dice.count(face), face))
        if not rolls_left or dice.count(face) == DICE or (box in prizes and paid[box]):
            return box
        return (face,) * dice.count(face)

    return plan


# A rule of thumb for what each box usually brings.
_PAR = (2, 4, 6, 8, 10, 12, 15, 10, 14, 18, 18, 8, 20)


def _beat_par(card: Card) -> Plan:
    """Plays the odds of this turn exactly, with no thought for later ones or for the Bonus."""
    paying = hands().paying
    over_par: BoxWorths = {
        box: {points: float(points - _PAR[box]) for points in paying[box]}
        for box in card.open_boxes
    }
    return Turn(card, over_par).best


def _perfect(card: Card) -> Plan:
    return Turn.perfect(card).best


PERFECT = Opponent("Oracle", "Never makes a mistake. Only luck can beat it.", _perfect)


class UsualCosts(NamedTuple):
    """The points that choices cost in an average game. `benchmarks opponents` gives them."""

    shark: int
    rookie: int


USUAL_COSTS = {"classic": UsualCosts(16, 62), "standard": UsualCosts(17, 57)}

# The keys are stored with games.
OPPONENTS = {
    "rookie": Opponent("Rookie", "Chases one face and grabs what it can.", _chase_a_face),
    "shark": Opponent("Shark", "Knows the odds, but never plans ahead.", _beat_par),
    "oracle": PERFECT,
}
