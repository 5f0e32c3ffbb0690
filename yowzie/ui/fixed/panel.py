"""Framed panels, alone or side by side."""

from collections.abc import Sequence
from functools import lru_cache

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row, ending_at, flow
from yowzie.ui.actions import Actions
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.renderer import MARGIN, Area, Look, Renderer, overlaid
from yowzie.ui.parts import Panel, Picture, SideBySide
from yowzie.ui.text import Tone

_PICTURE_COLUMNS = 12
_PICTURE_DROP = 3  # rows below the top of the panel beside it


def draw(part: Panel | SideBySide, area: Area, renderer: Renderer) -> list[Row]:
    if isinstance(part, SideBySide):
        return _side_by_side(part, area, renderer)
    if part.extra and not renderer.look.color:
        return []
    inside = renderer.stack(part.parts, area._replace(rows=part.rows, framed=True))
    rows = framed(inside, area, renderer.look, part.brief_title or part.title, part.rows)
    caption = ending_at(area.right - 2, part.caption and f" {part.caption} ", Tone.QUIET)
    return [*rows[:-1], (*rows[-1], *keys_on_a_frame(part.actions, area), caption)]


def framed(
    rows: Sequence[Row],
    area: Area,
    look: Look,
    title: str = "",
    height: int = 0,
    divider: int | None = None,
) -> list[Row]:
    """Some rows in a frame, with blank ones after them up to a height."""
    inside = [*rows, *[()] * (height - len(rows))]
    left, right = area.left - MARGIN, area.right + MARGIN
    top, first, sides, last, bottom = _frame(left, right, divider, look.color, title)
    edges = [first, *[sides] * (len(inside) - 2), last][-len(inside) :]
    return [top, *(edge + row for edge, row in zip(edges, inside, strict=True)), bottom]


def keys_on_a_frame(actions: Actions, area: Area) -> Row:
    """Keys and their labels, to set into a line of a frame."""
    row: Row = ()
    column = area.left + 1
    for action in actions:
        row += flow(column, (f" {action.name}", Tone.KEY), (f" {action.label} ", Tone.LABEL))
        column += len(action.name) + len(action.label) + 5
    return row


def _side_by_side(part: SideBySide, area: Area, renderer: Renderer) -> list[Row]:
    """Panels and pictures in a row. Those with no width of their own share what is left."""
    shown = [p for p in part.parts if renderer.look.color or not getattr(p, "extra", False)]
    widths = [_PICTURE_COLUMNS if isinstance(p, Picture) else p.columns for p in part.parts]
    share = (area.columns + 2 * MARGIN - sum(widths)) // max(1, widths.count(0))
    drawings, left = [], area.left
    for each, width in zip(part.parts, widths, strict=True):
        its_area = Area(left, (width or share) - 2 * MARGIN)
        left += width or share
        if isinstance(each, Picture):
            picture = renderer.draw(each, its_area._replace(left=its_area.left - 1))
            drawings.append([*[()] * _PICTURE_DROP, *picture])
        elif shown == [each]:  # with no neighbor it needs no frame, which saves a slow line time
            drawings.append(renderer.stack(each.parts, its_area._replace(framed=True)))
        else:
            drawings.append(renderer.draw(each, its_area))
    return overlaid(*drawings)


@lru_cache(maxsize=256)
def _frame(
    left: int, right: int, divider: int | None, color: bool, title: str
) -> tuple[Row, Row, Row, Row, Row]:
    """The top, the sides of the first, middle and last rows, and the bottom."""
    across = "═" * (right - left - 1)
    top: Row = ((left, f"╔{across}╗", inks.FRAME),)
    sides: Row = ((left, "║", inks.FRAME), (right, "║", inks.FRAME))
    bottom: Row = ((left, f"╚{across}╝", inks.FRAME),)
    if divider is not None:
        top += ((divider, "╤", inks.FRAME),)
        sides += ((divider, "│", inks.FRAME),)
        bottom += ((divider, "╧", inks.FRAME),)
    first = last = sides
    if color:  # light catches two corners
        top += ((left, "╔══", Tone.LABEL),)
        first += ((left, "║", Tone.LABEL),)
        last += ((right, "║", Tone.LABEL),)
        bottom += ((right - 2, "══╝", Tone.LABEL),)
    if title:
        top += ((left + 3, f" {glyphs.clip(title, right - left - 6)} ", Tone.KEY),)
    return top, first, sides, last, bottom
