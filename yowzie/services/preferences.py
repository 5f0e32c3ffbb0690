"""Stores the changes that one call makes to a player's settings."""

import asyncio
from contextlib import suppress
from functools import partial

from yowzie.services.background import Background
from yowzie.services.storage import AGAIN_SECONDS, Lane
from yowzie.store import players
from yowzie.store.folder import PlayerFiles
from yowzie.store.players import Change, Profile
from yowzie.store.records import Busy, InUse


class Preferences:
    """A change that another program's hold on the file keeps out is stored once it lets go."""

    def __init__(self, disk: Lane, background: Background) -> None:
        self._disk, self._background = disk, background
        self._late: list[Change] = []

    async def store(self, mine: PlayerFiles, change: Change) -> None:
        """Store a change.

        Raises InUse if the change has to wait. It is lost if the process ends first.
        """
        if self._late:
            self._late.append(change)
            raise InUse(mine.profile)
        try:
            await self._disk.run(players.update, mine, change)
        except InUse:
            self._late.append(change)
            self._background.start(self._keep_trying(mine))
            raise

    async def _keep_trying(self, mine: PlayerFiles) -> None:
        try:
            while self._late:
                await asyncio.sleep(AGAIN_SECONDS)
                changes = tuple(self._late)
                with suppress(Busy):
                    await self._disk.try_once(players.update, mine, partial(_in_turn, changes))
                    del self._late[: len(changes)]
        finally:
            self._late.clear()


def _in_turn(changes: tuple[Change, ...], profile: Profile) -> Profile:
    for change in changes:
        profile = change(profile)
    return profile
