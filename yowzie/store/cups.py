"""Reads the weekly cups: a week's duels and standings, the champions, and a player's part."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import groupby

from yowzie import dates
from yowzie.store import players, saved_games
from yowzie.store.boards import Named
from yowzie.store.cup import (
    ROUNDS,
    Cup,
    Duel,
    Side,
    Title,
    day_after,
    round_on,
    standings_of,
    week_of,
)
from yowzie.store.database import LISTS, Database
from yowzie.store.names import Player, Realm
from yowzie.store.records import Record
from yowzie.store.table_status import NAMED

_SEATS = f"""
    SELECT round, table_id, seats.closed_at, cut_short, seat, iif(seat, second_total, first_total),
        table_id || '-' || seat IN removed, {NAMED}
    FROM cup_duels JOIN seats USING (table_id) LEFT JOIN players ON players.id = seats.player
    WHERE week = ? ORDER BY round, cup_duels.id, seat
"""
_TITLES = f"SELECT week, points, entrants, {NAMED} FROM cups JOIN players ON players.id = champion"


def load(db: Database, day: date | None = None) -> Cup:
    """This week's cup or, given a day, that week's. One that nobody entered has no standings."""
    today = dates.today()
    week = week_of(day or today)
    row = db.row("SELECT round, ends_at IS NULL FROM cups WHERE week = ?", week.toordinal())
    number, over = row or (round_on(max(today, week)), today >= day_after(week, ROUNDS))
    its_duels, titles = duels(db, week), champions(db)
    cup = Cup(week, today, number, bool(over), its_duels, standings_of(its_duels), titles)
    if title := cup.title:  # which a later merge of two entrants does not take away
        cup.standings.sort(key=lambda entrant: entrant.who != title.champion)
    return cup


def load_shared(db: Database, day: date | None) -> Cup:
    """The same as `load`, but read once for each change of the lists, however many are looking."""
    latest = "SELECT serial FROM changes WHERE topic = ? ORDER BY serial DESC LIMIT 1"
    return _load_once(db, day, dates.today(), db.value(latest, LISTS) or db.last_change())


@lru_cache(maxsize=4)
def _load_once(db: Database, day: date | None, today: date, change: int) -> Cup:
    """`load`, cached. The last two arguments are only part of the cache's key."""
    return load(db, day)


def weeks(db: Database) -> list[date]:
    """The Monday of each cup that anybody entered, the earliest first."""
    return [date.fromordinal(week) for week in db.column("SELECT week FROM cups ORDER BY week")]


def champions(db: Database, since: date = date.min) -> list[Title]:
    """Each cup that has been won, on or after a day, the latest first."""
    first = since.toordinal() - (day_after(date.min, ROUNDS) - date.min).days
    rows = db.rows(f"{_TITLES} WHERE week >= ? ORDER BY week DESC", first)
    return [
        Title(date.fromordinal(week), Named(Player(Realm(realm), name), bool(shared)), points, size)
        for week, points, size, realm, name, shared in rows
    ]


def duels(db: Database, week: date) -> list[Duel]:
    """A cup's duels, in the order in which they were made.

    A duel has its scores only once its table has closed, when anybody may see its games.
    """
    found = []
    rows = db.rows(_SEATS, week.toordinal())
    playing = db.value("SELECT round FROM cups WHERE week = ? AND ends_at", week.toordinal())
    for (number, table_id, closed_at, cut_short), group in groupby(rows, lambda row: row[:4]):
        seats = [row[4:] for row in group]
        decided, sides = closed_at is not None and len(seats) > 1, []
        for seat, total, removed, realm, name, ambiguous in seats:
            game_id = f"{table_id}-{seat}"
            cut_short = cut_short and not removed
            if not decided or removed:
                total = None
            elif number == playing:
                total = final_total(db, game_id)
            who = Named(Player(Realm(realm), name), bool(ambiguous)) if realm else None
            sides.append(Side(who, total, game_id if who and total is not None else ""))
        day = None
        if decided:  # at the latest on its round's last day, though nobody called till later
            last = day_after(week, number) - timedelta(1)
            day = min(dates.day_of(datetime.fromtimestamp(closed_at, UTC)), last)
        found.append(Duel(number, table_id, tuple(sides), day, bool(cut_short)))
    return found


def final_total(db: Database, game_id: str) -> int | None:
    """The score of a game at a table, if it was finished, whether or not it is posted yet."""
    total: int | None = db.value("SELECT total FROM games WHERE id = ? AND NOT conceded", game_id)
    if total is not None:
        return total
    row = db.row(f"SELECT {saved_games.COLUMNS} FROM saved_games WHERE id = ? AND over", game_id)
    return saved_games.from_row(row).game.card.total if row else None


def entered_by(db: Database, player: Player) -> list[date]:
    """The Monday of each cup that a player has entered, the earliest first."""
    entered = "SELECT DISTINCT week FROM seats JOIN cup_duels USING (table_id) WHERE player = ?"
    return sorted(map(date.fromordinal, db.column(entered, players.find(db, player))))


def exported(db: Database, player: Player) -> list[Record]:
    """A player's part in each cup, for `yowzie players games --json`."""
    return [
        {
            "week": str(cup.week),
            "rank": rank,
            "points": entrant.points,
            "champion": bool(cup.title and cup.title.champion == entrant.who),
            "tables": [pairing.duel.table_id for pairing in entrant.pairings.values()],
        }
        for cup in (load(db, week) for week in entered_by(db, player))
        for rank, entrant in enumerate(cup.standings, 1)
        if entrant.who.player.is_same(player)
    ]
