"""A table that has been made: loading it, saving its moves, closing it and posting its games."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from yowzie import dates
from yowzie.rules.game import Game
from yowzie.rules.rule_sets import rule_set
from yowzie.store import players, saved_games, score_file
from yowzie.store.database import LISTS, Database
from yowzie.store.errors import StoreError
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.records import Record
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import Said, Seat, Table
from yowzie.store.table_status import OVERDUE, UNPOSTED, invitations_of, taken_away

# A table that is first found this long after its deadline may be the victim of a wrong clock.
LONG_OVERDUE = timedelta(days=180)
SETTLED_AT_ONCE = 50
_EPOCH = datetime.fromtimestamp(0, UTC)  # on Windows, `fromtimestamp` cannot reach NEVER
_NEW_RESULT = "UPDATE seats SET new_result = TRUE WHERE table_id = ?1"


class Refused(StoreError):
    """The table does not allow that. The text is a sentence for the caller."""


class NoSuchTable(StoreError):
    def __init__(self) -> None:
        super().__init__("that table is gone")


class Closed(StoreError):
    def __init__(self) -> None:
        super().__init__("the table has closed")


class Unposted(NamedTuple):
    """A game at a table whose line is still to be added to the score file."""

    table_id: str
    saved: SavedGame


def topic_of(table_id: str) -> str:
    """The topic of everything that happens at a table."""
    return f"table {table_id}"


_TABLE = f"""
    SELECT seed, rules, bonus_at, deadline, people, stakes, listed, closed_at,
        for_anybody AND (closed_at IS NOT NULL OR NOT {taken_away("tables.id", "NULL")})
    FROM tables WHERE id = ?
"""
_SEATS = f"""
    SELECT realm, name, seats.opponent, freed, new_result, declined OR (
        seats.player IS NOT NULL AND closed_at IS NULL AND game.id IS NULL
        AND (banned OR {taken_away("?1", "seats.player")})
    ), {", ".join(f"game.{column}" for column in saved_games.COLUMNS.split(", "))}
    FROM seats LEFT JOIN players ON players.id = seats.player
    LEFT JOIN saved_games AS game USING (table_id, seat)
    WHERE seats.table_id = ?1 ORDER BY seats.seat
"""
_TALK = "SELECT seat, text, at FROM talk WHERE table_id = ? AND line >= ? ORDER BY line"
_UNHEARD = """
    SELECT hearer.seat, speaker.seat FROM seats AS hearer JOIN seats AS speaker USING (table_id)
    JOIN players ON id = speaker.player WHERE table_id = ? AND (
        banned OR EXISTS (SELECT 1 FROM mutes WHERE player = hearer.player AND muted = id)
    )
"""


def load(db: Database, table_id: str, known: Table | None = None) -> Table:
    """A table as it stands. `known` saves reading and replaying what it has already."""
    row = db.row(_TABLE, table_id)
    if row is None:
        if db.value("SELECT 1 FROM seats WHERE table_id = ?", table_id):
            raise db.damaged("a table has only its seats")
        raise NoSuchTable
    seed, rules, bonus_at, deadline, people, its_stakes, listed, closed_at, for_anybody = row
    talk = known.talk if known else ()
    for seat, text, at in db.rows(_TALK, table_id, len(talk)):
        talk += (Said(seat, text, datetime.fromtimestamp(at, UTC)),)
    return Table(
        id=table_id,
        start=known.start if known else Game.new(seed, rule_set(rules, bonus_at)),
        deadline=_EPOCH + timedelta(seconds=deadline),
        for_anybody=bool(for_anybody),
        seats=_load_seats(db, table_id, known.seats if known else ()),
        talk=talk,
        closed=closed_at is not None,
        people=people,
        stakes=Stakes(its_stakes),
        unheard=frozenset(db.rows(_UNHEARD, table_id) if talk else ()),
        listed=bool(listed),
    )


def _load_seats(db: Database, table_id: str, known: Sequence[Seat]) -> tuple[Seat, ...]:
    seats = []
    for number, row in enumerate(db.rows(_SEATS, table_id)):
        realm, name, opponent, freed, new_result, declined, *game = row
        player = Player(Realm(realm), name) if realm else None
        before = known[number].saved if number < len(known) else None
        saved = saved_games.from_row(game, before) if game[0] else None
        seats.append(Seat(player, opponent, bool(declined), saved, bool(freed), bool(new_result)))
    return tuple(seats)


def mark_seen(db: Database, table_id: str, player: Player) -> None:
    """Note that a player has seen a table's result, as far as it has come in."""
    seen = "UPDATE seats SET new_result = FALSE WHERE table_id = ? AND player = ? AND new_result"
    if db.run(seen, table_id, players.find(db, player)):
        db.announce(topic_of(table_id))
        db.announce(LISTS)


def review_those_of(db: Database, player: Player) -> None:
    """Bring a player's tables up to date on every screen, after a ban, a mute or a removal."""
    theirs = """
        SELECT table_id FROM seats WHERE player = ? AND (closed_at IS NULL OR EXISTS (
            SELECT 1 FROM talk WHERE talk.table_id = seats.table_id AND talk.seat = seats.seat
        ))
    """
    unseated = """id IN (
        SELECT player FROM seats WHERE table_id = ?1 AND closed_at IS NULL
        AND seat NOT IN (SELECT seat FROM saved_games WHERE table_id = ?1)
    )"""
    for table_id in db.column(theirs, players.find(db, player)):
        db.announce(topic_of(table_id))
        for guest in players.where(db, unseated, table_id):
            db.announce(invitations_of(guest))
    db.announce(LISTS)


def move(db: Database, table_id: str, login: Login, old: SavedGame, new: SavedGame) -> None:
    """Store a move at a table that is still open. Raises Overtaken or StoreError."""
    is_open = "SELECT closed_at IS NULL AND deadline > ? FROM tables WHERE id = ?"
    if not db.value(is_open, dates.now().timestamp(), table_id):
        raise Closed
    saved_games.save(db, login, old, new, topic_of(table_id))
    if new.game.over:
        finished = "SELECT seat FROM saved_games WHERE table_id = ?1 AND over"
        if len(db.column(finished, table_id)) > 1:
            db.run(f"{_NEW_RESULT} AND seat IN ({finished})", table_id)
            db.announce(LISTS)
        playing = "SELECT 1 FROM saved_games JOIN seats USING (table_id, seat) WHERE table_id = ?"
        if not db.value(f"{playing} AND NOT (over OR declined)", table_id):
            close_if_due(db, table_id)


def overdue(db: Database) -> list[str]:
    """Some of the open tables whose time is up."""
    return db.column(f"SELECT id {OVERDUE} LIMIT {SETTLED_AT_ONCE}", dates.now().timestamp())


def close_overdue(db: Database) -> None:
    for table_id in overdue(db):
        close_if_due(db, table_id)


def close_if_due(db: Database, table_id: str) -> None:
    """Close a table if its time is up, or there is nothing more to wait for."""
    table, now = load(db, table_id), dates.now()
    if not table.closed and table.is_due(now):
        no_contest = table.is_deserted or (table.is_a_challenge and table.has_room)
        _close(db, table, now, not no_contest and now - table.deadline <= LONG_OVERDUE)


def close(db: Database, table_id: str, at: datetime, with_losses: bool) -> None:
    """Close a table. Without losses, its unfinished games never reach the score file."""
    _close(db, load(db, table_id), at, with_losses)


def _close(db: Database, table: Table, at: datetime, with_losses: bool) -> None:
    table_id, seats = table.id, [seat for seat in table.seats if not seat.declined]
    if len(seats) < DUEL or any(seat.to_play for seat in seats):  # else closing changes no result
        begun = "SELECT seat FROM saved_games WHERE table_id = ?1"
        db.run(f"{_NEW_RESULT} AND seat IN ({begun})", table_id)
    db.run("UPDATE tables SET closed_at = ? WHERE id = ?", at.timestamp(), table_id)
    db.run("UPDATE seats SET closed_at = ? WHERE table_id = ?", at.timestamp(), table_id)
    db.run("UPDATE saved_games SET table_closed = TRUE WHERE table_id = ?", table_id)
    if not with_losses:
        db.run("UPDATE saved_games SET posted = TRUE WHERE table_id = ? AND NOT over", table_id)
    db.announce(topic_of(table_id))
    db.announce(LISTS)


def unposted(db: Database, player: Player | None) -> list[Unposted]:
    """Some games still to be posted: any at closed tables, and a player's finished ones."""
    rows = db.rows(
        f"SELECT table_id, {saved_games.COLUMNS} {UNPOSTED}"
        f" ORDER BY table_id, seat LIMIT {SETTLED_AT_ONCE}",
        players.find(db, player) if player else None,
    )
    return [Unposted(table_id, saved_games.from_row(columns)) for table_id, *columns in rows]


def post(db: Database, lines: Sequence[Record]) -> None:
    """Post the lines of some games at tables, but for those that another process just has."""
    owner = "SELECT player FROM saved_games WHERE id = ? AND NOT posted"
    rated = f"SELECT 1 FROM tables WHERE id = ? AND stakes = '{Stakes.RATED}'"
    owned = [
        (number, line | {"counts": ["ladder"] if db.value(rated, line["table"]) else []})
        for line in lines
        if (number := db.value(owner, line["id"]))
    ]
    if owned:
        score_file.post(db, owned)
    for table_id in {line["table"] for line in lines}:
        db.announce(topic_of(table_id))
