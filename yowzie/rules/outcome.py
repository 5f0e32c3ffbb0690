"""How a game against somebody else came out."""

from enum import IntEnum


class Outcome(IntEnum):
    """The values are places in a count of games won, lost and drawn."""

    WON = 0
    LOST = 1
    DRAWN = 2


def outcome_of(lead: int) -> Outcome:
    """The outcome for a player who ends so many points ahead."""
    if lead == 0:
        return Outcome.DRAWN
    return Outcome.WON if lead > 0 else Outcome.LOST
