"""The boards and the headline, as the plain records that the store gives and screens take."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from yowzie.store.modes import OWN_MODES
from yowzie.store.names import Player, Realm

TOP = 10
# A player whom no BBS vouches for is rated once they have finished games on so many days.
DAYS_TO_BE_RATED = 3
# The Skill board goes by a player's last so many games, once they have the fewest.
SKILL_GAMES = 10
FEWEST_SKILL_GAMES = 5


class Kind(StrEnum):
    """The boards, in the order shown. The values name JSON keys and bulletins."""

    MONTH = "month"
    ALL_TIME = "all_time"
    DAILY = "daily"
    SKILL = "skill"
    CHAMPIONS = "champions"
    LADDER = "ladder"
    HEAD_TO_HEAD = "head_to_head"
    BBSES = "bbses"


# The boards that start afresh each month or each day, and so can be leafed back through.
MONTHLY_KINDS = (Kind.MONTH, Kind.BBSES)
DAILY_KINDS = (Kind.DAILY,)


def time_asked_of(kind: Kind, month: date | None, day: date | None) -> date | None:
    """Whichever of a month and a day applies to a board, if either does."""
    if kind in MONTHLY_KINDS:
        return month
    return day if kind in DAILY_KINDS else None


def kinds_of_board(in_a_league: bool) -> tuple[Kind, ...]:
    return tuple(kind for kind in Kind if in_a_league or kind is not Kind.BBSES)


class Results(NamedTuple):
    """How a player has fared against one rival, or against all."""

    won: int = 0
    lost: int = 0
    drawn: int = 0


class Named(NamedTuple):
    """A player, and whether their name needs its realm to tell it from a namesake."""

    player: Player
    ambiguous: bool  # the name is on the boards in another realm, too


class Entry(NamedTuple):
    """One row of a board."""

    rank: int  # equal daily scores share one
    name: str
    realm: Realm
    ambiguous: bool  # the name is on the boards in another realm, too
    mine: bool
    best: int = 0
    day: date = date.min  # of the best game
    games: int = 0
    average: float = 0
    id: str = ""  # of the best game, on a board that goes by scores
    streak: int = 0  # on the daily board
    lost: float = 0  # on the skill board
    rating: int = 0  # on the ladder
    results: Results = Results()  # on the ladder, and head to head
    rival: Named | None = None  # head to head
    row: int = 0  # from 1; unlike a rank it is never shared
    whole_bbs: bool = False  # the row is no player's; `name` is the BBS's, and `games` its days
    points: int = 0  # of a whole BBS
    player_id: str = ""  # in the address of the player's page, where that is linked
    unfinished: bool = False  # a daily try that was begun and left; it has no rank or score


class Rows(NamedTuple):
    """A stretch of a board."""

    first: int  # from 0
    most: int  # or -1 for all the rest

    def and_one_more(self) -> "Rows":
        return self if self.most < 0 else Rows(self.first, self.most + 1)


THE_TOP, EVERY_ROW = Rows(0, TOP), Rows(0, -1)


class Winner(NamedTuple):
    who: Named
    figure: int  # their best score, or their rating
    mine: bool = False


class Season(NamedTuple):
    number: int
    name: str
    began: date | None  # the first has no such day
    ended: date | None = None
    champion: Winner | None = None  # who had its best game, once it has ended
    ladder: Winner | None = None  # who then led the ladder


class Board(NamedTuple):
    kind: Kind
    day: date  # today, unless another day or month was asked for
    entries: list[Entry]  # some rows, then the player's own if it is further down
    rules: str = "classic"  # whose games it shows
    first: int = 0  # how many rows come before these
    more: bool = False  # others come after them
    ranked: tuple[str, ...] = OWN_MODES  # the kinds of game that count for the best scores
    current: bool = True  # it is not of another day or month
    earlier: date | None = None  # in the nearest earlier day or month that has games
    later: date | None = None  # likewise; today's comes last, with games or without
    in_a_league: bool = False
    seasons: tuple[Season, ...] = ()  # the current one first; none until one has been started

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The boards that there are, this one among them."""
        return kinds_of_board(self.in_a_league or self.kind is Kind.BBSES)


class Headline(NamedTuple):
    """What the menu tells a player."""

    record: Entry | None
    best: int | None
    record_lost_in: str | None  # the id of the game that took the record from them
    won_yesterday: int | None  # with this score
    played_today: bool
    month: Entry | None = None  # its leader
    daily: tuple[Entry, ...] = ()  # today's first three
    streak: int = 0  # up to today, or up to yesterday while today's dice are still to play
    matches_won: int = 0


class Place(NamedTuple):
    """Where a player stands after a game."""

    month: int
    month_best: int
    all_time: int
    best: int
    record: bool  # that game is the record
    is_month_best: bool  # that game is the player's best of the month, and no tie with it
    is_best: bool  # likewise, of all time
    in_a_season: bool = False  # "all time" goes back only to its start
