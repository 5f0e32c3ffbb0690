"""What has to be written to turn one row of a canvas into another."""

from functools import lru_cache
from typing import NamedTuple

from yowzie.terminal import codes, glyphs
from yowzie.terminal.canvas import COLUMNS, Ink, Row
from yowzie.terminal.codes import BACKGROUND, PLAIN
from yowzie.terminal.glyphs import Charset

# What one column shows. The right half of a wide character has no text.
Cell = tuple[str, Ink]
_BLANK: Cell = (" ", PLAIN)
_MOVE_BYTES = 4  # the shortest move to the right


class Stroke(NamedTuple):
    """Text that can be written in one go."""

    start: int
    end: int | None  # the cursor's column afterwards, where terminals agree on it
    text: str
    ink: Ink
    blank: bool  # any ink with the same background will do


@lru_cache(maxsize=16384)
def strokes(old_row: Row, new_row: Row, mono: bool, charset: Charset) -> tuple[Stroke, ...]:
    old, new = cells(old_row, mono, charset), cells(new_row, mono, charset)
    changed = [column for column in range(COLUMNS) if old[column] != new[column]]
    end = COLUMNS
    while end and new[end - 1] is _BLANK:
        end -= 1
    wiped = [column for column in changed if column >= end]
    if not wiped or wiped[-1] - wiped[0] < len(codes.ERASE_REST):
        return tuple(_strokes(new, changed, charset))
    # Erasing is kept to the default background: terminals differ on what any other one does.
    erase = Stroke(wiped[0], wiped[0], codes.ERASE_REST, PLAIN, True)
    return (*_strokes(new, changed[: -len(wiped)], charset), erase)


def _strokes(row: tuple[Cell, ...], changed: list[int], charset: Charset) -> list[Stroke]:
    made: list[Stroke] = []
    for column in changed:
        text, ink = row[column]
        if not text:
            continue
        stroke = Stroke(column, column + 1 if glyphs.is_ordinary(text) else None, text, ink, False)
        if text == " ":
            stroke = Stroke(column, column + 1, text, ink, True)
        if made and (joined := _joined(made[-1], stroke, row, charset)):
            made[-1] = joined
        else:
            made.append(stroke)
    return made


def _joined(left: Stroke, right: Stroke, row: tuple[Cell, ...], charset: Charset) -> Stroke | None:
    """One stroke for both, if one ink serves and rewriting the gap costs no more than a move."""
    if left.end is None or right.start - left.end > _MOVE_BYTES:
        return None
    gap, ink, blank = "", left.ink, left.blank
    for text, its_ink in row[left.end : right.start + 1]:
        if (ink ^ its_ink) & BACKGROUND or (text != " " and not blank and its_ink != ink):
            return None
        if text != " ":
            ink, blank = its_ink, False
        gap += text
    between = gap[: -len(right.text)]
    if not glyphs.is_ordinary(between) or len(between.encode(charset.value)) > _MOVE_BYTES:
        return None
    return Stroke(left.start, right.end, left.text + gap, ink, blank)


@lru_cache(maxsize=8192)
def cells(row: Row, mono: bool, charset: Charset) -> tuple[Cell, ...]:
    line = [_BLANK] * COLUMNS
    for column, text, ink in row:
        span = _cells(text, codes.in_mono(ink) if mono else ink, charset)
        line[column : column + len(span)] = span
    if len(line) > COLUMNS and not line[COLUMNS][0]:
        line[COLUMNS - 1] = _BLANK
    return tuple(line[:COLUMNS])


@lru_cache(maxsize=4096)
def _cells(text: str, ink: Ink, charset: Charset) -> list[Cell]:
    space = (" ", ink & BACKGROUND | PLAIN) if ink & BACKGROUND else _BLANK
    span: list[Cell] = []
    for char in glyphs.shown(text, charset):
        columns = glyphs.char_width(char)
        if columns:
            span += [space if char == " " else (char, ink), ("", ink)][:columns]
        elif span:
            base = -1 if span[-1][0] else -2
            span[base] = (span[base][0] + char, ink)
    return span
