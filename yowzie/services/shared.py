"""The services of one process, made together and closed together."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

from yowzie.config import Config
from yowzie.services.background import Background
from yowzie.services.bulletins import Bulletins
from yowzie.services.following import Follower
from yowzie.services.invitations import Invitations
from yowzie.services.presence import Presence
from yowzie.services.quota import Quota
from yowzie.services.scoreboard import Scoreboard
from yowzie.services.storage import Storage
from yowzie.services.tables import Tables
from yowzie.services.thinking import Thinker
from yowzie.store.folder import Folder

if TYPE_CHECKING:
    from yowzie.services.registry import Registry

GAMES_AN_HOUR = 300
_WATCHERS_AT_A_TIME = 16


class Services:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.background = Background()
        self.storage = Storage(Folder(config.directory))
        self.art_lane = self.storage.lane()  # one thread, so that art is laid out only once
        self.thinker = Thinker()
        # Where callers take turns: for a first screen or menu, which costs as much as ten keys,
        # for each key of a long paste, and for each move of a game that they watch.
        self.arriving, self.pasting = asyncio.Lock(), asyncio.Lock()
        self.watching = asyncio.Semaphore(_WATCHERS_AT_A_TIME)
        self.scoreboard = Scoreboard(self.storage, self.background, config)
        self.bulletins = Bulletins(config, self.storage, self.scoreboard, self.background)
        self.finished_games = Quota(config, GAMES_AN_HOUR, "games")
        self.follower = Follower(self.storage.files, self.storage.lane())
        self.presence = Presence(self.storage, self.follower, self.background)
        self.invitations = Invitations(self.storage, self.follower, self.background)
        self.tables = Tables(
            self.storage,
            self.background,
            self.follower,
            self.presence,
            self.thinker,
            self.scoreboard,
            self.bulletins,
        )

    @cached_property
    def registry(self) -> "Registry":
        from yowzie.services.registry import Registry  # a BBS vouches for its callers' names

        return Registry(self.config, self.storage, self.scoreboard)

    async def close(self, seconds: float) -> None:
        """Give background work a little time. What is cut short is taken up on a later call."""
        self.scoreboard.wind_down()
        self.bulletins.wind_down()
        await self.background.close(seconds)
        self.storage.close()
