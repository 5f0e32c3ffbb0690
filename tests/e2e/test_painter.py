from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.catalog import catalog
from tests.support.screen import Screen, assert_safe, assert_shows
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import BLUE, BRIGHT, RED, ROWS, WHITE, Canvas, flow, on
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.painter import Painter
from yowzie.ui.fixed import frame
from yowzie.ui.fixed.renderer import Look, Renderer
from yowzie.ui.view import Status

inks = st.sampled_from([WHITE, BRIGHT | WHITE, RED, BRIGHT | RED, on(WHITE), BRIGHT | on(BLUE)])
texts = st.lists(st.sampled_from([*"ab  ═■é漢\x1b", "q\u0301", " " * 9]), max_size=6).map("".join)
rows = st.builds(
    lambda column, pieces: flow(column, *pieces),
    st.sampled_from([0, 1, 2, 5, 60, 72]),
    st.lists(st.tuples(texts, inks), max_size=5),
)
canvases = st.builds(
    lambda some, rest, cursor: Canvas(tuple(some.get(y, rest) for y in range(ROWS)), cursor),
    st.dictionaries(st.sampled_from([0, 1, 2, 9, 22, 23]), rows),
    st.just(()) | rows,
    st.tuples(st.integers(0, 23), st.integers(0, 78)),
)


@settings(max_examples=100)  # making one costs far more than painting it in every way
@given(st.lists(canvases, min_size=2, max_size=5))
def test_the_terminal_always_shows_the_last_canvas(sequence):
    for mono, charset in product([False, True], Charset):
        painter, screen = Painter(mono, charset), Screen(charset.value)
        screen.feed(b"\x1b[1;45mleft by the BBS")
        for canvas in sequence:
            sent = painter.paint(canvas)
            assert_safe(sent)
            screen.feed(sent)
            assert_shows(screen, canvas, mono, charset)


def canvas_of(text):
    return Canvas((((10, text, WHITE),), *[()] * 23), (0, 10 + len(text)))


def test_only_what_changed_is_sent():
    painter = Painter(False, Charset.CP437)
    painter.paint(canvas_of("Roll which dice? 1"))
    assert painter.paint(canvas_of("Roll which dice? 1")) == b""
    assert painter.paint(canvas_of("Roll which dice? 13")) == b"3"
    assert painter.paint(canvas_of("Roll which dice? 1")) == b"\b \b"
    painter.forget()
    assert b"Roll which dice? 1" in painter.paint(canvas_of("Roll which dice? 1"))


@pytest.mark.parametrize(
    ("charset", "expected"),
    [
        (Charset.UTF8, "José Ő 漢?[2J═"),
        (Charset.CP437, "José O ???[2J═"),
        (Charset.ASCII, "Jose O ???[2J="),
    ],
)
def test_stand_ins_keep_the_width_and_stop_control_codes(charset, expected):
    text = "José Ő 漢\x1b[2J═"
    assert glyphs.shown(text, charset) == expected
    assert glyphs.width(expected) == glyphs.width(text)


@pytest.mark.parametrize(
    ("letter", "charset", "mono"),
    [
        ("W", Charset.CP437, False),
        ("漢", Charset.UTF8, False),
        ("W", Charset.ASCII, False),
        ("漢", Charset.CP437, True),
        ("W", Charset.ASCII, True),
    ],
)
def test_every_crowded_view_is_painted_as_drawn(letter, charset, mono):
    painter, terminal, name = Painter(mono, charset), Screen(charset.value), letter * 30
    renderer = Renderer(Look(not mono, charset is not Charset.ASCII))
    for view in catalog(name, crowded=True).values():
        canvas = frame.render(view, renderer, Status(name, "546 min"), (80, 24))
        sent = painter.paint(canvas)
        assert_safe(sent)
        terminal.feed(sent)
        assert_shows(terminal, canvas, mono, charset)
