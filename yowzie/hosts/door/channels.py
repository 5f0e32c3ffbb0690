"""Chooses and opens a door's channel, a socket or stdio, by its flags and its drop file."""

import logging
import os
from contextlib import suppress
from typing import NamedTuple

from yowzie.errors import Problem
from yowzie.hosts.door.drop import Comm, Drop, Link
from yowzie.system import Stdio, explain
from yowzie.system.channel import Channel
from yowzie.system.sockets import LOOPBACK, LoopbackSocket, Socket
from yowzie.terminal.glyphs import Charset

log = logging.getLogger(__name__)


class ChannelFlags(NamedTuple):
    """The command line's --io, --socket and --connect, which override the drop file."""

    io: str
    socket: int | None
    connect: int | None

    def refuse_clashes(self) -> None:
        if self.socket is not None and self.connect is not None:
            raise Problem("--socket does not go with --connect")
        for flag, value in ("--socket", self.socket), ("--connect", self.connect):
            if self.io == "stdio" and value is not None:
                raise Problem(f"{flag} does not go with --io stdio")


def open_channel(drop: Drop, flags: ChannelFlags) -> Channel:
    """Open the socket or stdio that the caller is on."""
    link = drop.link
    handle_line = f"{drop.path} line {link.comm_line + 1}"
    if flags.io == "stdio":
        return Stdio()
    if flags.connect is not None:
        return _connect(flags.connect)
    if flags.socket is not None:
        return _socket(flags.socket, f"--socket {flags.socket}")
    refuse_unusable(drop)
    if flags.io == "socket":
        if link.handle is None:
            raise Problem(f"{drop.path}: names no socket; with --io socket, add --socket N")
        return _socket(link.handle, handle_line)
    if link.handle is not None and _should_try_handle(link):
        try:
            return _socket(link.handle, handle_line)
        except Problem as problem:
            log.warning("the door is using stdio: %r", str(problem))
    return Stdio()


def with_terminal(drop: Drop, channel: Channel, default_charset: str) -> Drop:
    """Complete a drop with the window size and the character set that its channel uses."""
    charset, keys = drop.charset or Charset(default_charset), drop.keys
    if isinstance(channel, Stdio) and channel.needs_utf8:
        charset = keys = Charset.UTF8
    # A door that connects is on a pty of the caller's size too. One that inherits a socket may be
    # on the sysop's own terminal.
    on_callers_pty = isinstance(channel, Stdio | LoopbackSocket) and not any(drop.window)
    window = terminal_window() if on_callers_pty else drop.window
    return drop._replace(window=window, charset=charset, keys=keys)


def terminal_window() -> tuple[int, int]:
    """The columns and rows of the terminal that stdout is; 0 where unknown."""
    try:
        columns, rows = os.get_terminal_size()
    except OSError:
        return 0, 0
    return columns, rows


def fallback_channel(link: Link, flags: ChannelFlags) -> Channel | None:
    """The channel on which to tell a caller that the door cannot open, if they can be reached."""
    if flags.io == "stdio":
        return Stdio()
    if flags.connect is not None:
        with suppress(Problem):
            return _connect(flags.connect)
        return None
    named = link.handle if flags.io == "socket" or _should_try_handle(link) else None
    for handle in flags.socket, named:
        if handle is not None:
            with suppress(Problem):
                return _socket(handle, "")
    return Stdio()


def refuse_unusable(drop: Drop) -> None:
    """Raise Problem unless the drop file names a kind of line that a door can use."""
    link = drop.link
    if link.comm is Comm.SERIAL:
        raise Problem(
            f"{drop.path} line {link.comm_line}: expected a local, stdio or socket line, not a"
            " serial one or any other; have the BBS use a socket or stdio"
        )
    if link.comm is Comm.SOCKET and link.handle is None:
        raise Problem(
            f"{drop.path} line {link.comm_line + 1}: expected the socket's handle as a number"
        )


def _should_try_handle(link: Link) -> bool:
    """Whether the handle may be the caller's. Some BBSes give one for a door on a pty too."""
    return link.has_handle and (link.comm is Comm.SOCKET or not os.isatty(0))


def _socket(handle: int, source: str) -> Socket:
    try:
        return Socket(handle)
    except (OSError, ValueError, OverflowError, TypeError):
        raise Problem(
            f"{source}: expected an open socket, and handle {handle} is none; try --io stdio"
        ) from None


def _connect(port: int) -> Socket:
    try:
        return LoopbackSocket(port)
    except OSError as error:
        raise Problem(
            f"--connect {port}: the BBS did not answer on {LOOPBACK}: {explain(error)}"
        ) from None
