"""Who is on. Each process lists its calls, and keeps saying that it is alive while it has any."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from yowzie import dates
from yowzie.store.database import LISTS, Database
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm

TOPIC = "who"
HEARTBEAT_SECONDS = 2.0
# A process that has been silent for so long is dead, or as good as.
DEAD_SECONDS = 7.0
_ALIVE = f"SELECT id FROM processes WHERE abs(alive_at - ?1) < {DEAD_SECONDS}"


class Doing(NamedTuple):
    """What a caller is doing, for the list of who is on."""

    words: str  # which give no dice away
    mode: Mode | None = None  # if they are playing
    table: str = ""  # the id of the one that they are at


class Present(NamedTuple):
    """One call."""

    call: str  # an id
    player: Player | None  # None for a guest
    way: str
    place: str  # the node or the address, which only the sysop may see
    since: int  # in seconds from 1970
    doing: Doing


def report(
    db: Database, process: str, calls: Mapping[str, Present], changed: Collection[str]
) -> None:
    """Say that a process is alive, and store those of its calls that came, changed or left."""
    now = dates.now().timestamp()
    if db.run(f"DELETE FROM processes WHERE id NOT IN ({_ALIVE})", now):
        db.run("DELETE FROM calls WHERE process NOT IN (SELECT id FROM processes)")
        db.announce(TOPIC)
        db.announce(LISTS)
    if not db.run("DELETE FROM processes WHERE id = ?", process):  # new, or taken for dead
        changed = list(calls)
    if calls:
        db.run("INSERT INTO processes VALUES (?, ?)", process, now)
    for call in changed:
        was_on = db.run("DELETE FROM calls WHERE process = ? AND id = ?", process, call) > 0
        if was_on != (call in calls):
            db.announce(LISTS)
        if present := calls.get(call):
            realm, name = present.player or (None, None)
            row = call, process, realm, name, present.way, present.place, present.since
            db.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row, *present.doing)
    if changed:
        db.announce(TOPIC)


def everyone(db: Database, but: str = "") -> list[Present]:
    """The callers of every living process except one, the earliest first."""
    rows = db.rows(
        "SELECT id, realm, name, way, place, since, doing, mode, table_id FROM calls"
        f" WHERE process IN ({_ALIVE} AND id != ?2) ORDER BY since, id",
        dates.now().timestamp(),
        but,
    )
    callers = []
    for call, realm, name, way, place, since, words, mode, table_id in rows:
        player = Player(Realm(realm), name) if realm else None
        doing = Doing(words, Mode(mode) if mode else None, table_id)
        callers.append(Present(call, player, way, place, since, doing))
    return callers


def anybody_is_on(db: Database) -> bool:
    return db.value(_ALIVE, dates.now().timestamp()) is not None
