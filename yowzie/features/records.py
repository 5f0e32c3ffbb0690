"""My records: a player's wins and losses against the computer, and against people."""

from collections.abc import Mapping

from yowzie import words
from yowzie.coach.opponents import OPPONENTS
from yowzie.features import lists
from yowzie.features.visit import Visit
from yowzie.store.boards import Results
from yowzie.store.history import RIVALS_ON_A_PAGE, Rivals
from yowzie.store.results import history
from yowzie.store.results.queries import Boards
from yowzie.ui.parts import BLANK, Column, Panel, Part, Table, TableRow
from yowzie.ui.text import SILENCE, Meter, Name, Text, Tone
from yowzie.ui.view import View

_COLUMNS = (
    Column(tone=Tone.LABEL, stretch=True, width=16),
    *(Column(head, Tone.STRONG, figures=True, width=5) for head in ("Won", "Lost", "Drawn")),
    Column(width=18, drop=1),
)
_NO_RIVALS = Text("You have met nobody at a table yet.", keys="Press F at the menu.")


async def run(visit: Visit) -> Text:
    def view(boards: Boards, number: int) -> View:
        return records_view(boards.matches(), history.rivals(boards, number))

    await lists.read_pages(visit, view)
    return SILENCE


def records_view(matches: Mapping[str, Results], rivals: Rivals) -> View:
    computers = (_row(each.name, matches.get(key, Results())) for key, each in OPPONENTS.items())
    people = tuple(_row(words.name_of(*rival), results) for rival, results in rivals.records)
    met: tuple[Part, ...] = (Table(_COLUMNS, people),) if people else (BLANK, _NO_RIVALS)
    parts = (
        BLANK,
        Panel("Against the computer", (Table(_COLUMNS, tuple(computers)),)),
        Panel(f"Head to head  {rivals.page.label}".strip(), met, rows=RIVALS_ON_A_PAGE + 1),
    )
    return View("My records", parts, lists.page_actions(rivals.page, "more", "the page before"))


def _row(name: str, results: Results) -> TableRow:
    games = sum(results)
    share = Meter(results.won / games, level=results.drawn / games, rest=Tone.BAD) if games else ""
    return TableRow((Name(name), *map(str, results), share))
