"""Canvas to bytes. After any paint the terminal shows exactly that canvas.

Only what changed is sent, one ink at a time, since a change of ink costs as much as a move.
"""

from functools import lru_cache
from typing import NamedTuple

from yowzie.terminal import codes
from yowzie.terminal.canvas import Canvas, Ink, Row
from yowzie.terminal.codes import BACKGROUND, PLAIN
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.strokes import Stroke, strokes

# Clearing the screen first never pays with fewer rows changed than this, or the same title bar.
_MANY_ROWS = 15


class _Painting(NamedTuple):
    text: str
    ink: Ink  # in force afterwards


class _Job(NamedTuple):
    """All that a painting depends on, besides the kind of terminal."""

    rows: list[tuple[int, Row, Row]]  # each one's number, as it was, and as it is to be
    start: tuple[int, int]  # of the cursor
    ink: Ink
    cursor: tuple[int, int]
    columns: int


class _Latest:
    """The latest painting, which the next caller needs too if they watch the same game."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._painting = _Painting("", PLAIN)

    def painting_for(self, job: _Job, mono: bool, charset: Charset) -> _Painting:
        if (job, mono, charset) != self._made_for:
            self._painting, self._made_for = _paint(job, mono, charset), (job, mono, charset)
        return self._painting


_latest = _Latest()


class Painter:
    def __init__(self, mono: bool, charset: Charset) -> None:
        self._look = mono, charset
        self._shown: Canvas | None = None
        self._ink = PLAIN

    def forget(self) -> None:
        """The screen may hold anything: the next paint starts afresh."""
        self._shown = None

    def paint(self, canvas: Canvas) -> bytes:
        if self._shown is None or _size(self._shown) != _size(canvas):
            painting = _afresh(canvas, *self._look)
        else:
            changed = _changed_rows(self._shown, canvas)
            job = _Job(changed, self._shown.cursor, self._ink, canvas.cursor, canvas.columns)
            painting = _latest.painting_for(job, *self._look)
            if len(changed) >= _MANY_ROWS and self._shown.rows[0] != canvas.rows[0]:
                painting = min(painting, _afresh(canvas, *self._look), key=lambda p: len(p.text))
        self._shown, self._ink = canvas, painting.ink
        return painting.text.encode(self._look[1].value)

    def leave(self) -> bytes:
        """Reset the ink and wipe from the cursor's row down, for ordinary text to follow."""
        if self._shown is None:
            return codes.CLEAR.encode()
        rows = reversed(range(self._shown.cursor[0], len(self._shown.rows)))
        self.forget()
        wipe = "".join(codes.move(None, (row, 0)) + codes.ERASE_REST for row in rows)
        return (codes.RESET + wipe).encode()


_Changes = list[tuple[int, tuple[Stroke, ...]]]


def _size(canvas: Canvas) -> tuple[int, int]:
    return canvas.columns, len(canvas.rows)


def _changed_rows(old: Canvas, new: Canvas) -> list[tuple[int, Row, Row]]:
    return [
        (y, was, now)
        for y, (was, now) in enumerate(zip(old.rows, new.rows, strict=True))
        if was is not now and was != now
    ]


@lru_cache(maxsize=8)
def _afresh(canvas: Canvas, mono: bool, charset: Charset) -> _Painting:
    empty = canvas._replace(rows=((),) * len(canvas.rows))
    job = _Job(_changed_rows(empty, canvas), (0, 0), PLAIN, canvas.cursor, canvas.columns)
    text, ink = _paint(job, mono, charset)
    return _Painting(codes.CLEAR + text, ink)


def _paint(job: _Job, mono: bool, charset: Charset) -> _Painting:
    changes = [(y, strokes(was, now, mono, charset, job.columns)) for y, was, now in job.rows]
    out, ink, cursor = [], job.ink, job.cursor
    at: tuple[int, int] | None = job.start
    for next_ink, group in _by_ink(changes, ink, cursor[0]):
        out.append(codes.change_ink(ink, next_ink))
        ink = next_ink
        for y, stroke in group:
            out.append(codes.move(at, (y, stroke.start)) + stroke.text)
            at = None if stroke.end is None else (y, stroke.end)
    out.append(codes.move(at, cursor))
    return _Painting("".join(out), ink)


def _by_ink(
    changes: _Changes, current: Ink, cursor_row: int
) -> list[tuple[Ink, list[tuple[int, Stroke]]]]:
    """Group strokes by ink: the one in force first, and the prompt's last, for what is typed."""
    groups: dict[Ink, list[tuple[int, Stroke]]] = {}
    latest = {current & BACKGROUND: current}  # for each background, an ink that blanks can borrow
    prompt_ink = None
    for y, row in changes:
        for stroke in row:
            ink = stroke.ink
            if stroke.blank:
                ink = latest.get(ink & BACKGROUND, ink)
            else:
                latest[ink & BACKGROUND] = ink
                if y == cursor_row:
                    prompt_ink = ink
            groups.setdefault(ink, []).append((y, stroke))
    order = sorted(groups, key=lambda ink: (ink == prompt_ink, ink != current, -(ink & BACKGROUND)))
    return [(ink, groups[ink]) for ink in order]
