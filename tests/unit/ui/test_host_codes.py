"""No character reaches a BBS as the start of a display code, whatever stands in for it."""

import re

import pytest

from tests.support.catalog import catalog
from yowzie.terminal import glyphs
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.painter import Painter
from yowzie.ui.fixed import frame
from yowzie.ui.fixed.renderer import Look, Renderer
from yowzie.ui.host_codes import defused, defused_canvas
from yowzie.ui.view import Status

# Every block with a sign that is sent as @ or | to a terminal that lacks it.
SIGNS = [chr(n) for n in (*range(0x20, 0x100), *range(0x2000, 0x2C00), *range(0xFE30, 0xFFF0))]


@pytest.mark.parametrize("charset", Charset)
def test_no_stand_in_starts_a_code(charset):
    sent = (glyphs.shown(defused(f"{sign}07"), charset) for sign in SIGNS if sign.isprintable())
    assert [text for text in sent if text in ("|07", "@07")] == []


@pytest.mark.parametrize("color", [False, True])
def test_no_frame_makes_a_code_of_the_name_beside_it(color):
    name, renderer, with_codes = "CL" * 15, Renderer(Look(color, graphics=False)), []
    for title, view in catalog(name, crowded=True).items():
        canvas = defused_canvas(frame.render(view, renderer, Status(name), (80, 24)))
        if re.search(rb"\|[A-Z0-9]{2}", Painter(not color, Charset.ASCII).paint(canvas)):
            with_codes.append(title)
    assert with_codes == []
