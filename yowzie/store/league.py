"""The BBSes that may send their callers here. Of each one's secret only a hash is kept.

A secret is 119 random bits, so a quick hash with no salt gives nothing away.
"""

from datetime import date
from hashlib import sha256
from typing import NamedTuple

from yowzie import dates
from yowzie.errors import Problem
from yowzie.store import players, score_progress
from yowzie.store.database import Database
from yowzie.store.names import Realm

MOST_MEMBERS = 100


class Member(NamedTuple):
    realm: Realm
    name: str  # in full, or ""
    digest: str  # of its secret
    day: date  # on which that secret was made


def digest_of(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def members(db: Database) -> list[Member]:
    """The members, in the order of their tags."""
    rows = db.rows("SELECT realm, name, digest, day FROM league ORDER BY realm")
    return [
        Member(Realm(via), name, digest, date.fromordinal(day)) for via, name, digest, day in rows
    ]


def add(db: Database, realm: Realm, name: str | None, secret: str) -> bool:
    """Give a BBS a new secret, and a new name unless that is None. Returns whether it had one."""
    old_name = db.value("SELECT name FROM league WHERE realm = ?", realm)
    if db.value("SELECT count(*) FROM league WHERE realm != ?", realm) >= MOST_MEMBERS:
        raise Problem(f"a league has at most {MOST_MEMBERS} BBSes; remove one first")
    name = (old_name or "") if name is None else name
    day = dates.today().toordinal()
    db.run("REPLACE INTO league VALUES (?, ?, ?, ?)", realm, name, digest_of(secret.encode()), day)
    _changed(db)
    return old_name is not None


def remove(db: Database, realm: Realm) -> bool:
    """Forget a BBS's secret. Returns False if it had none."""
    if removed := db.run("DELETE FROM league WHERE realm = ?", realm) > 0:
        _changed(db)
    return removed


def _changed(db: Database) -> None:
    score_progress.new_edition(db)
    players.make_a_snapshot_due(db)
