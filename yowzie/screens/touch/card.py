"""The score card and the dice, on a phone."""

from functools import lru_cache

from yowzie.rules.boxes import BOXES, LOWER, UPPER, Box
from yowzie.rules.card import Card
from yowzie.rules.dice import Dice
from yowzie.rules.rule_sets import Offers
from yowzie.screens import theme, words
from yowzie.screens.card import Rival, with_extras
from yowzie.screens.felt import GOLDEN, Tags
from yowzie.screens.touch import blocks
from yowzie.screens.touch.blocks import Block, Button, button, text

# Two to a row, beside their figures, at 320 px.
_SHORT = {Box.SMALL_STRAIGHT: "Sm. Straight", Box.LARGE_STRAIGHT: "Lg. Straight"}
_NAME_COLUMNS = 6


def dice(faces: Dice, tags: Tags, live: bool = False) -> Block:
    return blocks.dice(faces, [tag.value[0] for tag in tags], [tag in GOLDEN for tag in tags], live)


def boxes(
    card: Card,
    offers: Offers | None = None,
    shows_pays: bool = True,
    picked: Box | None = None,
    live: bool = False,
) -> Block:
    """The boxes in two columns. If they are `live`, each that is offered is a button."""

    figures = with_extras(card)

    def one(box: Box) -> Button:
        label, filled = _SHORT.get(box, box.label), figures[box]
        if filled is not None:
            return button(label, None, str(filled), theme.STRONG)
        if not offers or box not in offers:
            return button(label, None, "-", theme.FAINT)
        pay = f"+{offers[box]}" if shows_pays or box is picked else ""
        ink = theme.GOOD if offers[box] else theme.TEXT
        return button(label, box.letter.lower() if live else None, pay, ink, on=box is picked)

    left = [*map(one, UPPER), button("Bonus", None, _bonus(card), theme.QUIET)]
    pairs = zip(left, map(one, LOWER), strict=True)
    return blocks.buttons((each for pair in pairs for each in pair), "card")


def rivals_boxes(rival: Rival | None) -> Block | None:
    return text(_filled(rival.name, rival.card), theme.QUIET) if rival else None


@lru_cache(maxsize=256)
def _filled(name: str, card: Card) -> str:
    filled = [(box.label, card.boxes[box]) for box in BOXES if not card.is_open(box)]
    filled += [gain for gain in (("Bonus", card.bonus), ("extra", card.extras)) if gain[1]]
    listed = ", ".join(words.glued(f"{label} {points}") for label, points in filled)
    return listed and f"{words.short_name(name)}: {listed}."


def totals(card: Card, rival: Rival | None, owner: str = "You") -> str:
    if rival is None:
        return f"{words.short_name(owner)} {card.total}"
    # Both figures must fit on one line of the smallest phone, after the turn.
    me, other = (words.narrow(name, _NAME_COLUMNS) for name in (owner, rival.name))
    return f"{me} {card.total}, {other} {rival.card.total}"


def _bonus(card: Card) -> str:
    if not card.needed:
        return str(card.bonus)
    return f"{card.needed} to go" if card.bonus_in_reach else "missed"
