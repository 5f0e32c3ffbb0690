"""A door's Line: the socket or stdio that it was started with, used from the event loop.

A channel's calls block, on every platform alike, so each direction has a thread.
"""

import asyncio
import re
from contextlib import suppress

from yowzie.changes import Changes
from yowzie.hosts.door.output_progress import OutputProgress
from yowzie.system import unsent
from yowzie.system.channel import Channel, whole_characters
from yowzie.system.worker_pool import WorkerPool
from yowzie.terminal import glyphs
from yowzie.terminal.glyphs import Charset

# How long output may stand still, beyond the time that a slow line needs for what went before.
WRITE_SECONDS = 30.0
# Pending output is checked this often, and is sent in pieces so that its progress can be seen.
WATCH_SECONDS = 1.0
_PIECE_BYTES = 4096
# Compiled when the first one comes, since most hosts pass on none.
_TELNET_COMMAND = rb"""(?sx)\xff(?:
        [\xfb-\xfe].                               # WILL, WONT, DO or DONT
      | \xfa(?:[^\xff]|\xff[^\xf0]){0,255}\xff\xf0  # a sub-negotiation
      | \xfa(?:[^\xff]|\xff[^\xf0]){256}            # one that never ends must not eat the call
      | [\xec-\xf9\xff]                            # a two-byte command
      | (?=[^\xec-\xff])                           # no command: what follows is a key
    )"""
# Interrupt, erase a character and erase the line, as the keys that mean the same.
_AS_KEYS = {b"\xff\xf4": b"\x03", b"\xff\xf7": b"\x08", b"\xff\xf8": b"\x15"}


class TelnetFilter:
    """Strips telnet commands from a door's input. WWIV hands over the caller's raw socket."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> bytes:
        keys, rest = b"", self._unfinished + data
        while True:
            text, iac, after = rest.partition(b"\xff")
            keys, rest = keys + text, iac + after
            if not rest or not (command := re.match(_TELNET_COMMAND, rest)):
                self._unfinished = rest
                return keys
            keys += _AS_KEYS.get(command[0], b"")
            rest = rest[command.end() :]


def as_cp437(keys: bytes) -> bytes:
    """Keys in CP437, whether they came in that or in UTF-8.

    Only a box-drawing or Greek character before an accented one can be taken for UTF-8.
    """
    if keys.isascii():
        return keys
    try:
        text = keys.decode()
    except UnicodeError:
        return keys
    text = re.sub(r"[^\x00-\x7f]+", lambda run: glyphs.shown(run[0], Charset.CP437), text)
    return text.encode("cp437", "replace")


class DoorLine:
    """A Channel as a Line. It reads only when asked, to leave later keys for the BBS."""

    def __init__(
        self,
        channel: Channel,
        whole_lines: bool = False,
        window: tuple[int, int] = (0, 0),
        may_type_utf8: bool = False,
    ) -> None:
        self.channel, self.whole_lines, self._window = channel, whole_lines, window
        self.changes = Changes()
        self.ended = self.broken = False
        self._filter, self._may_type_utf8 = TelnetFilter(), may_type_utf8
        self._reader, self._writer = WorkerPool(1), WorkerPool(1)
        self._unread = b""
        self._reading = False
        self._writes = 0
        self._progress = OutputProgress()
        self._watching = False

    @property
    def window(self) -> tuple[int, int]:
        return self._window

    @property
    def backed_up(self) -> bool:
        return self._writes > 0

    @property
    def interjections(self) -> int:
        return 0

    def end_prompt(self) -> None:
        """A door may not negotiate."""

    def hide_typing(self, hidden: bool) -> None:
        """A door may not negotiate."""

    @property
    def flowed_at(self) -> float:
        return self._progress.flowed_at

    def typed_ahead(self) -> bytes:
        """Take what was typed before the call began."""
        with suppress(OSError):
            if self.channel.has_input():
                return self._keys_in(self.channel.read())
        return b""

    def read(self) -> bytes:
        data, self._unread = self._unread, b""
        if not (data or self._reading or self.ended):
            self._reading = True
            self._reader.call(self._receive).add_done_callback(self._received)
        return data

    def write(self, data: bytes) -> None:
        self._writes += 1
        self._progress.written += len(data)
        self._writer.call(self._send, data).add_done_callback(self._sent)
        if not self._watching:
            self._watching = True
            asyncio.get_running_loop().call_later(WATCH_SECONDS, self._watch)

    def _keys_in(self, data: bytes) -> bytes:
        keys = self._filter.feed(data)
        return as_cp437(keys) if self._may_type_utf8 else keys

    def _receive(self) -> bytes:
        try:
            return self.channel.read()
        except OSError:
            return b""

    def _received(self, reading: asyncio.Future[bytes]) -> None:
        data = reading.result()
        self._reading, self.ended = False, not data
        self._unread = self._keys_in(data)
        self.changes.announce()

    def _send(self, data: bytes) -> None:
        while data:
            size = self.channel.write(data[: whole_characters(data, _PIECE_BYTES)])
            self._progress.sent += size
            data = data[size:]

    def _sent(self, writing: asyncio.Future[None]) -> None:
        self._writes -= 1
        self.broken |= writing.exception() is not None
        self.changes.announce()

    def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        self._progress.update(loop.time(), unsent(self.channel.output_fd))
        if self._progress.overdue(loop.time()) >= WRITE_SECONDS:
            self.broken = True
            self.changes.announce()
        self._watching = self._progress.pending and not self.broken
        if self._watching:
            loop.call_later(WATCH_SECONDS, self._watch)
