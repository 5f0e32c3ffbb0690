"""The choice of opponent."""

from collections.abc import Mapping
from typing import NamedTuple

from yowzie.coach.opponents import OPPONENTS
from yowzie.screens import actions, portraits, remarks, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.frame import Look, Page
from yowzie.screens.panels import Panel, side_by_side
from yowzie.store.boards import Results
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row, centered, flow
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

VERSUS = "Versus the computer"
MATCH_RULES = "It plays each turn after you, from the same opening throw."
_WHICH = "Which opponent?"
_PANELS = [Panel(left, left + 25) for left in (0, 26, 52)]


class Opponents(NamedTuple):
    records: Mapping[str, Results] | None  # None while the scores are being sorted

    @property
    def actions(self) -> Actions:
        return actions.numbers(len(OPPONENTS), "choose"), actions.leave("menu", Key.ENTER)

    def page(self, look: Look) -> Page:
        panels = (self._panel(n, key, look) for n, key in enumerate(OPPONENTS, 1))
        body = [(), *side_by_side(*panels), (), centered((MATCH_RULES, theme.TEXT))]
        return Page(VERSUS, body, _WHICH)

    def sheet(self, columns: int) -> Sheet:
        lines = [
            f"{n} {opponent.name}: {opponent.style} You: {self.record(key)}."
            for n, (key, opponent) in enumerate(OPPONENTS.items(), 1)
        ]
        text = "\n".join([MATCH_RULES, *lines, instructions(self.actions)])
        return Sheet([Paragraph(f"{VERSUS}.", heading=True), Paragraph(text)], _WHICH)

    def _panel(self, number: int, key: str, look: Look) -> list[Row]:
        panel, opponent = _PANELS[number - 1], OPPONENTS[key]
        at, results = panel.text_at, (self.records or {}).get(key, Results())
        said = f'"{remarks.greeting(key, any(results))}"'
        style = [*glyphs.wrap(opponent.style, panel.room), ""][:3]
        ink = theme.BAD if results.lost > results.won else theme.GOOD
        rows: list[Row] = [
            *portraits.face(key, at + 1, look),
            ((at + (panel.room - len(said)) // 2, said, theme.TEXT),),
            (),
            flow(at, (f"{number}  ", theme.KEY), (opponent.name, theme.STRONG)),
            *(((at, line, theme.QUIET),) for line in style),
            (
                (
                    at,
                    glyphs.clip(self.record(key), panel.room),
                    ink if any(results) else theme.TEXT,
                ),
            ),
        ]
        return panel.around(rows, look)

    def record(self, opponent: str) -> str:
        if self.records is None:
            return "being counted"
        return words.results(self.records.get(opponent, Results()))
