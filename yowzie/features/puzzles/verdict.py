"""What the coach makes of an answer: the ranking, what the choice cost, and why."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from yowzie import words
from yowzie.coach.outlook import Outlook, outlooks
from yowzie.coach.puzzles import CLEAR, fooled
from yowzie.coach.review import SLIP
from yowzie.coach.turn import Choice, Turn, choice_of, move_for
from yowzie.features.puzzles.question import DOING
from yowzie.features.visit import Visit
from yowzie.rules.boxes import Box
from yowzie.rules.game import POSITIONS, Game, Move
from yowzie.rules.rule_sets import Offers
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.game_parts import GameArea, ScoreCard, Tag, Throw
from yowzie.ui.parts import Column, Panel, Part, Table, TableRow
from yowzie.ui.text import Text, Tone, good, trouble
from yowzie.ui.view import View

ANSWERED_ELSEWHERE = "You had answered this in another call, and that answer stands."
_CARD = actions.letter("c", "card")
_CHOICES_SHOWN = 4
_COLUMNS = (
    Column("Choice", stretch=True, width=20),
    Column("Chosen by", drop=1),
    Column("This turn", figures=True, drop=2),
    Column("Cost", figures=True),
)


class Verdict(NamedTuple):
    position: Game
    ranking: Sequence[Outlook]  # the best few choices, with the next two among them
    made: Outlook
    rival: Outlook  # the choice that the best one is explained against
    chosen_by: Mapping[Choice, str]
    costs: Mapping[Choice, float]  # worked out as the stored ones are, so they never disagree

    @property
    def best(self) -> Outlook:
        return self.ranking[0]

    def cost(self, outlook: Outlook) -> float:
        return self.costs[outlook.choice]


async def show(
    visit: Visit,
    position: Game,
    move: Move,
    title: str,
    onward: str,
    note: str = "",
    in_the_game: Move | None = None,
) -> bool:
    """Show the verdict on a move. Returns whether the player goes `onward`, and not back."""
    *_, verdict = await visit.services.coach.run(judge(position, move, in_the_game))
    assert verdict
    view, other = verdict_view(verdict, title, onward, note), card_view(verdict, title, onward)
    with visit.doing(DOING):
        while (key := await visit.call.hotkey(view)) in _CARD.keys:
            view, other = other, view
    return key == Key.ENTER


def judge(position: Game, move: Move, in_the_game: Move | None = None) -> Iterator[Verdict | None]:
    """Yields None after each short step of the work, and last the verdict."""
    ranked = Turn.perfect(position.card).rank(position.dice, position.rolls_left)
    order, made = [option.choice for option in ranked], choice_of(move, position.dice)
    yield None
    if in_the_game is None:
        others = fooled(position, order[0])
    else:
        others = [("your game", choice_of(in_the_game, position.dice))]
    tempting = [choice for _, choice in others]
    rival = next(choice for choice in (made, *tempting, order[1]) if choice != order[0])
    shown = list(dict.fromkeys([order[0], made, rival, *order]))[:_CHOICES_SHOWN]
    found = {}
    for outlook in outlooks(position, sorted(shown, key=order.index)):
        if outlook:
            found[outlook.choice] = outlook
        yield None
    choosers = [("you", made), *others]
    by = {choice: ", ".join(who for who, its in choosers if its == choice) for choice in shown}
    costs = {choice: ranked[0].expected - expected for choice, expected in ranked}
    yield Verdict(position, list(found.values()), found[made], found[rival], by, costs)


def verdict_view(verdict: Verdict, title: str, onward: str, note: str = "") -> View:
    table = Table(_COLUMNS, tuple(_row(verdict, outlook) for outlook in verdict.ranking))
    label = "Dice" if isinstance(verdict.best.choice, Box) else "Best play"
    dice = _best_throw(verdict, Tag.KEPT)._replace(label=label)
    parts: list[Part] = [dice, Panel("Coach", (table,))]
    parts.append(Text(why(verdict), Tone.STRONG))
    for outlook in verdict.best, verdict.rival:
        if line := chances(verdict.position, outlook):
            parts.append(Text(line))
    if note:
        parts.append(Text(note, Tone.KEY))
    offered = actions.go_on(onward), _CARD, actions.leave("back")
    return View(title, parts, offered, message=_in_short(verdict))


def card_view(verdict: Verdict, title: str, onward: str) -> View:
    """The position again, with the best choice marked."""
    best = verdict.best.choice
    picked = best if isinstance(best, Box) else None
    card = ScoreCard(verdict.position, shows_pays=True, picked=picked, whole=True)
    area = GameArea(_best_throw(verdict, Tag.BETTER_KEPT), card)
    offered = actions.go_on(onward), _CARD._replace(label="coach"), actions.leave("back")
    return View(title, [area], offered, message=_in_short(verdict))


def why(verdict: Verdict) -> str:
    """Names the part of its worth in which the best choice gains most on its rival."""
    best, rival = verdict.best, verdict.rival
    now, bonus = best.this_turn - rival.this_turn, best.bonus - rival.bonus
    later = best.open_boxes - rival.open_boxes
    if verdict.cost(rival) < SLIP:
        return f"It is just as good to {words.to_play(rival.choice, verdict.position.offers)}."
    if now >= max(bonus, later):
        reason = f"makes {now:.1f} more points this turn"
    elif bonus >= later:
        reason = f"does {bonus:.1f} points more for the Bonus"
    elif isinstance(best.choice, Box) and isinstance(rival.choice, Box):
        reason = f"leaves {rival.choice.label} open, and later turns make {later:.1f} more points"
    else:
        reason = f"leaves a card on which later turns make {later:.1f} more points"
    though = f", though it makes {-now:.1f} fewer now" if now <= -SLIP else ""
    better, worse = (_doing(each.choice, verdict.position.offers) for each in (best, rival))
    return f"Why: compared with {worse}, {better} {reason}{though}."


def chances(position: Game, outlook: Outlook) -> str:
    """Where the points of a roll will most come from, or "" for a box."""
    if isinstance(outlook.choice, Box) or not outlook.aims:
        return ""
    first, *rest = (f"{box.label} {_percent(chance)}" for box, chance in outlook.aims)
    aims = ", ".join([f"{first} of the time", *rest])
    doing = _doing(outlook.choice, position.offers)
    return f"{doing[0].upper()}{doing[1:]} scores in {aims}."


def _percent(chance: float) -> str:
    """It reads 0% or 100% only if that is so."""
    certain = chance > 1 - 1e-9
    return "under 1%" if chance < 0.005 else f"{min(chance, 1 if certain else 0.99):.0%}"


def _doing(choice: Choice, offers: Offers) -> str:
    verb, rest = words.to_play(choice, offers).split(" ", 1)
    return f"{verb.removesuffix('e')}ing {rest}"


def _in_short(verdict: Verdict) -> Text:
    cost = verdict.cost(verdict.made)
    best = words.to_play(verdict.best.choice, verdict.position.offers)
    if cost < SLIP:
        return good("Right! Nobody could have chosen better.")
    if cost < CLEAR:
        return good(f"Close enough! That costs only {cost:.1f}.")
    return trouble(f"That costs {cost:.1f}. It is best to {best}.")


def _best_throw(verdict: Verdict, mark: Tag) -> Throw:
    """The dice, with those marked that are best kept."""
    dice = verdict.position.dice
    move = move_for(verdict.best.choice, dice)
    rolled = POSITIONS if isinstance(move, Box) else move
    return Throw(dice, tuple(Tag.NONE if die in rolled else mark for die in POSITIONS))


def _row(verdict: Verdict, outlook: Outlook) -> TableRow:
    cost, mine = verdict.cost(outlook), outlook is verdict.made
    cells = (
        words.to_play(outlook.choice, verdict.position.offers),
        verdict.chosen_by[outlook.choice],
        f"{outlook.this_turn:.1f}",
        "best" if cost < SLIP else f"{cost:.1f}",
    )
    tone = Tone.GOOD if cost < SLIP else Tone.BAD if mine and cost >= CLEAR else Tone.TEXT
    return TableRow(cells, tone, mine=mine)
