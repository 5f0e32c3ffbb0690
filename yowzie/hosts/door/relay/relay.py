"""Passes a caller's keys to the league and its screens back, within the BBS's time limits."""

import asyncio
import logging
from math import inf

from yowzie.changes import Watch
from yowzie.config.values import Server
from yowzie.dialog import reading_time
from yowzie.dialog.clock import Clock
from yowzie.dialog.ending import Ending
from yowzie.hosts.door.relay.handshake import Handshake
from yowzie.hosts.door.relay.league_line import LeagueLine
from yowzie.hosts.door.relay.output import OutputFilter
from yowzie.log import quoted
from yowzie.terminal.line import Line

# The relay's limits fall this much late, so that a league with the same ones says goodbye itself.
GRACE_SECONDS = 2
# After Ctrl-C or the last key, the call ends once the league has been silent for this long.
DRAIN_SECONDS = 0.4
_CTRL_C = b"\x03"
_NO_CODES = str.maketrans("@|", "__")  # a BBS may show the log

log = logging.getLogger(__name__)


class Relay:
    def __init__(
        self, server: Server, handshake: Handshake, idle_seconds: int, line: Line, typed: bytes
    ) -> None:
        """Begin relaying a line to a league.

        `typed` is what has been read from the line already.
        """
        self._server, self._handshake, self._line = server, handshake, line
        self._now = asyncio.get_running_loop().time
        self._began = self._now()
        self._clock = Clock(self._began + GRACE_SECONDS, handshake.drop.seconds, idle_seconds)
        self._league = LeagueLine(server, handshake.encode(), line.changes)
        self._output = OutputFilter(handshake)
        self._ending = Ending.TIME_UP if handshake.drop.seconds == 0 else None
        self._caller_left: Ending | None = None  # how; the league may still be sending
        self._drain_until = inf
        self._warned = False
        self._unanswered_at = -inf  # when the league last spoke, if no key has come since
        self._pass_keys(typed)

    def end(self, ending: Ending) -> None:
        self._ending = self._ending or ending
        self._line.changes.announce()

    async def run(self) -> Ending:
        try:
            ending = await self._relay()
        except Exception:
            log.exception("a relay crashed")
            ending = Ending.CRASHED
        # Even after a hang-up: a host may send SIGHUP and keep the caller.
        self._send(self._output.closing("" if ending is Ending.QUIT else ending.farewell))
        self._log(ending)
        return ending

    async def close(self, seconds: float) -> None:
        self._league.close()

    async def _relay(self) -> Ending:
        changes = self._line.changes
        while True:
            watch = Watch(changes)
            self._read_caller()
            self._read_league()
            now = self._now()
            if ending := self._ending or self._ending_at(now):
                return ending
            self._warn_if_idle(now)
            due = min(self._clock.next_change(now), self._drain_until)
            await changes.until(watch.changed, None if due == inf else due - now)

    def _read_caller(self) -> None:
        # Once either side has left, keys are for the host.
        while not (self._league.closed or self._caller_left) and (keys := self._line.read()):
            self._pass_keys(keys)
        if self._line.ended and self._caller_left is not Ending.HUNG_UP:
            self._league.write_eof()
            self._start_draining(Ending.HUNG_UP)
        # A caller who is still being sent a screen is not idle.
        self._clock.last_key = max(self._clock.last_key, self._line.flowed_at + GRACE_SECONDS)

    def _pass_keys(self, keys: bytes) -> None:
        if not keys:
            return
        self._clock.last_key, self._unanswered_at = self._now() + GRACE_SECONDS, -inf
        typed_in, sent_in = self._handshake.callers_keys, self._handshake.charset
        if typed_in is not sent_in:
            keys = keys.decode(typed_in.value, "ignore").encode(sent_in.value)
        self._league.write(keys)
        if _CTRL_C in keys:
            self._start_draining(Ending.CTRL_C)

    def _read_league(self) -> None:
        while not self._line.backed_up and (data := self._league.read()):
            self._send(self._output.feed(data))
            self._unanswered_at = self._now()
            if self._caller_left:  # the league may be playing through keys that were typed ahead
                self._start_draining(self._caller_left)

    def _start_draining(self, ending: Ending) -> None:
        self._caller_left, self._drain_until = ending, self._now() + DRAIN_SECONDS

    def _ending_at(self, now: float) -> Ending | None:
        if self._line.broken:
            return Ending.HUNG_UP
        if self._league.ended and not self._line.backed_up:
            if self._output.said_goodbye:
                return Ending.TURNED_AWAY if self._is_refusal_unread(now) else Ending.QUIT
            return Ending.LEAGUE_LOST if self._output.begun else Ending.NO_LEAGUE
        if now >= self._drain_until:
            return self._caller_left
        ending = self._clock.ending(now)
        # A league with the same limit has said so already, and is waiting for that to be read.
        return Ending.QUIT if ending and self._output.said_goodbye else ending

    def _is_refusal_unread(self, now: float) -> bool:
        """Whether the league refused and hung up at once, as an older or overloaded one does."""
        at_once = now < self._unanswered_at + reading_time.READING_SECONDS / 2
        return at_once and bool(self._output.refusal)

    def _warn_if_idle(self, now: float) -> None:
        """Warn an idle caller. The league's limit may be longer, or paused while they watch."""
        idle = bool(self._clock.idle_warning(now))
        if not self._line.backed_up:
            bell = b"\a" if idle and not self._warned else b""
            self._send(bell + self._output.idle_warning(idle))
            self._warned = idle

    def _send(self, data: bytes) -> None:
        if data:
            self._line.write(data)

    def _log(self, ending: Ending) -> None:
        how = ending.logged
        if ending in (Ending.QUIT, Ending.TURNED_AWAY):
            refusal = self._output.refusal
            how = f"turned away with {refusal!r}" if refusal else "ended by the league"
        elif ending in (Ending.NO_LEAGUE, Ending.LEAGUE_LOST):
            how += f" ({self._league.fault or 'it hung up without a goodbye'})"
        drop = self._handshake.drop
        log.info(
            "call by %s on bbs%s, relayed to %s: %s after %d s",
            quoted(drop.name),
            "" if drop.node is None else f" node {drop.node}",
            self._server,
            how.translate(_NO_CODES),
            self._now() - self._began,
        )
