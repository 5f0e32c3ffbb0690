"""Keeps the bulletins up to date, in the background."""

import logging
from contextlib import suppress
from datetime import date
from pathlib import Path

from yowzie.config import Config
from yowzie.screens.bulletin import for_a_host
from yowzie.session.house import House
from yowzie.store import files
from yowzie.store.boards import Boards
from yowzie.store.folder import Folder
from yowzie.store.records import StoreError
from yowzie.store.scores import ScoreFile
from yowzie.terminal.document import document
from yowzie.terminal.glyphs import Charset

log = logging.getLogger(__name__)


def refresh(house: House) -> None:
    """Games that end while a rewrite is waiting its turn share that rewrite."""

    def rewrite(scores: ScoreFile) -> None:
        house.bulletins_due = False
        write(house.config, scores)

    async def errand() -> None:
        try:
            await house.with_scores(rewrite)
        except StoreError:
            house.bulletins_due = False

    if not house.bulletins_due and _wanted(house.config):
        house.bulletins_due = True
        house.errand(errand())


async def refresh_if_stale(house: House) -> None:
    if await house.on_disk(_are_stale, house.config):
        refresh(house)


def _are_stale(config: Config) -> bool:
    """Missing, or from an earlier day, whose daily dice and month may be over."""
    with suppress(OSError):
        days = (date.fromtimestamp(path.stat().st_mtime) for path, _ in _wanted(config))
        return any(day != date.today() for day in days)
    return Folder(config.directory).scores.exists()


def write(config: Config, scores: ScoreFile) -> None:
    # Reading under the lock means that the last process to write has seen every game.
    with files.locked(Folder(config.directory).bulletin_lock):
        lines = for_a_host(config.board_name, Boards(scores.read_all(), date.today()).every_board())
        for path, color in _wanted(config):
            charset = Charset(config.charset) if color else Charset.ASCII
            text = "".join(line + "\r\n" for line in document(lines, charset, color))
            try:
                files.replace(path, text.encode(charset.value), files.SHARED, sync=False)
            except OSError as error:
                log.error("the bulletin %s was not written: %s", path, error.strerror)


def _wanted(config: Config) -> list[tuple[Path, bool]]:
    both = (config.ansi_bulletin, True), (config.ascii_bulletin, False)
    return [(path, color) for path, color in both if path]
