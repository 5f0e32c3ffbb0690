"""How a command asks about the scores."""

from typing import TypeVar

from yowzie.commands.progress import progress
from yowzie.config import Config
from yowzie.store.folder import Folder
from yowzie.store.index.index import Index, Question
from yowzie.store.names import Player

T = TypeVar("T")


class Scores:
    def __init__(self, folder: Folder, settings: Config) -> None:
        folder.check_drive()
        self._index = Index(folder, settings.rules, settings.ranked)
        if folder.other_user():
            self._index.keep_private()

    def ask(self, question: Question[T], player: Player | None = None) -> T:
        """Answer a question, bringing the index up to date first."""
        with progress("Indexing the scores") as report:
            return self._index.caught_up(question, player, report)
