"""A weekly cup, apart from the database: its calendar, duels, standings and pairing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from yowzie.rules.outcome import Outcome, outcome_of
from yowzie.store.boards import Named

T = TypeVar("T")

ROUNDS = 3
DAYS_IN_A_ROUND = 2
# So many people must each have finished a game, or the cup has no champion.
FEWEST_FOR_A_TITLE = 2
STAND_IN = "shark"  # the computer's player that takes a seat which has stayed empty
POINTS = {Outcome.WON: 1.0, Outcome.DRAWN: 0.5, Outcome.LOST: 0.0}
# Nobody has had more than two rivals, so any six or more can be paired without a repeat.
_ALWAYS_ENOUGH = 6


def week_of(day: date) -> date:
    """The Monday on or before a day. A cup is known by it."""
    return day - timedelta(day.weekday())


def day_after(week: date, round_number: int) -> date:
    """The day at whose start a round ends."""
    return week + timedelta(round_number * DAYS_IN_A_ROUND)


def round_on(day: date) -> int:
    """The round that a day belongs to. Sunday goes with the last."""
    return min(day.weekday() // DAYS_IN_A_ROUND + 1, ROUNDS)


class Side(NamedTuple):
    """One seat at a duel."""

    who: Named | None  # None for the stand-in
    total: int | None = None  # None until the duel is decided, and then for a forfeit
    game_id: str = ""  # of a person's game that has a total


class Duel(NamedTuple):
    round: int
    table_id: str
    sides: tuple[Side, ...]  # only one while the other seat is empty
    decided_on: date | None = None
    cut_short: bool = False  # by a rebuild or a restore, which makes it a draw

    def outcome_for(self, seat: int) -> Outcome | None:
        """How it came out for a seat, once it is decided. If neither finished, both have lost."""
        if self.decided_on is None:
            return None
        if self.cut_short:
            return Outcome.DRAWN
        mine, theirs = self.sides[seat].total, self.sides[1 - seat].total
        if mine is None:
            return Outcome.LOST
        return Outcome.WON if theirs is None else outcome_of(mine - theirs)


class Pairing(NamedTuple):
    """A duel, from one player's seat."""

    duel: Duel
    seat: int

    @property
    def own(self) -> Side:
        return self.duel.sides[self.seat]

    @property
    def rival(self) -> Side | None:
        """None while the other seat is empty."""
        return self.duel.sides[1 - self.seat] if self.duel.sides[1:] else None

    @property
    def outcome(self) -> Outcome | None:
        return self.duel.outcome_for(self.seat)


class Entrant(NamedTuple):
    """One row of the standings."""

    who: Named
    points: float
    rivals_points: float  # the first tie-break
    total: int  # the second: the sum of their scores
    pairings: dict[int, Pairing]  # by round

    @property
    def has_played(self) -> bool:
        return any(each.own.total is not None for each in self.pairings.values())


class Title(NamedTuple):
    """A cup that was won."""

    week: date
    champion: Named
    points: float
    entrants: int

    @property
    def day(self) -> date:
        """The Sunday on which it was won."""
        return day_after(self.week, ROUNDS)


class Cup(NamedTuple):
    """One week's cup as it stands on some day. It holds no score from a table that is open."""

    week: date
    today: date
    round: int  # that is being played
    over: bool
    duels: list[Duel]
    standings: list[Entrant]
    titles: list[Title]  # of every cup, the latest first

    @property
    def title(self) -> Title | None:
        return next((each for each in self.titles if each.week == self.week), None)

    @property
    def takes_entries(self) -> bool:
        return not self.over and takes_entries_on(self.today)

    @property
    def last_day_of_the_round(self) -> date:
        return day_after(self.week, self.round) - timedelta(1)


def takes_entries_on(day: date) -> bool:
    """Whether the last round has more than a day to run."""
    return (day_after(week_of(day), ROUNDS) - day).days > 1


def standings_of(duels: Iterable[Duel]) -> list[Entrant]:
    """Everybody with a seat, best first. The duels come in the order in which they were made.

    Those who are level in every way stay in the order in which they entered.
    """
    pairings: dict[Named, dict[int, Pairing]] = {}
    for duel in duels:
        for seat, side in enumerate(duel.sides):
            if side.who:  # who has two games in a round only after a merge: the first counts
                pairings.setdefault(side.who, {}).setdefault(duel.round, Pairing(duel, seat))

    def decided(who: Named) -> Iterator[tuple[Pairing, Outcome]]:
        return ((p, outcome) for p in pairings[who].values() if (outcome := p.outcome) is not None)

    points = {who: sum((POINTS[outcome] for _, outcome in decided(who)), 0.0) for who in pairings}

    def entrant(who: Named) -> Entrant:
        games = [pairing for pairing, _ in decided(who)]
        rivals = sum((points[p.rival.who] for p in games if p.rival and p.rival.who), 0.0)
        return Entrant(
            who, points[who], rivals, sum(p.own.total or 0 for p in games), pairings[who]
        )

    return sorted(map(entrant, pairings), key=lambda e: (-e.points, -e.rivals_points, -e.total))


def contenders(standings: Iterable[Entrant]) -> list[Entrant]:
    """Those who have finished a game, best first; or nobody, if they are too few for a title."""
    played = [each for each in standings if each.has_played]
    return played if len(played) >= FEWEST_FOR_A_TITLE else []


def paired(ranked: Sequence[T], have_met: Callable[[T, T], bool]) -> list[tuple[T, T]]:
    """Pair an even number, given best first: neighbors meet, unless they have already."""
    left, pairs = list(ranked), []
    while len(left) > _ALWAYS_ENOUGH:
        best = left.pop(0)
        nearest = next((n for n, other in enumerate(left) if not have_met(best, other)), 0)
        pairs.append((best, left.pop(nearest)))
    return pairs + min(_every_way(left), key=lambda way: sum(have_met(*pair) for pair in way))


def _every_way(ranked: list[T]) -> Iterator[list[tuple[T, T]]]:
    """Each way to pair a few, beginning with that of the nearest neighbors."""
    if not ranked:
        yield []
    for n in range(1, len(ranked)):
        for rest in _every_way(ranked[1:n] + ranked[n + 1 :]):
            yield [(ranked[0], ranked[n]), *rest]
