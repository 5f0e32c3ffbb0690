"""How a sysop's command finds the settings and opens the database."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from yowzie import config, dates, log
from yowzie.commands.progress import progress
from yowzie.config import FILE_NAME, Config
from yowzie.errors import Problem, printable
from yowzie.game import bulletin_files
from yowzie.store import lock, making, snapshots, table_status, visits
from yowzie.store.database import Database
from yowzie.store.errors import Busy, DiskFailure
from yowzie.store.folder import Folder
from yowzie.store.importer import old_files
from yowzie.store.names import Player
from yowzie.store.opening import open_database
from yowzie.store.results import summing
from yowzie.store.results.queries import Boards, Question

T = TypeVar("T")

# A server lets go of the database a second after its last caller has left.
LEAVING_SECONDS = 3.0


class Site:
    """The settings and the database, as a command has them. It waits while others write."""

    def __init__(self, settings: Config, db: Database) -> None:
        self.settings, self.db = settings, db

    def ask(self, question: Question[T], player: Player | None = None) -> T:
        """Answer a question about the scores, bringing their sums up to date first."""
        rules, ranked = self.settings.rules, self.settings.ranked

        def answer(db: Database) -> list[T]:
            scope = summing.up_to_date(db, rules, ranked)
            return [question(Boards(db, scope, dates.today(), player))] if scope else []

        while not (answered := self.db.reading(answer)):
            with progress("Counting the scores") as report:
                summing.catch_up(self.db, rules, ranked, report)
        return answered[0]

    def catch_up(self) -> None:
        """Take in whatever has been added to the score file."""
        self.ask(lambda boards: None)

    def end_any_cup_round(self) -> None:
        """End a round of the cup that is due. If that fails, the cup stays as it last stood."""
        if self.settings.cup and self.db.reading(table_status.a_cup_round_has_ended):
            from yowzie.game.cup import advance  # which loads the coach

            with suppress(Busy, DiskFailure):
                self.db.writing(advance)

    def rewrite_bulletins(self) -> None:
        if self.db.folder.scores.exists():
            bulletin_files.write(self.settings, self.ask(bulletin_files.Contents.of))


def load_settings(named: str | None) -> tuple[Config, Folder]:
    """Load the settings and start the log. Raises Problem unless this user may use their folder."""
    settings = config.load(named)
    say_where_scores_are(settings)
    folder = Folder(settings.directory)
    folder.check_drive()
    folder.refuse_other_users()
    log.send_to(log.SharedFile(settings.log, folder.path))
    return settings, folder


@contextmanager
def open_site(named: str | None, making_it: bool = False) -> Iterator[Site]:
    """Open the database. Where nothing was ever stored, only `making_it` leaves one behind."""
    settings, folder = load_settings(named)
    if making_it or _has_anything(folder):
        with closing(lock.waiting(lambda: open_database(folder, settings.time_zone))) as opened:
            if opened.db.reading(visits.has_old_addresses):  # on a site that nobody calls
                with suppress(Busy, DiskFailure):
                    opened.db.writing(visits.forget_old_addresses)
            opened.db.wait_when_busy()
            yield Site(settings, opened.db)
    else:
        with closing(Database(folder, None)) as db:
            making.fill_anew(db, settings.time_zone)
            yield Site(settings, db)


@contextmanager
def with_nobody_on(folder: Folder) -> Iterator[None]:
    """Keep every other process away from the database. Raises Problem if any is using it."""
    folder.prepare()
    old_files.refuse_if_in_use(folder)
    try:
        held = lock.waiting(lambda: lock.take(folder, exclusive=True), LEAVING_SECONDS)
    except Busy:
        raise Problem(
            "somebody is on, or another command is running; close the door and stop the server,"
            " and try again"
        ) from None
    with closing(held):
        yield


def say_where_scores_are(settings: Config) -> None:
    """Tell a sysop who is in the wrong folder why the scores are not the ones expected."""
    if settings.file is None:
        print(
            f"yowzie: there is no {FILE_NAME} here and no --config,"
            f" so the scores folder is {printable(str(settings.directory))}",
            file=sys.stderr,
            flush=True,
        )


def _has_anything(folder: Folder) -> bool:
    """Whether this release or an earlier one has stored anything in a folder."""
    ours = folder.database, folder.next_database, folder.scores
    return any(path.exists() for path in ours) or bool(
        snapshots.newest_first(folder) or old_files.find(folder)
    )
