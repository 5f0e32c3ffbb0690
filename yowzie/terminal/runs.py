"""A row of a canvas as a web page is sent it: runs of cells that share an ink."""

from functools import lru_cache

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import BLACK, WHITE, Ink, Row, on
from yowzie.terminal.codes import BACKGROUND, REVERSE
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.strokes import cells

# Its first column, its text, its ink, and its width. One that is no ordinary character stands
# alone, so that the page needs no table of widths.
Run = tuple[int, str, Ink, int]


@lru_cache(maxsize=1024)
def runs(row: Row, mono: bool, charset: Charset, columns: int) -> tuple[Run, ...]:
    made: list[Run] = []
    joinable = False
    for column, (text, ink) in enumerate(cells(row, mono, charset, columns)):
        if ink & REVERSE:
            ink = BLACK | on(WHITE)
        ordinary = text in glyphs.ORDINARY
        if made and (not text or (joinable and ordinary and _suits(made[-1][2], text, ink))):
            start, so_far, its_ink, width = made[-1]
            made[-1] = start, so_far + text, its_ink, width + 1
        elif text == " " and not ink & BACKGROUND:
            joinable = False
        else:
            made.append((column, text, ink, 1))
            joinable = ordinary
    return tuple(map(_trimmed, made))


def _suits(ink: Ink, text: str, wanted: Ink) -> bool:
    return ink == wanted or (text == " " and not (ink ^ wanted) & BACKGROUND)


def _trimmed(run: Run) -> Run:
    column, text, ink, width = run
    shorter = text if ink & BACKGROUND else text.rstrip(" ")
    return column, shorter, ink, width - (len(text) - len(shorter))
