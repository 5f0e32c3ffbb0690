"""The only escape codes that are ever sent, each in its shortest form.

They are those that every terminal tried understands: cursor moves, erase to the end of the line,
clear, the cursor report, and SGR 0, 1, 7, 30-37 and 40-47. Bright is bold plus a base color,
because SGR 90-107 is ignored by Qodem and comes out black on black in SyncTERM.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from colorama.ansi import CSI, AnsiBack, AnsiFore, AnsiStyle, Cursor, Style, clear_screen

from yowzie.terminal.canvas import BRIGHT, GREEN, WHITE, YELLOW, Ink

PLAIN: Ink = WHITE
REVERSE: Ink = 0x80
BACKGROUND = 0xF0  # the bits of an ink that show behind a space

RESET = Style.RESET_ALL
ERASE_REST = f"{CSI}K"
REPORT_CURSOR = f"{CSI}6n"
# Only some terminals home the cursor when they clear.
CLEAR = RESET + clear_screen() + Cursor.POS(1, 1)

# The numbers that go into a code. colorama's classes hold numbers, though their types say text.
_RESET, _BRIGHT, _REVERSE = int(AnsiStyle.RESET_ALL), int(AnsiStyle.BRIGHT), 7
_FOREGROUND, _BACKGROUND = int(AnsiFore.BLACK), int(AnsiBack.BLACK)


def in_mono(ink: Ink) -> Ink:
    """What a VT-100 can keep of an ink: reverse for a background, bold for the loudest colors."""
    if ink & BACKGROUND:
        return PLAIN | REVERSE
    return PLAIN | BRIGHT if ink & BRIGHT and ink & 7 in (WHITE, YELLOW, GREEN) else PLAIN


@cache
def change_ink(old: Ink, new: Ink) -> str:
    """The code that changes from one ink to another, or "" if they are the same."""
    numbers = []
    # Nothing but a reset ends bold or reverse, or brings back the terminal's own background.
    if old & ~new & (BRIGHT | REVERSE) or (old & BACKGROUND and not new & BACKGROUND):
        numbers.append(_RESET)
        old = PLAIN
    if new & ~old & BRIGHT:
        numbers.append(_BRIGHT)
    if new & ~old & REVERSE:
        numbers.append(_REVERSE)
    if (old ^ new) & 7:
        numbers.append(_FOREGROUND + (new & 7))
    if (old ^ new) & 0x70:
        numbers.append(_BACKGROUND + (new >> 4 & 7))
    return f"{CSI}{';'.join(map(str, numbers))}m" if numbers else ""


@lru_cache(maxsize=8192)
def move(old: tuple[int, int] | None, new: tuple[int, int]) -> bytes:
    """The shortest code from one (row, column) to another. None is a place that is not known."""
    row, column = new
    ways = [Cursor.POS(column + 1, row + 1)]
    if old is not None:
        down = row - old[0]
        vertical = _steps(Cursor.DOWN, down) if down > 0 else _steps(Cursor.UP, -down)
        ways.append(vertical + _across(column - old[1]))
        if down > 0:
            ways.append("\r\n" * down + _across(column))
    return min(ways, key=len).encode()


def _across(columns: int) -> str:
    if columns > 0:
        return _steps(Cursor.FORWARD, columns)
    return min("\b" * -columns, Cursor.BACK(-columns), key=len)


def _steps(code: Callable[[int], str], count: int) -> str:
    """The code for a move in one direction. One step is the default, and needs no number."""
    if count == 1:
        return code(1).replace("1", "")
    return code(count) if count else ""
