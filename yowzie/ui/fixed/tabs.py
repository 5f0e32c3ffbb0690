"""The titles of some pages in a row, with one of them chosen."""

from yowzie.terminal.canvas import Ink, Row, flow
from yowzie.ui.fixed import inks
from yowzie.ui.fixed.renderer import MARGIN, Area, Renderer
from yowzie.ui.parts import Tabs
from yowzie.ui.text import Tone


def draw(part: Tabs, area: Area, renderer: Renderer) -> list[Row]:
    roomy = sum(len(title) + 3 for title in part.titles) < area.columns + 2 * MARGIN
    pieces: list[tuple[str, Ink]] = []
    for number, title in enumerate(part.titles):
        pieces += [tab(title, number == part.chosen), (" " if roomy else "", Tone.TEXT)]
    return [flow(area.left, *pieces)]


def tab(title: str, chosen: bool) -> tuple[str, Ink]:
    return (f"[{title}]", inks.PICKED) if chosen else (f" {title} ", Tone.QUIET)
