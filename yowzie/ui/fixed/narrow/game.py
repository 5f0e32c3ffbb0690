"""The game in a small window: dice or a final score, the card, and what else there is room for."""

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row, ending_at, flow
from yowzie.ui import fitting
from yowzie.ui.fitting import Pieces
from yowzie.ui.fixed import inks, lettering
from yowzie.ui.fixed.narrow.rows import ROOMY, centered, packed, paragraph, rule
from yowzie.ui.fixed.renderer import Area, Look, Renderer, overlaid
from yowzie.ui.game_parts import FinalScore, GameArea, Standings, Throw
from yowzie.ui.parts import Panel, Table
from yowzie.ui.text import Phrase, Text, Tone

_SIDE_COLUMNS, _SIDE_ROWS = 14, 8  # inside its frame, as on a wide screen
_AROUND_THE_SIDE = 5
_WIDEST_STANDING = 24


def draw(part: GameArea, area: Area, renderer: Renderer) -> list[Row]:
    """A game in the rows that an area has. If they are too few, the least needed lines go."""
    room, area = area.rows, area._replace(rows=0)
    card, edge, side = _card_and_side(part, area, renderer)
    figures: list[Row] = []
    if isinstance(part.top, Throw):
        top = renderer.draw(part.top, area)
        cheer = part.top.cheer
    else:
        figures, top = _final_score(part.top, area, renderer.look)
        cheer = ""
    talk = renderer.draw(part.talk, area) if part.talk else []
    if part.talk and part.talk.whole and talk:  # while a line is typed, talk has the dice's rows
        return [*card, *edge, *side, *talk[-max(1, room - len(card + edge + side)) :]]
    news = paragraph(f"{part.scored.text}  {cheer}".strip(), area, part.scored.tone)
    said = paragraph(part.caption, area, Tone.STRONG) or paragraph(part.remark, area, Tone.KEY)
    aside = [] if said else paragraph(part.tip or _rivals_turn(part), area, Tone.QUIET)
    gap: list[Row] = [()] if figures else []
    blocks = [gap, figures, top, card, edge, side, talk, said, aside, news]
    extra = side if isinstance(part.side, Standings) and part.side.extra else []
    for least_needed in extra, gap, aside, figures, edge, news:
        if sum(map(len, blocks)) > room:
            blocks = [block for block in blocks if block is not least_needed]
    return [row for block in blocks for row in block]


def _card_and_side(
    part: GameArea, area: Area, renderer: Renderer
) -> tuple[list[Row], list[Row], list[Row]]:
    """The card, its lower edge, and the panel in brief if that cannot stand beside the card."""
    side = part.side
    if side and area.columns >= ROOMY:
        beside = Area(area.right - _SIDE_COLUMNS, _SIDE_COLUMNS, _SIDE_ROWS)
        if panel := Renderer(renderer.look).draw(side, beside):
            area = area._replace(columns=area.columns - _SIDE_COLUMNS - _AROUND_THE_SIDE)
            return overlaid([*renderer.draw(part.card, area), rule(area)], panel), [], []
    card = renderer.draw(part.card, area)
    if isinstance(side, Panel) and (options := _options(side, area)):
        return card, [rule(area, side.brief_title or side.title)], options
    if isinstance(side, Standings) and not side.extra:
        return card, [rule(area, side.title, (side.when, Tone.QUIET))], _standings(side, area)
    if isinstance(side, Standings) and renderer.look.color and side.standings:
        items: list[Pieces] = [[(f"{side.title}:", Tone.KEY)]]
        items += ([(f"{s.note} ", Tone.QUIET), (str(s.score), Tone.STRONG)] for s in side.standings)
        return card, [rule(area)], packed(items, area)
    return card, [rule(area)], []


def _options(panel: Panel, area: Area) -> list[Row]:
    """The rows of a panel's tables, run together. Its pictures and charts are left out."""
    items: list[Pieces] = []
    for row in (row for part in panel.parts if isinstance(part, Table) for row in part.rows):
        first, *rest = (
            fitting.pieces_of(fitting.in_brief(c), row.tone or Tone.TEXT) for c in row.cells
        )
        mark = ">" if row.mine else "", Tone.KEY
        items.append([mark, *first, (": ", Tone.QUIET), *(p for cell in rest for p in cell)])
    return packed(items, area, 3)


def _standings(part: Standings, area: Area) -> list[Row]:
    """Names and scores in two rows at most."""
    across = max(2, (len(part.standings) + 1) // 2)
    each = min(_WIDEST_STANDING, (area.columns + 3) // across)
    cells: list[Row] = []
    for number, standing in enumerate(part.standings):
        at = area.left + number % across * each
        score = "" if standing.score is None else f" {standing.score}"
        note = standing.brief_note and f" {standing.brief_note}"
        name = fitting.name_as_head(standing.name, each - 2 - len(note + score))
        cell = flow(at, (name, standing.tone), (note, standing.note_tone))
        cells.append((*cell, ending_at(at + each - 3, score, Tone.STRONG)))
    return [sum(cells[at : at + across], ()) for at in range(0, len(cells), across)]


def _rivals_turn(part: GameArea) -> Phrase:
    """What a rival did last, or else what it said."""
    rival = part.card.rival
    if rival and rival.said and not rival.did:
        return Phrase((f"{rival.name}: ", Text(f'"{rival.said}"', Tone.BAD)))
    return Phrase((rival.did if rival else "",))


def _final_score(score: FinalScore, area: Area, look: Look) -> tuple[list[Row], list[Row]]:
    """The score in large figures, and in words."""
    lines = lettering.in_blocks(score.total, look)
    by_row = [Tone.TEXT] * len(lines) if score.lost else inks.FLAME
    figures = [centered(area, line) for line in zip(lines, by_row, strict=True)]
    honor = score.honor and f"  {score.honor}"
    words = [centered(area, (f"Final score: {score.total}", Tone.STRONG), (honor, Tone.KEY))]
    standing = glyphs.wrap(score.standing, area.columns) if score.standing else []
    return figures, words + [centered(area, (line, Tone.LABEL)) for line in standing]
