"""Says whether a table is rated and, if it is not, why."""

from collections.abc import Sequence

from yowzie.features.visit import Visit
from yowzie.game.live_table import names_at
from yowzie.store.boards import DAYS_TO_BE_RATED
from yowzie.store.modes import Stakes
from yowzie.store.names import Player
from yowzie.store.stakes import of_a_table_for
from yowzie.store.table import Table
from yowzie.ui.fitting import short_name

_IN_BRIEF = {
    Stakes.RATED: "rated duel",
    Stakes.NO_DUEL: "unrated: no duel",
    Stakes.NEW_MAKER: "unrated: new player",
    Stakes.NEW_GUEST: "unrated: new player",
    Stakes.BOTH_NEW: "unrated: new players",
    Stakes.SECOND_TODAY: "unrated: one a day",
    Stakes.OTHER_RULES: "unrated: {rules} rules",
    Stakes.UNDECIDED: "rated or not when taken",
    Stakes.HEAD_START: "unrated: head start",
    Stakes.CUP: "weekly cup",
}
_DAYS = f"games on {DAYS_TO_BE_RATED} days"
_IN_FULL = {
    Stakes.RATED: "This duel is rated. Once begun, leaving it unfinished loses it.",
    Stakes.NO_DUEL: "Not rated: only a table made for two people is.",
    Stakes.NEW_MAKER: f"Not rated: {{0}} had not yet finished {_DAYS}.",
    Stakes.NEW_GUEST: f"Not rated: {{1}} had not yet finished {_DAYS}.",
    Stakes.BOTH_NEW: f"Not rated: neither player had yet finished {_DAYS}.",
    Stakes.SECOND_TODAY: "Not rated: a pair gets one rated duel a day.",
    Stakes.OTHER_RULES: "Not rated: under {rules} rules it counts for Rivals, but not the Ladder.",
    Stakes.UNDECIDED: f"Rated only if each player calls by a BBS, or has {_DAYS}.",
    Stakes.HEAD_START: "Not rated: {0} saw the dice before the challenge was taken.",
    Stakes.CUP: "A game in the weekly cup. Unless you finish it in time, it is lost.",
}


def in_brief(table: Table) -> str:
    return _IN_BRIEF[table.stakes].format(rules=table.start.rules.name)


async def of_a_new_table(visit: Visit, guests: Sequence[Player], rules: str) -> Stakes:
    """The stakes of a table that the player would make now. Raises StoreError."""
    if rules != visit.services.config.rules:
        return Stakes.OTHER_RULES
    return await visit.services.storage.read(of_a_table_for, [visit.account.login.player, *guests])


async def of_a_duel_with(visit: Visit, rival: Player, rules: str) -> str:
    """A few words on the stakes of a duel that the player would make now. Raises StoreError."""
    return _IN_BRIEF[await of_a_new_table(visit, [rival], rules)].format(rules=rules)


def in_full(table: Table) -> str:
    named = zip(names_at(table), table.seats, strict=True)
    people = [short_name(name) for name, seat in named if seat.player]
    return _IN_FULL[table.stakes].format(*people, rules=table.start.rules.name)
