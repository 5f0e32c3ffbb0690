"""A player's badges: those that they have earned, and how to earn the rest."""

from collections.abc import Sequence

from yowzie import words
from yowzie.features import lists
from yowzie.features.visit import Visit
from yowzie.store.results import badges
from yowzie.store.results.badges import BADGES, Badge, Progress
from yowzie.store.results.queries import Boards
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.parts import Term, Terms
from yowzie.ui.text import SILENCE, Phrase, Text, Tone
from yowzie.ui.view import View

ADDRESS = "badges"
KEY = "a"

_OWN_DICE = Text(
    "For scores and play, only plain games and matches without hints count.", Tone.QUIET
)


async def run(visit: Visit) -> Text:
    """Show the caller's own badges."""

    def view(boards: Boards) -> View:
        return badges_view(badges.progress(boards, boards.me))

    with visit.at(ADDRESS):
        await visit.choose(lambda: visit.ask(view))
    return SILENCE


def opening(progress: Sequence[Progress]) -> Action:
    """The action that shows a player's badges."""
    return actions.letter(KEY, f"badges: {_tally(progress)}")


def badges_view(progress: Sequence[Progress]) -> View:
    """Every badge, those that are earned first."""
    terms = tuple(map(_term, sorted(progress, key=lambda each: each.day is None)))
    return View(f"Badges: {_tally(progress)}", [Terms(terms), _OWN_DICE], lists.BACK)


def _tally(progress: Sequence[Progress]) -> str:
    return f"{sum(1 for each in progress if each.day)} of {len(BADGES)}"


def _term(progress: Progress) -> Term:
    badge, day, so_far = progress
    if day:
        earned = Text(f"Earned {words.month_and_day(day)}, {day.year}.", Tone.GOOD)
        return Term(badge.name, Phrase((Text(f"{badge.how}. ", Tone.STRONG), earned)))
    state = f"Locked: {so_far} of {badge.streak or badge.times}." if so_far else "Locked."
    return Term(badge.name, Phrase((f"{badge.how}. ", Text(state, Tone.QUIET))))


def new_badges(badges: Sequence[Badge], columns: int) -> str:
    """A sentence on the badges that a game has just earned, or "" if there are none."""
    if not badges:
        return ""
    if badges[1:]:
        return f"New badges: {names(badges, columns - len('New badges: .'))}."
    brief = f"New badge: {badges[0].name}"
    in_full = f"{brief} ({badges[0].how})."
    return in_full if len(in_full) <= columns else f"{brief}."


def names(badges: Sequence[Badge], columns: int) -> str:
    """The names of some badges. The later are mostly the harder, so they are named first."""
    return words.listed([badge.name for badge in reversed(badges)], columns)
