"""Coming to a table: making one, taking a seat, and a rematch. `sitting.py` does the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from yowzie.features.beginning import next_number
from yowzie.features.tables.sitting import Sitting
from yowzie.features.tables.table_game import TableGame
from yowzie.features.tables.waiting import wait_for_a_taker
from yowzie.features.visit import Visit
from yowzie.game.live_table import LiveTable
from yowzie.rules.game import Game
from yowzie.rules.rule_sets import rule_set
from yowzie.store import (
    invitations,
    seeds,
    table_making,
    table_seats,
    table_status,
    tables,
)
from yowzie.store.database import Database
from yowzie.store.modes import Stakes
from yowzie.store.table import Seat, Table
from yowzie.ui.text import Text

MOST_UNFINISHED = 20


async def make_table(visit: Visit, guests: Sequence[Seat], rules: str) -> str:
    """Sit down at a new table for some guests or, with none, for anybody. Returns its id."""
    return await _make(visit, partial(table_making.make, guests=guests), rules)


async def make_challenge(visit: Visit, rules: str, listed: bool) -> str:
    """Sit down at a new challenge. Returns its id."""
    return await _make(visit, partial(table_making.make_challenge, listed=listed), rules)


async def _make(visit: Visit, make: Callable[..., str], rules: str) -> str:
    account, config = visit.account, visit.services.config
    number = await _next_number(visit)
    await account.register()
    login, start = account.login, Game.new(seeds.fresh(), rule_set(rules, config.bonus_at))

    def make_and_sit(db: Database) -> str:
        table_id = make(db, login, start, config.table_days, other_rules=rules != config.rules)
        invitations.refuse_too_many(db, login.player, table_id)
        table_seats.sit(db, table_id, login, number)
        return table_id

    table_id = await visit.services.storage.write_synced(make_and_sit)
    await account.load_all()  # which counts this game among today's
    return table_id


async def sit_at(visit: Visit, table_id: str, rated: bool = False) -> Text:
    """Play at a table, and at its rematches. Returns what to say afterwards.

    Whoever takes a challenge must have been told whether it would be `rated`.
    """
    while True:
        await _begin(visit, table_id, rated)
        visit.call.withdraw_notice()
        async with visit.services.tables.follow(table_id) as live:
            with visit.at(f"t/{table_id}"):
                untaken = live.table.stakes is Stakes.UNDECIDED and not live.table.closed
                if untaken and (left := await wait_for_a_taker(visit, live)) is not None:
                    return left
                visit.call.withdraw_notice()
                outcome = await _sitting(visit, live).run()
        if isinstance(outcome, Text):
            return outcome
        table_id = await _rematch_of(visit, outcome)


async def watch_at(visit: Visit, table: Table, number: int) -> None:
    """Watch a seat at a table where the player has finished."""
    async with visit.services.tables.follow(table.id) as live:
        await _sitting(visit, live).watch_seat(number)


def _sitting(visit: Visit, live: LiveTable) -> Sitting:
    return Sitting(visit, TableGame(visit.services, visit.account, live, visit.site_url))


async def _next_number(visit: Visit) -> int:
    """The number of the player's next game today. Raises unless they may begin one at a table."""
    player, storage = visit.account.login.player, visit.services.storage
    if await storage.read(table_status.count_unfinished, player) >= MOST_UNFINISHED:
        raise tables.Refused(f"You have {MOST_UNFINISHED} unfinished tables. Finish one first.")
    return await next_number(visit)


async def _begin(visit: Visit, table_id: str, rated: bool) -> None:
    """Begin the player's game at a table, unless they have."""
    account, services = visit.account, visit.services
    table = await services.tables.load(table_id)
    if table.game_of(account.player):
        return
    if table.stakes is Stakes.CUP:  # no limit may stop it, since a game that is not played is lost
        await account.load_all()
        number = account.begun_today() + 1
    else:
        number = await _next_number(visit)
    await account.register()
    await services.storage.write_synced(table_seats.sit, table_id, account.login, number, rated)
    await account.load_all()  # which counts this game among today's


async def _rematch_of(visit: Visit, table: Table) -> str:
    """A table for the same players: one that another of them has just made, or else a new one."""
    player = visit.account.login.player
    made = await visit.services.storage.read(table_making.rematch_to_join, table.id, player)
    return made or await _make(
        visit, partial(table_making.rematch, table_id=table.id), table.start.rules.name
    )
