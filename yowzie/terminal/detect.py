"""What kind of terminal is calling."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from yowzie.terminal import codes
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.line import Line

if TYPE_CHECKING:
    from yowzie.terminal.computers import Computer

# Long enough for a round trip over a slow modem; only a terminal that never reports waits it out.
PROBE_SECONDS = 0.8
# These two bytes are one character in UTF-8 and two in CP437, which the cursor's column shows.
_PROBE = b"\r\xc3\xa9"
# The patterns are compiled when first used, which a door never does.
_REPORT = rb"\x1b\[\d{1,3};(\d{1,3})R"
_MOST_TYPED = 16 * 1024
# The terminal types whose character set is known even if they never report their cursor.
_CP437_TYPES = "ansi|pcansi|syncterm"
_UTF8_TYPES = (
    "xterm|linux|screen|tmux|u?rxvt|putty|konsole|gnome|vte|alacritty|foot|wezterm|mintty|.*utf-?8"
)
_BY_COLUMN = {2: Charset.UTF8, 3: Charset.CP437}
COMPUTER_TYPES = ("petscii", "atascii")


class Ansi(StrEnum):
    COLOR = "color"
    MONO = "mono"
    OFF = "off"


class Terminal(NamedTuple):
    """What a caller's terminal can show, and how its text is encoded."""

    ansi: Ansi
    charset: Charset  # what it is sent when graphics are on, and types in unless `keys` is set
    graphics: bool
    keys: Charset | None = None  # a BBS translates what is sent, but not what is typed
    computer: "Computer | None" = None  # a home computer, whose own codes take the place of ANSI
    silent: bool = False  # it negotiated nothing, so its first keys may reveal a home computer

    @property
    def kind(self) -> str:
        """A name under which to remember choices. It is stored with players."""
        return self.computer.name if self.computer else f"{self.ansi}/{self.charset}"

    @property
    def text_only(self) -> bool:
        """Whether it can show nothing but plain text, whatever its player chooses."""
        return self.computer is not None and not self.computer.paints

    def window(self, reported: tuple[int, int]) -> tuple[int, int]:
        """Its columns and rows, given what its line knows of them. 0 is unknown."""
        if self.computer:
            return reported[0] or self.computer.window[0], reported[1] or self.computer.window[1]
        return reported

    def encode(self, text: bytes) -> bytes:
        """Plain text in the terminal's own codes."""
        return self.computer.encode(text) if self.computer else text


def of_computer(computer: "Computer") -> Terminal:
    ansi = Ansi.COLOR if computer.paints else Ansi.OFF
    return Terminal(ansi, Charset.CP437, graphics=computer.paints, computer=computer)


def by_name(name: str) -> Terminal:
    """Guess from a terminal type, as telnet or TERM gives it. It is empty if there is none."""
    name = name.lower()
    if name.startswith(COMPUTER_TYPES):
        from yowzie.terminal.computers import ATARI, COMMODORE  # which most calls never need

        return of_computer(COMMODORE if name.startswith(COMMODORE.name) else ATARI)
    charset = Charset.CP437 if re.match(_CP437_TYPES, name) else Charset.UTF8
    if name in ("", "dumb", "unknown") or "vt52" in name:
        return Terminal(Ansi.OFF, charset, graphics=False)
    if name.startswith(("vt", "dec-vt")):
        return Terminal(Ansi.MONO, charset, graphics=False)
    return Terminal(Ansi.COLOR, charset, graphics=True)


async def probe(line: Line, name: str) -> tuple[Terminal, bytes]:
    """Find out what a terminal of some type can show. Also returns what was typed meanwhile."""
    guess, prober = by_name(name), _Prober(line)
    if guess.ansi is not Ansi.COLOR or guess.computer:
        return guess, b""
    known = re.match(f"{_CP437_TYPES}|{_UTF8_TYPES}", name.lower())
    # A terminal that nobody has heard of is sent no high byte until it has shown that it reports.
    if known or await prober.column_after(b"") is not None:
        column = await prober.column_after(_PROBE)
    else:
        column = None
    line.write(b"\r" + codes.ERASE_REST.encode())
    if column in _BY_COLUMN:
        return guess._replace(charset=_BY_COLUMN[column]), prober.typed
    return guess._replace(graphics=bool(known)), prober.typed


class _Prober:
    """Asks a terminal where its cursor is, and keeps whatever is typed meanwhile."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self.typed = b""  # with the reports, which are no keys

    async def column_after(self, text: bytes) -> int | None:
        """Write something and ask where the cursor is. Returns None if no answer comes."""
        start = len(self.typed)

        def reported() -> bool:
            if len(self.typed) < _MOST_TYPED:
                self.typed += self._line.read()
            return self._line.ended or re.search(_REPORT, self.typed[start:]) is not None

        self._line.write(text + codes.REPORT_CURSOR.encode())
        await self._line.changes.until(reported, PROBE_SECONDS)
        report = re.search(_REPORT, self.typed[start:])
        return int(report[1]) if report else None
