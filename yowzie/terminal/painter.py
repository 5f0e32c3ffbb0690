"""Canvas to bytes. After any paint the terminal shows exactly that canvas.

Only what changed is sent, one ink at a time, since a change of ink costs as much as a move.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter, is_not
from typing import NamedTuple

from yowzie.terminal import codes
from yowzie.terminal.canvas import Canvas, Ink, Row, Tile
from yowzie.terminal.codes import BACKGROUND, PLAIN
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.strokes import Device, Stroke, cells, strokes

# Clearing the screen first never pays with fewer rows changed than this.
_MANY_ROWS = 15
_START = attrgetter("start")


class _Painting(NamedTuple):
    sent: bytes
    ink: Ink  # in force afterwards


class Painter:
    def __init__(self, mono: bool, charset: Charset) -> None:
        self._device = Device(mono, charset)
        self._shown: Canvas | None = None
        self._ink = PLAIN
        self._under_tiles: tuple[int, ...] = ()  # the rows that have tiles on them

    def forget(self) -> None:
        """The screen may hold anything: the next paint starts afresh."""
        self._shown = None

    def paint(self, canvas: Canvas) -> bytes:
        shown = self._shown
        if shown is not None and _size(shown) != _size(canvas):
            shown = None
        if shown is not None and (changes := self._tile_by_tile(shown, canvas)) is not None:
            sent, self._ink = _painting(changes, self._ink, shown.cursor, canvas.cursor)
        else:
            sent, self._ink = self._row_by_row(shown, canvas)
            self._under_tiles = tuple({y for tile in canvas.tiles for y, _ in tile.numbered_rows()})
        self._shown = canvas
        return sent

    def leave(self) -> bytes:
        """Reset the ink and wipe from the cursor's row down, for ordinary text to follow."""
        if self._shown is None:
            return codes.CLEAR.encode()
        rows = reversed(range(self._shown.cursor[0], len(self._shown.background)))
        self.forget()
        wipe = (codes.move(None, (row, 0)) + codes.ERASE_REST.encode() for row in rows)
        return codes.RESET.encode() + b"".join(wipe)

    def _tile_by_tile(self, old: Canvas, new: Canvas) -> list[Stroke] | None:
        """The strokes for a new canvas, if it has tiles in the same places on the same ground."""
        if not new.tiles or len(old.tiles) != len(new.tiles):
            return None
        changes: list[Stroke] = []
        if old.tiles != new.tiles:
            for was, now in zip(old.tiles, new.tiles, strict=True):
                if was is not now:
                    if was.place != now.place:
                        return None
                    changes += _swap_tile(was, now, self._device)
        for y, before, after in _changed_rows(old.background, new.background):
            if y in self._under_tiles:
                return None
            changes += _swap_row(y, before, after, self._device)
        return changes

    def _row_by_row(self, old: Canvas | None, new: Canvas) -> _Painting:
        """Paint over the old canvas, or clear the screen first if that leaves less to write."""
        self._device = device = self._device._replace(columns=new.columns)
        rows = new.rows
        afresh = [(y, (), row) for y, row in enumerate(rows) if row]
        if old is not None:
            changed = _changed_rows(old.rows, rows)
            if len(changed) < _MANY_ROWS or _cost(changed, device) <= _cost(afresh, device):
                changes = [stroke for each in changed for stroke in _swap_row(*each, device)]
                return _painting(changes, self._ink, old.cursor, new.cursor)
        changes = [stroke for each in afresh for stroke in _swap_row(*each, device)]
        sent, ink = _painting(changes, PLAIN, (0, 0), new.cursor)
        return _Painting(codes.CLEAR.encode() + sent, ink)


def _cost(changed: Iterable[tuple[int, Row, Row]], device: Device) -> int:
    """About how many cells differ in some rows, which stands for what it takes to paint them."""
    pairs = ((cells(old, *device), cells(new, *device)) for _, old, new in changed)
    return sum(sum(map(is_not, old, new)) for old, new in pairs)


def _size(canvas: Canvas) -> tuple[int, int]:
    return canvas.columns, len(canvas.background)


def _changed_rows(old: tuple[Row, ...], new: tuple[Row, ...]) -> list[tuple[int, Row, Row]]:
    """Each changed row's number, as it was, and as it is to be."""
    return [(y, old[y], now) for y, now in enumerate(new) if now is not old[y] and now != old[y]]


@lru_cache(maxsize=2048)
def _swap_row(y: int, old: Row, new: Row, device: Device) -> tuple[Stroke, ...]:
    return _one_for_each_ink(strokes(y, old, new, device, may_erase=True))


@lru_cache(maxsize=4096)
def _swap_tile(old: Tile, new: Tile, device: Device) -> tuple[Stroke, ...]:
    return tuple(
        stroke
        for (y, was), now in zip(old.numbered_rows(), new.rows, strict=True)
        if was != now
        for stroke in _one_for_each_ink(strokes(y, was, now, device, may_erase=False))
    )


def _one_for_each_ink(changes: list[Stroke]) -> tuple[Stroke, ...]:
    """Join the strokes of each ink into one, with the cursor's moves inside its text."""
    return tuple(
        Stroke(
            group[0].start,
            group[-1].end,
            _in_turn(group, group[0].start),
            ink,
            all(stroke.blank for stroke in group),
        )
        for ink, group in _by_ink(changes, PLAIN).items()
    )


def _painting(
    changes: list[Stroke], ink: Ink, start: tuple[int, int], cursor: tuple[int, int]
) -> _Painting:
    """Some strokes in a cheap order: the ink in force first, and the prompt's last, for typing."""
    changes.sort(key=_START)
    groups = _by_ink(changes, ink)
    order = list(groups)
    if len(order) > 1:
        at_the_prompt = [each for each in order if groups[each][-1].start[0] == cursor[0]]
        first = ink
        order.sort(key=lambda each: (each in at_the_prompt, each != first, -(each & BACKGROUND)))
    sent = b""
    at: tuple[int, int] | None = start
    for next_ink in order:
        sent += codes.change_ink(ink, next_ink).encode() + _in_turn(groups[next_ink], at)
        ink, at = next_ink, groups[next_ink][-1].end
    return _Painting(sent + codes.move(at, cursor), ink)


def _by_ink(changes: list[Stroke], current: Ink) -> dict[Ink, list[Stroke]]:
    """Group strokes by ink. A blank one goes with a neighbor that has its background."""
    groups: dict[Ink, list[Stroke]] = {}
    latest: dict[int, Ink] = {}  # for each background
    for stroke in changes:
        ink = stroke.ink
        behind = ink & BACKGROUND
        if not stroke.blank:
            latest[behind] = ink
        elif behind in latest:
            ink = latest[behind]
        else:
            inks = [each.ink for each in changes if not each.blank]
            alike = (each for each in (*inks, current) if each & BACKGROUND == behind)
            ink = latest[behind] = next(alike, ink)
        groups.setdefault(ink, []).append(stroke)
    return groups


def _in_turn(changes: list[Stroke], at: tuple[int, int] | None) -> bytes:
    """The text of some strokes, each after the cursor's move to it."""
    sent, move = b"", codes.move
    for start, end, text, _, _ in changes:
        sent += move(at, start) + text
        at = end
    return sent
