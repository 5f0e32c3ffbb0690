"""The index as the rest of the program uses it: ask it a question, or advance it a step."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable
from functools import cached_property
from typing import BinaryIO, Generic, NamedTuple, TypeVar

from yowzie import dates
from yowzie.store import files
from yowzie.store.files import Append, Stamp
from yowzie.store.folder import Folder
from yowzie.store.index.bookmark import Backlog, Bookmark, share_done
from yowzie.store.index.database import Deleted, Private, Shared, Unavailable, Unusable
from yowzie.store.index.queries import Boards
from yowzie.store.modes import OWN_MODES
from yowzie.store.names import Player
from yowzie.store.records import Busy, StoreError

T = TypeVar("T")
Question = Callable[[Boards], T]

# The first step of a long backlog ends this soon, so that there is progress to show.
_STEP_SECONDS = 1.0
# Later steps are this many times as long, since each reads much of the index and writes it twice.
# They must stay well within files.LOCK_SECONDS, or other processes would take this one for stuck.
_LATER_STEP_FACTOR = 3
# Enough for the games that end during one step, on the busiest server.
_REMEMBERED_APPENDS = 100
# If this many new indexes in a row give no answer, the fault is not in the file.
_MOST_REBUILDS = 5

log = logging.getLogger(__name__)


class Answer(Generic[T]):
    def __init__(self, value: T, backlog: Backlog) -> None:
        self.value = value
        self.backlog = backlog  # none, or chores


class Behind(NamedTuple):
    """There is no answer until the index has caught up."""

    backlog: Backlog


class Index:
    """The boards of one rule set, where the `ranked` kinds of game count for the best scores.

    One thread may `ask` while another is in `advance`.
    """

    def __init__(
        self, folder: Folder, rules: str = "classic", ranked: tuple[str, ...] = OWN_MODES
    ) -> None:
        self.done = 0.0  # the share of a long backlog
        self.stopping = False  # set this to have a step commit what it has done
        self._folder, self._rules, self._ranked = folder, rules, ranked
        self._shared = Shared(folder, rules, ranked)
        self._database: Shared | Private = self._shared
        self._appends: dict[Stamp, Stamp] = {}
        self._unusable: tuple[Stamp, str] | None = None  # the index's file when found so, and why
        self._rebuilds = 0
        self._left = Backlog.NONE  # after this process's latest step
        self._stalled: tuple[Stamp, float] | None = None  # that file, unchanged since that time

    @cached_property
    def _empty(self) -> Private:
        """What answers while there is no score file."""
        return Private()

    def note(self, append: Append) -> None:
        """Take word that this process added to the score file, which spares checking the rest."""
        self._appends[append.before] = append.after
        if len(self._appends) > _REMEMBERED_APPENDS:
            del self._appends[next(iter(self._appends))]

    def keep_private(self) -> None:
        """From now on, write nothing in the scores folder."""
        self._database = Private(self._shared)

    def ask(self, question: Question[T], player: Player | None = None) -> Answer[T] | Behind:
        """Answer a question about the boards as a player sees them, if that can be done now."""
        if not self._folder.scores.exists():
            with self._empty.writing(afresh=False) as db:
                return Answer(question(self._boards(db, player)), Backlog.NONE)
        try:
            with self._database.reading() as db, open(self._folder.scores, "rb") as file:
                mark = self._present(Bookmark.load(db), file)
                backlog = mark.backlog(self._folder.amendments())
                if backlog is Backlog.LONG:
                    self.done = share_done(db, mark)
                if backlog in (Backlog.SHORT, Backlog.LONG):
                    return Behind(backlog)
                answer = Answer(question(self._boards(db, player)), backlog)
                self._rebuilds = 0
                return answer
        except Unusable as why:
            self._unusable = Stamp.at(self._shared.path), str(why)
        except (Busy, Unavailable):
            pass
        from_nothing = Bookmark(Stamp.at(self._folder.scores)).backlog(Stamp())
        return Behind(Backlog.LONG if from_nothing is Backlog.LONG else Backlog.SHORT)

    def advance(self) -> Backlog:
        """Take one step, and return what is left. Raises Busy while another process takes one."""
        if not self._folder.scores.exists():
            return Backlog.NONE
        try:
            return self._step()
        except Unusable as why:
            self._unusable = Stamp.at(self._shared.path), str(why)
        except Deleted:
            pass
        except Busy:
            if not self._other_process_is_stuck():
                raise
            self._do_without("another process holds it, and gets nowhere")
        except (Unavailable, OSError) as why:
            if self._folder.scores.exists():
                self._do_without(str(why))
        return Bookmark(Stamp.at(self._folder.scores)).backlog(Stamp())

    def caught_up(
        self,
        question: Question[T],
        player: Player | None = None,
        progress: Callable[[float], object] = lambda done: None,
    ) -> T:
        """Answer a question once no work is left. For commands, which serve nobody meanwhile."""
        while True:
            reply: Answer[T] | Behind = self.ask(question, player)
            if isinstance(reply, Answer) and reply.backlog is Backlog.NONE:
                return reply.value
            progress(self.done)
            try:
                self.advance()
            except Busy:
                time.sleep(files.LOCK_RETRY_SECONDS)

    def _boards(self, db: sqlite3.Connection, player: Player | None) -> Boards:
        return Boards(db, self._rules, dates.today(), player, self._ranked, self._folder)

    def _step(self) -> Backlog:
        from yowzie.store.index.upkeep import Step  # which an index that is up to date never needs

        unusable = self._unusable
        # If the file has changed since it was found wanting, another process has seen to it.
        afresh = unusable is not None and unusable[0] == Stamp.at(self._shared.path)
        factor = _LATER_STEP_FACTOR if self._left is Backlog.LONG else 1
        give_up = time.monotonic() + _STEP_SECONDS * factor

        def enough() -> bool:
            return self.stopping or time.monotonic() > give_up

        with self._database.writing(afresh) as db, open(self._folder.scores, "rb") as file:
            self._unusable = self._stalled = None
            if afresh and unusable:
                self._count_rebuild(unusable[1])
            stored, removals = Bookmark.load(db), self._folder.amendments()
            step = Step(db, self._folder, file, self._rules, self._ranked, enough)
            mark = step.take(self._present(stored, file), removals)
            if mark != stored:
                mark.save(db)
            self.done = share_done(db, mark)
        self._left = mark.backlog(removals)
        return self._left

    def _present(self, mark: Bookmark, file: BinaryIO) -> Bookmark:
        return mark.seeing(file, Stamp.of(os.fstat(file.fileno())), self._appends)

    def _count_rebuild(self, why: str) -> None:
        log.info("the index is being rebuilt: %s", why)
        self._rebuilds += 1
        if self._rebuilds > _MOST_REBUILDS:
            self._rebuilds = 0
            raise StoreError("the index of the scores cannot be built")

    def _other_process_is_stuck(self) -> bool:
        stamp, now = Stamp.at(self._shared.path), time.monotonic()
        if self._stalled is None or self._stalled[0] != stamp:
            self._stalled = stamp, now
        return now - self._stalled[1] > files.LOCK_SECONDS

    def _do_without(self, why: str) -> None:
        """Go on with an index of our own, as a user must who can only read the folder."""
        for path in (self._folder.scores, self._folder.removed, self._folder.renamed):
            if path.exists():
                path.open("rb").close()  # if that is what failed, no index can help
        if self._database is not self._shared:
            raise StoreError("there is no room for an index of the scores")
        log.warning("%s cannot be written (%s); using a private one", self._shared.path, why)
        self.keep_private()
