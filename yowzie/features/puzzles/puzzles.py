"""The puzzles' own menu: today's five, the lines to share, and the way to one's own slips."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from yowzie import dates, words
from yowzie.coach.puzzles import CLEAR, LEVELS
from yowzie.features.puzzles import daily, slips
from yowzie.features.visit import Visit
from yowzie.game import puzzle_answers
from yowzie.store import puzzles
from yowzie.store import slips as stored_slips
from yowzie.store.puzzles import A_DAY, Answer
from yowzie.store.slips import Counts
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.parts import BLANK, Column, Panel, Part, Table, TableRow, Verbatim
from yowzie.ui.text import SILENCE, Text, Tone, good, marked
from yowzie.ui.view import View

_SHARE = actions.letter("x", "share")
_SLIPS = actions.letter("s", "your slips")
_COLUMNS = Column(stretch=True), Column()
_NUMBERS = [str(number) for number in range(1, A_DAY + 1)]
ADDRESSES = [f"puzzles/{place}" for place in (*_NUMBERS, "result", *slips.PLACES)]
_ABOUT = Text("Find the best move in five positions. You get one try at each.")
_ABOUT_SLIPS = "The costliest choices of your finished games, to try again."
_FOR_A_GUEST_IN_A_BROWSER = "As a guest your answers are kept for a day, with no streak or slips."
_FOR_A_GUEST = "As a guest your answers go when you hang up, with no streak or slips."


class Day(NamedTuple):
    """How a player stands with one day's puzzles."""

    day: date
    answers: Sequence[Answer]
    streak: int = 0

    @property
    def is_done(self) -> bool:
        return len(self.answers) == A_DAY

    @property
    def score(self) -> str:
        solved = sum(answer.cost < CLEAR for answer in self.answers)
        lost = sum(answer.cost for answer in self.answers)
        return f"{solved} of {A_DAY} right" + (f", {lost:.1f} points lost" if lost else "")

    @property
    def days_in_a_row(self) -> str:
        return f"{words.count(self.streak, 'day')} in a row" if self.streak else ""


async def run(visit: Visit, place: str = "") -> Text:
    """`place` is what follows `puzzles/` in a browser's address. Going there changes nothing."""
    with visit.at("puzzles"):
        message = await _go_to(visit, place)
        while True:
            today = await _read(visit, dates.today())
            view = puzzles_view(today, await _count_slips(visit), _caution(visit))
            daily.find_ahead(visit, today.day, len(today.answers) + 1)
            key = await visit.call.hotkey(view._replace(message=message))
            message = SILENCE
            if key in actions.LEAVE or (key == Key.ENTER and today.is_done):
                return SILENCE
            if key in _SLIPS.keys:
                message = await slips.run(visit)
            elif key in _SHARE.keys:
                await _show_the_result(visit, today.day)
            elif key == Key.ENTER:
                await _play(visit, dates.today(), None)
            else:
                await _play(visit, today.day, int(key))


async def _go_to(visit: Visit, place: str) -> Text:
    if place in _NUMBERS:
        await _play(visit, dates.today(), int(place))
    elif place == "result":
        await _show_the_result(visit, dates.today())
    elif place in slips.PLACES and visit.account.player:
        return await slips.come_back(visit, place)
    return SILENCE


async def _play(visit: Visit, day: date, number: int | None) -> None:
    """Go through a day's puzzles to their result. The day stays the same past midnight."""
    if await daily.run(visit, day, number):
        await _show_the_result(visit, day)


async def _read(visit: Visit, day: date) -> Day:
    services, account = visit.services, visit.account
    streak = (
        await services.storage.read(puzzles.streak, account.login, day) if account.player else 0
    )
    return Day(day, await puzzle_answers.on_day(services, account, day), streak)


async def _show_the_result(visit: Visit, day: date) -> None:
    if (result := await _read(visit, day)).is_done:
        view = result_view(result, visit.services.config.board_name, visit.site_url)
        with visit.at("puzzles/result"):
            await visit.call.hotkey(view)


async def _count_slips(visit: Visit) -> Counts:
    if not visit.account.player:
        return Counts()
    return await visit.services.storage.read(
        stored_slips.counts, visit.account.login, dates.today()
    )


def _caution(visit: Visit) -> str:
    if visit.account.player:
        return ""
    return _FOR_A_GUEST_IN_A_BROWSER if visit.account.owner else _FOR_A_GUEST


def puzzles_view(today: Day, counts: Counts, caution: str = "") -> View:
    """`caution` tells a guest what is not kept."""
    done = len(today.answers)
    rows = tuple(_row(today, number) for number in range(1, A_DAY + 1))
    standing = ". ".join(filter(None, [today.score if today.is_done else "", today.days_in_a_row]))
    told: list[Part] = [good(f"{standing}.")] if standing else []
    told.append(Text("There are five new ones tomorrow.") if today.is_done else _ABOUT)
    daily_five = Panel(
        f"Today, {words.month_and_day(today.day)}", (Table(_COLUMNS, rows), BLANK, *told)
    )
    own: list[Part] = [Text(_ABOUT_SLIPS)]
    if any(counts):
        due, later, retired = counts
        own.append(Text(f"{due} due, {later} for a later day, {retired} retired.", Tone.LABEL))
    parts: list[Part] = [BLANK, daily_five, BLANK, Panel("Your own slips", tuple(own))]
    if caution:
        parts.append(Text(caution, Tone.KEY))
    offered = [_SHARE] if today.is_done else [actions.enter(f"puzzle {done + 1}")]
    if done:
        offered.append(actions.numbers(done, "look again"))
    leave = actions.leave("menu", Key.ENTER) if today.is_done else actions.leave()
    return View("Puzzles", parts, (*offered, _SLIPS, leave), "What next?")


def _row(today: Day, number: int) -> TableRow:
    level = LEVELS[number - 1].name
    if number > len(today.answers):
        is_next = number == len(today.answers) + 1
        return TableRow((level, Text("next" if is_next else "", Tone.KEY)))
    cost = today.answers[number - 1].cost
    verdict = good("right") if cost < CLEAR else Text(f"cost {cost:.1f}", Tone.BAD)
    return TableRow((level, verdict), key=str(number))


def result_view(result: Day, board_name: str, site_url: str) -> View:
    """The end of a day. Apart from the board's name and the link, what is pasted is ASCII."""
    signs = "".join("#" if answer.cost < CLEAR else "." for answer in result.answers)
    lines = (
        f"Yowzie puzzles, {result.day.isoformat()}",
        f"[{signs}] {result.score}",
        result.days_in_a_row if result.streak > 1 else "",
        board_name and f"at {board_name}",
        site_url and f"{site_url}/puzzles",
    )
    standing = ". ".join(filter(None, [result.score, result.days_in_a_row]))
    parts = (
        BLANK,
        Panel("Your score", (good(f"{standing}."),)),
        BLANK,
        Text("Copy these lines and paste them to friends. They give no answer away.", Tone.LABEL),
        Verbatim(tuple(filter(None, lines))),
        marked("A sign for each puzzle: `#` right, `.` missed.", Tone.QUIET),
    )
    title = f"Puzzles of {words.month_and_day(result.day)}"
    return View(title, parts, (actions.go_on("go on", *actions.LEAVE),))
