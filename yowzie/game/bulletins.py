"""Keeps the bulletins up to date, in the background."""

import zlib

from yowzie.config import Config
from yowzie.game import bulletin_files
from yowzie.game.background import Background, DebouncedTask
from yowzie.game.bulletin_files import Contents
from yowzie.game.scoreboard import Scoreboard
from yowzie.game.storage import Storage
from yowzie.store import score_progress
from yowzie.store.results.queries import Boards


class Bulletins:
    def __init__(
        self, config: Config, storage: Storage, scoreboard: Scoreboard, background: Background
    ) -> None:
        self._config, self._storage, self._scoreboard = config, storage, scoreboard
        self._task = DebouncedTask(background, self._rewrite_if_stale)

    def refresh(self) -> None:
        """Rewrite them soon, if a game, a setting or the date has left them behind."""
        self._task.soon()

    async def _rewrite_if_stale(self) -> None:
        config, storage, ask = self._config, self._storage, self._scoreboard.ask
        as_written, in_a_league = await ask(lambda b: (self._as_written(b), b.in_a_league))
        if await storage.on_a_thread(bulletin_files.any_missing, config, in_a_league):
            if not storage.folder.scores.exists():
                return  # they first appear once a game has been finished
        elif as_written:
            return
        stamp, contents = await ask(lambda boards: (self._stamp(boards), Contents.of(boards)))
        all_written = await storage.on_a_thread(bulletin_files.write, config, contents)
        await storage.write(score_progress.note_bulletins, stamp if all_written else "")
        # Another process may have written later boards, just before we wrote these.
        if stamp != await ask(self._stamp):
            self.refresh()

    def _as_written(self, boards: Boards) -> bool:
        return score_progress.bulletins_noted(boards.db) == self._stamp(boards)

    def _stamp(self, boards: Boards) -> str:
        """A checksum of all that the bulletins are made from."""
        config = self._config
        shown = config.board_name, config.rules, config.ranked, config.charset, config.cup
        files = config.ansi_bulletin, config.ascii_bulletin
        sources = score_progress.edition(boards.db), boards.today, shown, files
        return f"{zlib.crc32(ascii(sources).encode()):08x}"
