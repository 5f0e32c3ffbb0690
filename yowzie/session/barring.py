"""Ends a call whose player is banned or renamed, even while it is idle."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from yowzie.dialog.ending import Ending
from yowzie.session.visit import Visit
from yowzie.store import bans
from yowzie.store.files import Stamp
from yowzie.store.players import Banned, BeingRenamed, Shut, Taken
from yowzie.store.records import StoreError

_KEY = "bans and renames"


def ending_for(why: Shut) -> Ending:
    if isinstance(why, Taken):
        return Ending.NAME_TAKEN
    if isinstance(why, Banned):
        return Ending.BANNED
    return Ending.BEING_RENAMED if isinstance(why, BeingRenamed) else Ending.RENAMED


@asynccontextmanager
async def heeding_the_sysop(visit: Visit) -> AsyncIterator[None]:
    """End the call if need be, until the block ends.

    The process looks for a ban or rename of anybody. Only after one does a call look at its own.
    """
    services, folder = visit.services, visit.services.storage.folder

    def glance(_: object) -> object:
        return bans.file_names(folder), Stamp.at(folder.renamed)

    async def look() -> None:
        try:
            await visit.account.admit()
        except Shut as why:
            visit.call.end(ending_for(why))

    async with AsyncExitStack() as stack:
        with suppress(StoreError):  # then the call ends at its next move instead
            following = services.follower.follow(_KEY, glance, glance, urgent=False)
            changes = (await stack.enter_async_context(following)).changes
            stack.enter_context(changes.heard_by(lambda: services.background.start(look())))
        yield
