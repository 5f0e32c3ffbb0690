"""Decides whether a new table is rated. That is stored with it, and never decided again."""

from collections.abc import Sequence
from datetime import date, timedelta

from yowzie import dates
from yowzie.store import players
from yowzie.store.boards import DAYS_TO_BE_RATED
from yowzie.store.database import Database
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player
from yowzie.store.table import Table, id_from, made_at


def of_a_table_for(db: Database, people: Sequence[Player]) -> Stakes:
    """The stakes of a table that is for these people and no others. The first is its maker."""
    if len(people) != DUEL:
        return Stakes.NO_DUEL
    match [is_established(db, player) for player in people]:
        case [False, False]:
            return Stakes.BOTH_NEW
        case [False, True]:
            return Stakes.NEW_MAKER
        case [True, False]:
            return Stakes.NEW_GUEST
    return Stakes.SECOND_TODAY if _have_a_rated_duel_today(db, *people) else Stakes.RATED


def if_taken_by(db: Database, table: Table, taker: Player | None) -> Stakes:
    """The stakes that a table would have if somebody sat down now. None stands for a guest."""
    maker = table.seats[0].player
    if table.stakes is not Stakes.UNDECIDED or not (maker and taker) or maker.is_same(taker):
        return table.stakes
    return of_a_table_for(db, (maker, taker))


def is_established(db: Database, player: Player, by: date = date.max) -> bool:
    """Whether a name is more than a throwaway: a BBS vouches for it, or it keeps coming back."""
    if player.realm.is_a_bbs:
        return True
    days = "SELECT DISTINCT day FROM games WHERE player = ? AND NOT conceded AND id NOT IN removed"
    enough = f"{days} AND day <= ? LIMIT 1 OFFSET {DAYS_TO_BE_RATED - 1}"
    return db.row(enough, players.find(db, player), by.toordinal()) is not None


def _have_a_rated_duel_today(db: Database, one: Player, other: Player) -> bool:
    """Whether a pair has a rated duel that was made today, or a challenge that was taken today.

    If the day of the result counted, the last to finish could choose which duel is rated.
    """
    seated = "SELECT table_id FROM seats WHERE player = ? AND NOT declined AND table_id >= ?"
    since = id_from(dates.now() - timedelta(2))
    rated = db.column(
        f"SELECT id FROM tables WHERE id IN ({seated} INTERSECT {seated}) AND stakes = ?",
        *(players.find(db, one), since, players.find(db, other), since, Stakes.RATED),
    )
    if any(dates.day_of(made_at(table_id)) == dates.today() for table_id in rated):
        return True
    taken = f"""
        SELECT 1 FROM saved_games AS game JOIN tables ON tables.id = game.table_id
        JOIN seats ON seats.table_id = tables.id AND seats.seat = 0
        WHERE game.player IN (?1, ?2) AND game.day = ?3 AND game.seat = 1 AND for_anybody
        AND people = {DUEL} AND stakes = '{Stakes.RATED}' AND seats.player IN (?1, ?2)
    """
    pair = players.find(db, one), players.find(db, other)
    return db.value(taken, *pair, dates.today().toordinal()) is not None
