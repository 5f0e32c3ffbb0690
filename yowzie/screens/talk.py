"""What is said at a table."""

from typing import NamedTuple

from yowzie.screens import theme, words
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Ink, Row, flow
from yowzie.terminal.printer import Paragraph

SAY = "Say:"
_IN_PLAIN_TEXT = 5


class Talk(NamedTuple):
    lines: tuple[tuple[int, str, str], ...]  # each with its number, and who said it

    def rows(self, count: int, column: int = 2, ink: Ink = theme.STRONG) -> list[Row]:
        """The latest lines, so many at most."""
        rows = []
        for _, name, text in self.lines[-count:]:
            name = f"{words.fitted(name, 14)}: "
            said = glyphs.clip(text, COLUMNS - column - glyphs.width(name))
            rows.append(flow(column, (name, theme.KEY), (said, ink)))
        return rows

    def paragraphs(self) -> list[Paragraph]:
        latest = self.lines[-_IN_PLAIN_TEXT:]
        return [Paragraph(f"{words.short_name(name)} says: {text}", n) for n, name, text in latest]
