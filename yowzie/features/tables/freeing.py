"""Freeing seats at a table of one's own making, so that the table waits for them no longer."""

from yowzie import dates, words
from yowzie.features import lists
from yowzie.features.visit import Visit
from yowzie.game.live_table import names_at
from yowzie.store import invitations, table_seats
from yowzie.store.database import Database
from yowzie.store.invitations import MOST_IN_ALL, Invitation
from yowzie.store.names import Player
from yowzie.store.table import made_at
from yowzie.ui.fitting import short_name
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Name, Text, good

_NONE = Text("There is no seat to free.")
_NAME_COLUMNS = 24


def can_free(db: Database, maker: Player) -> bool:
    return bool(invitations.to_free(db, maker, 1))


async def free_a_seat(visit: Visit) -> Text:
    """Ask which seat, and free it. Returns what to say. Raises StoreError."""
    login, storage = visit.account.login, visit.services.storage
    listed = lists.LiveList[Invitation](visit, lambda each: f"{each.table.id}-{each.seat}")

    async def read_page(number: int) -> lists.Page[Invitation]:
        found = await storage.read(invitations.to_free, login.player, MOST_IN_ALL)
        page, shown = lists.page_of(found, number)
        choices = [_choice(each) for each in shown]
        view = lists.view("Friends", choices, "Free whose seat?", "free", page, when_empty=_NONE)
        return view, page, shown

    if not (key := await listed.choose(read_page, SILENCE)).isdigit():
        return SILENCE
    table, seat = listed.picked(key)
    if seat is None:
        return await close_to_newcomers(visit, table.id)
    await storage.write_synced(table_seats.free_seat, table.id, login, seat)
    return good(f"The table no longer waits for {short_name(names_at(table)[seat])}.")


async def close_to_newcomers(visit: Visit, table_id: str) -> Text:
    """Let nobody else join a table. Returns what to say. Raises StoreError."""
    services = visit.services
    await services.storage.write_synced(
        table_seats.close_to_newcomers, table_id, visit.account.login
    )
    await services.tables.settle()
    return good("The table is closed to newcomers.")


def _choice(invitation: Invitation) -> Choice:
    table, seat = invitation
    names = names_at(table)
    others = [name for n, name in enumerate(names) if n not in (0, seat)]
    company = f"with {words.listed(others, _NAME_COLUMNS) if others else 'nobody yet'}"
    day = words.month_and_day(dates.day_of(made_at(table.id)))
    if seat is None:
        return Choice("", "Close to newcomers", f"made {day}, {company}")
    return Choice("", Name(names[seat]), f"invited {day}, {company}")
