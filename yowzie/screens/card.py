"""The score card, alone or beside a rival's."""

from functools import lru_cache
from typing import NamedTuple

from yowzie.rules.boxes import BOXES, LOWER, UPPER, Box
from yowzie.rules.card import Card
from yowzie.rules.game import Game
from yowzie.rules.turns import PlayedTurn
from yowzie.screens import theme, words
from yowzie.screens.frame import Look
from yowzie.screens.panels import Panel
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Ink, Row, ending_at

NO_PAY = (0,) * len(BOXES)
# The card makes way for a panel beside it, or else stands in the middle.
BESIDE_A_PANEL = Panel(0, 60, 30)
ALONE = Panel(9, 69, 39)

# Columns within half a card. Figures end at theirs: one alone, two beside a rival.
_LABEL_AT = 4
_FIGURES_AT = {1: (27,), 2: (21, 28)}
_NAME_COLUMNS = 6
_OWNER_COLUMNS = 9  # which leaves room for the turn's number
_METER_COLUMNS = 7

Figures = tuple[int | None, ...]


class Rival(NamedTuple):
    name: str
    card: Card
    last_turn: PlayedTurn | None = None
    opponent: str | None = None  # its key, if the computer plays it
    remark: str = ""


def pay_of(game: Game) -> tuple[int, ...]:
    """What the dice would pay in each box from A to M. It is 0 where they may not go."""
    offers = game.offers
    return tuple([offers.get(box, 0) for box in BOXES])


def card_rows(
    panel: Panel,
    look: Look,
    card: Card,
    rival: Rival | None,
    paid: tuple[int, ...] = NO_PAY,
    picked: Box | None = None,
    owner: str = "You",
) -> list[Row]:
    """A card as ten rows, with `paid` in its open boxes."""
    cards = (card, rival.card) if rival else (card,)
    left, middle = panel.left, panel.divider or 0
    extras = any(each.extras for each in cards)
    boxes = []
    for box, figures in zip(BOXES, zip(*map(with_extras, cards), strict=True), strict=True):
        label = "YOWZIE + extra" if box is Box.YOWZIE and extras else box.label
        edge, pays = middle if box in LOWER else left, paid[box] if figures[0] is None else 0
        boxes.append(
            _box(
                edge,
                box,
                label,
                figures,
                pays,
                _pick_mark(box, label, look) if box is picked else "",
            )
        )
    small = _sum(left, "Small Total", tuple(each.small_total for each in cards), theme.QUIET)
    bonus = _bonus(left, card, tuple(each.bonus or None for each in cards), look)
    total = _sum(middle, "TOTAL", tuple(each.total for each in cards), theme.KEY)
    halves = zip([*boxes[: len(UPPER)], small, bonus], [*boxes[len(UPPER) :], total], strict=True)
    top, *rest = panel.around([upper + lower for upper, lower in halves], look)
    if rival:
        top += _heads(left, owner, rival.name) + _heads(middle, owner, rival.name)
    return [top, *rest]


def with_extras(card: Card) -> Figures:
    """The figure to show in each box. Extra YOWZIEs are added to the first, so that all adds up."""
    if not card.extras:
        return card.boxes
    return card.fill(Box.YOWZIE, (card.boxes[Box.YOWZIE] or 0) + card.extras).boxes


def _pick_mark(box: Box, label: str, look: Look) -> str:
    return f">{box.letter} {label}" if look.color else f">{box.letter}"


def _heads(edge: int, owner: str, rival: str) -> Row:
    mine, its = _FIGURES_AT[2]
    return (
        ending_at(edge + mine + 1, f" {words.fitted(owner, _OWNER_COLUMNS)} ", theme.STRONG),
        (edge + mine + 1, " " * (_NAME_COLUMNS + 2), theme.TEXT),
        ending_at(edge + its, words.narrow(rival, _NAME_COLUMNS), theme.BAD),
    )


@lru_cache(maxsize=1024)
def _box(edge: int, box: Box, label: str, figures: Figures, pays: int, picked: str) -> Row:
    if figures[0] is not None:
        return _sum(edge, label, figures, theme.TEXT)
    row = ((edge + 2, box.letter, theme.KEY), *_sum(edge, label, figures, theme.LABEL))
    end = _FIGURES_AT[len(figures)][0]
    if picked:
        row += ((edge + 1, picked, theme.PICKED),)
    if pays or picked:
        row += (ending_at(edge + end, f"+{pays}", theme.GOOD),)
    return row


@lru_cache(maxsize=1024)
def _sum(edge: int, label: str, figures: Figures, ink: Ink) -> Row:
    placed = zip(_FIGURES_AT[len(figures)], figures, (theme.STRONG, theme.BAD), strict=False)
    return (
        (edge + _LABEL_AT, label, ink),
        *(ending_at(edge + at, str(n), its_ink) for at, n, its_ink in placed if n is not None),
    )


def _bonus(edge: int, card: Card, figures: Figures, look: Look) -> Row:
    """The Bonus, or how far there is to go."""
    row, at = _sum(edge, "Bonus", figures, theme.QUIET), edge + _LABEL_AT + len("Bonus ")
    if not card.needed:
        return row
    if not card.bonus_in_reach:
        return (*row, (at, "missed", theme.QUIET))
    if look.rich and len(figures) == 1:
        full = _METER_COLUMNS * card.small_total // card.rules.bonus_at
        row += ((at, "■" * _METER_COLUMNS, theme.FAINT), (at, "■" * full, theme.GOOD))
        at += _METER_COLUMNS + 3
    return (*row, (at, f"{card.needed:2} to go", theme.QUIET))


def card_text(card: Card, rival: Rival | None, columns: int) -> str:
    """A card as plain text, in two columns where they fit."""
    cards = (card, rival.card) if rival else (card,)

    def line(label: str, figures: list[int | None]) -> str:
        return f"{label:19}" + "".join(f"{'-' if n is None else n:>7}" for n in figures)

    boxes = [line(f"{box.letter} {box.label}", [c.boxes[box] for c in cards]) for box in BOXES]
    names = [words.narrow(name, _NAME_COLUMNS) for name in ("You", rival.name)] if rival else []
    heads = [" " * 19 + "".join(" " * (7 - glyphs.width(n)) + n for n in names)] if rival else []
    left = [
        *heads,
        *boxes[: len(UPPER)],
        line("  Small Total", [c.small_total for c in cards]),
        line(f"  {_bonus_label(card)}", [c.bonus for c in cards]),
    ]
    right = [*boxes[len(UPPER) :], line("  TOTAL", [c.total for c in cards])]
    if card.rules.extra_yowzie:
        left.append("")
        right.insert(-1, line("  Extra YOWZIEs", [c.extras for c in cards]))
    half = len(boxes[0])
    if columns <= 2 * half + 4:
        return "\n".join(filter(None, left + right))
    pairs = zip(left, heads + right, strict=True)
    return "\n".join(f"{glyphs.pad(a, half)}    {b}" for a, b in pairs)


def _bonus_label(card: Card) -> str:
    if not card.needed:
        return "Bonus"
    return f"Bonus ({card.needed:2} to go)" if card.bonus_in_reach else "Bonus (missed)"


def open_boxes_text(card: Card) -> str:
    return "Open: " + ", ".join(words.glued(f"{b.letter} {b.label}") for b in card.open_boxes)


def pays_text(game: Game) -> str:
    """The boxes that the dice would pay in. If there are none, those that can take the 0."""
    offers = game.offers
    paying = [words.glued(f"{b.letter} {b.label} +{pay}") for b, pay in offers.items() if pay]
    if paying:
        return "Pays: " + ", ".join(paying)
    return "Pays 0 in: " + ", ".join(words.glued(f"{b.letter} {b.label}") for b in offers)
