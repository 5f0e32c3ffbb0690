"""Looks over every stored file and changes none. Unlike the boards, it replays each game."""

import os
from collections.abc import Callable
from pathlib import Path

from yowzie import system
from yowzie.store import (
    aliases,
    bans,
    files,
    friends,
    journal,
    jsonlines,
    league,
    passwords,
    players,
    removals,
    renames,
    renaming,
    scores,
    seeds,
    tables,
    tickets,
)
from yowzie.store.folder import Folder
from yowzie.store.jsonlines import Fault
from yowzie.store.modes import OWN_MODES
from yowzie.store.names import Player
from yowzie.store.records import Damaged, Newer
from yowzie.system import explain

_PARSERS: dict[str, Callable[[bytes], object]] = {
    ".json": players.parse,
    ".heir": aliases.parse,
    ".password": passwords.parse,
    ".secret": seeds.parse_secret,
    **{f".{mode}": journal.parse for mode in OWN_MODES},
    ".friends": friends.parse,
    ".renamed": renames.parse_note,
    ".seen": players.parse_seen,
    ".tickets": tickets.parse,
    ".ban": bans.parse,
}
# Files with other endings are the sysop's own, or are replaced rather than opened.
_OPENED = (*_PARSERS, ".jsonl", ".lock", ".log", ".sqlite3")


class Audit:
    """The findings about a scores folder. `progress` is told the share of the work done."""

    def __init__(self, folder: Folder, progress: Callable[[float], object]) -> None:
        self.games = 0  # on the boards
        self.problems: list[str] = []
        self.notes: list[str] = []  # which need no action
        self._folder = folder
        paths = sorted(
            [*folder.path.glob("*"), *folder.players.glob("*"), *folder.banned.glob("*")]
        )
        self._check_scores(self._check_removals(), self._check_renames(), progress)
        for path in paths:
            self._check_file(path)
        for table_id in tables.every_id(folder):
            self._check_table(table_id)
        self._check_owner([*paths, *folder.tables.rglob("*")])

    def _check_removals(self) -> set[str]:
        path = self._folder.removed
        try:
            removed = removals.read(self._folder)
        except OSError as error:
            self.problems.append(f"{path} cannot be read: {explain(error)}")
            return set()
        for number, fault in removed.faults.items():
            self.problems.append(f"{path} line {number} {fault.value}, so it removes no games")
        return removed.ids

    def _check_renames(self) -> dict[str, Player]:
        path = self._folder.renamed
        try:
            renamed = renames.read(self._folder)
            unfinished = files.waiting_for_locks(lambda: renaming.unfinished(self._folder))
        except OSError as error:
            self.problems.append(f"{error.filename} cannot be read: {explain(error)}")
            return {}
        for number, fault in renamed.faults.items():
            self.problems.append(f"{path} line {number} {fault.value}, so it renames no games")
        if unfinished:
            self.problems.append(renaming.how_to_finish(unfinished))
        return renamed.owners

    def _check_scores(
        self, removed: set[str], owners: dict[str, Player], progress: Callable[[float], object]
    ) -> None:
        path = self._folder.scores
        size = path.stat().st_size if path.exists() else 0
        faults, seen = {}, set(removed)
        for place, number, value in jsonlines.read_all(path):
            progress(place / max(size, place + 1))
            score = scores.read(value)
            if isinstance(score, Fault):
                faults[number] = score
                continue
            if score.conceded:
                continue
            if score.id not in seen and not score.practice:
                self.games += 1
            seen.add(score.id)
            try:
                scores.replayed(value)
            except Damaged:
                owner = owners.get(score.id, score.player)
                finding = (
                    f"{path} line {number}: its moves do not give its score; it is game"
                    f" {score.id} of {owner.with_via}"
                )
                if score.id in removed:
                    self.notes.append(f"{finding}, and has been removed")
                else:
                    self.problems.append(finding)
        for number, fault in faults.items():
            if fault is Fault.TORN:
                self.notes.append(f"{path} line {number} {fault.value}; its game is posted anew")
            else:
                self.problems.append(f"{path} line {number} {fault.value}; it is skipped")

    def _check_file(self, path: Path) -> None:
        if ".damaged-" in path.name:
            self.notes.append(f"set aside earlier: {path}")
        folder = self._folder
        stored = path.parent in (folder.players, folder.banned) or path == folder.secret
        parse = league.parse if path == folder.league else stored and _PARSERS.get(path.suffix)
        if not parse:
            return
        try:
            if (data := files.waiting_for_locks(lambda: files.read(path))) is not None:
                parse(data)
        except Newer:
            self.problems.append(f"{path} was written by a newer Yowzie; it is left alone")
        except OSError as error:
            self.problems.append(f"{path} cannot be read: {explain(error)}")
        except Damaged:
            if path.suffix in (".seen", ".tickets"):
                self.notes.append(f"{path} is damaged; that player's next call writes it anew")
            else:
                self.problems.append(f"{path} is damaged")

    def _check_table(self, table_id: str) -> None:
        path = self._folder.table(table_id).path
        try:
            tables.load(self._folder, table_id)
        except Newer:
            self.problems.append(f"{path} was written by a newer Yowzie; it is left alone")
        except OSError as error:
            self.problems.append(f"{path} cannot be read: {explain(error)}")
        except tables.Unreadable:
            self.problems.append(f"{path} has a damaged file; deleting it costs that table only")

    def _check_owner(self, paths: list[Path]) -> None:
        folder = self._folder
        if not os.path.isdir(folder.path):
            return
        ours = folder.players, folder.banned, folder.tables, folder.who
        opened = [
            p for p in paths if p.suffix in _OPENED or p in ours or folder.tables in p.parents
        ]
        for path, owner in system.unusable_by_owner(folder.path, opened):
            self.problems.append(
                f"{path} cannot be used by {owner}, who keeps the scores;"
                f" run: chown -R {owner} {folder.path} && chmod -R u+rwX {folder.path}"
            )
