"""What every flow is handed once the caller has signed in."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import TypeVar

from yowzie import dates
from yowzie.changes import Changes, Watch, take_a_turn
from yowzie.dialog.call import Call, Woken
from yowzie.features.caller import Caller
from yowzie.game.accounts import Account
from yowzie.game.scoreboard import NotReady
from yowzie.game.services import Services
from yowzie.store import table_status
from yowzie.store.names import Player
from yowzie.store.records import new_id
from yowzie.store.results.queries import Question
from yowzie.store.who import Doing, Present
from yowzie.ui.actions import CTRL_C
from yowzie.ui.parts import BLANK, Centered, Part
from yowzie.ui.text import Meter, Tone
from yowzie.ui.view import View

T = TypeVar("T")


class Visit:
    """One signed-in caller: their call, their account and the process's services."""

    def __init__(self, call: Call, caller: Caller, account: Account, services: Services) -> None:
        self.call, self.caller, self.account, self.services = call, caller, account, services
        self.results: list[str] = []  # a sentence for each game that was finished in this call
        self.site_url = services.config.web_url or caller.site_url  # for links, if it is known
        self.half_named: Account | None = None  # that a guest was becoming when the disk failed
        self.waiting = 0  # the tables that wait for the player's move
        self.invitations = Changes()  # announced when one comes or goes
        self.exit_stack = AsyncExitStack()  # of whatever lasts until the call ends
        self._once_named: list[Callable[[Player], Awaitable[None]]] = []
        self.present = Present(
            call=new_id(12),
            player=account.player,
            way=caller.way,
            place=caller.place,
            since=int(dates.now().timestamp()),
            doing=Doing("at the menu"),
        )

    async def once_named(self, start: Callable[[Player], Awaitable[None]]) -> None:
        """Start something that needs a name: now, or when a guest takes one."""
        if self.account.player:
            await start(self.account.player)
        else:
            self._once_named.append(start)

    async def took_a_name(self) -> None:
        """Go on as the player that a guest has just become."""
        self.call.signed_in(self.account.shown_name, guest=False)
        self._show_as(self.present.doing)
        while self._once_named:
            await self.once_named(self._once_named.pop())

    async def count_waiting(self) -> None:
        """Count the tables that wait for the player's move, and show that. Raises StoreError."""
        if player := self.account.player:
            self.waiting = await self.services.storage.read(table_status.count_waiting, player)
            self.call.show_waiting(self.waiting)

    def go_on_line(self) -> None:
        """Be on the list of who is on, until the call ends."""
        self._show_as(self.present.doing)
        self.exit_stack.callback(self.services.presence.leave, self.present.call)

    @contextmanager
    def at(self, address: str) -> Iterator[None]:
        """Be at a browser's address, until the block ends."""
        display = self.call.display
        before, display.address = display.address, address
        try:
            yield
        finally:
            display.address = before

    @contextmanager
    def doing(self, doing: Doing) -> Iterator[None]:
        """Be listed as doing something, until the block ends."""
        before = self.present.doing
        self._show_as(doing)
        try:
            yield
        finally:
            self._show_as(before)

    def _show_as(self, doing: Doing) -> None:
        self.present = self.present._replace(player=self.account.player, doing=doing)
        self.services.presence.set(self.present)

    async def choose(
        self, make_view: Callable[[], Awaitable[View]], changes: Changes | None = None
    ) -> tuple[str, View]:
        """Show a view until the caller picks an action. Returns its key, and the view on show.

        The view is made again at each of some changes or, with none, when any list has changed.
        """
        while True:
            watch = Watch(changes or self.services.updates.changes)
            view = await make_view()
            if (key := await self.call.hotkey(view, watch)) != Woken.CHANGED:
                return key, view
            await take_a_turn(self.services.watching)  # so that a crowd is not repainted in one go

    async def ask_briefly(self, question: Question[T]) -> T:
        """Ask about the scores as this player sees them. Raises NotReady rather than wait."""
        return await self.services.scoreboard.ask_briefly(question, self.account.player)

    async def ask(self, question: Question[T]) -> T:
        """Ask about the scores, showing the caller how a long wait is going."""
        scoreboard = self.services.scoreboard
        while True:
            watch = Watch(scoreboard.progressed)
            try:
                return await self.ask_briefly(question)
            except NotReady:
                await self.call.show_until(waiting_view(scoreboard.done), watch)
                scoreboard.raise_failure()


def waiting_view(done: float) -> View:
    """Shown during a long recount of the scores, of which some share is done."""
    why = Centered("The scores are being sorted. This is needed only now and then.")
    quarters = Centered(f"{int(done * 4) * 25}% done.")  # since plain text prints each change
    parts: list[Part] = [BLANK] * 7
    parts += why, BLANK, Meter(done, rest=Tone.QUIET), BLANK, quarters
    return View("Score board", parts, (CTRL_C,), "One moment...")
