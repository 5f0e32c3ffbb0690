"""The game screen: dice or a final score, over the card and a panel, over a line of text."""

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Canvas, Row, Tile, centered, ending_at, flow
from yowzie.ui import fitting
from yowzie.ui.fixed import card, felt, frame, inks, lettering
from yowzie.ui.fixed.renderer import MARGIN, Area, Look, Renderer, overlaid
from yowzie.ui.game_parts import FinalScore, GameArea, RivalCard, Standings, Throw
from yowzie.ui.parts import Panel
from yowzie.ui.text import Tone
from yowzie.ui.view import Status, View

# The card makes way for a panel beside it, or else stands in the middle.
_CARD_BESIDE_A_PANEL, _CARD_ALONE = Area(2, 57), Area(11, 57)
_SIDE = Area(63, 14, rows=8)

# Scattered on both sides of a final score, a row each. The honor itself goes in the gap.
_SPARKS = (
    "",
    "  *        .    +  ",
    "      +   *      . ",
    None,
    "        .  *    .  ",
    "   +   *      *    ",
)
_SPARKS_AT = 3


def screen(view: View, renderer: Renderer, status: Status, window: tuple[int, int]) -> Canvas:
    """The screen for a view whose one part is a game. Its dice, boxes and panel are tiles."""
    [part] = view.parts
    assert isinstance(part, GameArea)
    top, look, talk = part.top, renderer.look, part.talk
    dice: tuple[Tile, ...] = ()
    cheer = ""
    if isinstance(top, Throw):
        rows, dice = felt.rows_around_the_dice(top, look), felt.dice_tiles(top, look)
        cheer = top.cheer
        # The latest line of talk goes above the dice. While one is typed, more take their place.
        if talk and talk.whole and len(talk.lines) > 1:
            said = renderer.draw(talk, Area(rows=len(rows) - 1))
            rows, dice = [*[()] * (len(rows) - 1 - len(said)), *said, ()], ()
        elif talk and talk.lines:
            rows = [*renderer.draw(talk, Area()), *rows[1:]]
    else:
        rows = _final_score(top, part.card.game.dice, look)
    side = renderer.kept(_side, part.side, renderer)
    area = _CARD_BESIDE_A_PANEL if side else _CARD_ALONE
    card_rows, boxes = renderer.kept(card.drawn, part.card, area, renderer)
    # A message takes the place of this last row.
    news = (MARGIN, f"{part.scored.text}  {cheer}".strip(), part.scored.tone)
    body = [*rows, *card_rows, _aside(part), (news,)]
    return frame.around(body, dice + boxes + side, view, renderer, status)


def _side(part: Panel | Standings | None, renderer: Renderer) -> tuple[Tile, ...]:
    rows = renderer.draw(part, _SIDE) if part else []
    return (Tile(card.TOP, _SIDE.left, rows),) if rows else ()


def _aside(part: GameArea) -> Row:
    if part.caption:
        return ((MARGIN, part.caption, Tone.STRONG),)
    if part.remark:
        return ((MARGIN, part.remark, Tone.KEY),)
    if part.tip:
        return flow(MARGIN, *fitting.pieces_of(part.tip))
    return _rivals_turn(part.card.rival) if part.card.rival else ()


def _rivals_turn(rival: RivalCard) -> Row:
    """What a rival did last, and what it said if there is room."""
    said = rival.said and f' "{rival.said}"'
    if glyphs.width(rival.did + said) > frame.SPREAD:
        said = ""
    return flow(MARGIN, (rival.did or (said and f"{rival.name}:"), Tone.QUIET), (said, Tone.BAD))


def _final_score(score: FinalScore, dice: tuple[int, ...], look: Look) -> list[Row]:
    ink = inks.RAIL if look.rich else Tone.STRONG
    words = centered((f"Final score: {score.total}", ink), (f"    {score.standing}", ink))
    figures: list[Row] = [()] * lettering.FELT_ROWS
    if look.color or score.honor:
        figures = lettering.large(score.total, look, blazing=not score.lost)
    beside: list[Row] = []
    if score.honor:
        beside = _sparks(score.honor, look)
    elif look.rich:
        beside = felt.outer_dice(dice)
    return [*overlaid(figures, beside), lettering.RAIL + words if look.rich else words]


def _sparks(honor: str, look: Look) -> list[Row]:
    by_turns = (inks.FELT_KEY, inks.FELT) if look.rich else (Tone.KEY, Tone.LABEL)
    rows: list[Row] = [] if look.rich else [()]
    for number, sparks in enumerate(_SPARKS):
        left, right, ink = sparks, sparks and sparks[::-1], by_turns[number % 2]
        if left is None or right is None:
            left = right = honor.center(19)
            ink = inks.FANFARE
        rows.append(((_SPARKS_AT, left, ink), ending_at(COLUMNS - 1 - _SPARKS_AT, right, ink)))
    return rows
