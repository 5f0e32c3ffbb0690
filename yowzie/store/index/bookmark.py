"""How far the index has got with the score file, and whether that part is still as it was read.

While the file's stamp is the same, nothing has changed. Nor has anything that was read if this
process did the appending. After any other change, the part that was read is checked again against
its checksum: 0.3 s for a million games, where a rebuild would take a hundred times as long.
"""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from enum import Enum, auto
from typing import BinaryIO, NamedTuple

from yowzie.store.files import Stamp
from yowzie.store.index.database import Unusable

_LANDMARK_BYTES = 256
# Each of these is about ten milliseconds' work.
_FEW_NEW_BYTES = 256 * 1024
_FEW_REMOVAL_BYTES = 16 * 1024
_CHECK_BYTES = 4 * 1024 * 1024
# The share of a rebuild that goes on copying lines. The rest goes on summing them.
_COPYING_SHARE = 0.6


class Backlog(Enum):
    NONE = auto()
    CHORES = auto()  # slow work that the boards need not wait for
    SHORT = auto()  # worth waiting for, even at the menu
    LONG = auto()


class Bookmark(NamedTuple):
    stamp: Stamp = Stamp()  # of the score file
    removals: Stamp = Stamp()  # of the removals and renames that are in force
    offset: int = 0  # where reading goes on
    lines: int = 0  # before that offset
    checksum: int = 0  # of all before that offset
    landmark: str = ""  # the last of it, in hex
    copied: int = 0  # the end of what is in `games`: past the offset if the last line has no end
    summed: int = 0  # the size of the file when the careers were last complete
    checked: int = 0  # how much is known to be as it was read
    checked_sum: int = 0
    suspect: bool = False  # the change that is being checked was no plain append

    @classmethod
    def load(cls, db: sqlite3.Connection) -> "Bookmark":
        row = db.execute("SELECT fields FROM bookmark").fetchone()
        if row is None:
            return cls()
        try:
            stamp, removals, *rest = json.loads(row[0])
        except ValueError:
            raise Unusable("its bookmark is damaged") from None
        return cls(Stamp(*stamp), Stamp(*removals), *rest)

    def save(self, db: sqlite3.Connection) -> None:
        db.execute("REPLACE INTO bookmark (rowid, fields) VALUES (1, ?)", [json.dumps(self)])

    def seeing(self, file: BinaryIO, now: Stamp, appends: Mapping[Stamp, Stamp]) -> "Bookmark":
        """The bookmark for the file as it is now. Raises Unusable if it is plainly another file.

        `appends` gives the stamp after each append that this process made, by the one before.
        """
        known = self.stamp
        while known != now and appends.get(known, known) != known:
            known = appends[known]
        if known == now:
            return self._replace(stamp=now)
        landmark = bytes.fromhex(self.landmark)
        file.seek(self.offset - len(landmark))
        if now.size < self.copied or file.read(len(landmark)) != landmark:
            raise Unusable("the score file was edited or replaced")
        appended = now.identity == known.identity and now.size > known.size
        suspect = bool(self.offset) and (self.suspect or not appended)
        doubted = self._replace(stamp=now, checked=0, checked_sum=0, suspect=suspect)
        if self.copied == self.offset:
            return doubted
        # No checksum covers a last line with no end, so it is read again.
        return doubted._replace(copied=self.offset, summed=min(self.summed, self.offset))

    def passing(self, data: bytes, copied: int) -> "Bookmark":
        """The bookmark once some more of the file has been read."""
        last = bytes.fromhex(self.landmark) + data[-_LANDMARK_BYTES:]
        passed = self._replace(
            offset=self.offset + len(data),
            lines=self.lines + data.count(b"\n"),
            checksum=zlib.crc32(data, self.checksum),
            landmark=last[-_LANDMARK_BYTES:].hex(),
            copied=copied,
        )
        if self.unchecked:
            return passed
        return passed._replace(checked=passed.offset, checked_sum=passed.checksum)

    def checking(self, file: BinaryIO) -> "Bookmark":
        """The bookmark once some more has been checked. Raises Unusable if it was edited."""
        count = min(_CHECK_BYTES, self.unchecked)
        file.seek(self.checked)
        checked_sum = zlib.crc32(file.read(count), self.checked_sum)
        if count < self.unchecked:
            return self._replace(checked=self.checked + count, checked_sum=checked_sum)
        if checked_sum != self.checksum:
            raise Unusable("the score file was edited")
        return self._replace(checked=self.offset, checked_sum=checked_sum, suspect=False)

    @property
    def unchecked(self) -> int:
        return self.offset - self.checked

    @property
    def check_comes_first(self) -> bool:
        """Whether the boards wait for the check: it is nearly done, or likely to fail."""
        return self.suspect or 0 < self.unchecked <= _CHECK_BYTES

    def backlog(self, removals: Stamp) -> Backlog:
        """The work that is left, given the removals and renames as they are now."""
        new = self.stamp.size - self.summed
        if new > _FEW_NEW_BYTES or (self.suspect and self.unchecked > _CHECK_BYTES):
            return Backlog.LONG
        if new or self.check_comes_first:
            return Backlog.SHORT
        if removals != self.removals:
            few = max(removals.size, self.removals.size) <= _FEW_REMOVAL_BYTES
            return Backlog.SHORT if few else Backlog.CHORES
        return Backlog.CHORES if self.unchecked else Backlog.NONE


def share_done(db: sqlite3.Connection, mark: Bookmark) -> float:
    """Roughly how much of a long backlog is behind us, from 0 to 1."""
    if mark.suspect:
        return mark.checked / mark.offset
    if mark.copied < mark.stamp.size:
        return _COPYING_SHARE * mark.copied / mark.stamp.size
    (players,) = db.execute("SELECT max(id) FROM players").fetchone()
    (left,) = db.execute("SELECT count(*) FROM unsummed").fetchone()
    return 1 - (1 - _COPYING_SHARE) * float(left / (players or 1))
