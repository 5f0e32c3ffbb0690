"""The kinds of game and of table, as they are stored."""

from enum import StrEnum


class Mode(StrEnum):
    SOLO = "solo"
    DAILY = "daily"
    VERSUS = "versus"
    TABLE = "table"


# A player has one saved game of each of these at a time.
OWN_MODES = (Mode.SOLO, Mode.DAILY, Mode.VERSUS)


DUEL = 2  # the people that a duel is made for


class Stakes(StrEnum):
    """Whether a table's result moves the ladder, or why not. The values are stored."""

    RATED = "rated"
    NO_DUEL = "no_duel"
    NEW_MAKER = "new_maker"
    NEW_GUEST = "new_guest"
    BOTH_NEW = "both_new"
    SECOND_TODAY = "second_today"
    OTHER_RULES = "other_rules"  # than those of the site's ladder
    UNDECIDED = "undecided"  # a challenge that is not taken, and whose dice nobody has seen
    HEAD_START = "head_start"  # a challenge whose maker saw the dice before it was taken
    CUP = "cup"  # a duel that the weekly cup has made
