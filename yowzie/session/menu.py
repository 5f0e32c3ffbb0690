"""The main menu."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial

from yowzie.screens import theme
from yowzie.screens.frame import SILENCE, Message, trouble
from yowzie.screens.menu import RESUME, Menu, Options
from yowzie.session import bulletins, games, options, pages
from yowzie.session.call import LEAVE, Call
from yowzie.session.ending import CallEnded, Ending
from yowzie.session.news import heard, news_for
from yowzie.session.seat import Seat
from yowzie.session.signin import SHELL_TALK
from yowzie.store.boards import Boards, Front
from yowzie.store.names import Via
from yowzie.store.records import StoreError
from yowzie.store.saved import Mode, SavedGame
from yowzie.terminal.keys import Key

_MODES = {"p": Mode.SOLO, Key.ENTER: Mode.SOLO, "d": Mode.DAILY, "v": Mode.VERSUS}
_KEYS = (*_MODES, *options.KEYS, "s", "h", "?", "q")


class MainMenu:
    def __init__(self, call: Call, seat: Seat, message: Message) -> None:
        self._call, self._seat, self._message = call, seat, message
        self._front: Front | None = None
        self._news_due = seat.player is not None

    async def run(self) -> None:
        """Until the player quits."""
        while (key := await self._choice()) != "q":
            self._message = SILENCE
            try:
                await self._act(key)
            except StoreError as error:
                self._message = trouble(f"The scores cannot be read: {error}.")
        with suppress(StoreError):
            await self._seat.register()

    async def _act(self, key: str) -> None:
        call, seat = self._call, self._seat
        if key in options.KEYS:
            self._message = await options.change(call.display, seat, key)
        elif key in _MODES:
            self._message = await games.play(call, seat, _MODES[key], self._ask_to_resume)
            self._front = None
        elif key == "s":
            await pages.score_boards(call, seat)
        else:
            await pages.help_pages(call, seat.house.config.bonus_at)

    async def _choice(self) -> str:
        """A long score file must not delay the menu: its headline is filled in when read."""
        reading = None
        if self._front is None:
            with suppress(StoreError):
                if await self._seat.house.scores_at_hand():
                    await self._read_front()
                else:
                    self._seat.house.read_ahead()
                    reading = asyncio.create_task(self._show_front_when_read())
        try:
            while True:
                self._call.show(self._screen())
                await self._turn_scanners_away()
                if (key := await self._call.any_hotkey(_KEYS)) in _KEYS:
                    return key
        finally:
            if reading:
                reading.cancel()

    async def _show_front_when_read(self) -> None:
        with suppress(StoreError):
            await self._read_front()
            self._call.show(self._screen())

    async def _read_front(self) -> None:
        seat = self._seat
        self._front = await seat.house.boards(seat.player, Boards.front)
        seat.house.errand(bulletins.refresh_if_stale(seat.house))
        if self._news_due and not self._message.text:
            self._news_due = False
            if news := news_for(seat.profile, self._front, seat.games[Mode.DAILY], date.today()):
                self._message = Message(news.text, theme.KEY)
                if news.once:
                    seat.house.errand(seat.remember(partial(heard, news)))

    async def _turn_scanners_away(self) -> None:
        if self._seat.unregistered and self._seat.profile.via is Via.PORT:
            await self._call.keyboard.wait()
            if SHELL_TALK.fullmatch(self._call.keyboard.line_ahead):
                raise CallEnded(Ending.SCANNER)

    async def _ask_to_resume(self, saved: SavedGame) -> bool | None:
        game = saved.game
        about = Message(f"You were on turn {game.turn}, with {game.card.total} so far.")
        screen = self._screen()._replace(prompt=RESUME, message=about)
        key = await self._call.hotkey(screen, ("y", "n", Key.ENTER, *LEAVE))
        return None if key in LEAVE else key != "n"

    def _screen(self) -> Menu:
        seat, display = self._seat, self._call.display
        profile = seat.profile
        shown = Options(
            checking=profile.checking,
            bell=profile.bell,
            graphics=display.chosen.graphics,
            ansi=display.ansi,
            cursor_keys=profile.cursor_keys and display.fixed,
        )
        unfinished = frozenset(mode for mode, g in seat.games.items() if g and not g.posted)
        return Menu(seat.house.config.board_name, shown, unfinished, self._front, self._message)
