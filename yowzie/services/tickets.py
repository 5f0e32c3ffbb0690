"""Lets a browser back in on a ticket."""

from contextlib import suppress

from yowzie.services.shared import Services
from yowzie.store import tickets
from yowzie.store.folder import PlayerFiles
from yowzie.store.players import Shut
from yowzie.store.records import StoreError


async def holder(services: Services, ticket: str) -> PlayerFiles | None:
    """Whom a ticket admits. If that cannot be found out, the caller simply signs in."""
    with suppress(StoreError, Shut):
        return await services.storage.files.run(tickets.holder, services.storage.folder, ticket)
    return None
