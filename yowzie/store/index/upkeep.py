"""One step of bringing the index up to date."""

import logging
import sqlite3
from collections.abc import Callable, Container, Iterator
from typing import BinaryIO

from yowzie.store import jsonlines, removals, renames, scores
from yowzie.store.files import Stamp
from yowzie.store.folder import Folder
from yowzie.store.index import careers, ladder, owners
from yowzie.store.index.bookmark import Backlog, Bookmark
from yowzie.store.index.schema import GAMES_BY_PLAYER
from yowzie.store.jsonlines import Fault, Item
from yowzie.store.names import Player, fold

# More would swamp the log. `yowzie check` lists them all.
_LOGGED_LINES = 20

log = logging.getLogger(__name__)


class Step:
    """Does what is most pressing, within one transaction, until `enough` says to stop."""

    def __init__(
        self,
        db: sqlite3.Connection,
        folder: Folder,
        file: BinaryIO,
        rules: str,
        ranked: Container[str],
        enough: Callable[[], bool],
    ) -> None:
        self._db, self._folder, self._file, self._enough = db, folder, file, enough
        self._rules, self._ranked = rules, ranked
        self._players: dict[Player, int] = {}  # those met in this step

    def take(self, mark: Bookmark, removals_now: Stamp) -> Bookmark:
        """Work on from a bookmark, and return the new one. It always gets somewhere."""
        chores = mark.backlog(removals_now) is Backlog.CHORES
        only_checking = chores and mark.removals == removals_now
        while mark.unchecked and (mark.check_comes_first or only_checking):
            mark = mark.checking(self._file)
            if self._enough():
                return mark
        while mark.copied < mark.stamp.size:
            mark = self._copy_some(mark)
            if self._enough():
                return mark
        self._db.execute(GAMES_BY_PLAYER)
        if mark.removals != removals_now:
            self._apply_removals()
            owners.apply(self._db, renames.read(self._folder).owners, self._meet)
            mark = mark._replace(removals=removals_now, summed=0)
        elif mark.summed == mark.stamp.size:
            return mark
        db, rules = self._db, self._rules
        while careers.sum_one_up(db, rules, self._ranked) or ladder.rate_some(db, rules):
            if self._enough():
                return mark
        careers.list_records(self._db)
        return mark._replace(summed=mark.stamp.size)

    def _copy_some(self, mark: Bookmark) -> Bookmark:
        self._forget_last_line(mark)
        stretch = jsonlines.read_stretch(self._file, mark.offset, mark.lines, mark.stamp.size)
        self._db.executemany(
            f"INSERT OR IGNORE INTO games VALUES ({', '.join('?' * 16)})",
            self._rows(stretch.items),
        )
        owners.apply_to_new_games(self._db, mark.offset, self._meet)
        return mark.passing(stretch.passed, stretch.end)

    def _forget_last_line(self, mark: Bookmark) -> None:
        """Undo the reading of any line that had no end, since it is about to be read again."""
        self._db.execute("DELETE FROM skipped WHERE seq >= ?", [mark.offset])
        on_it = self._db.execute("SELECT player FROM games WHERE seq >= ?", [mark.offset])
        for (player,) in on_it.fetchall():
            careers.start_over(self._db, player)
        self._db.execute("DELETE FROM games WHERE seq >= ?", [mark.offset])

    def _rows(self, items: Iterator[Item]) -> Iterator[tuple[object, ...]]:
        for place, number, value in items:
            score = scores.read(value)
            if isinstance(score, Fault):
                self._skip(number, place, score)
                continue
            yield (
                place,
                score.id,
                self._players.get(score.player) or self._meet(score.player),
                score.player.name,
                score.mode,
                int(score.practice),
                score.total,
                score.lost,
                score.day.toordinal(),
                score.opponent,
                score.opponent_total,
                score.rules,
                int(score.conceded),
                score.yowzies,
                int(score.bonus),
                int(score.late),
            )

    def _meet(self, player: Player) -> int:
        """The number of a player who has a new game."""
        key = fold(player.name), str(player.realm)
        found = self._db.execute("SELECT id FROM players WHERE folded = ? AND realm = ?", key)
        if row := found.fetchone():
            number = row[0]
        else:
            number = self._db.execute(
                "INSERT INTO players VALUES (NULL, ?, ?, NULL)", key
            ).lastrowid
        self._db.execute("INSERT OR IGNORE INTO unsummed VALUES (?)", [number])
        self._players[player] = number
        return int(number)

    def _skip(self, number: int, place: int, fault: Fault) -> None:
        if fault is Fault.TORN:  # nothing is lost: its game is posted again from the journal
            return
        added = self._db.execute(
            "INSERT OR IGNORE INTO skipped VALUES (?, ?, ?)", (number, place, fault.name)
        )
        late = self._db.execute("SELECT 1 FROM skipped LIMIT 1 OFFSET ?", [_LOGGED_LINES])
        if added.rowcount and not late.fetchone():
            log.warning("%s line %d %s; skipped", self._folder.scores, number, fault.value)

    def _apply_removals(self) -> None:
        db = self._db
        wanted = removals.read(self._folder).ids
        in_force = {game_id for (game_id,) in db.execute("SELECT id FROM removed")}
        db.executemany("INSERT INTO removed VALUES (?)", zip(sorted(wanted - in_force)))
        db.executemany("DELETE FROM removed WHERE id = ?", zip(in_force - wanted))
        touched: set[tuple[int]] = set()
        for game_id in wanted ^ in_force:
            touched.update(db.execute("SELECT player FROM games WHERE id = ?", [game_id]))
        for (player,) in touched:
            careers.start_over(db, player)
