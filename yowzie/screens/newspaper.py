"""The page of news."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from yowzie.screens import actions, pixels, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.felt import FELT, RAIL
from yowzie.screens.frame import Look, Page
from yowzie.screens.news import story_pieces, story_text
from yowzie.screens.panels import Panel
from yowzie.store.stories import Story, Topic
from yowzie.terminal.canvas import BRIGHT, COLUMNS, MAGENTA, Row, centered, ending_at, flow
from yowzie.terminal.printer import Paragraph, Sheet

_PER_PAGE = 12
QUIET_WEEK = "No news this week. Play a game, and make some."
_PANEL = Panel(0, 78)
_DAY_END, _MARK_AT, _STORY_AT = 7, 9, 11
_MARKS = {
    Topic.RECORD: theme.KEY,
    Topic.CHAMPION: theme.KEY,
    Topic.DAILY: theme.LABEL,
    Topic.MATCH: theme.GOOD,
    Topic.TABLE: theme.GOOD,
    Topic.YOWZIE: theme.BAD,
    Topic.NEWCOMER: BRIGHT | MAGENTA,
}
_NEWS = (
    "###...###.########.###......###..########",
    "####..###.###...##.###......###.####...##",
    "#####.###.###......###..##..###.#####....",
    "#########.######...###.####.###..#######.",
    "###.#####.###......############....######",
    "###..####.###...##.#####..#####.##...####",
    "###...###.########..###....###..########.",
)
# A 3 and a 5, for the left and the right.
_DICE = (
    (".WWWWWWW.", "WWWWWWkWW", "WWWWWWWWW", "WWWWkWWWW", "WWWWWWWWW", "WWkWWWWWW", "wWWWWWWWw"),
    (".WWWWWWW.", "WWkWWWkWW", "WWWWWWWWW", "WWWWkWWWW", "WWWWWWWWW", "WWkWWWkWW", "wWWWWWWWw"),
)


class Newspaper(NamedTuple):
    stories: Sequence[Story]
    today: date
    number: int = 0  # of the page

    @property
    def is_last(self) -> bool:
        return len(self.stories) <= (self.number + 1) * _PER_PAGE

    @property
    def actions(self) -> Actions:
        return actions.go_on("menu" if self.is_last else "more"), actions.leave()

    def page(self, look: Look) -> Page:
        dateline = f"{self.today:%A, %B} {self.today.day}, {self.today.year}"
        if look.rich:
            head = [*_masthead(), RAIL + centered((dateline, theme.RAIL))]
        else:
            title = ("══════  ", theme.FRAME), ("N  E  W  S", theme.KEY), ("  ══════", theme.FRAME)
            head = [(), centered(*title), centered((dateline, theme.QUIET)), ()]
        rows = [self._row(story) for story in self.shown()]
        rows = rows or [(), centered((QUIET_WEEK, theme.TEXT))]
        title_of_panel = "More of this week" if self.number else "This week"
        body = [*head, *_PANEL.around(rows, look, title_of_panel, _PER_PAGE)]
        return Page("News", body, words.PRESS_ENTER)

    def sheet(self, columns: int) -> Sheet:
        lines = [f"{self.when(story)}: {story_text(story)}" for story in self.shown()]
        paragraphs = [Paragraph("News.", heading=True), Paragraph("\n".join(lines) or QUIET_WEEK)]
        message = "" if self.is_last else f"There is more. {instructions(self.actions)}"
        return Sheet(paragraphs, words.PRESS_ENTER, message=message)

    def shown(self) -> Sequence[Story]:
        return self.stories[self.number * _PER_PAGE :][:_PER_PAGE]

    def when(self, story: Story) -> str:
        return "Today" if story.day == self.today else words.month_and_day(story.day)

    def _row(self, story: Story) -> Row:
        return (
            ending_at(_DAY_END, self.when(story), theme.QUIET),
            (_MARK_AT, "■", _MARKS[story.topic]),
            *flow(_STORY_AT, *story_pieces(story, _PANEL.text_end + 1 - _STORY_AT)),
        )


@cache
def _masthead() -> list[Row]:
    felt = pixels.blank(COLUMNS - 4, 10, "g")
    felt = pixels.with_shadow(felt, pixels.tinted(_NEWS, "YYY11RR"), 17, 1)
    for x, die in zip((4, 62), _DICE, strict=True):
        felt = pixels.with_shadow(felt, [*die, ".wwwwwww."], x, 0)
    return [FELT + row for row in pixels.drawn(felt, 2)]
