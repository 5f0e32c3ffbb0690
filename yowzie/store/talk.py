"""Talk at tables: saying a line, and listing what has been said for the sysop."""

from datetime import UTC, datetime
from typing import NamedTuple

from yowzie import dates
from yowzie.store import players, tables
from yowzie.store.database import Database
from yowzie.store.names import LONGEST_TALK, Player, Realm, tidy_talk
from yowzie.store.players import Login
from yowzie.store.table import Said
from yowzie.store.tables import Refused, topic_of

# One seat may say so many lines in so many seconds, and a table keeps so many in all.
LINES_AT_ONCE, TALK_SECONDS = 3, 10
MOST_LINES = 300


class Remark(NamedTuple):
    at: datetime
    table: str
    player: Player
    text: str


def say(db: Database, table_id: str, login: Login, text: str) -> None:
    """Add a line to the talk at a player's table. Raises Refused."""
    players.admit(db, login)
    if len(text := tidy_talk(text)) > LONGEST_TALK:
        raise Refused(f"That was not sent: a line is {LONGEST_TALK} characters at most.")
    table = tables.load(db, table_id)
    number, now = table.seat_of(login.player), dates.now()
    ages = ((now - said.at).total_seconds() for said in table.talk if said.seat == number)
    if sum(0 <= age < TALK_SECONDS for age in ages) >= LINES_AT_ONCE:
        raise Refused("That was not sent: too fast. Wait a few seconds.")
    if len(table.talk) >= MOST_LINES:
        raise Refused(f"That was not sent: a table keeps {MOST_LINES} lines at most.")
    if number is not None:
        add_talk(db, table_id, len(table.talk), Said(number, text, now))
        db.announce(topic_of(table_id))


def add_talk(db: Database, table_id: str, line: int, said: Said) -> None:
    row = table_id, line, said.seat, said.text, said.at.timestamp()
    db.run("INSERT INTO talk VALUES (?, ?, ?, ?, ?)", *row)


def latest(
    db: Database, player: Player | None, table: str | None = None, most: int | None = None
) -> list[Remark]:
    """The latest lines, the earliest first: all of them, or those of one player or table."""
    rows = db.rows(
        "SELECT at, table_id, realm, name, text FROM talk JOIN seats USING (table_id, seat)"
        " JOIN players ON players.id = player"
        " WHERE (?1 OR player = ?2) AND (?3 IS NULL OR table_id = ?3)"
        " ORDER BY at DESC, table_id DESC, line DESC LIMIT ?4",
        *(player is None, players.find(db, player) if player else None, table, most or -1),
    )
    return [
        Remark(datetime.fromtimestamp(at, UTC), table_id, Player(Realm(realm), name), text)
        for at, table_id, realm, name, text in reversed(rows)
    ]
