"""Puts a table's result into words for one of its players: who won, and what it did to ratings."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from yowzie import dates
from yowzie.features.tables import stakes
from yowzie.features.tables.terms import rivals_of
from yowzie.features.visit import Visit
from yowzie.game.live_table import names_at
from yowzie.store import cups, table_lists
from yowzie.store.cup import week_of
from yowzie.store.errors import StoreError
from yowzie.store.modes import Stakes
from yowzie.store.results.rivalries import rating_change
from yowzie.store.table import Table, made_at
from yowzie.ui.fitting import short_name
from yowzie.ui.text import Text, Tone

Rating = tuple[int, int]  # before and after

_NAME_COLUMNS = 20


class Result(NamedTuple):
    table_id: str
    headline: str  # such as "You beat Bob"
    score: str = ""  # such as "251 to 208"
    rating: Rating | None = None
    talk: str = ""  # the last line that a rival said, after their name

    @property
    def change(self) -> str:
        """Such as "+17", or "" if no rating moved."""
        return f"{self.rating[1] - self.rating[0]:+}" if self.rating else ""

    @property
    def brief(self) -> str:
        return ", ".join(filter(None, (self.headline, self.score)))

    @property
    def sentence(self) -> str:
        rating = f" Rating {self.rating[1]} ({self.change})." if self.rating else ""
        return f"{self.brief}.{rating}"

    @property
    def message(self) -> Text:
        """For the menu: the sentence, and under it any talk."""
        said = f"\n{self.talk}" if self.talk else ""
        return Text(self.sentence + said, Tone.KEY, "Press F.")


async def new_results(visit: Visit, most: int) -> list[Result]:
    """The results that the player has yet to see, the latest first. Raises StoreError."""
    player = visit.account.login.player
    found = await visit.services.storage.read(table_lists.new_results, player, most)
    return [await result_of(visit, table) for table in found]


async def result_of(visit: Visit, table: Table) -> Result:
    """The result of a table at which the player has finished, or which has closed."""
    number = table.seat_of(visit.account.player) or 0
    headline, score = outcome(table, number, await visit.services.tables.totals(table))
    if await was_cut_short(visit, table):
        headline, score = f"You drew with {rivals_of(table, number, _NAME_COLUMNS)}", "cut short"
    if table.stakes is Stakes.CUP:
        headline = f"Cup: {headline}"
    talk = _last_talk(table, number) if visit.services.config.chat else ""
    return Result(table.id, headline, score, await rating_at(visit, table), talk)


async def was_cut_short(visit: Visit, table: Table) -> bool:
    """Whether a table is a cup's duel that a rebuild closed early, which makes it a draw."""
    if table.stakes is not Stakes.CUP or not table.closed:
        return False
    if all(seat.finished for seat in table.seats):
        return False
    week = week_of(dates.day_of(made_at(table.id)))
    cup = await visit.services.storage.read(cups.load_shared, week)
    return any(duel.cut_short for duel in cup.duels if duel.table_id == table.id)


def outcome(table: Table, number: int, totals: dict[int, int]) -> tuple[str, str]:
    """How one seat's player stands, and the score. `totals` has the finished games, by seat."""
    names, mine = names_at(table), totals.get(number)
    rivals = {n: total for n, total in totals.items() if n != number}
    others = rivals_of(table, number, _NAME_COLUMNS)
    best = max(rivals.values(), default=0)
    leaders = [short_name(names[n]) for n, total in rivals.items() if total == best]
    leader = leaders[0] if len(leaders) == 1 else f"{len(leaders)} rivals"
    if table.is_deserted and any(not seat.freed for seat in table.seats[1:]):
        return f"{others} declined", ""
    if table.is_deserted:
        return "Nobody took your challenge" if table.is_a_challenge else "Nobody else played", ""
    if mine is None:
        return (f"{leader} won", "you did not finish") if rivals else ("Nobody finished", "")
    if not (rivals or table.closed):
        return f"You scored {mine}", "still open"
    if not rivals:
        begun = any(seat.saved for n, seat in enumerate(table.seats) if n != number)
        if begun or table.stakes is Stakes.CUP:
            return f"You beat {others} by default", f"with {mine}"
        return f"{others} never played", f"you scored {mine}"
    score = f"{max(mine, best)} to {min(mine, best)}{'' if table.closed else ' so far'}"
    if mine == best:
        return f"You {'drew' if table.closed else 'are level'} with {leader}", score
    if mine > best:
        return f"You {'beat' if table.closed else 'lead'} {leader}", score
    leads = "leads" if len(leaders) == 1 else "lead"
    return f"{leader} {'won' if table.closed else leads}", score


async def rating_at(visit: Visit, table: Table) -> Rating | None:
    """What a table did to the player's rating, if anything, and if the scores are ready."""
    if table.stakes is Stakes.RATED and table.closed:
        with suppress(StoreError):
            return await visit.ask_briefly(partial(rating_change, table_id=table.id))
    return None


def about_the_rating(table: Table, rating: Rating | None, briefly: bool) -> str:
    """A sentence on what a table did to a rating, or will do, or why it does nothing."""
    if rating:
        was, became = rating
        return f"Rating {became} ({became - was:+})."
    if table.stakes is Stakes.CUP:
        return "Cup games are unrated."
    if table.stakes is not Stakes.RATED:
        return f"{stakes.in_brief(table).capitalize()}." if briefly else stakes.in_full(table)
    people = [seat for seat in table.seats if seat.player]
    if not table.closed:
        return "It is rated."
    if not all(seat.saved for seat in people):
        return "Unrated: no rival played."
    if not any(seat.finished for seat in people):
        return "Unrated: nobody finished."
    return "The ladder has not counted it."


def _last_talk(table: Table, number: int) -> str:
    for said in reversed(table.talk):
        if said.seat != number and (number, said.seat) not in table.unheard:
            return f"{short_name(names_at(table)[said.seat])}: {said.text}"
    return ""
