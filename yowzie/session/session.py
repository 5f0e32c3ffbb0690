"""One call, from the first screen to the farewell. However it ends, `run` returns."""

import asyncio
import logging
from pathlib import Path
from typing import NamedTuple

from yowzie.errors import Problem
from yowzie.screens import words
from yowzie.screens.frame import SILENCE, Message, trouble
from yowzie.session import finish, options
from yowzie.session.call import Call
from yowzie.session.clock import Clock
from yowzie.session.ending import CallEnded, Ending
from yowzie.session.house import House
from yowzie.session.menu import MainMenu
from yowzie.session.seat import Seat
from yowzie.session.signin import SignIn
from yowzie.store.names import Player, Via
from yowzie.store.records import StoreError
from yowzie.store.saved import Mode
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.keys import Key
from yowzie.terminal.line import Line

LARGEST_WELCOME = 256 * 1024

log = logging.getLogger(__name__)


class Caller(NamedTuple):
    """What the host knows of who is calling."""

    via: Via
    place: str  # the node or the address
    name: str | None = None  # None to ask
    seconds: float | None = None  # the time that a BBS allows


class Session:
    def __init__(
        self, house: House, line: Line, caller: Caller, terminal: Terminal, typed: bytes = b""
    ) -> None:
        """`typed` is what has been read from the line already."""
        self._house, self._caller = house, caller
        self._call = Call(line, terminal, self._clock(), typed)
        self._seat: Seat | None = None
        self._task: asyncio.Task[None] | None = None
        self._ending: Ending | None = None

    def end(self, ending: Ending) -> None:
        """End the call from outside, whatever it is waiting for."""
        self._ending = self._ending or ending
        if self._task:
            self._task.cancel()

    async def run(self) -> Ending:
        loop = asyncio.get_running_loop()
        began = loop.time()
        self._task = asyncio.create_task(self._visit())
        self._call.watch_clock(self.end)
        if self._ending:
            self._task.cancel()
        try:
            await self._task
            ending = Ending.QUIT
        except CallEnded as ended:
            ending = ended.ending
        except asyncio.CancelledError:
            ending = self._ending or Ending.STOPPED
        except StoreError:
            ending = Ending.NO_STORE
        except Exception:
            log.exception("a session crashed")
            ending = Ending.CRASHED
        self._call.stop_clock()
        self._task = None
        # Even after a hang-up: a host may send SIGHUP and keep the caller.
        self._call.display.close((ending.farewell + self._reassurance(ending)).strip())
        who = f'"{self._call.name}"' if self._call.name else "nobody"
        where = f"{self._caller.via} {self._caller.place}".strip()
        log.info("call by %s on %s: %s after %d s", who, where, ending.logged, loop.time() - began)
        return ending

    def _clock(self) -> Clock:
        now, config = asyncio.get_running_loop().time(), self._house.config
        if self._caller.via is Via.CONSOLE:  # it ties up no node
            return Clock(now, None, 0)
        limits = [self._caller.seconds, config.call_minutes * 60 or None]
        return Clock(
            now, min((n for n in limits if n is not None), default=None), config.idle_seconds
        )

    def _reassurance(self, ending: Ending) -> str:
        seat = self._seat
        unfinished = seat and seat.player and any(g and not g.posted for g in seat.games.values())
        return " Your game is saved." if unfinished and ending is not Ending.NAME_TAKEN else ""

    async def _visit(self) -> None:
        seat = self._seat = await self._sign_in()
        self._call.name = seat.player.name if seat.player else "Guest"
        message = await self._settle_in(seat)
        await self._welcome()
        await MainMenu(self._call, seat, message).run()

    async def _sign_in(self) -> Seat:
        via, place, name, _ = self._caller
        if name is not None:
            return Seat(self._house, Player(via, name))
        seconds = self._house.config.sign_in_seconds if via is Via.PORT else 0
        try:
            async with asyncio.timeout(seconds or None):
                return await SignIn(self._call, self._house, via, place).seat()
        except TimeoutError:
            raise CallEnded(Ending.SLOW_SIGN_IN) from None

    async def _settle_in(self, seat: Seat) -> Message:
        """Load the player's things, and post any game that ended as the last call died."""
        message = SILENCE
        try:
            await seat.load_profile()
        except StoreError as error:
            message = trouble(f"Your settings were not loaded: {error}.")
        options.apply(self._call.display, seat.profile)
        self._call.name = seat.player.name if seat.player else self._call.name
        for mode in Mode:
            try:
                saved = await seat.load(mode)
                if saved and saved.game.over and not saved.posted:
                    await finish.post(seat, saved)
                    message = Message(f"Your last game, of {saved.game.card.total}, is recorded.")
            except StoreError as error:
                message = trouble(f"Your {mode} game cannot be used: {error}.")
        return message

    async def _welcome(self) -> None:
        path, display = self._house.config.welcome, self._call.display
        if path and display.ansi is Ansi.COLOR and display.chosen.graphics:
            try:
                picture = await self._house.on_disk(read_welcome, path)
            except Problem as problem:
                log.error("%s", problem)
                return
            display.show_art(picture, words.PRESS_ENTER)
            while await self._call.key() != Key.ENTER:
                pass


def read_welcome(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            picture = file.read(LARGEST_WELCOME + 1)
    except OSError as error:
        raise Problem(f"[game] welcome: {path} cannot be read: {error.strerror}") from None
    if len(picture) > LARGEST_WELCOME:
        raise Problem(f"[game] welcome: {path} is over {LARGEST_WELCOME // 1024} KiB")
    return picture
