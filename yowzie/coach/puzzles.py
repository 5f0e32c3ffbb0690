"""Finds puzzles: positions with one clear answer, at five levels of difficulty.

Perfect play fills a card in a seeded game, and turn after turn is thrown on that card until one
has a position of the level. The same seed, rules and level always give the same puzzle.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count
from math import inf
from typing import NamedTuple

from yowzie.coach.opponents import OPPONENTS, PERFECT
from yowzie.coach.turn import Choice, Turn, choice_of, move_for
from yowzie.rules.boxes import Box
from yowzie.rules.game import Game, Move, opening_throw
from yowzie.rules.rule_sets import RuleSet

# A puzzle's answer is ahead by so many points, and a choice that costs less solves a puzzle.
CLEAR = 1.0
_TURNS_ON_A_CARD = 16
_CARDS_IN_A_GAME = 3


class Level(NamedTuple):
    name: str
    turns: range  # in one of which the search begins
    rolls_left: tuple[int, ...]
    lead: tuple[float, float]  # of the answer over the next choice: at least, and less than
    fools_rookie: bool
    fools_shark: bool


LEVELS = (
    Level("Warm-up", range(2, 6), (2,), (2, inf), False, False),
    Level("Easy", range(3, 10), (0, 1, 2), (2, inf), True, False),
    Level("Tricky", range(3, 11), (1, 2), (CLEAR, 2), True, False),
    Level("Hard", range(3, 10), (0,), (2, inf), True, True),
    Level("Fiendish", range(3, 10), (1, 2), (CLEAR, 2), True, True),
)


def search(seed: bytes, rules: RuleSet, level: Level) -> Iterator[Game | None]:
    """Yields None after each short step, so that a server can attend to others, then the puzzle."""
    seeds = (blake2b(f"{level.name} {n}".encode(), key=seed).digest() for n in count())
    while True:
        game = Game.new(next(seeds), rules)
        first = level.turns[next(seeds)[0] % len(level.turns)]
        while game.turn < first + _CARDS_IN_A_GAME:
            if game.turn >= first:
                for found in _search_a_card(game, level, seeds):
                    yield found
                    if found:
                        return
            game = PERFECT.play_turn(game)
            yield None


def _search_a_card(start: Game, level: Level, seeds: Iterator[bytes]) -> Iterator[Game | None]:
    perfect = Turn.perfect(start.card)
    rookie, shark = (OPPONENTS[key].plan(start.card) for key in ("rookie", "shark"))
    least, most = level.lead
    for _ in range(_TURNS_ON_A_CARD):
        seed = next(seeds)
        game = start._replace(seed=seed, dice=opening_throw(seed, start.turn))
        while True:
            dice, rolls_left = game.dice, game.rolls_left
            best, *others = perfect.rank(dice, rolls_left)
            fits = (
                rolls_left in level.rolls_left
                and len(set(dice)) > 1  # five alike are no puzzle, and may leave no choice
                and (level.fools_rookie or not isinstance(best.choice, Box))  # nor is a made hand
                and least <= best.expected - others[0].expected < most
                and (rookie(dice, rolls_left) != best.choice) == level.fools_rookie
                and (shark(dice, rolls_left) != best.choice) == level.fools_shark
            )
            yield game if fits else None
            if isinstance(best.choice, Box):
                break
            game = game.play(move_for(best.choice, dice))


def cost_of(position: Game, move: Move) -> float:
    """The points that a move gives away, on average, against the best one."""
    worths = Turn.perfect(position.card).choices(position.dice, position.rolls_left)
    return max(worths.values()) - worths[choice_of(move, position.dice)]


def fooled(position: Game, best: Choice) -> list[tuple[str, Choice]]:
    """Those of Shark and Rookie who would choose otherwise, each with their choice."""
    opponents = OPPONENTS["shark"], OPPONENTS["rookie"]
    choices = [
        (o.name, o.plan(position.card)(position.dice, position.rolls_left)) for o in opponents
    ]
    return [(name, choice) for name, choice in choices if choice != best]
