"""An emulated terminal, and reading the game off it as a person would."""

import codecs
import re
from functools import cache, lru_cache
from operator import attrgetter

import pyte
from wcwidth import wcwidth

from yowzie.terminal.codes import in_mono
from yowzie.terminal.glyphs import shown

PROMPTS = (
    r"Password, or Enter for none:|"  # of release 1.0, which a benchmark plays
    r"Your name\?|New password:|Sign-up code:|Play as a guest\? \(Y/N\)|Change what\?"
    r"|End which\?|End it\? \(Y/N\)|Password again:|Password:|Your choice\?"
    r"|Resume your game\?|Roll which dice\?|Score in which box\?|Hold which dice\?|Press Enter"
    r"|Which opponent\?|Take the hint\? \(Y/N\)|Which table\?|Invite whom\?|Watch whom\?"
    r"|Which player\?|Decline which\?|Invite which\?|Say:|Replay:|Mute .+\? \(Y/N\)"
)
SAFE_ESCAPE = re.compile(
    rb"\x1b\[(?:\d+;\d+H|\d*[ABCD]|K|6n|2J(?=\x1b\[\d+;\d+H)|(?:(?:[017]|[34][0-7])(?:;|(?=m)))+m)"
)

# pyte makes a new cell for each character that it draws, which took most of its time.
pyte.screens.Char._replace = cache(pyte.screens.Char._replace)


def assert_safe(sent):
    """Only the escape codes and control characters that every terminal takes."""
    rest = SAFE_ESCAPE.sub(b"", sent).replace(b"\r\n", b"")
    assert not re.search(rb"[\x00-\x06\x09-\x1f\x7f\xff]", rest), rest


@lru_cache(maxsize=4096)
def _cells(text, attributes):
    """One for each character, or None unless each is one column wide."""
    if all(wcwidth(char) == 1 for char in text):
        return [attributes._replace(data=char) for char in text]
    return None


class _Emulator(pyte.Screen):
    def draw(self, data):
        """Put down at once narrow characters that fit on the row. pyte goes one by one."""
        cursor, end = self.cursor, self.cursor.x + len(data)
        cells = _cells(data.translate(self.g0_charset), cursor.attrs)
        if not cells or end > self.columns or self.charset or pyte.modes.IRM in self.mode:
            super().draw(data)
            return
        self.buffer[cursor.y].update(enumerate(cells, cursor.x))
        self.dirty.add(cursor.y)
        cursor.x = end


class Screen:
    def __init__(self, encoding="cp437", columns=80):
        self.emulator = _Emulator(columns, 24)
        self._stream, self._rows = pyte.Stream(self.emulator), {}
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode

    def feed(self, data):
        self._stream.feed(self._decode(data))

    def row(self, y):
        emulator = self.emulator
        if y in emulator.dirty or y not in self._rows:
            cells = map(emulator.buffer[y].__getitem__, range(emulator.columns))
            self._rows[y] = "".join(map(attrgetter("data"), cells))
            emulator.dirty.discard(y)
        return self._rows[y]

    @property
    def text(self):
        return "\n".join(self.row(y).rstrip() for y in range(24))

    @property
    def prompt(self):
        return self.row(self.emulator.cursor.y).strip()

    @property
    def dice(self):
        """From the last `Dice:` line, or by counting pips."""
        if lines := re.findall(r"^Dice: ([1-6 ]+)$", self.text, re.MULTILINE):
            return tuple(map(int, lines[-1].split()))
        if self.row(3).startswith("▒░"):  # on felt
            return tuple(self._pips(3 + 15 * place) for place in range(5))
        rows = [self.row(y) for y in (4, 5, 6)]
        faces = ("".join(row[x : x + 9] for row in rows) for x in range(9, 70, 13))
        return tuple(face.count("■") + face.count("O") for face in faces)

    def _pips(self, left):
        """Count the spots that differ from the die's face, by the upper pixel of a character."""

        def color(x, y):
            cell = self.emulator.buffer[y][x]
            return (
                (cell.fg.replace("default", "white"), cell.bold)
                if cell.data in "█▀"
                else (cell.bg, False)
            )

        spots = (color(left + x, y) for x in (2, 5, 8) for y in (3, 5, 6))
        return sum(spot != color(left + 1, 3) for spot in spots)

    @property
    def final_score(self):
        return int(re.search(r"Final score: (\d+)", self.text)[1])


def assert_shows(screen, canvas, mono, charset):
    """Cell for cell, against the canvas drawn the slow and obvious way on a second terminal."""
    wanted = Screen()
    for y, row in enumerate(canvas.rows):
        for x, text, ink in row:
            ink = in_mono(ink) if mono else ink
            codes = [0, 30 + ink % 8, *[1] * bool(ink & 8), *[7] * bool(ink & 128)]
            wanted.emulator.select_graphic_rendition(*codes, 40 + (ink >> 4 & 7))
            for char in shown(text, charset):
                if x + wcwidth(char) > 79 or x > 79:
                    x = 80
                    continue
                wanted.emulator.cursor_position(y + 1, x + 1)
                wanted.emulator.draw(char)
                x += wcwidth(char)
    assert _looks(screen) == _looks(wanted)
    assert (screen.emulator.cursor.y, screen.emulator.cursor.x) == canvas.cursor


def _looks(screen):
    rows = screen.emulator.buffer.items()
    return {(y, x): look for y, row in rows for x, cell in row.items() if (look := _look(cell))}


@cache
def _look(cell):
    behind = cell.bg.replace("default", "black"), cell.reverse
    if cell.data != " ":
        return cell.data, cell.fg.replace("default", "white"), cell.bold, behind
    return None if behind == ("black", False) else behind
