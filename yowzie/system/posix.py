"""Linux, the BSDs and macOS."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

assert sys.platform != "win32"  # also tells mypy not to read on when it checks for Windows

import resource
import signal
import termios
import tty
from select import select

from yowzie.system.channel import READ_BYTES, patiently

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_STDIN, _STDOUT = 0, 1
_ENOUGH_FILES = 65536


class Stdio:
    """Standard input and output: a terminal or pipes."""

    # A pty's far end can be anything; the host converts.
    needs_utf8 = False

    def __init__(self) -> None:
        self._modes: list[Any] | None = None

    def take(self) -> None:
        with suppress(termios.error):  # not a terminal
            self._modes = termios.tcgetattr(_STDIN)
            tty.setraw(_STDIN, termios.TCSANOW)  # the default would discard type-ahead

    def give_back(self) -> None:
        if self._modes is not None:
            with suppress(termios.error):  # gone with the caller
                termios.tcsetattr(_STDIN, termios.TCSANOW, self._modes)

    def waiting(self) -> bool:
        return bool(select([_STDIN], [], [], 0)[0])

    def read(self) -> bytes:
        return patiently(lambda: os.read(_STDIN, READ_BYTES), lambda: select([_STDIN], [], []))

    def write(self, data: bytes) -> int:
        return patiently(lambda: os.write(_STDOUT, data), lambda: select([], [_STDOUT], []))


def on_stop_signal(
    loop: "AbstractEventLoop", stop: Callable[[bool], object], heed_nohup: bool = False
) -> None:
    """Call `stop` on any signal to leave, with True if it means that the line has dropped."""
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        loop.add_signal_handler(number, stop, False)
    if not (heed_nohup and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN):
        loop.add_signal_handler(signal.SIGHUP, stop, True)


def sync_folder(folder: os.PathLike[str]) -> None:
    """Make the names in a folder survive a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def allow_many_files() -> None:
    """Each caller takes a descriptor, and the usual allowance is only 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
