"""Score cards in a small window: both halves of one, or all those at a table."""

from math import ceil

from yowzie.rules.boxes import LOWER, UPPER, Box
from yowzie.rules.dice import ROLLS
from yowzie.rules.game import TURNS
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Ink, Row, ending_at, flow
from yowzie.ui.fitting import Pieces, name_as_head
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.narrow.rows import packed, rule
from yowzie.ui.fixed.renderer import Area, Renderer
from yowzie.ui.game_parts import Cards, ScoreCard, figures_of
from yowzie.ui.text import Tone

_FIGURE_COLUMNS = 4
_NAMES_COLUMNS = 20  # for the player's and the rival's together
_DIVIDED = 40  # columns, from which a card with a rival's figures has a line between its halves
# For a label that does not fit, the next to try.
_SHORTER = {
    "3 of a kind": "3 of kind",
    "4 of a kind": "4 of kind",
    "Small Straight": "Sm Straight",
    "Large Straight": "Lg Straight",
    "Sm Straight": "Small Str",
    "Lg Straight": "Large Str",
    "YOWZIE + extra": "YOWZIE+",
    "Small Total": "Subtotal",
    "Subtotal": "Sum",
}
_LABEL_COLUMNS = 14
_NARROWEST_SEAT, _WIDEST_SEAT = 7, 16


def draw(part: ScoreCard | Cards, area: Area, renderer: Renderer) -> list[Row]:
    return _card(part, area) if isinstance(part, ScoreCard) else _cards(part, area)


def _card(part: ScoreCard, area: Area) -> list[Row]:
    """A card in nine rows. The first says how far the game has got, and whose figures these are."""
    cards, card = part.cards, part.game.card
    left = Area(area.left, (area.columns - 3) // 2)
    right = Area(left.right + 4, area.columns - left.columns - 3)
    divider: Row = ((left.right + 2, "│", inks.FRAME),)
    if part.rival and area.columns < _DIVIDED:
        right, divider = Area(left.right + 2, area.columns - left.columns), ()
    to_go = f"Bonus in {card.needed}" if card.bonus_in_reach else "No bonus"
    bonuses = [str(each.bonus or "") for each in cards]
    upper = [
        *(_box(part, box, left) for box in UPPER),
        _line(left, "Small Total", [str(each.small_total) for each in cards], Tone.QUIET),
        _line(left, to_go if card.needed else "Bonus", bonuses, Tone.QUIET),
    ]
    lower = [_box(part, box, right) for box in LOWER]
    lower.append(_line(right, "TOTAL", [str(each.total) for each in cards], Tone.KEY))
    return [_head(part, area), *(a + divider + b for a, b in zip(upper, lower, strict=True))]


def _head(part: ScoreCard, area: Area) -> Row:
    game, names = part.game, list[tuple[str, Ink]]()
    progress = "" if game.over else f"Turn {game.turn}/{TURNS}  Roll {game.roll}/{ROLLS}"
    if part.rival:
        room = min(_NAMES_COLUMNS, area.columns - len(progress) - 5)
        owner = name_as_head(part.owner, room // 2)
        rival = name_as_head(part.rival.name, room - glyphs.width(owner))
        names = [(f"{owner} ", Tone.STRONG), (rival, Tone.BAD)]
    return rule(area, progress, *names)


def _box(part: ScoreCard, box: Box, area: Area) -> Row:
    filled = [figures_of(card)[box] for card in part.cards]
    figures = ["" if figure is None else str(figure) for figure in filled]
    label = part.label_of(box)
    if figures[0]:
        return _line(area, label, figures, Tone.TEXT)
    pays, picked = part.game.offers.get(box, 0) if part.shows_pays else 0, box is part.picked
    figures[0] = f"+{pays}" if pays or picked else ""
    key = (area.left - 1, f">{box.letter} ", inks.PICKED)
    if not picked:
        key = (area.left, box.letter, Tone.KEY)
    return key, *_line(area, label, figures, inks.PICKED if picked else Tone.LABEL, Tone.GOOD)


def _line(area: Area, label: str, figures: list[str], ink: Ink, mine: Ink = Tone.STRONG) -> Row:
    """A label, the player's figure, and perhaps a rival's."""
    while len(label) > area.columns - 2 - _FIGURE_COLUMNS * len(figures) and label in _SHORTER:
        label = _SHORTER[label]
    row: Row = ((area.left + 2, label, ink),)
    end = area.right
    if figures[1:]:
        row += (ending_at(end, figures[1], Tone.BAD),)
        end -= max(_FIGURE_COLUMNS, len(figures[1]) + 1)
    return *row, ending_at(end, figures[0], mine)


def _cards(part: Cards, area: Area) -> list[Row]:
    """As many cards side by side as fit, and the others under them."""
    room, count = area.columns - _LABEL_COLUMNS, len(part.seats)
    bands = ceil(count / (room // _NARROWEST_SEAT))
    across = ceil(count / bands)
    each = min(_WIDEST_SEAT, room // across)
    rows: list[Row] = []
    for first in range(0, count, across):
        head, unfinished = rule(area), list[Pieces]()
        lines: list[Row] = [flow(area.left, (line.label, line.tone)) for line in part.lines]
        for at, seat in enumerate(part.seats[first : first + across], first):
            end = area.left + _LABEL_COLUMNS + each * (at - first + 1)
            name = f"{at + 1} {name_as_head(seat.head, each - 3)}"
            head += (ending_at(end, f" {name} ", Tone.KEY if seat.mine else Tone.LABEL),)
            for number, line in enumerate(part.lines):
                cell, won = line.cells[at], line.decides and seat.winner
                ink = Tone.GOOD if won else Tone.STRONG if seat.mine else line.tone
                lines[number] += (ending_at(end - 1, f"*{cell}*" if won else cell, ink),)
            if not seat.finished:
                unfinished.append([(f"{name}: {seat.progress}", Tone.QUIET)])
        rows += [head, *lines, *packed(unfinished, area)]
    return rows
