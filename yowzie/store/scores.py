"""The score file. It is only ever appended to, and a damaged line costs no other line.

Reading takes no lock and picks up where it left off. One thread at a time may use a ScoreFile.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import BinaryIO

from yowzie.rules.game import write_move
from yowzie.store import files, jsonlines
from yowzie.store.folder import Folder
from yowzie.store.names import Player, tidy
from yowzie.store.records import DAMAGE, VERSION, Newer, Record, decode, encode, versioned
from yowzie.store.saved import Mode, SavedGame
from yowzie.store.tally import Tally

# Read at a time: a few milliseconds' work, after which a door can leave or the server attend to
# something else. A game's line is about 350 bytes, so a longer line than this is damaged.
STEP_BYTES = 256 * 1024
# Each door reads the whole file, so logging every damaged line could swamp the log.
_LOGGED_LINES = 20
_LANDMARK_BYTES = 256

log = logging.getLogger(__name__)


def score_line(player: Player, saved: SavedGame, lost: float, opponent_total: int | None) -> Record:
    game = saved.game
    line: Record = {
        "id": saved.id,
        "name": player.name,
        "via": player.via,
        "total": game.card.total,
        "boxes": game.card.boxes,
        "ended": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "mode": saved.mode,
        "practice": saved.practice,
        "lost": round(lost, 2),
        "bonus_at": game.card.bonus_at,
        "seed": game.seed.hex(),
        "moves": " ".join(map(write_move, game.moves)),
    }
    if saved.mode is Mode.DAILY:
        line["day"] = saved.day.isoformat()
    if saved.mode is Mode.VERSUS:
        line |= {"opponent": saved.opponent, "opponent_total": opponent_total}
    return line


class ScoreFile:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._start_over(None)

    def _start_over(self, removals: bytes | None) -> None:
        self._removals = removals
        self.tally = Tally(_removed_ids(removals or b""), date.today())
        self.skipped: dict[int, str] = {}  # why, by line number
        self._lines = self._offset = 0
        self._landmark = b""  # what was read last
        self._seen = (0, 0, 0)  # the file's identity, size and time of change

    def read_some(self) -> bool:
        """Take in some of what is new. Returns whether there is more."""
        removals = _contents(self._folder.removed)
        try:
            with open(self._folder.scores, "rb") as file:
                if removals != self._removals or self._was_edited(file):
                    self._start_over(removals)
                status = os.fstat(file.fileno())
                self._seen = status.st_ino, status.st_size, status.st_mtime_ns
                file.seek(self._offset)
                data = file.read(STEP_BYTES)
        except FileNotFoundError:
            self._start_over(removals)
            return False
        more = len(data) == STEP_BYTES
        whole, newline, rest = data.rpartition(b"\n")
        if newline:
            lines = whole.split(b"\n")
            self._count(lines)
            self._lines += len(lines)
            self._pass(whole + newline)
        elif more:
            self._skip(self._lines + 1, "is damaged")
            self._pass(data)
        # A last line with no end is not passed, for an editor or a writer may yet finish it.
        if not more:
            self._count([rest])
        return more

    def nearly_read(self) -> bool:
        """Whether at most one step of reading is left."""
        path = self._folder.scores
        return not path.exists() or path.stat().st_size - self._offset <= STEP_BYTES

    def read_all(self) -> Tally:
        while self.read_some():
            pass
        return self.tally

    def post(self, line: Record) -> None:
        """On return the game is on disk, once, however often this was tried before."""
        with files.locked(self._folder.lock):
            known = line["id"] in self.read_all().ids
            files.append_line(self._folder.scores, b"" if known else encode(line))

    def remove(self, player: Player) -> int:
        """Take a player's games so far off the boards. Returns how many that was."""
        key = player.key
        ids = set()
        for _, game in self.games():
            with suppress(*DAMAGE):
                if Player(game["via"], tidy(game["name"])).key == key:
                    ids.add(str(game["id"]))
        with files.locked(self._folder.lock):
            ids -= _removed_ids(_contents(self._folder.removed) or b"")
            if ids:
                removal = encode({**player._asdict(), "ids": sorted(ids)})
                files.append_line(self._folder.removed, removal)
        return len(ids)

    def games(self) -> Iterator[tuple[int, Record]]:
        """Every record of this version, with its line number."""
        with suppress(FileNotFoundError), open(self._folder.scores, "rb") as file:
            for number, line in enumerate(file, 1):
                for value in jsonlines.on_line(line):
                    with suppress(Newer, *DAMAGE):
                        yield number, versioned(value)

    def _was_edited(self, file: BinaryIO) -> bool:
        """Whether anything but appending has happened to the part already read."""
        status = os.fstat(file.fileno())
        identity, size, changed = self._seen
        if status.st_ino != identity or (status.st_size <= size and status.st_mtime_ns != changed):
            return True
        file.seek(self._offset - len(self._landmark))
        return file.read(len(self._landmark)) != self._landmark

    def _pass(self, data: bytes) -> None:
        self._offset += len(data)
        self._landmark = data[-_LANDMARK_BYTES:]

    def _count(self, lines: list[bytes]) -> None:
        add = self.tally.add
        for number, game in jsonlines.values(lines, self._lines + 1):
            try:
                add(game if game["v"] == VERSION else versioned(game))
            except Newer:
                self._skip(number, "was written by a newer Yowzie")
            except (OSError, *DAMAGE):  # a date out of range can be an OSError
                self._skip(number, "is damaged")

    def _skip(self, number: int, fault: str) -> None:
        if number not in self.skipped and len(self.skipped) < _LOGGED_LINES:
            log.warning("%s line %d %s; skipped", self._folder.scores, number, fault)
        self.skipped[number] = fault


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _removed_ids(removals: bytes) -> set[str]:
    ids: set[str] = set()
    for line in removals.splitlines():
        with suppress(Newer, *DAMAGE):
            ids.update(decode(line)["ids"])
    return ids
