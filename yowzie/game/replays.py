"""Fetches a stored game for somebody who wants to replay it, if they may see it."""

from datetime import date
from typing import NamedTuple

from yowzie import dates
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.rules.game import Game
from yowzie.store import score_file
from yowzie.store.modes import Mode
from yowzie.store.results.finished import Finished
from yowzie.store.tables import NoSuchTable
from yowzie.store.visibility import SharedWith, Viewer, visible


class Seen(NamedTuple):
    """A finished game that a player may replay."""

    game: Game | None  # None if some of its dice can still be played
    shared: SharedWith


async def seen_by(services: Services, account: Account, found: Finished, game_id: str) -> Seen:
    """A finished game, if the player may see all of it. Raises StoreError."""
    game = await services.storage.read(score_file.game_at, game_id)
    shared = await _shared_with(services, found)
    played: tuple[date, ...] = (found.day,) if found.had_that_day else ()
    viewer = Viewer(account.player, dates.today(), await account.load(Mode.DAILY), played)
    shown = visible(game, found.owner.player, shared, viewer)
    return Seen(game if shown == game else None, shared)


async def _shared_with(services: Services, found: Finished) -> SharedWith:
    if found.mode is Mode.DAILY:
        return found.day
    if found.mode is not Mode.TABLE:
        return None
    try:
        await services.tables.settle()
        return await services.tables.load(found.table)
    except NoSuchTable:
        return None  # its lines came from elsewhere, so nobody can play its dice here
