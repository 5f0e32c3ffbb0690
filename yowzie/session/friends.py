"""The list of tables: opening, making and declining them."""

from math import ceil

from yowzie import dates
from yowzie.rules.game import TURNS
from yowzie.rules.outcome import Outcome, outcome_of
from yowzie.screens import actions, theme, words
from yowzie.screens.actions import Action
from yowzie.screens.frame import SILENCE, Message, trouble
from yowzie.screens.lists import NAME_COLUMNS, Item, Listing
from yowzie.services.live_table import names_at
from yowzie.session.inbox import own_tables, waits_for
from yowzie.session.invite import Inviting
from yowzie.session.paging import choose_from
from yowzie.session.table import make_table, message_from, sit_at
from yowzie.session.visit import Visit
from yowzie.store import tables
from yowzie.store.names import Player
from yowzie.store.sight import Viewer, visible
from yowzie.store.table import MOST_SEATS, NEVER, Table
from yowzie.terminal.keyed import Keyed
from yowzie.terminal.keys import Key

NOT_FOR_GUESTS = trouble("Tables are not for guests. Call again and give a name.")

_NEW, _DECLINE = actions.letter("n", "new table"), actions.letter("x", "decline")
_MUTE = (actions.letter("y", "mute"), Action("N", "no", ("n", "q", Key.ENTER, Key.ESC)))
_NO_TABLES = (
    "At a table, two to six players get the same dice, and the best score wins. Play at the same"
    " time, or days apart.\n\nThere are no tables yet."
)
_WHEN_EMPTY = Keyed(f"{_NO_TABLES} Press N to make one.", _NO_TABLES)
_VERBS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.DRAWN: "drew"}


class TableList:
    def __init__(self, visit: Visit, player: Player) -> None:
        self._visit, self._player = visit, player

    async def run(self) -> Message:
        """Show the list until a game has been played, or the player goes back."""
        message = SILENCE
        while True:
            listed = await self._listed()
            more = (_NEW, _DECLINE) if any(map(self._is_invitation, listed)) else (_NEW,)
            items = [self._item(table) for table in listed]
            screen = Listing(
                "Friends", items, "Which table?", "open", more, 0, _WHEN_EMPTY, "", message
            )
            key, screen = await choose_from(self._visit.call, screen)
            if key in _DECLINE.keys:
                message = await message_from(self._decline(screen, listed))
                continue
            if key.isdigit():
                message = await message_from(sit_at(self._visit, listed[screen.index_of(key)].id))
            elif key in _NEW.keys:
                message = await message_from(self._make())
            else:
                return SILENCE
            if not message.is_trouble:  # a game was played, or the player thought better of it
                return message

    async def _make(self) -> Message:
        guests = await Inviting(self._visit).guests()
        return await sit_at(self._visit, await make_table(self._visit, guests))

    async def _decline(self, screen: Listing, listed: list[Table]) -> Message:
        call, account, services = self._visit.call, self._visit.account, self._visit.services
        asking = screen._replace(
            prompt="Decline which?", choosing="decline", more=(), message=SILENCE
        )
        key, asking = await choose_from(call, asking)
        if not key.isdigit():
            return SILENCE
        table, storage = listed[asking.index_of(key)], services.storage
        await storage.files.run(tables.decline, storage.folder, table.id, account.own_files)
        await services.tables.changed(table.id)
        await services.tables.settle(await services.tables.load(table.id))
        sender, name = table.seats[0].player, words.short_name(names_at(table)[0])
        if sender is None or sender.is_same(self._player):
            return Message("Declined.")
        advice = "Declined. Muting turns away their invitations and talk, until you invite them."
        asking = asking._replace(
            prompt=f"Mute {name}? (Y/N)", choosing=None, more=_MUTE, advice=advice
        )
        if await call.hotkey(asking._replace(items=[self._item(table)._replace(group="")])) != "y":
            return Message("Declined.")
        await account.change_friends(lambda kept: kept._replace(muted=kept.muted | {sender.key}))
        return Message(f"Declined, and {name} is muted.")

    async def _listed(self) -> list[Table]:
        """Those that wait for the player's move, then open ones, then the rest of theirs."""
        services, muted = self._visit.services, self._visit.account.friends.muted
        mine = await own_tables(self._visit)
        open_ones = [
            table
            for table in await services.tables.open_to_anybody()
            if table.has_room and table.seat_of(self._player) is None
            if (maker := table.seats[0].player) and maker.key not in muted
        ]
        waiting = [table for table in mine if waits_for(table, self._player)]
        played = [table for table in mine if not table.closed and table.game_of(self._player)]
        rest = [table for table in played if table not in waiting]
        return [*waiting, *open_ones, *rest, *await services.tables.recent(self._player)]

    def _is_invitation(self, table: Table) -> bool:
        return waits_for(table, self._player) and not table.game_of(self._player)

    def _item(self, table: Table) -> Item:
        number, names = table.seat_of(self._player), names_at(table)
        others = [n for n, seat in enumerate(table.seats) if n != number and not seat.declined]
        name = "anybody" if table.has_room else "nobody"
        if others:
            name = words.listed([names[n] for n in others], NAME_COLUMNS)
        if number is None:
            free = words.count(MOST_SEATS - len(table.seats), "seat")
            return Item(name, _with_time_left(f"{free} free", table), "Open to anybody", theme.GOOD)
        seat = table.seats[number]
        if waits_for(table, self._player):
            state = f"turn {seat.turns + 1} of {TURNS}" if seat.saved else "invited"
            return Item(name, _with_time_left(state, table), "Your move", theme.KEY)
        return Item(name, self._result(table, number), "Results")

    def _result(self, table: Table, number: int) -> str:
        viewer, totals = Viewer(self._player, dates.today()), {}
        for n, seat in enumerate(table.seats):
            game = seat.saved and visible(seat.saved.game, seat.player, table, viewer)
            if game and game.over:
                totals[n] = game.card.total
        if (mine := totals.pop(number, None)) is None:
            return "you did not finish"
        if not table.closed:
            return f"you {mine}; still open"
        if not totals or any(seat.player is None for seat in table.seats):
            return f"you {mine}; closed"
        best = max(totals.values())
        return f"you {_VERBS[outcome_of(mine - best)]}, {mine} to {best}"


def _with_time_left(state: str, table: Table) -> str:
    if table.deadline == NEVER:
        return state
    hours = ceil((table.deadline - dates.now()).total_seconds() / 3600)
    left = words.count(ceil(hours / 24), "day") if hours > 24 else words.count(hours, "hour")
    return f"{state}, {left} left"
