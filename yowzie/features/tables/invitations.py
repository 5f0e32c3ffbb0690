"""The tables that concern a caller, and telling them of a new one wherever they are."""

from typing import TYPE_CHECKING

from yowzie.features.visit import Visit
from yowzie.store import table_status
from yowzie.store.modes import Stakes
from yowzie.store.names import Player
from yowzie.ui.fitting import short_name
from yowzie.ui.text import Text

if TYPE_CHECKING:
    from yowzie.store.table import Table


def waits_for(table: "Table", player: Player | None) -> bool:
    """Whether it is the player's move at a table."""
    number = table.seat_of(player)
    is_on = not (table.closed or table.stakes is Stakes.UNDECIDED)
    return number is not None and table.seats[number].to_play and is_on


def _notice(table: "Table") -> str:
    from yowzie.features.tables import stakes  # which a door's menu does not need
    from yowzie.game.live_table import names_at

    names = [short_name(name) for name in names_at(table)]
    if table.stakes is Stakes.CUP:
        return "Your next game in the cup is ready."
    if table.is_a_challenge:
        return f"{names[-1]} took your challenge; {stakes.in_brief(table)}."
    return f"{names[0]} invites you to a table."


async def hear_invitations(visit: Visit, player: Player) -> None:
    """Until the call ends, give notice of each new invitation, for as long as it stands."""
    services = visit.services
    invitations = await visit.exit_stack.enter_async_context(
        services.storage.follow(
            table_status.invitations_of(player), lambda db, _: table_status.invitations(db, player)
        )
    )
    known = invitations.value
    told = ""  # the table of the latest notice

    async def tell(table_id: str) -> None:
        nonlocal told
        notice = _notice(await services.tables.load(table_id))
        await visit.count_waiting()
        if table_id in known and visit.call.display.address != f"t/{table_id}":
            told = table_id
            visit.call.notify(Text(notice, keys="Press F at the menu."))

    def hear() -> None:
        nonlocal known
        for table_id in sorted(invitations.value - known):
            services.background.start(tell(table_id))
        if gone := known - invitations.value:
            services.background.start(visit.count_waiting())
            if told in gone:
                visit.call.withdraw_notice()
        known = invitations.value
        visit.invitations.announce()

    invitations.changes.always_tell(hear)
    visit.exit_stack.callback(invitations.changes.forget, hear)
