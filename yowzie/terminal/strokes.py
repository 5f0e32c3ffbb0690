"""What has to be written to turn one row of a canvas into another."""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import compress
from operator import is_not
from typing import NamedTuple

from yowzie.terminal import codes, glyphs
from yowzie.terminal.canvas import COLUMNS, Ink, Row
from yowzie.terminal.codes import BACKGROUND, PLAIN
from yowzie.terminal.glyphs import Charset

# What one column shows. The right half of a wide character has no text.
Cell = tuple[str, Ink]
_BLANK: Cell = (" ", PLAIN)
_MOVE_BYTES = 4  # the shortest move to the right


class Device(NamedTuple):
    """All about a terminal that strokes depend on."""

    mono: bool
    charset: Charset
    columns: int = COLUMNS


class Stroke(NamedTuple):
    """Text that can be written in one go."""

    start: tuple[int, int]  # row and column
    end: tuple[int, int] | None  # the cursor's place afterwards, where terminals agree on it
    text: bytes
    ink: Ink
    blank: bool  # any ink with the same background will do


def strokes(y: int, old_row: Row, new_row: Row, device: Device, may_erase: bool) -> list[Stroke]:
    """The strokes that turn row `y` from one thing into another.

    If it `may_erase`, changes in the new row's blank tail are wiped with one code.
    """
    old, new, columns = cells(old_row, *device), cells(new_row, *device), device.columns
    # Equal cells are nearly always the same object, which is quicker to see.
    changed = [at for at in compress(range(columns), map(is_not, old, new)) if old[at] != new[at]]
    if joined := [column for column in changed if len(old[column][0]) > 1]:
        # A terminal that draws an emoji and its skin tone apart has used two more columns.
        spilled = {column + more for column in joined for more in (2, 3)}
        changed = sorted(spilled.intersection(range(columns)).union(changed))
    end = columns
    while may_erase and end and new[end - 1] is _BLANK:
        end -= 1
    wiped = changed[bisect_left(changed, end) :]
    if not wiped or wiped[-1] + 1 - wiped[0] < len(codes.ERASE_REST):
        return _covering(y, new, changed, device.charset)
    # Erasing is kept to the default background: terminals differ on what any other one does.
    erase = Stroke((y, wiped[0]), (y, wiped[0]), codes.ERASE_REST.encode(), PLAIN, True)
    return [*_covering(y, new, changed[: -len(wiped)], device.charset), erase]


def _covering(y: int, row: tuple[Cell, ...], changed: list[int], charset: Charset) -> list[Stroke]:
    """Group the changed cells of a row into strokes.

    A stroke starts at the first changed cell that none covers yet, and runs to the right for as
    long as one ink will do. A space takes any ink with its background, so a stroke that is blank so
    far adopts the ink of the first glyph that it meets. Unchanged cells are collected in `gap`, and
    written again only if a changed one follows before they cost more than a move. A character that
    terminals may disagree about stands alone, and leaves the cursor's place unknown.
    """
    made, end, to_write, in_utf8 = [], 0, set(changed), charset is Charset.UTF8
    for start in changed:
        text, ink = row[start]
        if start < end or not text:
            continue
        end, blank = start + 1, text == " "
        if text not in glyphs.ORDINARY:
            made.append(Stroke((y, start), None, text.encode(charset), ink, blank))
            continue
        gap, gap_ink, gap_blank = "", ink, blank
        for column in range(end, changed[-1] + 1):
            char, its_ink = row[column]
            if (ink ^ its_ink) & BACKGROUND or char not in glyphs.ORDINARY:
                break
            if char != " ":
                if its_ink != gap_ink and not gap_blank:
                    break
                gap_ink, gap_blank = its_ink, False
            gap += char
            if column in to_write:
                text, ink, blank, end, gap = text + gap, gap_ink, gap_blank, column + 1, ""
            elif len(gap.encode() if in_utf8 else gap) > _MOVE_BYTES:
                break
        # After the last column, some terminals have wrapped and others wait to.
        after = (y, end) if end <= COLUMNS else None
        made.append(Stroke((y, start), after, text.encode(charset), ink, blank))
    return made


@lru_cache(maxsize=1024)
def cells(row: Row, mono: bool, charset: Charset, columns: int) -> tuple[Cell, ...]:
    """What each column of a row shows."""
    line = [_BLANK] * columns
    for column, text, ink in row:
        if column >= columns:
            continue
        span = _cells(text, codes.in_mono(ink) if mono else ink, charset)
        line[column : column + len(span)] = span
    if len(line) > columns and not line[columns][0]:
        line[columns - 1] = _BLANK
    return tuple(line[:columns])


@lru_cache(maxsize=4096)
def _cells(text: str, ink: Ink, charset: Charset) -> list[Cell]:
    space = _cell(" ", ink & BACKGROUND | PLAIN) if ink & BACKGROUND else _BLANK
    span: list[Cell] = []
    for char in glyphs.characters(glyphs.shown(text, charset)):
        if char in glyphs.ORDINARY:
            span.append(space if char == " " else _cell(char, ink))
        else:
            span += [(char, ink), ("", ink)][: glyphs.width(char)]
    return span


@cache
def _cell(char: str, ink: Ink) -> Cell:
    """One object for all equal cells of CP437, which saves memory and is quicker to compare."""
    return char, ink
