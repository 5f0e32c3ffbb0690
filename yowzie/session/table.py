"""Coming to a table: making one, taking a seat, and a rematch. `sitting.py` does the rest."""

from collections.abc import Awaitable, Sequence

from yowzie import dates
from yowzie.rules.game import Game
from yowzie.screens.frame import Message, trouble
from yowzie.services.quota import TooSoon
from yowzie.services.table_game import TableGame
from yowzie.session.beginning import BackToMenu, next_number
from yowzie.session.sitting import Sitting
from yowzie.session.visit import Visit
from yowzie.store import seeds, tables
from yowzie.store.records import StoreError
from yowzie.store.table import Seat, Table

MOST_UNFINISHED = 20


async def message_from(flow: Awaitable[Message]) -> Message:
    """Run a flow that has to do with tables, and return what to say of how it went."""
    try:
        return await flow
    except BackToMenu as back:
        return back.message
    except tables.Refused as refusal:
        return trouble(str(refusal))
    except TooSoon as error:
        return trouble(f"Sorry, {error}.")
    except StoreError as error:
        return trouble(f"That table cannot be used now: {error}.")


async def make_table(visit: Visit, guests: Sequence[Seat]) -> str:
    """Make a table for some guests or, with none, for anybody. Returns its id."""
    account, services = visit.account, visit.services
    await _next_number(visit)
    await account.register()
    invited = {seat.player.key for seat in guests if seat.player}
    if invited & account.friends.muted:  # to invite somebody is to want to hear from them again
        await account.change_friends(lambda kept: kept._replace(muted=kept.muted - invited))
    config, storage = services.config, services.storage
    start = Game.new(seeds.fresh(), config.rule_set)
    table_id = await storage.files.run(
        tables.make, storage.folder, account.own_files, guests, start, config.table_days
    )
    await services.invitations.pass_on()
    return table_id


async def sit_at(visit: Visit, table_id: str) -> Message:
    """Play at a table, and at its rematches. Returns what to say afterwards."""
    while True:
        await _begin(visit, table_id)
        visit.call.withdraw_notice()
        async with visit.services.tables.follow(table_id) as live:
            sitting = Sitting(visit, TableGame(visit.services, visit.account, live))
            outcome = await sitting.run()
        if isinstance(outcome, Message):
            return outcome
        table_id = await _rematch_of(visit, outcome)


async def watch_at(visit: Visit, table: Table, number: int) -> None:
    """Watch a seat at a table where the player has finished."""
    async with visit.services.tables.follow(table.id) as live:
        await Sitting(visit, TableGame(visit.services, visit.account, live)).watch_seat(number)


async def _next_number(visit: Visit) -> int:
    """The number of the player's next game today. Raises unless they may begin one at a table."""
    player, unfinished = visit.account.own_files.player, 0
    for table in await visit.services.tables.current(player):
        saved = table.game_of(player)
        if saved and not (saved.game.over or table.closed):
            unfinished += 1
    if unfinished >= MOST_UNFINISHED:
        raise tables.Refused(f"You have {MOST_UNFINISHED} unfinished tables. Finish one first.")
    return await next_number(visit)


async def _begin(visit: Visit, table_id: str) -> None:
    """Begin the player's game at a table, unless they have."""
    account, services = visit.account, visit.services
    table = await services.tables.load(table_id)
    if table.game_of(account.player):
        return
    number, storage = await _next_number(visit), services.storage
    await account.register()
    await storage.files.run(tables.sit, storage.folder, table_id, account.own_files, number)
    await account.change_friends(lambda kept: kept._replace(day=dates.today(), number=number))
    await services.tables.changed(table_id)


async def _rematch_of(visit: Visit, table: Table) -> str:
    """A table for the same players: one that another of them has just made, or else a new one."""
    player = visit.account.own_files.player
    guests = [Seat(seat.player, seat.opponent) for seat in table.seats if not seat.declined]
    wanted = set(map(_occupant, guests))
    for other in await visit.services.tables.current(player):
        mine = other.seat_of(player)
        invited = mine is not None and other.seats[mine].to_play and not other.seats[mine].saved
        if invited and not other.closed and set(map(_occupant, other.seats)) == wanted:
            return other.id
    others = [seat for seat in guests if not (seat.player and seat.player.is_same(player))]
    if not others and not table.for_anybody:  # with no guests, the new one would be for anybody
        raise tables.Refused("Everyone has declined, so there is nobody for a rematch.")
    return await make_table(visit, others)


def _occupant(seat: Seat) -> str:
    return seat.player.key if seat.player else seat.opponent
