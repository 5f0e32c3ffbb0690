"""The seasons, and who won each."""

from collections.abc import Sequence

from yowzie import words
from yowzie.features import lists
from yowzie.features.visit import Visit
from yowzie.store.boards import Season, Winner
from yowzie.store.history import Pagination
from yowzie.store.results.seasons import seasons
from yowzie.ui.parts import BLANK, Panel, Part, facts
from yowzie.ui.text import SILENCE, Inline, Name, Phrase, Text, Tone
from yowzie.ui.view import View

ADDRESS = "seasons"

_ON_A_PAGE = 4


async def run(visit: Visit) -> Text:
    with visit.at(ADDRESS):
        await lists.read_pages(visit, lambda boards, number: seasons_view(seasons(boards), number))
    return SILENCE


def seasons_view(every: Sequence[Season], number: int = 0) -> View:
    """The current season, over a page of the past ones."""
    past = every[1:]
    page = Pagination.of(number, len(past), _ON_A_PAGE)
    now: Part = Text("No season has ended yet.")
    if past:
        now = Phrase((Name(every[0].name, Tone.STRONG), f" began on {every[0].began}."))
    panels = map(_panel, past[page.number * _ON_A_PAGE :][:_ON_A_PAGE])
    parts = BLANK, now, BLANK, *panels, Text(page.label, Tone.QUIET)
    return View("Seasons", parts, lists.page_actions(page, "older", "newer"))


def _panel(season: Season) -> Panel:
    rows = _row("Champion", season.champion), _row("Ladder", season.ladder)
    return Panel(f"{season.name}, to {season.ended}", (facts(list(rows)),))


def _row(title: str, winner: Winner | None) -> tuple[Inline, Inline]:
    if winner is None:
        return f"{title}: nobody", "-"
    name = Name(words.name_of(*winner.who), Tone.GOOD if winner.mine else Tone.LABEL)
    return Phrase((f"{title}: ", name)), str(winner.figure)
