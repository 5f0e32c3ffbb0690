"""Guests in browsers, whose games and settings are kept for a day under their cookie.

A guest's games are in `saved_games` and `parties`, with the negative of the guest's id in place of
a player's.
"""

from typing import NamedTuple

from yowzie import dates
from yowzie.store import players
from yowzie.store.database import Database
from yowzie.store.players import Change, Login, Profile, SignedOut

KEPT_SECONDS = 24 * 3600


class Guest(NamedTuple):
    cookie: str  # its hash


def find(db: Database, guest: Guest) -> int | None:
    """A guest's negative id in `saved_games.player`, if anything of theirs is kept."""
    query = "SELECT -id FROM guests WHERE hash = ? AND seen > ?"
    number: int | None = db.value(query, guest.cookie, _now() - KEPT_SECONDS)
    return number


def confirm(db: Database, guest: Guest) -> None:
    """Keep a guest for another day. Raises SignedOut if they have taken a name in another tab."""
    if not db.run("UPDATE guests SET seen = ? WHERE hash = ?", _now(), guest.cookie):
        raise SignedOut


def register(db: Database, guest: Guest) -> int:
    """Begin keeping a guest, unless they are kept already, and drop those whose day is over."""
    lapsed = _now() - KEPT_SECONDS
    for table in "saved_games", "puzzle_answers", "parties":
        gone = f"DELETE FROM {table} WHERE player IN (SELECT -id FROM guests WHERE seen <= ?)"
        db.run(gone, lapsed)
    db.run("DELETE FROM guests WHERE seen <= ?", lapsed)
    upsert = "INSERT INTO guests (hash, seen) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET seen = ?2"
    db.run(upsert, guest.cookie, _now())
    return int(db.value("SELECT -id FROM guests WHERE hash = ?", guest.cookie))


def profile(db: Database, guest: Guest) -> Profile:
    settings = db.value("SELECT settings FROM guests WHERE id = -?", find(db, guest))
    return Profile.from_json(settings or "{}")


def update(db: Database, guest: Guest, change: Change) -> None:
    """Apply a change to a guest's settings."""
    changed = change(profile(db, guest)).as_json()
    db.run("UPDATE guests SET settings = ? WHERE id = -?", changed, register(db, guest))


def hand_over(db: Database, guest: Guest, new: Login) -> None:
    """Give a guest's games and settings to a new name. Finished games then wait to be posted."""
    if (number := find(db, guest)) is None:
        return
    players.update(db, new, lambda _: profile(db, guest))
    theirs = "UPDATE saved_games SET player = ?, posted = FALSE WHERE player = ?"
    player = players.register(db, new)
    db.run(theirs, player, number)
    db.run("UPDATE OR REPLACE puzzle_answers SET player = ? WHERE player = ?", player, number)
    db.run("UPDATE parties SET player = ? WHERE player = ?", player, number)
    db.run("DELETE FROM guests WHERE id = -?", number)


def _now() -> int:
    return int(dates.now().timestamp())
