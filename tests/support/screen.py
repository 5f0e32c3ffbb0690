"""An emulated terminal, and reading the game off it as a person would."""

import codecs
import re

import pyte

PROMPTS = (
    r"Your name\?|Password, or Enter for none:|Password again:|Password:|Your choice\?"
    r"|Resume your game\?|Roll which dice\?|Score in which box\?|Hold which dice\?|Press Enter"
    r"|Which opponent\?|Take the hint\? \(Y/N\)"
)
SAFE_ESCAPE = re.compile(
    rb"\x1b\[(?:\d+;\d+H|\d+[ABCD]|K|6n|2J(?=\x1b\[\d+;\d+H)|(?:(?:[017]|[34][0-7])(?:;|(?=m)))+m)"
)


def assert_safe(sent):
    """Only the escape codes and control characters that every terminal takes."""
    rest = SAFE_ESCAPE.sub(b"", sent).replace(b"\r\n", b"")
    assert not re.search(rb"[\x00-\x06\x09-\x1f\x7f\xff]", rest), rest


class Screen:
    def __init__(self, encoding="cp437", columns=80):
        self.emulator = pyte.Screen(columns, 24)
        self._stream = pyte.Stream(self.emulator)
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode

    def feed(self, data):
        self._stream.feed(self._decode(data))

    def row(self, y):
        cells = self.emulator.buffer[y]
        return "".join(cells[x].data for x in range(self.emulator.columns))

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
        rows = [self.row(y) for y in (3, 4, 5)]
        faces = ("".join(row[x : x + 9] for row in rows) for x in range(9, 70, 13))
        return tuple(face.count("■") + face.count("O") for face in faces)

    @property
    def final_score(self):
        return int(re.search(r"Final score: (\d+)", self.text)[1])
