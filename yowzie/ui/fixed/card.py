"""The score card, alone or beside a rival's."""

from collections.abc import Iterator
from functools import cache, lru_cache

from yowzie.rules.boxes import BOXES, LABELS, LOWER, UPPER, Box
from yowzie.rules.card import Card
from yowzie.rules.dice import ROLLS
from yowzie.rules.game import TURNS
from yowzie.terminal.canvas import Ink, Row, Tile, ending_at
from yowzie.ui.fitting import fit_name, name_as_head
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.panel import framed
from yowzie.ui.fixed.renderer import MARGIN, Area, Look, Renderer
from yowzie.ui.game_parts import ScoreCard, figures_of
from yowzie.ui.text import Tone

TOP = 10  # the row of the screen on which the card begins
_BOX_ROWS = 8
_HALF = 30
# Columns within half a card. Figures end at theirs: one alone, two beside a rival.
_LABEL_AT = 4
_FIGURES_AT = {1: (27,), 2: (21, 28)}
_NAME_COLUMNS = 6
_OWNER_COLUMNS = 9  # which leaves room for the turn's number
_METER_COLUMNS = 7

Figures = tuple[int | None, ...]


def drawn(part: ScoreCard, area: Area, renderer: Renderer) -> tuple[list[Row], tuple[Tile, ...]]:
    """A card in ten rows: its frame, and tiles for its boxes and for how far the game has got."""
    game, cards, look, left = part.game, part.cards, renderer.look, area.left - MARGIN
    rival = part.rival.name if part.rival else None
    tiles = renderer.kept(_boxes, cards, left, part.label_of(Box.YOWZIE), look)
    if part.shows_pays or part.picked is not None:
        offers, changed = game.offers if part.shows_pays else {}, list(tiles)
        for box, figures in zip(BOXES, _figures(cards), strict=True):
            if offers.get(box) or box is part.picked:
                label = part.label_of(box)
                mark = _pick_mark(box, label, look) if box is part.picked else ""
                changed[box] = _box(left, box, label, figures, offers.get(box, 0), mark)
        tiles = tuple(changed)
    if not game.over:
        crowded = rival is not None and part.owner != "You"
        tiles += _progress(left, game.turn, game.roll, crowded)
    return renderer.kept(_frame, area, look, part.owner, rival), tiles


def _frame(area: Area, look: Look, owner: str, rival: str | None) -> list[Row]:
    left, middle = area.left - MARGIN, area.left - MARGIN + _HALF
    top, *rest = framed([()] * _BOX_ROWS, area, look, divider=middle)
    if rival is not None:
        top += _heads(left, owner, rival) + _heads(middle, owner, rival)
    return [top, *rest]


@cache
def _progress(left: int, turn: int, roll: int, crowded: bool) -> tuple[Tile, ...]:
    of_turns, of_rolls = ("", "") if crowded else (f"of {TURNS} ", f"of {ROLLS} ")
    words = (
        (left + 2, f" Turn {turn:2} {of_turns}", Tone.STRONG),
        (left + _HALF + 2, f" Roll {roll} {of_rolls}", Tone.STRONG),
    )
    return (Tile(TOP, left, [words]),)


def _figures(cards: tuple[Card, ...]) -> Iterator[Figures]:
    """For each box, what each card has in it."""
    return zip(*map(figures_of, cards), strict=True)


def _boxes(cards: tuple[Card, ...], left: int, yowzie: str, look: Look) -> tuple[Tile, ...]:
    """The boxes from A to M, with no offers shown, and then the three sums."""
    labels = (*LABELS[: Box.YOWZIE], yowzie, *LABELS[Box.YOWZIE + 1 :])
    boxes = zip(BOXES, labels, _figures(cards), strict=True)
    small_totals = tuple([card.small_total for card in cards])
    mine = cards[0]
    to_go = mine.needed, mine.rules.bonus_at, mine.bonus_in_reach
    return (
        *[_box(left, box, label, figures, 0, "") for box, label, figures in boxes],
        _sum(left, len(UPPER), "Small Total", small_totals, Tone.QUIET),
        _bonus(left, tuple([card.bonus or None for card in cards]), *to_go, look),
        _sum(left + _HALF, len(LOWER), "TOTAL", tuple([card.total for card in cards]), Tone.KEY),
    )


def _pick_mark(box: Box, label: str, look: Look) -> str:
    return f">{box.letter} {label}" if look.color else f">{box.letter}"


def _heads(edge: int, owner: str, rival: str) -> Row:
    mine, its = _FIGURES_AT[2]
    return (
        ending_at(edge + mine + 1, f" {fit_name(owner, _OWNER_COLUMNS)} ", Tone.STRONG),
        (edge + mine + 1, " " * (_NAME_COLUMNS + 2), Tone.TEXT),
        ending_at(edge + its, name_as_head(rival, _NAME_COLUMNS), Tone.BAD),
    )


@lru_cache(maxsize=4096)
def _box(left: int, box: Box, label: str, figures: Figures, pays: int, picked: str) -> Tile:
    edge, line = (left, box.value) if box in UPPER else (left + _HALF, box - len(UPPER))
    if figures[0] is not None:
        return _tile(edge, line, _labelled(edge, label, figures, Tone.TEXT))
    row = ((edge + 2, box.letter, Tone.KEY), *_labelled(edge, label, figures, Tone.LABEL))
    end = _FIGURES_AT[len(figures)][0]
    if picked:
        row += ((edge + 1, picked, inks.PICKED),)
    if pays or picked:
        row += (ending_at(edge + end, f"+{pays}", Tone.GOOD),)
    return _tile(edge, line, row)


@lru_cache(maxsize=1024)
def _sum(edge: int, line: int, label: str, figures: Figures, ink: Ink) -> Tile:
    return _tile(edge, line, _labelled(edge, label, figures, ink))


@lru_cache(maxsize=512)
def _bonus(
    edge: int, figures: Figures, needed: int, bonus_at: int, in_reach: bool, look: Look
) -> Tile:
    """The Bonus, or how far there is to go."""
    row, at = _labelled(edge, "Bonus", figures, Tone.QUIET), edge + _LABEL_AT + len("Bonus ")
    if needed and not in_reach:
        row += ((at, "missed", Tone.QUIET),)
    elif needed:
        if look.rich and len(figures) == 1:
            full = _METER_COLUMNS * (bonus_at - needed) // bonus_at
            row += ((at, "■" * _METER_COLUMNS, inks.FAINT), (at, "■" * full, Tone.GOOD))
            at += _METER_COLUMNS + 3
        row += ((at, f"{needed:2} to go", Tone.QUIET),)
    return _tile(edge, len(UPPER) + 1, row)


def _tile(edge: int, line: int, row: Row) -> Tile:
    return Tile(TOP + 1 + line, edge, [row])


def _labelled(edge: int, label: str, figures: Figures, ink: Ink) -> Row:
    placed = zip(_FIGURES_AT[len(figures)], figures, (Tone.STRONG, Tone.BAD), strict=False)
    return (
        (edge + _LABEL_AT, label, ink),
        *(ending_at(edge + at, str(n), its_ink) for at, n, its_ink in placed if n is not None),
    )
