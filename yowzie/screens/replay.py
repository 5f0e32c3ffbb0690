"""One step of a finished game: the dice, what was done, and what the coach makes of it."""

from collections import Counter
from typing import NamedTuple

from yowzie.coach.review import TIE, Decision, Review
from yowzie.coach.turn import Choice, Ranked
from yowzie.rules.boxes import Box
from yowzie.rules.dice import DICE, ROLLS
from yowzie.rules.game import POSITIONS, TURNS, Game, Move
from yowzie.screens import actions, card, theme, words
from yowzie.screens.actions import Action, Actions, instructions
from yowzie.screens.charts import bars
from yowzie.screens.felt import Tag, Tags, dice_rows
from yowzie.screens.frame import MARGIN, SILENCE, Look, Message, Page
from yowzie.screens.game import card_beside
from yowzie.screens.review import costs_in_words
from yowzie.screens.side import SIDE
from yowzie.terminal.canvas import RED, Row, ending_at
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

PROMPT = "Replay:"
FORWARD = Action("Enter", "next", (Key.ENTER, " ", Key.RIGHT))
BACK = Action("B", "back", ("b", Key.LEFT, Key.BACKSPACE))
NEXT_MISTAKE = actions.letter("n", "next mistake")
TRY = actions.letter("t", "try again")
PERFECT_PLAY = actions.letter("p", "perfect game")
TURNS_SKIPPED = {"-": -1, "+": 1, Key.UP.value: -1, Key.DOWN.value: 1}
_TURN = Action("+ -", "turn", tuple(TURNS_SKIPPED), each=("Turn before", "Next turn"))

_OPTIONS_SHOWN = 4
_CHART_ROWS = 2
_BAR_INKS = (theme.BAD, RED)  # by turns, as there is no room for gaps


class Tried(NamedTuple):
    choice: Choice
    cost: float


class ReplayStep(NamedTuple):
    title: str
    owner: str  # "You", or a name
    game: Game  # before the move
    move: Move | None  # None at the end of the game
    review: Review
    has_perfect_play: bool = False  # on the same dice, to switch to
    tried: Tried | None = None
    message: Message = SILENCE

    @property
    def actions(self) -> Actions:
        offered = [FORWARD if self.move is not None else FORWARD._replace(label="done"), BACK]
        if self.review.mistakes:
            trying_on = NEXT_MISTAKE._replace(label="try the next")
            offered.append(trying_on if self.tried else NEXT_MISTAKE)
        if self.move is not None:
            offered.append(TRY)
        if self.has_perfect_play:
            offered.append(PERFECT_PLAY)
        return *offered, actions.leave("leave"), _TURN

    def page(self, look: Look) -> Page:
        game, move = self.game, self.move
        picked = move if isinstance(move, Box) else None
        coach = _Coach(self.decision(), self.review)
        body = [
            *dice_rows(game.dice, self.tags(), look, five_alike=len(set(game.dice)) == 1),
            *card_beside(coach.rows(look), look, game, None, move is not None, picked),
            ((MARGIN, self.done(), theme.STRONG),),
        ]
        return Page(self.title, body, PROMPT, message=self.told())

    def sheet(self, columns: int) -> Sheet:
        game, step, decision = self.game, len(self.game.moves), self.decision()
        paragraphs = [
            Paragraph(f"{self.title}.", heading=True),
            Paragraph(costs_in_words(self.review)),
            Paragraph(instructions(self.actions)),
        ]
        if decision is None:
            lines = ["", card.card_text(game.card, None, columns), self.done()]
        else:
            ranking = (
                f"  {words.to_play(option.choice, game.offers)}: {cost_of(option, decision)}"
                for option in options_of(decision)
            )
            lines = [
                f"\nTurn {game.turn} of {TURNS}, roll {game.roll} of {ROLLS},"
                f" total {game.card.total}.",
                card.open_boxes_text(game.card),
                f"Dice: {words.faces(game.dice)}",
                self.done(),
                "The coach's ranking, with costs:",
                *ranking,
            ]
        paragraphs.append(Paragraph("\n".join(lines), step))
        return Sheet(paragraphs, PROMPT, message=self.told().text)

    def decision(self) -> Decision | None:
        return None if self.move is None else self.review.decisions[len(self.game.moves)]

    def done(self) -> str:
        """What the game's player did."""
        who = words.short_name(self.owner)
        if (decision := self.decision()) is None:
            return f"{who} finished with {self.game.card.total}."
        did = f"{who} {words.played(decision.made, decision.offers)}"
        if isinstance(decision.made, Box):
            did += words.and_extra(self.game.card.extra_for(decision.dice))
        return f"{did}, which cost {decision.cost:.1f}." if decision.cost > TIE else f"{did}."

    def told(self) -> Message:
        return self.message if self.message.text else self.verdict()

    def verdict(self) -> Message:
        if (decision := self.decision()) is None:
            luck, cost = self.review.rounded_luck, self.review.cost
            return Message(
                f"Luck was {luck:+z.1f} points, and choices cost {cost:.1f}.", theme.TEXT
            )
        best = words.to_play(decision.best, decision.offers)
        if self.tried:
            tried = words.to_play(self.tried.choice, decision.offers)
            if self.tried.cost <= TIE:
                return Message(f"Right! To {tried} is best, and costs nothing.")
            return Message(f"Your try, to {tried}, would cost {self.tried.cost:.1f}.", theme.KEY)
        if decision.cost <= TIE:
            return Message("That was the best choice.")
        return Message(f"It was better to {best}.", theme.BAD)

    def tags(self) -> Tags:
        """Which dice were kept, and where the best choice would have differed."""
        if (decision := self.decision()) is None or self.move is None:
            return (Tag.NONE,) * DICE
        rolled = () if isinstance(self.move, Box) else self.move
        best = decision.best if decision.cost > TIE else decision.made
        if isinstance(best, Box):
            return tuple(Tag.NONE if not rolled or n in rolled else Tag.KEPT for n in POSITIONS)
        wanted, tags = Counter(best), {}
        # Of dice that show the same face, those that were kept count as the ones to keep.
        for die in sorted(POSITIONS, key=lambda die: die in rolled):
            face = self.game.dice[die - 1]
            wanted[face] -= 1
            if die in rolled:
                tags[die] = Tag.BETTER_KEPT if wanted[face] >= 0 else Tag.NONE
            else:
                tags[die] = Tag.KEPT if wanted[face] >= 0 else Tag.BETTER_ROLLED
        return tuple(tags[die] for die in POSITIONS)


class _Coach(NamedTuple):
    """The panel beside the card: the best choices with their costs, and the cost of each turn."""

    decision: Decision | None
    review: Review

    def rows(self, look: Look) -> list[Row]:
        decision, at = self.decision, SIDE.text_at
        rows = [_option_row(each, decision) for each in options_of(decision)] if decision else []
        rows += [()] * (_OPTIONS_SHOWN - len(rows))
        rows.append(((at, "Cost by turn", theme.QUIET),))
        costs = self.review.costs_by_turn
        for line in bars(costs, _CHART_ROWS, max(4, *costs)):
            rows.append(tuple((at + n, bar, _BAR_INKS[n % 2]) for n, bar in enumerate(line)))
        now = ((at + decision.turn - 1, "^", theme.KEY),) if decision else ()
        rows.append(((at, "·" * TURNS, theme.QUIET), *now))
        may_keep = decision is not None and decision.roll < ROLLS
        return SIDE.around(rows, look, "Coach: keep" if may_keep else "Coach")


def options_of(decision: Decision) -> list[Ranked]:
    """The best few choices, and the one that was made."""
    options = list(decision.ranking[:_OPTIONS_SHOWN])
    if all(option.choice != decision.made for option in options):
        options[-1] = Ranked(decision.made, options[0].expected - decision.cost)
    return options


def cost_of(option: Ranked, decision: Decision) -> str:
    cost = decision.ranking[0].expected - option.expected
    return "best" if cost <= TIE else f"{cost:.1f}"


def _option_row(option: Ranked, decision: Decision) -> Row:
    choice, at, cost = option.choice, SIDE.text_at, cost_of(option, decision)
    ink = theme.GOOD if cost == "best" else theme.BAD if choice == decision.made else theme.TEXT
    if isinstance(choice, Box):
        what = f"{decision.offers[choice]} in {choice.letter}"
    elif choice:
        what = words.faces(choice)
    else:
        what = "nothing"
    made = ((at - 1, ">", theme.KEY),) if choice == decision.made else ()
    return *made, (at, what, ink), ending_at(SIDE.text_end, cost, ink)
