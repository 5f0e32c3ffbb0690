"""Every view of the catalog on a wide fixed screen, and as plain text."""

import pytest

from tests.support.catalog import catalog
from tests.support.golden import assert_golden
from tests.support.screen import assert_safe
from yowzie.terminal import glyphs
from yowzie.terminal.document import as_line
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.printer import Printer
from yowzie.ui.actions import accepted
from yowzie.ui.fixed import frame
from yowzie.ui.fixed.renderer import Look, Renderer
from yowzie.ui.host_codes import defused_canvas
from yowzie.ui.plain import sheet
from yowzie.ui.view import Status

NAMES = ["W" * 30, "漢" * 30]
RICH, LEAN = Look(True, True), Look(False, False)


def canvas_of(view, look, name="Night Owl"):
    return frame.render(view, Renderer(look), Status(name, "546 min"), (80, 24))


def printed(view, columns, charset=Charset.UTF8):
    return Printer(charset).print(sheet.render(view, columns), columns, "(546 min left)")


def assert_fits(row):
    """Nothing is off the screen, and no text runs over a panel's side."""
    sides = [column for column, text, _ in row if text == "║"]
    for column, text, _ in row:
        assert 0 <= column <= column + glyphs.width(text) <= 79, row
        covered = range(column, column + glyphs.width(text))
        assert text == "║" or not any(side in covered for side in sides), row


@pytest.mark.parametrize("look", [RICH, LEAN], ids=["color", "mono"])
def test_fixed_screens_are_as_pinned(look):
    charset, lines = Charset.UTF8 if look.graphics else Charset.ASCII, []
    for label, view in catalog().items():
        rows = canvas_of(view, look).rows
        lines += [f"==== {label}", *(as_line(row, charset, color=False) for row in rows)]
    assert_golden(f"catalog-{'color' if look.color else 'mono'}", "\n".join(lines) + "\n")


@pytest.mark.parametrize("columns", [40, 80])
def test_plain_text_is_as_pinned(columns):
    texts = (f"==== {label}\n{printed(v, columns).decode()}\n" for label, v in catalog().items())
    assert_golden(f"catalog-plain-{columns}", "".join(texts).replace("\r", ""))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("look", [RICH, LEAN, Look(True, False), Look(False, True)])
def test_crowded_fixed_screens_fit(name, look):
    renderer = Renderer(look)
    for label, view in catalog(name, crowded=True).items():
        canvas = frame.render(view, renderer, Status(name, "546 min"), (80, 24))
        assert canvas.rows == canvas_of(view, look, name).rows, f"{label} kept a stale part"
        assert len(canvas.rows) == 24, label
        for row in canvas.rows:
            assert_fits(row)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("charset", Charset)
@pytest.mark.parametrize("columns", [40, 57, 80])
def test_crowded_plain_text_fits(name, charset, columns):
    for view in catalog(name, crowded=True).values():
        sent = printed(view, columns, charset)
        assert b"\x1b" not in sent
        assert_safe(sent)
        assert max(map(glyphs.width, sent.decode(charset.value).split("\r\n"))) < columns


def test_no_key_has_two_meanings_in_one_view():
    for label, view in catalog().items():
        assert len(accepted(view.actions)) == sum(len(each.keys) for each in view.actions), label


@pytest.mark.parametrize("look", [RICH, LEAN, Look(True, False)])
def test_nothing_of_our_own_is_taken_for_a_hosts_code(look):
    for label, view in catalog().items():
        assert defused_canvas(canvas_of(view, look)).rows == canvas_of(view, look).rows, label


@pytest.mark.parametrize("char", ["❤\ufe0f", "👍🏽", "🇵🇹"], ids=ascii)
def test_a_name_of_emoji_is_laid_out_as_one_of_other_wide_characters(char):
    samples = catalog(char * 30, crowded=True).values(), catalog("漢" * 30, crowded=True).values()
    for ours, usual in zip(*samples, strict=True):
        for look in RICH, LEAN:
            rows = canvas_of(ours, look, char * 30).rows
            alike = [tuple((x, s.replace(char, "漢"), ink) for x, s, ink in row) for row in rows]
            assert alike == list(canvas_of(usual, look, "漢" * 30).rows)
        assert printed(ours, 40).decode().replace(char, "漢") == printed(usual, 40).decode()
