"""Asks for the best move in a position, with the player's usual keys."""

from collections.abc import Awaitable, Callable

from yowzie.features import options
from yowzie.features.coach.one_move import OneMove
from yowzie.features.play.play import Play
from yowzie.features.visit import Visit
from yowzie.rules.game import Game, Move
from yowzie.store.who import Doing

DOING = Doing("solving puzzles")


async def ask(
    visit: Visit, position: Game, title: str, store: Callable[[Move], Awaitable[None]]
) -> Move | None:
    """Returns the move once it is stored, or None if the player leaves."""
    question = _question(position, options.holds_dice(visit))
    source = OneMove(position, title, question, "back", store)
    with visit.doing(DOING):
        await Play(visit, source).run()
    return source.move


def _question(position: Game, holds_dice: bool) -> str:
    if not position.rolls_left:
        return "No roll is left. Which box is best?"
    left = "One roll is" if position.rolls_left == 1 else "Two rolls are"
    how = "Hold dice and roll" if holds_dice else "Type the places to roll"
    return f"{left} left. What is best? {how}, or pick a box."
