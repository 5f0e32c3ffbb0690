"""The list of tables: opening, making and declining them, and what else can be done there."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from yowzie import words
from yowzie.features import lists
from yowzie.features.beginning import message_from
from yowzie.features.tables import challenge, linked, muting, results, terms
from yowzie.features.tables.freeing import can_free, free_a_seat
from yowzie.features.tables.invitations import waits_for
from yowzie.features.tables.invite import Inviting
from yowzie.features.tables.joining import make_table, sit_at
from yowzie.features.tables.rules import RulesChoice
from yowzie.features.tables.waiting import WITHDRAW, is_untaken, withdraw
from yowzie.features.visit import Visit
from yowzie.game.live_table import names_at
from yowzie.rules.game import TURNS
from yowzie.store import moderation, stakes, table_lists, table_seats, tables
from yowzie.store.errors import StoreError
from yowzie.store.history import Pagination
from yowzie.store.invitations import MOST_WITH_ONE
from yowzie.store.modes import Stakes
from yowzie.store.names import Player
from yowzie.store.table import Table
from yowzie.terminal.canvas import COLUMNS
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action, Actions
from yowzie.ui.fitting import short_name
from yowzie.ui.parts import Choice, Panel
from yowzie.ui.text import SILENCE, Text, Tone, good
from yowzie.ui.view import View

_NEW, _DECLINE = actions.letter("n", "new table"), actions.letter("x", "decline")
_CHALLENGE, _FREE = actions.letter("c", "challenge anybody"), actions.letter("f", "free a seat")
_BY_LINK = actions.letter("l", "challenge by link")
_SHORT_LABELS = {"N": "new", "C": "challenge", "R": "rules", "F": "free"}
_YES_OR_NO = (actions.letter("y", "mute"), Action("N", "no", ("n", "q", Key.ENTER, Key.ESC)))
_NO_TABLES = Text(
    "There are no tables yet.\n\nAt a table, two to six players get the same dice, and the best"
    " score wins. Play at the same time, or days apart.",
    keys="Press N to make one, or C to challenge anybody.",
)
_NO_INVITATIONS = Text("There is no invitation to decline.")
_WAITING, _OPEN, _RESULTS = "Waiting for you", "Open seats", "Results"
_ROW_COLUMNS, _LEAST_FOR_NAMES = 70, 16


async def run(visit: Visit) -> Text:
    return await _TableList(visit, visit.account.login.player).run()


def _fitted(offered: Actions) -> Actions:
    """The list's actions, cut down until they all fit on a fixed screen's key bar."""

    def fit(some: Actions) -> bool:
        return sum(len(f"{each.name} {each.label}  ") for each in some) <= COLUMNS

    if fit(offered):
        return offered
    short = tuple(each._replace(label=_SHORT_LABELS.get(each.name, each.label)) for each in offered)
    return short if fit(short) else (short[0].unlisted, *short[1:])


class _TableList:
    def __init__(self, visit: Visit, player: Player) -> None:
        self._visit, self._player, self._rules = visit, player, RulesChoice(visit)
        self._list = lists.LiveList[Table](visit, lambda table: table.id)

    async def run(self) -> Text:
        """Show the list until a game has been played, or the player goes back."""
        visit, message = self._visit, SILENCE
        while True:
            self._list.page = Pagination()
            key = await self._list.choose(self._page, message)
            await self._mark_deserted_as_seen()
            if key in _DECLINE.keys:
                message = await message_from(self._decline())
            elif key in _FREE.keys:
                message = await message_from(free_a_seat(visit))
            elif key in muting.MUTE.keys:
                message = await message_from(muting.mute_somebody(visit, self._list.shown))
            elif key in self._rules.action.keys:
                message = self._rules.change()
            elif not (message := await message_from(self._play(key))).is_trouble:
                return message  # a game was played, or the player thought better of it

    async def _play(self, key: str) -> Text:
        visit, rules = self._visit, self._rules.name
        if key in _NEW.keys:
            guests = await Inviting(visit, rules).guests()
            return await sit_at(visit, await make_table(visit, guests, rules))
        if key in _CHALLENGE.keys:
            return await challenge.take_or_make(visit, rules)
        if key in _BY_LINK.keys:
            return await challenge.by_link(visit, rules)
        if not key.isdigit():
            return SILENCE
        table = self._list.picked(key)
        if table.is_a_challenge and table.seat_of(self._player) is None:
            return await linked.offer(visit, table.id) or SILENCE
        return await sit_at(visit, table.id)

    async def _mark_deserted_as_seen(self) -> None:
        """Mark as seen each listed table that nobody else played, since its row tells all."""
        for table in self._list.shown:
            if table.is_deserted and table.seats[0].new_result:
                with suppress(StoreError):  # then it is shown once more
                    await self._visit.services.storage.write(
                        tables.mark_seen, table.id, self._player
                    )

    async def _page(self, number: int) -> lists.Page[Table]:
        services, display = self._visit.services, self._visit.call.display
        with suppress(StoreError):  # then they are settled another time
            await services.tables.settle(self._player)
        page, shown, has_invitations = await services.storage.read(
            table_lists.page, self._player, number, lists.PER_PAGE
        )
        possible = {
            _NEW: True,
            _CHALLENGE: True,
            _BY_LINK: display.in_browser,
            self._rules.action: True,
            _DECLINE: has_invitations,
            WITHDRAW: not has_invitations and self._own_challenges(shown),
            _FREE: await services.storage.read(can_free, self._player),
            muting.MUTE: muting.people_at(shown, self._player),
        }
        more = tuple(action for action, can in possible.items() if can)
        choices = [await self._choice(table) for table in shown]
        view = lists.view("Friends", choices, "Which table?", "open", page, more, _NO_TABLES)
        if display.in_browser:
            rules = Text(f"{self._rules.name.capitalize()} rules", Tone.QUIET)
            starting = Panel("Start a game", (rules,), (_NEW, _CHALLENGE, _BY_LINK))
            view = view._replace(parts=(starting, *view.parts))
        if display.short_of_room:
            view = view._replace(actions=_fitted(view.actions))
        return view, page, shown

    def _own_challenges(self, shown: Sequence[Table]) -> list[Table]:
        """Those that the player can withdraw, but few enough to leave room for invitations."""
        own = [each for each in shown if is_untaken(each) and each.seat_of(self._player) == 0]
        return own[:MOST_WITH_ONE]

    async def _to_give_up(self, challenges: list[Table], number: int) -> lists.Page[Table]:
        """A page of invitations to decline, and under them some challenges to withdraw."""
        page, invited, _ = await self._visit.services.storage.read(
            table_lists.page, self._player, number, lists.PER_PAGE - len(challenges), True
        )
        shown = [*invited, *challenges]
        choices = [(await self._choice(table))._replace(group="") for table in shown]
        verb = "decline" if not challenges else "decline or withdraw" if invited else "withdraw"
        prompt = f"{verb.capitalize()} which?"
        return (
            lists.view("Friends", choices, prompt, verb, page, (), _NO_INVITATIONS),
            page,
            shown,
        )

    async def _decline(self) -> Text:
        account, services = self._visit.account, self._visit.services
        self._list.page = Pagination()
        pages = partial(self._to_give_up, self._own_challenges(self._list.shown))
        if not (key := await self._list.choose(pages, SILENCE)).isdigit():
            return SILENCE
        table = self._list.picked(key)
        if table.is_a_challenge:
            return await withdraw(self._visit, table.id)
        await services.storage.write_synced(table_seats.decline, table.id, account.login)
        await services.tables.settle()
        sender, name = table.seats[0].player, short_name(names_at(table)[0])
        if sender is None or sender.is_same(self._player):
            return good("Declined.")
        parts = lists.in_a_panel([Choice("", terms.rivals_of(table, table.seat_of(self._player)))])
        advice = Text(f"Declined. {muting.WHAT_IT_DOES}")
        asking = View("Friends", parts, _YES_OR_NO, f"Mute {name}? (Y/N)", advice=advice)
        if await self._visit.call.hotkey(asking) != "y":
            return good("Declined.")
        await services.storage.write_synced(moderation.mute, account.login, sender)
        return good(f"Declined, and {name} is muted.")

    async def _choice(self, table: Table) -> Choice:
        number = table.seat_of(self._player)
        row = await self._row(table, number)
        if self._visit.call.display.in_browser:
            return row._replace(label=terms.rivals_of(table, number))
        columns = min(terms.NAME_COLUMNS, max(_LEAST_FOR_NAMES, _ROW_COLUMNS - len(row.about)))
        return Choice("", terms.rivals_of(table, number, columns), row.about, row.tone, row.group)

    async def _row(self, table: Table, number: int | None) -> Choice:
        """A table's row in a browser, but for its label. A terminal shows only its `about`."""
        if number is None:
            state = f"{words.count(table.free_seats, 'seat')} free"
            if table.is_a_challenge:
                storage, state = self._visit.services.storage, "a challenge"
                if_taken = await storage.read(stakes.if_taken_by, table, self._player)
                table = table._replace(stakes=if_taken)
            return Choice("", "", "Join", Tone.GOOD, _OPEN, about=terms.with_terms(state, table))
        seat = table.seats[number]
        if table.stakes is Stakes.UNDECIDED and not table.closed:
            about = terms.with_terms("not taken", table)
            return Choice("", "", "Open", Tone.QUIET, _OPEN, about=about)
        if waits_for(table, self._player) and not seat.new_result:
            unbegun = "to play" if table.stakes is Stakes.CUP else "invited"
            state = f"turn {seat.turns + 1} of {TURNS}" if seat.saved else unbegun
            about = terms.with_terms(state, table)
            if table.is_deserted:
                about = f"declined; play on alone, {state}"
            return Choice(
                "", "", "Go on" if seat.saved else "Play", Tone.KEY, _WAITING, about=about
            )
        result = await results.result_of(self._visit, table)
        about = f"{result.brief} ({result.change})" if result.change else result.brief
        if seat.new_result:
            return Choice("", "", "See the result", Tone.NEW, _WAITING, about=f"NEW: {about}")
        return Choice("", "", "", Tone.QUIET, _RESULTS, about=about)
