"""The services of one process, made together and closed together."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

from yowzie.config import Config
from yowzie.game.background import Background, DebouncedTask
from yowzie.game.bulletins import Bulletins
from yowzie.game.coach_runner import CoachRunner
from yowzie.game.presence import Presence
from yowzie.game.quota import Quota
from yowzie.game.scoreboard import Scoreboard
from yowzie.game.storage import Storage
from yowzie.game.tables import Tables
from yowzie.game.updates import Updates
from yowzie.store.opening import Opened

if TYPE_CHECKING:
    from yowzie.game.registry import Registry

__all__ = ["Opened", "Services"]

GAMES_AN_HOUR = 300
GUESTS_AN_HOUR = 300
_WATCHERS_AT_A_TIME = 16


class Services:
    def __init__(self, config: Config, opened: Opened | None = None) -> None:
        """Make ready to use a site. Pass `opened` if its database is open already."""
        self.config = config
        self.background = Background()
        self.storage = Storage(config, opened)
        self.coach = CoachRunner()
        # Where callers take turns: for a first screen or menu, which costs as much as ten keys,
        # for each key of a long paste, and for each move of a game that they watch.
        self.arriving, self.pasting = asyncio.Lock(), asyncio.Lock()
        self.watching = asyncio.Semaphore(_WATCHERS_AT_A_TIME)
        self.callers_at_the_menu = 0
        self.scoreboard = Scoreboard(self.storage, self.background, config)
        self.bulletins = Bulletins(config, self.storage, self.scoreboard, self.background)
        self.snapshot = DebouncedTask(self.background, self._take_a_snapshot_if_due)
        self.updates = Updates(self.storage)
        self.finished_games = Quota(config, GAMES_AN_HOUR, "games")
        self.guests = Quota(config, GUESTS_AN_HOUR, "guests")
        self.presence = Presence(self.storage, self.background)
        self.tables = Tables(
            self.storage,
            self.background,
            self.presence,
            self.coach,
            self.scoreboard,
            self.bulletins,
            config.cup,
        )

    @cached_property
    def registry(self) -> "Registry":
        from yowzie.game.registry import Registry  # a BBS vouches for its callers' names

        return Registry(self.config, self.storage, self.scoreboard, self.snapshot)

    async def close(self, seconds: float) -> None:
        """Give background work a little time. What is cut short is taken up on a later call."""
        clock = asyncio.get_running_loop().time
        give_up = clock() + seconds
        await self.background.close(seconds)
        await self.storage.close(give_up - clock())

    async def _take_a_snapshot_if_due(self) -> None:
        from yowzie.store import snapshots  # which a door needs only once its menu is up

        if not (await self.storage.read(snapshots.path_for_now)).exists():
            await self.storage.with_own_connection(snapshots.take_if_due)
