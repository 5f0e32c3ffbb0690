"""Watches for Ctrl-C and a hang-up while a call is held up by something other than its caller.

Keys are normally taken in order, so that a pasted script which ends in Ctrl-C, or in the end of
its input, is played through. That would leave a caller stuck behind a busy lock or the password
throttle. So once a call has been away from its keys for a moment it counts as stalled. From then
on Ctrl-C or a hang-up ends it at once, unless it lies behind keys that were typed ahead earlier.
"""

import asyncio
from collections.abc import Callable

from yowzie.dialog.ending import Ending
from yowzie.dialog.keyboard import Keyboard
from yowzie.terminal.line import Line

# After this long it takes in what was typed ahead, and after as long again it is stalled.
STALL_SECONDS = 0.15


class InterruptWatcher:
    def __init__(
        self, line: Line, keyboard: Keyboard, end: Callable[[Ending], None], can_hang_up: bool
    ) -> None:
        """Make a watcher that calls `end` when the caller leaves.

        Without `can_hang_up`, the end of input is only ever the end of a script.
        """
        self._line, self._keyboard, self._end = line, keyboard, end
        self._can_hang_up = can_hang_up
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._listen_at: float | None = None  # until a timer has been set for that
        self._listening = self._stalled = self._scripted = False
        self._typed_ahead = 0

    def start(self, quiet: bool = False) -> None:
        """The call has turned from its keys to something else.

        If the line is `quiet`, with nothing typed ahead, no timer is needed until it changes.
        """
        self._listen_at = self._loop.time() + STALL_SECONDS
        if not quiet:
            self.look()

    def stop(self) -> None:
        """The call is back at its keys."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._listen_at = None
        self._listening = self._stalled = False

    def look(self) -> None:
        """See what a change on the line means."""
        # A change that is seen late may have come early, at a busy process, so it is no stall yet.
        if self._listen_at is not None:
            self._timer, self._listen_at = self._loop.call_at(self._listen_at, self._listen), None
        if self._listening:
            self._keyboard.listen(self._loop.time())
        if not self._stalled:
            return
        if self._keyboard.interrupted(self._typed_ahead):
            self._end(Ending.CTRL_C)
        elif self._line.broken or (self._line.ended and self._can_hang_up and not self._scripted):
            self._end(Ending.HUNG_UP)

    def _listen(self) -> None:
        self._listening = True
        self.look()
        self._timer = self._loop.call_later(STALL_SECONDS, self._stall)

    def _stall(self) -> None:
        self._typed_ahead = len(self._keyboard)
        self._scripted = self._line.ended and self._typed_ahead > 0
        self._stalled = True
        self.look()
