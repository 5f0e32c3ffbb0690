"""Plain text, with no escape byte: prints what is new on a sheet, then the prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from yowzie.terminal import glyphs
from yowzie.terminal.glyphs import Charset


class Paragraph(NamedTuple):
    """Some text, which is printed unless the last sheet had it too."""

    text: str
    occasion: object = None  # such as the turn; when this changes, the text is printed again
    heading: bool = False  # set off by a blank line, and followed by the status
    once: bool = False  # it is printed once for an occasion, even if its text changes


class Sheet(NamedTuple):
    """A whole view in plain text, as a canvas is for a fixed screen."""

    paragraphs: Sequence[Paragraph]
    prompt: str
    entry: str = ""
    message: str = ""  # printed each time the prompt is


def _identity(paragraph: Paragraph) -> object:
    return paragraph.occasion, "" if paragraph.once else paragraph.text


class Printer:
    def __init__(self, charset: Charset) -> None:
        self._charset = charset
        self._sheet = Sheet((), "")
        self._echoed: str | None = None  # what follows the prompt, while the cursor is beside it

    def forget(self) -> None:
        """Have the next sheet printed whole."""
        self._sheet = Sheet((), "")

    def print(self, sheet: Sheet, columns: int, status: str = "") -> bytes:
        """The bytes for what is new on a sheet. If only its entry has changed, that is echoed."""
        last, self._sheet = self._sheet, sheet
        known = list(map(_identity, last.paragraphs))
        fresh = [paragraph for paragraph in sheet.paragraphs if _identity(paragraph) not in known]
        lines = [f"\n{p.text}  {status}".rstrip() if p.heading else p.text for p in fresh]
        news = sheet.message not in ("", last.message)
        out = ""
        if lines or news or sheet.prompt != last.prompt or self._echoed is None:
            text = "\n".join([*lines, *filter(None, [sheet.message]), sheet.prompt])
            wrapped = (glyphs.shown(line, self._charset) for line in glyphs.wrap(text, columns - 1))
            out = self.leave().decode() + "\r\n".join(wrapped) + " "
            self._echoed = ""
        room = columns - 1 - glyphs.width(sheet.prompt)
        entry = glyphs.tail(glyphs.shown(sheet.entry, self._charset), room - 1)
        kept = echoed = self._echoed or ""
        # A character that has gained a mark or a skin tone is written again whole.
        while "".join(glyphs.characters(entry)[: len(glyphs.characters(kept))]) != kept:
            kept = glyphs.without_last(kept)
        out += "\b \b" * glyphs.width(echoed[len(kept) :]) + entry[len(kept) :]
        self._echoed = entry
        return out.encode(self._charset)

    def leave(self) -> bytes:
        """End the prompt's line, if the cursor is still on it."""
        beside, self._echoed = self._echoed is not None, None
        return b"\r\n" if beside else b""
