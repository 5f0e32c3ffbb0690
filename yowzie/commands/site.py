"""How a sysop's command finds the settings and the scores folder."""

import sys

from yowzie import config, log
from yowzie.config import FILE_NAME, Config
from yowzie.errors import printable
from yowzie.store.folder import Folder


def open_site(named: str | None) -> tuple[Config, Folder]:
    """Load the settings and find their folder. Only its owner logs, lest the log change hands."""
    settings = config.load(named)
    say_where_scores_are(settings)
    folder = Folder(settings.directory)
    log.send_to(log.SharedFile(None if folder.other_user() else settings.log, folder.path))
    return settings, folder


def say_where_scores_are(settings: Config) -> None:
    """Tell a sysop who is in the wrong folder why the scores are not the ones expected."""
    if settings.file is None:
        print(
            f"yowzie: there is no {FILE_NAME} here and no --config,"
            f" so the scores folder is {printable(str(settings.directory))}",
            file=sys.stderr,
            flush=True,
        )
