"""The invitations that a player has sent and that still wait: their limits, and their list."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from yowzie import dates
from yowzie.store import players, table_status, tables
from yowzie.store.database import Database
from yowzie.store.modes import DUEL
from yowzie.store.names import Player
from yowzie.store.table import Table, id_from

# A table for anybody is one invitation, and all such count as waiting with the same player.
MOST_WITH_ONE, MOST_IN_ALL = 5, 30
# Where tables have no deadline, those that nobody will ever answer must not use up the limits.
_COUNTED_FOR = timedelta(days=30)

# The seats at the open tables of maker ?1 that wait for somebody else, who has not seen the dice.
_SENT = f"""
    FROM seats AS own CROSS JOIN seats USING (table_id) JOIN players ON players.id = seats.player
    WHERE own.player = ?1 AND own.closed_at IS NULL AND own.seat = 0 AND seats.seat > 0
    AND NOT (seats.declined OR banned)
    AND NOT {table_status.taken_away("seats.table_id", "seats.player")}
    AND NOT EXISTS (
        SELECT 1 FROM saved_games AS game
        WHERE game.table_id = seats.table_id AND game.seat = seats.seat
    )
"""
# The tables of maker ?1 that anybody may still join.
_WITH_ROOM = """
    FROM seats AS own JOIN tables ON id = table_id
    WHERE player = ?1 AND own.closed_at IS NULL AND seat = 0 AND for_anybody
    AND people > (SELECT count(player) FROM seats WHERE table_id = tables.id)
"""


class Invitation(NamedTuple):
    table: Table
    seat: int | None  # None stands for all that are open to anybody


def refuse_too_many(db: Database, maker: Player, table_id: str) -> None:
    """Raise Refused if a table that has just been made takes its maker over a limit."""
    table, me = tables.load(db, table_id), players.find(db, maker)
    guests = [seat.player for seat in table.seats[1:] if seat.invited and seat.player]
    if table.seat_of(maker) != 0 or not (guests or table.for_anybody):
        return
    since = id_from(dates.now() - _COUNTED_FOR)
    sent = db.rows(f"SELECT seats.player, table_id {_SENT}", me)
    with_room = db.value(f"SELECT count(*) {_WITH_ROOM} AND id >= ?2", me, since)
    waiting_with = Counter(guest for guest, _ in sent)
    if any(waiting_with[players.find(db, guest)] > MOST_WITH_ONE for guest in guests):
        whom = "that player" if len(guests) == 1 else "one of those players"
        raise tables.Refused(f"You have {MOST_WITH_ONE} invitations waiting with {whom} already.")
    if table.for_anybody and with_room > MOST_WITH_ONE:
        raise tables.Refused(f"You have {MOST_WITH_ONE} tables open to anybody already.")
    if with_room + sum(its_id >= since for _, its_id in sent) > MOST_IN_ALL:
        raise tables.Refused(f"You may have {MOST_IN_ALL} invitations waiting at most.")


def to_free(db: Database, maker: Player, most: int) -> list[Invitation]:
    """The oldest invitations that a player may take back, which is any but those to a duel."""
    no_duel = f"(SELECT people FROM tables WHERE id = own.table_id) > {DUEL}"
    rows = db.rows(
        f"SELECT table_id, seats.seat {_SENT} AND {no_duel}"
        f" UNION ALL SELECT id, NULL {_WITH_ROOM} AND people > {DUEL} ORDER BY 1, 2 LIMIT ?2",
        players.find(db, maker),
        most,
    )
    return [Invitation(tables.load(db, table_id), seat) for table_id, seat in rows]
