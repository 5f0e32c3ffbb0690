"""The conversation with a caller: show a view, take a key, and watch the clock meanwhile.

Everything waits in `_wait`, for a key, a change or a deadline, and only `_wait` paints. It paints
nothing while the line is backed up, so a slow line skips to the latest screen.
"""

import asyncio
from collections.abc import Awaitable, Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import reduce
from math import inf

from yowzie.changes import Changes, Watch, take_a_turn
from yowzie.dialog.clock import Clock
from yowzie.dialog.display import Display
from yowzie.dialog.ending import CallEnded, Ending
from yowzie.dialog.entry import edited
from yowzie.dialog.interrupts import InterruptWatcher
from yowzie.dialog.keyboard import Keyboard, WholeLine
from yowzie.terminal import glyphs
from yowzie.terminal.keys import Decoder, Key, KeyDecoder, as_hotkey
from yowzie.terminal.line import Line
from yowzie.ui.actions import accepted
from yowzie.ui.text import SILENCE, Text
from yowzie.ui.view import Field, Purpose, Status, View

# Typing does not clear a warning about time before it can have been read.
WARNING_SECONDS = 5
# How long the Enter of a client that sends whole lines may lag behind the line itself.
ENTER_SECONDS = 0.4
# How long the next line of a paste may lag behind the last.
PASTE_SECONDS = 0.05
# More keys than this at once are a paste. Pastes take turns, so fifty delay a typist as one does.
_LONGEST_TYPED_AHEAD = 16


class Woken(StrEnum):
    """Comes in place of a key."""

    CHANGED = "<changed>"  # what is watched has changed, so the view should be made again


def _decoder_for(display: Display) -> Decoder:
    """What turns a terminal's bytes into keys."""
    terminal = display.detected
    if terminal.computer and (its_own := terminal.computer.decoder()):
        return its_own
    usual = KeyDecoder(terminal.keys or terminal.charset)
    if not terminal.silent:
        return usual
    from yowzie.terminal.computers import FirstLineDecoder  # which a door never needs

    return FirstLineDecoder(usual, display.switch_to)


class Call:
    def __init__(
        self,
        line: Line,
        display: Display,
        clock: Clock,
        typed: bytes,
        can_hang_up: bool,
        pasting: asyncio.Lock,
    ) -> None:
        """Begin a call on a line.

        `typed` is what has been read already. A process's calls all share `pasting`.
        """
        self._pasting = pasting
        self.display = display
        self._status = Status()
        self._line, self._clock = line, clock
        self._keyboard = (
            Keyboard(line, _decoder_for(display), typed)
            if display.keyboard is None
            else display.keyboard
        )
        self._interrupts = InterruptWatcher(line, self._keyboard, self.end, can_hang_up)
        self._loop = asyncio.get_running_loop()
        self._view = View("", (), ())
        self._unpainted = False
        self._warning, self._warning_until = SILENCE, 0.0
        self._notice = SILENCE  # the latest from `notify`
        self._enter_follows = True  # each key, from a client that claims to send whole lines
        self._sleeper: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._cutoff: asyncio.Timeout | None = None  # `end` makes it expire, to cancel the flow
        self._ending: Ending | None = None

    async def attend(self, flow: Callable[[], Awaitable[None]]) -> None:
        """Run the whole call. Raises CallEnded if it is cut short, whatever it is waiting for."""
        try:
            async with asyncio.timeout(None) as self._cutoff:
                with self._line.changes.heard_by(self._wake):
                    self._interrupts.start()
                    self._tick()
                    if self._ending:
                        raise CallEnded(self._ending)
                    await flow()
        except TimeoutError:
            if self._ending:
                raise CallEnded(self._ending) from None
            raise
        finally:
            self._cutoff = None
            self._interrupts.stop()
            if self._timer:
                self._timer.cancel()

    def end(self, ending: Ending) -> None:
        """End the call from outside."""
        if self._ending is None:
            self._ending = ending
            if self._cutoff:
                self._cutoff.reschedule(self._loop.time())

    def signed_in(self, name: str, guest: bool) -> None:
        """Show the caller's name from now on, and lift the time limit on signing in."""
        self._status = self._status._replace(name=name, guest=guest)
        self._clock.signed_in()

    def show_the_cup(self, has_a_cup: bool) -> None:
        """Set whether a browser's header has a link to the weekly cup."""
        self._status = self._status._replace(has_a_cup=has_a_cup)

    def show_waiting(self, games: int) -> None:
        """Say, wherever the display has a place for it, how many games wait for a move."""
        if games != self._status.waiting:
            self._status, self._unpainted = self._status._replace(waiting=games), True
            self._wake()

    def notify(self, text: Text) -> None:
        """Tell the caller something in one line, wherever they are. Their typing is untouched."""
        self._warning = self._notice = text
        self._warning_until = self._loop.time() + WARNING_SECONDS
        self._unpainted = True
        self._wake()

    def withdraw_notice(self) -> None:
        """Leave a notice off the next screen, once it has been acted on."""
        if self._warning == self._notice:
            self._warning = SILENCE

    def stay_awake(self) -> None:
        """Restart the idle timer, since the caller is watching something that has changed."""
        now = self._loop.time()
        if self._clock.idle_warning(now):
            self._warning = SILENCE
        self._clock.last_key = now

    async def key(self, view: View, watch: Watch | None = None, draft: bool = False) -> str:
        """Show a view and take a key. A draft is not painted if the next key is already here."""
        key = await self._next_key(view, watch, draft)
        while self.display.scroll(view, key):
            if self.display.whole_lines and self._keyboard.take_line(key) is not None:
                self.display.answered()
            key = await self._next_key(view, watch, draft)
        return key

    async def _next_key(self, view: View, watch: Watch | None, draft: bool) -> str:
        keyboard, line = self._keyboard, self._line
        if typed_ahead := bool(keyboard):
            await asyncio.sleep(0)  # keys that were typed ahead must not hold up other callers
        self._view, self._unpainted = view, not (typed_ahead and draft and self.display.fixed)
        self._interrupts.stop()
        await self._wait(self._has_typed, watch)
        keys = len(keyboard)
        self._interrupts.start(quiet=keys <= 1 and not (typed_ahead or line.ended))
        if not keys:
            if line.ended:
                raise CallEnded(Ending.HUNG_UP)
            return Woken.CHANGED
        if keys > _LONGEST_TYPED_AHEAD:
            await take_a_turn(self._pasting)
        key = keyboard.take(view.field is not None and view.field.purpose is Purpose.TALK)
        if key == Key.CTRL_C:
            raise CallEnded(Ending.CTRL_C)
        self._clock.last_key = now = self._loop.time()
        if self._warning.text and (now >= self._warning_until or not self.display.fixed):
            self._warning = SILENCE
        if key == Key.ENTER:
            self.display.answered()
        return key

    async def hotkey(self, view: View, watch: Watch | None = None) -> str:
        """Show a view and wait for a key of one of its actions, letters being in lower case."""
        wanted = accepted(view.actions)
        while True:
            key = await self.any_hotkey(view, wanted, watch)
            if key in wanted or key == Woken.CHANGED:
                return key

    async def any_hotkey(
        self, view: View, wanted: Container[str], watch: Watch | None = None
    ) -> str:
        """Take one hotkey, wanted or not. From a line client that may be a whole line."""
        key = await self.key(view, watch)
        if key in (Key.ENTER, Woken.CHANGED):
            return key
        key = as_hotkey(key)
        if self.display.whole_lines:
            await self._wait_for_enter()
            if (meant := self._keyboard.take_line(key)) is not None:
                self.display.answered()
                return meant
        if key in wanted:
            self.display.answered(key.upper() if len(key) == 1 else "")
        return key

    async def entry(self, view: View) -> str | None:
        """Take a line in a view's field. Returns None for Esc, if that is one of its actions."""

        async def unchanging() -> View:
            return view

        return await self.live_entry(unchanging)

    async def live_entry(
        self, make_view: Callable[[], Awaitable[View]], *changes: Changes
    ) -> str | None:
        """Take a line in the field of a view, which is made again at each of some changes."""
        watch, view = Watch(*changes), await make_view()
        field, key = view.field or Field(), ""
        text = "" if self.display.whole_lines else field.text  # such a client cannot edit ours
        typed_ahead = len(self._keyboard)  # of the field, and so not pasted into it
        queued = False  # the next key came together with the last
        with self._hiding_keys(field.is_secret):
            while True:
                if watch.changed():
                    watch, view = Watch(*changes), await make_view()
                shown = view._replace(field=field if field.is_secret else field._replace(text=text))
                key = await self.key(shown, watch, draft=key not in ("", Woken.CHANGED))
                if key == Woken.CHANGED:
                    continue
                if isinstance(key, WholeLine):
                    return str(key)
                typed_ahead -= 1
                was_queued, queued = queued, bool(self._keyboard)
                if key == Key.ESC and key in accepted(view.actions):
                    return None
                if key != Key.ENTER:
                    text = edited(text, key)
                elif field.line_end and typed_ahead < 0 and await self._paste_goes_on(was_queued):
                    text = reduce(edited, field.line_end, text)
                else:
                    return text
                if field.longest and self.display.fixed and len(text) > field.longest:
                    text = glyphs.without_last(text)  # the caller sees that no more is taken

    async def _paste_goes_on(self, came_at_once: bool) -> bool:
        """Whether keys follow a line end. A paste can arrive a line at a time."""
        if came_at_once and PASTE_SECONDS and not self._keyboard:
            await self._wait_at_the_keys(self._has_typed, self._loop.time() + PASTE_SECONDS)
        return bool(self._keyboard)

    @contextmanager
    def _hiding_keys(self, hidden: bool) -> Iterator[None]:
        if hidden:
            self._line.hide_typing(True)
        try:
            yield
        finally:
            if hidden:
                self._line.hide_typing(False)

    async def animate(self, frames: Iterable[View], seconds: float) -> None:
        """Show each view for a moment. A key, a slow line or a busy server cuts that short."""
        if self.display.tumbles_by_itself():
            return
        due = self._loop.time()
        for frame in frames:
            if self._has_typed() or self._line.backed_up or self._loop.time() > due + seconds / 2:
                return
            due += seconds
            self._show(frame)
            await self._wait_at_the_keys(self._has_typed, due)

    async def show_until(self, view: View, watch: Watch) -> None:
        """Show a view until there is a change, taking no keys."""
        self._show(view)
        await self._wait(watch.changed, watch)

    def _show(self, view: View) -> None:
        self._view, self._unpainted = view, True

    async def _wait_for_enter(self) -> None:
        if self._enter_follows and self._keyboard.line_ahead() is None:
            deadline = self._loop.time() + ENTER_SECONDS
            await self._wait_at_the_keys(self._has_ended_a_line, deadline)
            # If no Enter came, the client is silent but sends single keys after all.
            self._enter_follows = self._keyboard.line_ahead() is not None

    def _has_ended_a_line(self) -> bool:
        self._keyboard.listen(self._loop.time())
        return self._keyboard.line_ahead() is not None or self._line.ended

    def _has_typed(self) -> bool:
        return self._keyboard.has_keys(self._view, self._loop.time()) or self._line.ended

    async def _wait_at_the_keys(self, done: Callable[[], bool], deadline: float) -> None:
        self._interrupts.stop()
        await self._wait(done, None, deadline)
        self._interrupts.start()

    async def _wait(
        self, done: Callable[[], bool], watch: Watch | None, deadline: float = inf
    ) -> None:
        """Keep the screen painted until something is done, a watch has changed, or a deadline."""
        line, loop = self._line, self._loop
        while True:
            if not line.backed_up:
                self._paint()
            if line.broken:
                raise CallEnded(Ending.HUNG_UP)
            now = loop.time()
            if not line.backed_up and (done() or now >= deadline or (watch and watch.changed())):
                return
            esc_due = self._keyboard.esc_due
            due = min(deadline if deadline > now else inf, esc_due if esc_due > now else inf)
            alarm = loop.call_at(due, self._wake) if due < inf else None
            watched = watch.watched if watch else ()
            for changes in watched:
                changes.always_tell(self._wake)
            try:
                self._sleeper = loop.create_future()
                await self._sleeper
            finally:
                for changes in watched:
                    changes.forget(self._wake)
                if alarm:
                    alarm.cancel()

    def _paint(self) -> None:
        if (self._unpainted or self.display.overwritten) and self._view.parts:
            self._unpainted, status = False, self._status
            if self._warning.text:
                status = status._replace(warning=self._warning)
            self.display.show(self._view, status)

    def _wake(self) -> None:
        self._interrupts.look()
        if self._sleeper and not self._sleeper.done():
            self._sleeper.set_result(None)

    def _tick(self) -> None:
        """Keep the minutes and the warnings fresh, and end the call when its time has come."""
        now = self._loop.time()
        # A caller who is still being sent a screen is not idle.
        self._clock.last_key = max(self._clock.last_key, self._line.flowed_at)
        if ending := self._clock.ending(now):
            self.end(ending)
            return
        if warning := self._clock.take_time_warning(now):
            self._warning, self._warning_until = Text(warning), now + WARNING_SECONDS
        elif warning := self._clock.idle_warning(now):
            self._warning = Text(warning)
        self._status = self._status._replace(time_left=self._clock.time_left(now))
        if self.display.fixed or self._warning.text:
            self._unpainted = True
            self._wake()
        if (due := self._clock.next_change(now)) < inf:
            self._timer = self._loop.call_at(due, self._tick)
