"""One call, from the first screen to the farewell."""

import asyncio
import logging
from functools import partial

from yowzie.changes import take_a_turn
from yowzie.dialog.call import Call
from yowzie.dialog.clock import Clock
from yowzie.dialog.display import Display
from yowzie.dialog.ending import CallEnded, Ending
from yowzie.dialog.keyboard import Navigated
from yowzie.features import options
from yowzie.features.caller import Caller
from yowzie.features.menu import MainMenu
from yowzie.features.offers import mode_of
from yowzie.features.tables.invitations import hear_invitations
from yowzie.features.visit import Visit
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.log import quoted
from yowzie.store import players
from yowzie.store.errors import StoreError
from yowzie.store.guests import Guest
from yowzie.store.names import Player, Realm
from yowzie.store.players import AccessRevoked, Banned, Login, SignedOut
from yowzie.store.visits import Origin
from yowzie.terminal.detect import Terminal
from yowzie.terminal.line import Line
from yowzie.ui.parts import Centered, Masthead, Panel, Part
from yowzie.ui.text import SILENCE, Text, Tone, good, trouble
from yowzie.ui.view import View

_RESULTS_SHOWN = 5
_NOTHING_TO_RESUME = Ending.BANNED, Ending.RENAMED, Ending.NO_STORE, Ending.SIGNED_OUT

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        services: Services,
        line: Line,
        caller: Caller,
        terminal: Terminal,
        typed: bytes = b"",
        display: Display | None = None,
    ) -> None:
        """Make ready for one call. `typed` is what has been read from the line already."""
        self._services, self._caller = services, caller
        display = display or Display(line, terminal, caller.is_behind_a_bbs)
        self._call = Call(
            line, display, self._clock(), typed, caller.ties_up_a_line, services.pasting
        )
        self._account: Account | None = None
        self._results: list[str] = []

    def end(self, ending: Ending) -> None:
        """End the call from outside, whatever it is waiting for."""
        self._call.end(ending)

    async def run(self) -> Ending:
        """Take the call, and return how it ended. If cancelled, it says goodbye and raises."""
        began = asyncio.get_running_loop().time()
        ending, storage = Ending.STOPPED, self._services.storage
        try:
            with storage.in_use(), storage.failed.heard_by(lambda: self.end(Ending.NO_STORE)):
                await self._call.attend(self._visit)
            ending = Ending.QUIT
        except CallEnded as ended:
            ending = ended.ending
        except AccessRevoked as why:
            ending = _ending_for(why)
        except StoreError:
            ending = Ending.NO_STORE
        except Exception:
            log.exception("a session crashed")
            ending = Ending.CRASHED
        finally:
            self._say_goodbye(ending, asyncio.get_running_loop().time() - began)
        return ending

    def _clock(self) -> Clock:
        now, config, caller = asyncio.get_running_loop().time(), self._services.config, self._caller
        if not caller.ties_up_a_line:
            return Clock(now)
        return Clock(
            now,
            seconds=config.seconds_for_a_call(caller.seconds),
            idle_seconds=config.idle_seconds,
            sign_in_seconds=0 if caller.vouched_for else config.sign_in_seconds,
        )

    def _say_goodbye(self, ending: Ending, seconds: float) -> None:
        farewell, account = ending.farewell, self._account
        if account and account.player and account.unfinished and ending not in _NOTHING_TO_RESUME:
            farewell += " Your game is saved."
        # Even after a hang-up: a host may send SIGHUP and keep the caller.
        goodbye = goodbye_view(self._services.config.board_name, self._results[-_RESULTS_SHOWN:])
        shown = ending is Ending.QUIT or (self._results and ending is Ending.TIME_UP)
        self._call.display.close(farewell.strip(), goodbye if shown else None)
        tag = self._caller.realm.suffix
        name = account.name.removesuffix(tag) if account else ""
        who = quoted(name, tag) if name else "nobody"
        where = f"{self._caller.way} {self._caller.place}".strip()
        log.info("call by %s on %s: %s after %d s", who, where, ending.logged, seconds)

    async def _visit(self) -> None:
        services, caller = self._services, self._caller
        await services.storage.open()
        account = self._account = await self._sign_in()
        account.address = caller.address
        self._call.signed_in(account.shown_name, guest=account.player is None)
        self._call.show_the_cup(services.config.cup)
        visit = Visit(self._call, caller, account, services)
        self._results = visit.results
        await take_a_turn(services.arriving)
        async with visit.exit_stack:
            await visit.once_named(partial(_end_if_revoked, visit))
            message = await self._load_player(visit)
            address = caller.place if caller.realm is Realm.PORT else None  # a BBS gives a node
            account.note_call(Origin(caller.way, address))
            visit.go_on_line()
            await visit.once_named(partial(hear_invitations, visit))
            await visit.exit_stack.enter_async_context(services.updates.following())
            going_to = await self._welcome(visit)
            await MainMenu(visit, message).run(going_to, caller.has_asked)

    async def _welcome(self, visit: Visit) -> str:
        """Show the sysop's art, if any. Returns the address that a browser goes on to."""
        if (art := self._services.config.welcome) and not self._caller.has_been_welcomed:
            from yowzie.features.welcome import welcome  # a door with no art never needs it

            try:
                await welcome(visit, art)
            except Navigated as navigated:
                return navigated.address
        return self._caller.going_to

    async def _sign_in(self) -> Account:
        caller = self._caller
        if caller.guest:
            return Account(self._services, None)
        if caller.name is not None and caller.vouched_for:
            return Account(self._services, Login(Player(caller.realm, caller.name)), on_file=False)
        if caller.device:
            from yowzie.store import credentials  # which a door never needs

            if login := await self._services.storage.write(credentials.use, caller.device):
                return Account(self._services, login)
            if caller.device.kind is not credentials.Kind.KEY:
                return Account(self._services, Guest(credentials.digest(caller.device.secret)))
        from yowzie.features.signin import SignIn  # which a door under a BBS never needs

        return await SignIn(self._call, self._services, caller).account()

    async def _load_player(self, visit: Visit) -> Text:
        """Load the player's settings and games, and post any finished game that is unposted."""
        message, account = SILENCE, visit.account
        await account.load_profile()
        await account.load_all()
        options.apply(self._call.display, account.profile)
        self._call.signed_in(account.shown_name, guest=account.player is None)
        for mode, saved in list(account.games.items()):
            if saved.game.over and not saved.posted:
                try:
                    await mode_of(visit, mode).post(saved)
                    message = good(f"Your last game, of {saved.game.card.total}, is recorded.")
                except StoreError as error:
                    message = trouble(f"Your {mode} game cannot be used: {error}.")
        return message


async def _end_if_revoked(visit: Visit, player: Player) -> None:
    """End the call as soon as its player is banned, renamed or signed out, even if it is idle."""
    services = visit.services

    async def check() -> None:
        try:
            await services.storage.read(players.admit, visit.account.login)
        except AccessRevoked as why:
            visit.call.end(_ending_for(why))

    def check_soon() -> None:
        services.background.start(check())

    # Each announcement counts as a change, since each call has its own credential to check.
    following = services.storage.follow(players.topic_of(player), lambda db, before: object())
    changes = (await visit.exit_stack.enter_async_context(following)).changes
    changes.always_tell(check_soon)
    visit.exit_stack.callback(changes.forget, check_soon)


def _ending_for(why: AccessRevoked) -> Ending:
    if isinstance(why, SignedOut):
        return Ending.SIGNED_OUT
    return Ending.BANNED if isinstance(why, Banned) else Ending.RENAMED


def goodbye_view(board_name: str, results: list[str]) -> View:
    """What stays on the caller's screen after the call, above the farewell."""
    parts: list[Part] = [Masthead(board_name)]
    if results:
        lines = tuple(Centered(Text(result, Tone.STRONG)) for result in results)
        parts.append(Panel("This call", lines))
    return View("", parts, ())
