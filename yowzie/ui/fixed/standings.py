"""Names and scores in a panel beside the card. The more there are, the fewer rows each gets."""

from yowzie.terminal.canvas import Row, ending_at, flow
from yowzie.ui import fitting
from yowzie.ui.fixed.panel import framed
from yowzie.ui.fixed.renderer import Area, Look, Renderer
from yowzie.ui.game_parts import Standing, Standings
from yowzie.ui.text import Tone


def draw(part: Standings, area: Area, renderer: Renderer) -> list[Row]:
    if part.extra and not renderer.look.color:
        return []
    roomy = 2 * len(part.standings) <= area.rows
    rows: list[Row] = []
    for standing in part.standings:
        if roomy:
            rows += _on_two_rows(standing, area)
        else:
            rows.append(_on_one_row(standing, area, renderer.look))
        if not part.when and 3 * len(part.standings) - 1 <= area.rows:
            rows.append(())
    del rows[area.rows :]
    remark = part.remark if roomy else part.legend
    notes = [
        flow(area.left, *fitting.on_one_line(note, area.columns, tone))
        for note, tone in ((remark, Tone.QUIET), (part.when, Tone.TEXT))
        if note
    ]
    notes = notes[max(0, len(rows) + len(notes) - area.rows) :]
    rows += [()] * (area.rows - len(rows) - len(notes))
    return framed(rows + notes, area, renderer.look, part.title)


def _score(standing: Standing, area: Area) -> Row:
    score = "" if standing.score is None else str(standing.score)
    return (ending_at(area.right, score, Tone.STRONG),)


def _on_two_rows(standing: Standing, area: Area) -> list[Row]:
    name = (area.left, fitting.fit_name(standing.name, area.columns - 5), standing.tone)
    return [(name, *_score(standing, area)), ((area.left + 1, standing.note, standing.note_tone),)]


def _on_one_row(standing: Standing, area: Area, look: Look) -> Row:
    # With no change of color between them, a BBS would take the frame's | and a name for a code.
    left = area.left - 1 if look.color else area.left
    name = (left, fitting.name_as_head(standing.name, area.right - left - 7), standing.tone)
    note = ending_at(area.right - 4, standing.brief_note, standing.note_tone)
    return name, note, *_score(standing, area)
