"""Every card at a table, with the names in the frame's top and how far each is in its foot."""

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Row, ending_at
from yowzie.ui.fitting import name_as_head
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.panel import framed
from yowzie.ui.fixed.renderer import MARGIN, Area, Renderer
from yowzie.ui.game_parts import Cards
from yowzie.ui.text import Tone

_LABEL_COLUMNS = 17
_NARROWEST_SEAT, _WIDEST_SEAT = 10, 20
_AROUND_A_NAME = 4  # its number, and spaces


def draw(part: Cards, area: Area, renderer: Renderer) -> list[Row]:
    names = [seat.head for seat in part.seats]
    wanted = max(map(glyphs.width, names)) + _AROUND_A_NAME
    room = (COLUMNS - _LABEL_COLUMNS - 2) // len(names)
    each = max(_NARROWEST_SEAT, min(wanted, room, _WIDEST_SEAT))
    width = _LABEL_COLUMNS + each * len(names) + 2
    left = (COLUMNS - width) // 2
    area = Area(left + MARGIN, width - 2 * MARGIN)
    ends = [left + _LABEL_COLUMNS + each * (n + 1) - 1 for n in range(len(names))]
    rows: list[Row] = []
    for line in part.lines:
        row: Row = ((area.left, line.label, line.tone),)
        for seat, cell, end in zip(part.seats, line.cells, ends, strict=True):
            winner = line.decides and seat.winner
            ink = inks.FANFARE if winner else Tone.STRONG if seat.mine else line.tone
            row += (ending_at(end, f"*{cell}*" if winner else cell, ink),)
        rows.append(row)
    top, *rest, bottom = framed(rows, area, renderer.look)
    for number, (seat, name, end) in enumerate(zip(part.seats, names, ends, strict=True), 1):
        head = f" {number} {name_as_head(name, each - _AROUND_A_NAME)} "
        top += (ending_at(end + 1, head, Tone.KEY if seat.mine else Tone.LABEL),)
        if not seat.finished:
            # Whether its player is on is left out if there is no room.
            fits = len(seat.progress) <= each - 2
            progress = seat.progress if fits else seat.progress.rpartition(", ")[2]
            bottom += (ending_at(end + 1, f" {progress} ", Tone.QUIET),)
    return [top, *rest, bottom]
