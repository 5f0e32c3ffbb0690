"""The BBSes that may send their callers here. Of each one's secret only a hash is kept.

A secret is 119 random bits, so a quick hash with no salt gives nothing away.
"""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from yowzie import dates
from yowzie.errors import Problem
from yowzie.store import files
from yowzie.store.folder import Folder
from yowzie.store.names import Realm, tidy
from yowzie.store.records import Damaged, Format, Record, day_field, field, list_field, text_field
from yowzie.system.new_files import SHARED

FORMAT = Format()
MOST_MEMBERS = 100


class Member(NamedTuple):
    realm: Realm
    name: str  # in full, or ""
    digest: str  # of its secret
    day: date  # on which that secret was made


def digest_of(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def members(folder: Folder) -> tuple[Member, ...]:
    """The members as they are now, in the order of their tags. Raises Damaged or Newer."""
    data = files.read(folder.league)
    return () if data is None else parse(data)


@lru_cache(maxsize=1)  # every call to the league reads the file
def parse(data: bytes) -> tuple[Member, ...]:
    return tuple(sorted(map(_member, list_field(FORMAT.decode(data), "members", dict))))


def add(folder: Folder, realm: Realm, name: str | None, secret: str) -> bool:
    """Give a BBS a new secret, and a new name unless that is None. Returns whether it had one."""
    with files.locked(folder.lock):
        others = {member.realm: member for member in members(folder)}
        old = others.pop(realm, None)
        if len(others) >= MOST_MEMBERS:
            raise Problem(f"a league has at most {MOST_MEMBERS} BBSes; remove one first")
        if name is None:
            name = old.name if old else ""
        new = Member(realm, name, digest_of(secret.encode()), dates.today())
        _write(folder, [*others.values(), new])
    return old is not None


def remove(folder: Folder, realm: Realm) -> bool:
    """Forget a BBS's secret. Returns False if it had none."""
    with files.locked(folder.lock):
        before = members(folder)
        others = [member for member in before if member.realm is not realm]
        if not others:
            files.remove(folder.league)
        elif len(others) < len(before):
            _write(folder, others)
    return len(others) < len(before)


def _write(folder: Folder, everyone: Iterable[Member]) -> None:
    records = [
        {"tag": realm.tag, "name": name, "sha256": digest, "day": day.isoformat()}
        for realm, name, digest, day in sorted(everyone)
    ]
    files.replace(folder.league, FORMAT.encode({"members": records}), SHARED)


def _member(record: Record) -> Member:
    digest = field(record, "sha256", str)
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise Damaged("wrong sha256")
    realm, name = text_field(record, "tag", Realm.tagged), text_field(record, "name", tidy)
    return Member(realm, name, digest, day_field(record, "day"))
