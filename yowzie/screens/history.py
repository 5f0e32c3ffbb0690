"""My games: a player's progress over a page of their games, and their records against others."""

from collections.abc import Mapping
from typing import NamedTuple

from yowzie.coach.opponents import OPPONENTS
from yowzie.screens import actions, theme, words
from yowzie.screens.actions import Action, Actions, Told, instructions
from yowzie.screens.frame import MARGIN, SILENCE, Look, Message, Page
from yowzie.screens.panels import Panel
from yowzie.screens.progress import progress_rows, progress_text
from yowzie.store.boards import Results
from yowzie.store.history import RIVALS_ON_A_PAGE, Figures, Leaf, PastGame, PastGames, Rivals
from yowzie.store.modes import Mode
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import COLUMNS, Ink, Row, ending_at, flow
from yowzie.terminal.keyed import Keyed
from yowzie.terminal.keys import Key
from yowzie.terminal.printer import Paragraph, Sheet

WHICH_GAME, WHICH_PAGE = "Which game?", "Which page?"
GO_TO = actions.letter("g", "go to page")
RECORDS = actions.letter("r", "records")
PASSWORD = actions.letter("p", "password")

NO_GAMES = "No finished games yet. Each one that you play is kept here, to replay."
NO_RIVALS = Keyed(
    "You have met nobody at a table yet. Press F at the menu.",
    "You have met nobody at a table yet. Tap Friends at the menu.",
)
_DATE_AT, _GAME_AT, _SCORE_END, _COST_END, _NOTES_AT = 5, 18, 47, 54, 57
_PANEL = Panel(0, 78)
_RESULTS_END = (42, 48, 55)
_SHARE_AT, _SHARE_COLUMNS = 57, 20


class MyGames(NamedTuple):
    past: PastGames
    figures: Figures | None
    rules: str  # in force; a game under any others is marked
    has_a_password_key: bool = False
    message: Message = SILENCE
    page_typed: str | None = None  # while WHICH_PAGE is asked

    @property
    def actions(self) -> Actions:
        if self.page_typed is not None:
            return actions.enter("go"), Action("Esc", "never mind", (Key.ESC,))
        games, leaf = self.past
        replay = (actions.numbers(len(games), "replay"),) if games else ()
        more = (RECORDS, PASSWORD) if self.has_a_password_key else (RECORDS,)
        if leaf.pages == 1:
            return *replay, *more, actions.leave("menu", Key.ENTER)
        return *replay, *actions.turning("older", "newer"), GO_TO, *more, actions.leave()

    def page(self, look: Look) -> Page:
        body = progress_rows(self.figures, look)
        if self.past.games:
            body += [self._heads(), *(self._row(n, g) for n, g in enumerate(self.past.games, 1))]
        else:
            body += [(), ((MARGIN, NO_GAMES, theme.TEXT),)]
        return Page("My games", body, self._prompt(), self.page_typed or "", self.message)

    def sheet(self, columns: int) -> Sheet:
        games, leaf = self.past
        lines = [self._line(number, game) for number, game in enumerate(games, 1)]
        paragraphs = [
            Paragraph("My games.", heading=True),
            *([Paragraph(progress_text(self.figures))] if self.figures else []),
            Paragraph("\n".join(filter(None, [page_number(leaf), *lines])) or NO_GAMES),
        ]
        keys = instructions(self.actions) if self.page_typed is None else ""
        message = "\n".join(filter(None, [self.message.text, keys]))
        return Sheet(paragraphs, self._prompt(), self.page_typed or "", message)

    def _prompt(self) -> str:
        if self.page_typed is not None:
            return WHICH_PAGE
        return WHICH_GAME if self.past.games else words.PRESS_ENTER

    def _heads(self) -> Row:
        return (
            (0, " " * COLUMNS, theme.PICKED),
            (_DATE_AT, "Date", theme.PICKED),
            (_GAME_AT, "Game", theme.PICKED),
            ending_at(_SCORE_END, "Score", theme.PICKED),
            ending_at(_COST_END, "Cost", theme.PICKED),
            ending_at(COLUMNS - 3, page_number(self.past.leaf), theme.PICKED),
        )

    def _row(self, number: int, game: PastGame) -> Row:
        what, ink = kind_and_result(game)
        notes = glyphs.clip(", ".join(self.notes_on(game)), COLUMNS - _NOTES_AT)
        row = (
            (MARGIN, str(number), theme.KEY),
            (_DATE_AT, f"{words.short_date(game.day)} {game.day.year}", theme.QUIET),
            (_GAME_AT, glyphs.clip(what, _SCORE_END - _GAME_AT - 4), ink),
            (_NOTES_AT, notes, theme.KEY if game.yowzies and not game.practice else theme.QUIET),
        )
        if game.conceded:
            return row
        score = ending_at(_SCORE_END, str(game.total), theme.STRONG)
        return *row, score, ending_at(_COST_END, f"{game.lost:.1f}", theme.TEXT)

    def _line(self, number: int, game: PastGame) -> str:
        figures = [] if game.conceded else [f"scored {game.total}", f"cost {game.lost:.1f}"]
        parts = ", ".join(
            [kind_and_result(game)[0], *map(words.glued, [*figures, *self.notes_on(game)])]
        )
        return f"{number} {words.month_and_day(game.day)} {game.day.year}: {parts}."

    def notes_on(self, game: PastGame) -> list[str]:
        notes = ["practice"] if game.practice else []
        if game.rules != self.rules:
            notes.append(game.rules)
        if game.yowzies:
            notes.append("YOWZIE" if game.yowzies == 1 else f"{game.yowzies} YOWZIEs")
        return notes


class Records(NamedTuple):
    matches: Mapping[str, Results]
    rivals: Rivals

    @property
    def actions(self) -> Actions:
        if self.rivals.leaf.pages == 1:
            return actions.go_on("back"), actions.leave("back")._replace(told=Told.BY_THE_SCREEN)
        return *actions.turning("more", "the page before"), actions.leave("back")

    def page(self, look: Look) -> Page:
        computer = [_record_row(*each) for each in self.against_the_computer()]
        people = [_record_row(*each) for each in self.against_people()]
        people = people or [(), ((_PANEL.text_at, NO_RIVALS, theme.TEXT),)]
        heads = zip(_RESULTS_END, ("Won", "Lost", "Drawn"), strict=True)
        head = tuple(ending_at(end, text, theme.QUIET) for end, text in heads)
        title = f"Head to head  {page_number(self.rivals.leaf)}".strip()
        body = [
            (),
            *_PANEL.around([head, *computer], look, "Against the computer"),
            *_PANEL.around(people, look, title, RIVALS_ON_A_PAGE),
        ]
        return Page("My records", body, words.PRESS_ENTER)

    def sheet(self, columns: int) -> Sheet:
        def listed(records: list[tuple[str, Results]]) -> str:
            return "\n".join(f"{name}: {words.results(results)}." for name, results in records)

        title = f"Head to head. {page_number(self.rivals.leaf)}".strip()
        paragraphs = [
            Paragraph("My records.", heading=True),
            Paragraph(f"Against the computer.\n{listed(self.against_the_computer())}"),
            Paragraph(f"{title}\n{listed(self.against_people()) or NO_RIVALS}"),
        ]
        return Sheet(paragraphs, words.PRESS_ENTER, message=instructions(self.actions))

    def against_the_computer(self) -> list[tuple[str, Results]]:
        return [(each.name, self.matches.get(key, Results())) for key, each in OPPONENTS.items()]

    def against_people(self) -> list[tuple[str, Results]]:
        return [(words.name_of(*rival, 34), results) for rival, results in self.rivals.records]


def page_number(leaf: Leaf) -> str:
    return f"Page {leaf.number + 1} of {leaf.pages}" if leaf.pages > 1 else ""


def kind_and_result(game: PastGame) -> tuple[str, Ink]:
    """The kind of game, and how it came out against others."""
    if game.mode is Mode.VERSUS:
        name, lead = words.inert(game.opponent.capitalize()), game.total - game.opponent_total
        if game.conceded:
            return f"Conceded to {name}", theme.BAD
        if game.practice:
            return f"Versus {name}", theme.LABEL
        if lead > 0:
            return f"Beat {name} by {lead}", theme.GOOD
        if lead < 0:
            return f"Lost to {name} by {-lead}", theme.BAD
        return f"Drew with {name}", theme.LABEL
    if game.mode is Mode.TABLE:
        if game.conceded:
            return "Unfinished at a table", theme.BAD
        if game.seats == 1:
            return "At a table", theme.LABEL
        place = f"Table: {words.ordinal(game.place)} of {game.seats} people"
        return place, theme.GOOD if game.place == 1 else theme.LABEL
    return words.daily_dice(game.day) if game.mode is Mode.DAILY else "Plain game", theme.LABEL


def _record_row(name: str, results: Results) -> Row:
    figures = zip(_RESULTS_END, results, strict=True)
    row = (
        (_PANEL.text_at, name, theme.LABEL),
        *(ending_at(end, str(count), theme.STRONG) for end, count in figures),
    )
    if not any(results):
        return row
    won, not_lost = (
        round(_SHARE_COLUMNS * count / sum(results))
        for count in (results.won, results.won + results.drawn)
    )
    return row + flow(
        _SHARE_AT,
        ("■" * won, theme.GOOD),
        ("=" * (not_lost - won), theme.TEXT),
        ("·" * (_SHARE_COLUMNS - not_lost), theme.BAD),
    )
