"""Lines of inked text as a file or a scrolling listing: color codes at most, no cursor moves."""

from collections.abc import Iterable

from yowzie.terminal import codes, glyphs
from yowzie.terminal.canvas import Ink
from yowzie.terminal.glyphs import Charset


def document(lines: Iterable[tuple[str, Ink]], charset: Charset, color: bool) -> list[str]:
    shown = [(glyphs.shown(text, charset), ink) for text, ink in lines]
    if color:
        return [codes.change_ink(codes.PLAIN, ink) + text + codes.RESET for text, ink in shown]
    return [text.rstrip() for text, _ in shown]
