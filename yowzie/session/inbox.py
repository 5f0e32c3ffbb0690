"""The tables that concern a caller, and telling them of a new one wherever they are."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from yowzie.changes import Changes
from yowzie.screens import words
from yowzie.session.visit import Visit
from yowzie.store.names import Player
from yowzie.store.records import StoreError
from yowzie.store.table import Table
from yowzie.terminal.keyed import Keyed


def waits_for(table: Table, player: Player | None) -> bool:
    number = table.seat_of(player)
    return number is not None and table.seats[number].to_play and not table.closed


async def own_tables(visit: Visit) -> list[Table]:
    """The player's current tables. A game that an earlier call left unposted is posted."""
    if visit.account.player is None:
        return []
    found = await visit.services.tables.current(visit.account.player)
    for table in found:
        if not table.closed:
            from yowzie.services.table_game import post_own_game  # most calls never need it

            with suppress(StoreError):
                await post_own_game(visit.services, visit.account, table)
    return found


@asynccontextmanager
async def hearing_invitations(visit: Visit) -> AsyncIterator[Changes]:
    """Give the caller notice of each invitation until the block ends, and announce it."""
    services, invited = visit.services, Changes()

    async def tell(ids: set[str]) -> None:
        from yowzie.services.live_table import names_at

        for table_id in sorted(ids):
            table, player = await services.tables.load(table_id), visit.account.player
            made_by_another = table.seat_of(player) != 0
            if made_by_another and waits_for(table, player) and not table.for_anybody:
                sender = words.short_name(names_at(table)[0])
                news = f"{sender} invites you to a table."
                visit.call.notify(
                    Keyed(f"{news} Press F at the menu.", f"{news} Tap Friends at the menu.")
                )
                invited.announce()

    def hear(ids: set[str]) -> None:
        services.background.start(tell(ids))

    async def listen(player: Player) -> None:
        with suppress(StoreError):  # the call goes on without notices
            await stack.enter_async_context(services.invitations.heard_by(player, hear))

    async with AsyncExitStack() as stack:
        await visit.once_named(listen)
        yield invited
