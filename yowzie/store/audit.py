"""Looks over the scores folder and changes nothing. Unlike the boards, it replays each game."""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, closing

from yowzie import system
from yowzie.errors import Problem
from yowzie.store import (
    jsonlines,
    lock,
    making,
    players,
    schema,
    score_progress,
    scores,
    site,
    snapshots,
)
from yowzie.store.database import Database
from yowzie.store.errors import Damaged
from yowzie.store.folder import Folder
from yowzie.store.importer import old_files
from yowzie.store.jsonlines import Fault
from yowzie.store.opening import version_of
from yowzie.store.results import roster, scope, summing

Report = Callable[[float], object]

# The share of the work that is recounting the boards. The rest is replaying the games.
_RECOUNT_SHARE = 0.1


class Audit:
    """The findings about a scores folder."""

    def __init__(self, folder: Folder, time_zone: str) -> None:
        """Take a temporary copy of the database, or of what an import would make."""
        self.games = 0  # on the boards
        self.problems: list[str] = []
        self.notes: list[str] = []  # which need no action
        self._folder, self.db = folder, Database(folder, None)
        try:
            self._copy_the_database(time_zone)
        except Problem as problem:
            self.problems.append(problem.for_the_sysop)
            self.db = Database(folder, None)
            schema.migrate(self.db)
            making.add_site(self.db, time_zone)

    def run(self, rules: str, ranked: tuple[str, ...], report: Report) -> None:
        """Check the rest. `report` is told the share of the work that is done."""
        self._compare_with_the_file(rules, ranked, lambda done: report(_RECOUNT_SHARE * done))
        self._replay(lambda done: report(_RECOUNT_SHARE + (1 - _RECOUNT_SHARE) * done))
        self._check_owner()
        for player in players.locked_out(self.db):
            self.notes.append(f"{player.with_via} is locked until `players clear-password`")
        for path in self._folder.path.glob("*.damaged-*"):
            self.notes.append(f"set aside earlier: {path}")
        for path in snapshots.not_ours(self._folder):
            self.notes.append(f"{path} {snapshots.NOT_OURS}")

    def _copy_the_database(self, time_zone: str) -> None:
        folder = self._folder
        path = next((p for p in (folder.database, folder.next_database) if p.exists()), None)
        if path is None:
            making.refuse_if_lost(folder)
            self.problems += making.fill_anew(self.db, time_zone)
            if old_files.find(folder):
                self.notes.append("the files of an earlier release will be imported on first use")
            return
        with ExitStack() as stack:
            if folder.lock.exists():
                stack.enter_context(closing(lock.waiting(lambda: lock.take(folder, False))))
            # Opened for writing, SQLite tidies away the WAL on closing: right only if it made it.
            live = stack.enter_context(closing(Database(folder, path, folder.wal.exists())))
            live.wait_when_busy()
            version_of(live)
            live.reading(self._copy)
        schema.migrate(self.db)
        if site.zone_differs(self.db, time_zone):
            site.change_zone(self.db, time_zone)
        site.use_zone(self.db)

    def _copy(self, live: Database) -> None:
        if why := live.damage():
            raise live.damaged(why)
        with self.db.backup("main", live, "main") as backup:
            backup.step()

    def _compare_with_the_file(self, rules: str, ranked: tuple[str, ...], report: Report) -> None:
        """Count the whole file afresh, and see whether the boards come out as they are."""
        db, path = self.db, self._folder.scores
        size = path.stat().st_size if path.exists() else 0  # callers may be adding to it
        summing.catch_up(db, rules, ranked, lambda done: report(done / 2), size)
        as_kept = _digest(db, rules, ranked)
        db.writing(score_progress.start_over)
        summing.catch_up(db, rules, ranked, lambda done: report((1 + done) / 2), size)
        if _digest(db, rules, ranked) != as_kept:
            self.problems.append(
                f"the boards do not agree with {path}, which may have been edited;"
                " with nobody on, run: yowzie rebuild"
            )
        counted = "SELECT count(*) FROM games WHERE NOT (practice OR conceded OR id IN removed)"
        self.games = db.value(counted)

    def _replay(self, report: Report) -> None:
        path = self._folder.scores
        size = path.stat().st_size if path.exists() else 0
        faults = {}
        for place, number, value in jsonlines.read_all(path):
            report(place / max(size, place + 1))
            score = scores.read(value)
            if isinstance(score, Fault):
                faults[number] = score
            elif not score.conceded:
                try:
                    scores.replayed(value)
                except Damaged:
                    self._tell_of_a_false_score(number, score)
        for number, fault in faults.items():
            if fault is Fault.TORN:
                self.notes.append(f"{path} line {number} {fault.value}; its game is posted anew")
            else:
                self.problems.append(f"{path} line {number} {fault.value}; it is skipped")

    def _tell_of_a_false_score(self, line: int, score: scores.Score) -> None:
        owner = roster.owner_of(self.db, score.id) or score.player
        finding = (
            f"{self._folder.scores} line {line}: its moves do not give its score; it is game"
            f" {score.id} of {owner.with_via}"
        )
        if self.db.value("SELECT 1 FROM removed WHERE id = ?", score.id):
            self.notes.append(f"{finding}, and has been removed")
        else:
            self.problems.append(finding)

    def _check_owner(self) -> None:
        folder = self._folder
        if not os.path.isdir(folder.path):
            return
        ours = folder.scores, folder.database, folder.wal, folder.shm, folder.lock, folder.snapshots
        for path, owner in system.unusable_by_owner(
            folder.path, [*ours, *folder.path.glob("*.log")]
        ):
            self.problems.append(
                f"{path} cannot be used by {owner}, who keeps the scores;"
                f" run: chown -R {owner} {folder.path} && chmod -R u+rwX {folder.path}"
            )


def _digest(db: Database, rules: str, ranked: tuple[str, ...]) -> int:
    """A checksum of the games, and of their sums in one scope."""
    number, digest = scope.find_or_add(db, rules, ranked).id, 0
    for row in db.execute("SELECT * FROM games ORDER BY seq"):
        digest = zlib.crc32(ascii(row).encode(), digest)
    for table in score_progress.SUMS:
        for row in db.execute(f"SELECT * FROM {table} WHERE scope = ? ORDER BY 2, 3", [number]):
            digest = zlib.crc32(ascii(row[1:]).encode(), digest)
    return digest
