"""The view of one step of a replay: the dice, what was done, and what the coach makes of it."""

from collections import Counter
from typing import NamedTuple

from yowzie import words
from yowzie.coach.review import SLIP, Decision, Review
from yowzie.coach.turn import Choice, Ranked
from yowzie.rules.boxes import Box
from yowzie.rules.dice import DICE, ROLLS
from yowzie.rules.game import POSITIONS, Game, Move
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action, Actions
from yowzie.ui.fitting import glued, short_name
from yowzie.ui.game_parts import GameArea, ScoreCard, Tag, Throw
from yowzie.ui.parts import Chart, Column, Panel, Part, Series, Table, TableRow
from yowzie.ui.text import Phrase, Text, Tone, faces, good, trouble
from yowzie.ui.view import View

FORWARD = Action("Enter", "next", (Key.ENTER, " ", Key.RIGHT))
BACK = Action("B", "back", ("b", Key.LEFT, Key.BACKSPACE))
NEXT_MISTAKE = actions.letter("n", "next mistake")
TRY = actions.letter("t", "try again")
PERFECT_PLAY = actions.letter("p", "perfect game")
TURNS_SKIPPED = {"-": -1, "+": 1, Key.UP.value: -1, Key.DOWN.value: 1}
_TURN = Action("+ -", "turn", tuple(TURNS_SKIPPED), each=("Turn before", "Next turn"))

_OPTIONS_SHOWN = 4
_OPTION_COLUMNS = Column(stretch=True), Column(figures=True)
_PANEL_ROWS = 8


class Tried(NamedTuple):
    """A choice that the player has made again."""

    choice: Choice
    cost: float


class Step(NamedTuple):
    game: Game  # before the move
    move: Move | None  # None at the end of the game
    review: Review
    tried: Tried | None = None

    @property
    def decision(self) -> Decision | None:
        return None if self.move is None else self.review.decisions[len(self.game.moves)]


def step_view(step: Step, title: str, owner: str, has_perfect_play: bool) -> View:
    """`owner` is "You" or a name. Perfect play on the same dice may be there to switch to."""
    game, move = step.game, step.move
    picked = move if isinstance(move, Box) else None
    area = GameArea(
        Throw(game.dice, _tags(step)),
        ScoreCard(game, shows_pays=move is not None, picked=picked),
        _coach(step),
        caption=_what_was_done(step, short_name(owner)),
    )
    return View(title, [area], _actions(step, has_perfect_play), "Replay:", _verdict(step))


def cost_chart(review: Review, least_top: int, pointer: int | None = None) -> Chart:
    """What the choices of each turn cost, on a scale that reaches at least so high."""
    costs = review.costs_by_turn
    costly = [glued(f"{cost:.1f} in turn {n}") for n, cost in enumerate(costs, 1) if cost >= SLIP]
    series = Series("Cost by turn", tuple(costs), max(least_top, *costs))
    return Chart(series, f"Choices cost {', '.join(costly) or 'nothing'}.", pointer=pointer)


def _actions(step: Step, has_perfect_play: bool) -> Actions:
    offered = [FORWARD if step.move is not None else FORWARD._replace(label="done"), BACK]
    if step.review.mistakes:
        offered.append(NEXT_MISTAKE._replace(label="try the next") if step.tried else NEXT_MISTAKE)
    if step.move is not None:
        offered.append(TRY)
    if has_perfect_play:
        offered.append(PERFECT_PLAY)
    return *offered, actions.leave("leave"), _TURN


def _what_was_done(step: Step, who: str) -> str:
    if (decision := step.decision) is None:
        return f"{who} finished with {step.game.card.total}."
    did = f"{who} {words.played(decision.made, decision.offers)}"
    if isinstance(decision.made, Box):
        did += words.and_extra(step.game.card.extra_for(decision.dice))
    return f"{did}, which cost {decision.cost:.1f}." if decision.is_a_slip else f"{did}."


def _verdict(step: Step) -> Text:
    if (decision := step.decision) is None:
        luck, cost = step.review.rounded_luck, step.review.rounded_cost
        return Text(f"Luck was {luck:+z.1f} points, and choices cost {cost:.1f}.")
    if step.tried:
        tried = words.to_play(step.tried.choice, decision.offers)
        if step.tried.cost < SLIP:
            return good(f"Right! To {tried} is best, and costs nothing.")
        return Text(f"Your try, to {tried}, would cost {step.tried.cost:.1f}.", Tone.KEY)
    if decision.is_a_slip:
        return trouble(f"It was better to {words.to_play(decision.best, decision.offers)}.")
    return good("That was the best choice.")


def _tags(step: Step) -> tuple[Tag, ...]:
    """Which dice were kept, and where the best choice would have differed."""
    if (decision := step.decision) is None or step.move is None:
        return (Tag.NONE,) * DICE
    rolled = () if isinstance(step.move, Box) else step.move
    best = decision.best if decision.is_a_slip else decision.made
    if isinstance(best, Box):
        return tuple(Tag.NONE if not rolled or n in rolled else Tag.KEPT for n in POSITIONS)
    wanted, tags = Counter(best), {}
    # Of dice that show the same face, those that were kept count as the ones to keep.
    for die in sorted(POSITIONS, key=lambda die: die in rolled):
        face = step.game.dice[die - 1]
        wanted[face] -= 1
        if die in rolled:
            tags[die] = Tag.BETTER_KEPT if wanted[face] >= 0 else Tag.NONE
        else:
            tags[die] = Tag.KEPT if wanted[face] >= 0 else Tag.BETTER_ROLLED
    return tuple(tags[die] for die in POSITIONS)


def _coach(step: Step) -> Panel:
    """The best few choices and the one that was made, with their costs, over each turn's cost."""
    decision = step.decision
    parts: tuple[Part, ...] = (cost_chart(step.review, 4, decision.turn - 1 if decision else None),)
    if decision:
        options = decision.ranking[:_OPTIONS_SHOWN]
        if all(option.choice != decision.made for option in options):
            options[-1] = Ranked(decision.made, options[0].expected - decision.cost)
        most = options[0].expected
        rows = tuple(_option(each.choice, most - each.expected, decision) for each in options)
        parts = Table(_OPTION_COLUMNS, rows), *parts
    brief_title = "Coach: keep" if decision and decision.roll < ROLLS else ""
    return Panel("Coach", parts, brief_title=brief_title, rows=_PANEL_ROWS)


def _option(choice: Choice, cost: float, decision: Decision) -> TableRow:
    made = choice == decision.made
    if isinstance(choice, Box):
        brief = f"{decision.offers[choice]} in {choice.letter}"
    else:
        brief = faces(choice) or "nothing"
    what = Phrase((words.to_play(choice, decision.offers),), (brief,))
    if cost < SLIP:
        return TableRow((what, "best"), Tone.GOOD, mine=made)
    return TableRow((what, f"{cost:.1f}"), Tone.BAD if made else Tone.TEXT, mine=made)
