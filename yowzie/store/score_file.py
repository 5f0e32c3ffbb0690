"""scores.jsonl and the database: posting games, and taking the file's lines into `games`.

The file is the record of finished games, and only an erasure rewrites it. The database knows how
much of it is taken in. More is taken in as it comes; a file that is shorter, or whose last
stretch has changed, is read again from its start.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence

from yowzie.rules.game import Game
from yowzie.store import jsonlines, players, records, scores
from yowzie.store.database import Database
from yowzie.store.errors import Damaged, StoreError, Unreplayable
from yowzie.store.folder import Folder
from yowzie.store.jsonlines import Fault, Item
from yowzie.store.names import Player
from yowzie.store.records import Record
from yowzie.store.score_progress import (
    Progress,
    checksum_before,
    new_edition,
    opened,
    progress,
    start_over,
)
from yowzie.store.scores import Score
from yowzie.system import sync_folder
from yowzie.system.new_files import private_opener

# More would swamp the log. `yowzie check` lists them all.
_LOGGED_LINES = 20
# A place is past the start of its line by one for each game that an editor has joined before it.
_MOST_ON_A_LINE = 1024

log = logging.getLogger(__name__)


KnownPlayers = dict[tuple[Player, str | None], int]  # row ids, by the name and id on a line


def take_in_some(db: Database, up_to: int | None = None, known: KnownPlayers | None = None) -> int:
    """Take in the next stretch of the file, or of its first `up_to` bytes.

    Returns roughly how many lines that was, which is 0 only if there was nothing to do.
    Calls within one transaction may share `known`, so that each player is looked up once.
    """
    done, began_again = progress(db), False
    with opened(db.folder) as file:
        size = file.seek(0, os.SEEK_END) if up_to is None else up_to
        if size < done.size or checksum_before(file, done.size) != done.checksum:
            start_over(db)
            done, began_again = progress(db), True
        if size == done.size:
            return int(began_again)
        items, passed, end = jsonlines.read_stretch(file, done.offset, done.lines, size)
        checksum = checksum_before(file, end)
    if done.offset < done.size:  # the last line had no end, and is read again
        db.run("DELETE FROM skipped WHERE line > ?", done.lines)
    db.executemany(
        "INSERT OR IGNORE INTO games VALUES (?1, ?2,"
        " coalesce((SELECT player FROM owners WHERE id = ?2), ?3),"
        " ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)",
        _rows(db, items, {} if known is None else known),
    )
    db.run(
        "INSERT OR IGNORE INTO unsummed SELECT DISTINCT scopes.id, player"
        " FROM scopes CROSS JOIN games NOT INDEXED WHERE seq >= ?",
        done.offset,
    )
    db.run("UPDATE scopes SET complete = FALSE")
    lines = passed.count(b"\n")
    now = Progress(done.offset + len(passed), done.lines + lines, end, checksum)
    db.run("UPDATE progress SET offset = ?, lines = ?, size = ?, checksum = ?", *now)
    new_edition(db)
    return lines or 1


def take_in_all(db: Database) -> None:
    """Take in the rest of the file, for a decision that must miss no posted game."""
    known: KnownPlayers = {}
    while take_in_some(db, known=known):
        pass


def add_missing_players(db: Database) -> None:
    """Give a row to each player whom only the file knows, under the name of their latest game.

    Otherwise one who has been renamed would get back a name that somebody else has taken since.
    """
    latest: dict[str, Score] = {}
    with opened(db.folder) as file:
        for line in iter(lambda: file.readline(jsonlines.STRETCH_BYTES), b""):
            for value in jsonlines.on_line(line.rstrip(b"\n")) if b'"player"' in line else ():
                if isinstance(score := scores.read(value), Score) and score.uid:
                    latest[score.uid] = score
    for score in latest.values():
        _player_of(db, score)


def post(db: Database, lines: Sequence[tuple[int, Record]]) -> None:
    """Add games to the file, each given with its player's id, and mark them as posted.

    The lines are on the disk before the transaction ends. If the process dies in between, they
    are found there when the games are posted again, and are not added twice.
    """
    take_in_some(db)
    new = []
    for number, line in lines:
        if not _is_in_the_file(db, line["id"]):
            uid = db.value("SELECT uid FROM players WHERE id = ?", number)
            whole = scores.completed(line, players.with_id(db, number), uid)
            new.append(records.encode(whole, scores.VERSION))
        db.run("UPDATE saved_games SET posted = TRUE WHERE id = ?", line["id"])
    _append(db.folder, b"".join(new))
    take_in_some(db)


def post_own(db: Database, login: players.Login, line: Record) -> None:
    """Post a line of a call's own game, unless another call has."""
    # Even if the name has since been banned or renamed: the game was finished in good standing.
    game_id = line["id"].removesuffix(scores.CONCEDED)
    row = db.row("SELECT player, posted FROM saved_games WHERE id = ?", game_id)
    number, posted = row or (players.register(db, login), False)
    if not posted:
        post(db, [(number, line)])


def game_at(db: Database, game_id: str) -> Game:
    """A finished game, replayed from its line. Raises StoreError."""
    try:
        return scores.replayed(line_of(db, game_id))
    except Damaged:
        raise Unreplayable from None


def line_of(db: Database, game_id: str) -> Record:
    """A posted game's line. Raises StoreError."""
    place = db.value("SELECT seq FROM games WHERE id = ?", game_id) or 0
    with opened(db.folder) as file:
        start = file.seek(max(0, place - _MOST_ON_A_LINE))
        file.seek(start + file.read(place - start).rfind(b"\n") + 1)
        line = file.readline(jsonlines.STRETCH_BYTES)
    for value in jsonlines.on_line(line.rstrip(b"\n")):
        score = scores.read(value)
        if isinstance(score, Score) and score.id == game_id:
            return records.checked(value, scores.VERSION)
    raise StoreError("the score file has just been changed")


def skipped(db: Database) -> dict[int, Fault]:
    """The lines that were not understood, by number."""
    rows = db.rows("SELECT line, fault FROM skipped ORDER BY line")
    return {number: Fault[name] for number, name in rows}


def _is_in_the_file(db: Database, game_id: str) -> bool:
    if db.value("SELECT 1 FROM games WHERE id = ?", game_id):
        return True
    # While a long file is being taken in, a post that was cut short is near its end.
    with opened(db.folder) as file:
        file.seek(max(progress(db).offset, file.seek(0, os.SEEK_END) - jsonlines.STRETCH_BYTES))
        lines = [line for line in file.read().split(b"\n") if game_id.encode() in line]
    found = (scores.read(value) for line in lines for value in jsonlines.on_line(line))
    return any(isinstance(score, Score) and score.id == game_id for score in found)


def _append(folder: Folder, lines: bytes) -> None:
    """Add lines and sync them. A torn last line is ended first, so that it spoils no other."""
    with open(folder.scores, "a+b", opener=private_opener) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        file.write(lines if file.read(1) in (b"", b"\n") else b"\n" + lines)
        file.flush()
        os.fsync(file.fileno())
    if not size:
        sync_folder(folder.path)


def _rows(db: Database, items: Iterable[Item], known: KnownPlayers) -> Iterator[tuple[object, ...]]:
    """The rows of `games` for some lines."""
    for place, line, value in items:
        score = scores.read(value)
        if isinstance(score, Fault):
            _skip(db, line, score)
            continue
        whose = score.player, score.uid
        if whose not in known:
            known[whose] = _player_of(db, score)
        yield (
            *(place, score.id, known[whose], score.mode, score.practice, score.total, score.lost),
            *(score.day.toordinal(), score.opponent, score.opponent_total, score.rules),
            *(score.conceded, score.yowzies, score.bonus, score.counts, score.zeros),
        )


def _player_of(db: Database, score: Score) -> int:
    """The id of the player whom a line names, who is added if need be."""
    known = score.uid and db.value("SELECT id FROM players WHERE uid = ?", score.uid)
    if number := known or players.find(db, score.player):
        return int(number)
    return players.find_or_add(db, score.player, score.uid)


def _skip(db: Database, line: int, fault: Fault) -> None:
    if fault is Fault.TORN:  # nothing is lost: its game is still saved, and is posted again
        return
    is_new = db.run("INSERT OR IGNORE INTO skipped VALUES (?, ?)", line, fault.name)
    if is_new and not db.value("SELECT 1 FROM skipped LIMIT 1 OFFSET ?", _LOGGED_LINES):
        log.warning("%s line %d %s; skipped", db.folder.scores, line, fault.value)
