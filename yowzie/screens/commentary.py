"""What is said about a game as it goes."""

from typing import NamedTuple

from yowzie.coach.turn import Ranked
from yowzie.rules.boxes import PATTERNS, Box, pays
from yowzie.rules.card import BONUS, Card
from yowzie.rules.game import Game
from yowzie.screens import theme, words
from yowzie.screens.card import Rival
from yowzie.screens.frame import Message
from yowzie.terminal.keyed import Keyed

_CHEERS = {
    Box.THREE_OF_A_KIND: "Three of a kind!",
    Box.FOUR_OF_A_KIND: "Four of a kind!",
    Box.FULL_HOUSE: "Full House!",
    Box.SMALL_STRAIGHT: "Small Straight!",
    Box.LARGE_STRAIGHT: "Large Straight!",
    Box.YOWZIE: "YOWZIE! Five of a kind!",
}


def pays_in_a_pattern(game: Game) -> bool:
    """Whether the dice would pay in one of the boxes from G to L."""
    offers = game.offers
    return any(offers.get(box) for box in PATTERNS)


def cheer(game: Game) -> str:
    """What the dice are, if that is something and the card has a use for it."""
    paid = pays(game.dice)
    if paid[Box.YOWZIE] and not game.card.is_open(Box.YOWZIE):
        return _further_yowzie(game)
    if not (any(paid[PATTERNS[0] : PATTERNS[-1] + 1]) and pays_in_a_pattern(game)):
        return ""
    return _CHEERS[next(box for box in reversed(PATTERNS) if paid[box])]


def _further_yowzie(game: Game) -> str:
    if not game.rules.extra_yowzie:
        return "Five of a kind! But YOWZIE is filled."
    extra = game.card.extra_for(game.dice)
    return f"Another YOWZIE: {extra} extra, and a joker!" if extra else "Five of a kind: a joker!"


def scored(before: Card, after: Card, box: Box) -> Message:
    gains = [f"Scored {after.boxes[box]} in {box.label}"]
    if after.extras > before.extras:
        gains.append(f"{after.extras - before.extras} extra")
    if after.bonus > before.bonus:
        gains.append(f"the Bonus of {BONUS}")
    text = ", and ".join(gains) + ("!" if len(gains) > 1 else ".")
    return Message(text, theme.GOOD if after.boxes[box] else theme.TEXT)


def rival_turn(rival: Rival) -> str:
    """What a rival did last, or "" before its first turn."""
    if not (turn := rival.last_turn):
        return ""
    keeps = ", then ".join(
        f"a {keep[0]}" if len(keep) == 1 else words.faces(keep) or "none" for keep in turn.keeps
    )
    did = f"kept {keeps}" if keeps else "stood"
    points = f"{turn.points}+{turn.extra}" if turn.extra else turn.points
    return f"{words.short_name(rival.name)} {did}; scored {points} in {turn.box.label}."


class Hint(NamedTuple):
    advice: str
    next_best: str


def hint(keys: str, ranked: list[Ranked], game: Game) -> Hint:
    best, *others = (words.to_play(option.choice, game.offers) for option in ranked)
    advice = Keyed(f"Hint: press {keys} to {best}.", f"Hint: {best}.")
    if not others:
        return Hint(advice, "There is no other choice.")
    gap = ranked[0].expected - ranked[1].expected
    return Hint(advice, f"Next best is to {others[0]}, {gap:.2f} points worse.")
