"""The platform's calls on Windows. docs/bbs.md says how much of it has been run."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

assert sys.platform == "win32"  # also tells mypy not to read on when it checks for POSIX

import _winapi
import msvcrt
import signal
import socket
from select import select

import colorama

from yowzie.system.channel import READ_BYTES

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from yowzie.system.windows_keyboard import Keyboard

BINARY = os.O_BINARY

_STDIN, _STDOUT = 0, 1
# How long a thread may go on watching a listener that has been closed.
_WATCH_SECONDS = 0.25
_READ_AND_WRITE, _SHARE_ALL = 0xC0000000, 7
_SHARING_VIOLATION = 32
# The C library has no text for Winsock's numbers.
_SOCKET_ERRORS = {
    errno.EADDRINUSE: "Address already in use",
    errno.EADDRNOTAVAIL: "Cannot assign requested address",
    errno.EAFNOSUPPORT: "Address family not supported",
    errno.ECONNREFUSED: "Connection refused",
    errno.ENETDOWN: "Network is down",
    errno.ENOBUFS: "No buffer space available",
}


class Stdio:
    """Standard input and output: the console, or a host's pipes."""

    output_fd = _STDOUT

    def __init__(self) -> None:
        self._keyboard: Keyboard | None = None
        if os.isatty(_STDIN):
            from yowzie.system import windows_keyboard  # a door on pipes has no use for it

            self._keyboard = windows_keyboard.Keyboard(msvcrt.get_osfhandle(_STDIN))
        self.needs_utf8 = os.isatty(_STDOUT)

    def set_up(self) -> None:
        if self.needs_utf8:
            colorama.just_fix_windows_console()
        else:
            msvcrt.setmode(_STDOUT, os.O_BINARY)
        if self._keyboard:
            self._keyboard.set_up()
        else:
            msvcrt.setmode(_STDIN, os.O_BINARY)

    def restore(self) -> None:
        if self._keyboard:
            self._keyboard.restore()

    def has_input(self) -> bool:
        if self._keyboard:
            return self._keyboard.has_input()
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(_STDIN))[0] != 0

    def read(self) -> bytes:
        return self._keyboard.read() if self._keyboard else os.read(_STDIN, READ_BYTES)

    def write(self, data: bytes) -> int:
        if not self.needs_utf8:
            return os.write(_STDOUT, data)
        # Python's own stream writes Unicode to the console, whatever its code page.
        sys.stdout.write(data.decode("utf-8", "replace").replace("\r\n", "\n"))
        sys.stdout.flush()
        return len(data)


def on_stop_signal(
    loop: "AbstractEventLoop", stop: Callable[[bool], object], respect_nohup: bool = False
) -> None:
    for number in (signal.SIGINT, signal.SIGBREAK, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop, False))


async def accept(loop: "AbstractEventLoop", listener: socket.socket) -> tuple[socket.socket, Any]:
    """The next connection to a listener that does not block, and its address.

    The loop's own way logs a traceback for each connection that was reset while it waited.
    """
    while True:
        with suppress(BlockingIOError):
            connection, address = listener.accept()
            connection.setblocking(False)
            return connection, address
        await loop.run_in_executor(None, select, [listener], [], [], _WATCH_SECONDS)


def explain(error: OSError) -> str:
    """What went wrong, in a few words that name no file or address."""
    if error.errno in _SOCKET_ERRORS:
        return _SOCKET_ERRORS[error.errno]
    if error.errno == errno.EINVAL and error.filename and not error.winerror:
        return "Not a valid file name"
    text = error.strerror or str(error) or "Unknown failure"
    return text.partition(" (while attempting")[0]  # which socket.create_server adds


def is_broken_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone, which is mostly given as EINVAL."""
    unexplained = error.errno == errno.EINVAL and not (error.filename or error.winerror)
    return isinstance(error, BrokenPipeError) or (unexplained and not os.isatty(_STDOUT))


def in_use(error: OSError) -> bool:
    """Whether a file was refused only because another program had it open.

    Python reports that just as it does a lack of permission, so this asks again. A file that may
    be written now was held a moment ago, or is held only against renaming and deleting.
    """
    if not isinstance(error, PermissionError) or error.filename is None:
        return False
    import ctypes  # _winapi.CreateFile garbles names outside ASCII in Python 3.11

    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateFileW.restype = ctypes.c_ssize_t
    # In a rename, it is the file to be replaced that may be protected.
    replaced = error.filename2 and os.path.exists(error.filename2)
    name = os.fspath(error.filename2 if replaced else error.filename)
    access = ctypes.c_uint32(_READ_AND_WRITE)
    handle = kernel.CreateFileW(name, access, _SHARE_ALL, None, _winapi.OPEN_EXISTING, 0, None)
    if handle == -1:
        return ctypes.get_last_error() == _SHARING_VIOLATION
    _winapi.CloseHandle(handle)
    return True


def sync_folder(folder: os.PathLike[str]) -> None:
    """Windows cannot open a folder to sync it; NTFS journals names by itself."""


def unsent(output_fd: int) -> int:
    """Windows does not say how much of what was written it still holds."""
    return 0


def allow_many_files() -> None:
    """Windows has no small limit on sockets."""


def short_of_files(descriptor: int) -> bool:
    """Sockets and files do not share an allowance on Windows."""
    return False


def give_to_folders_owner(path: Path) -> None:
    """Do nothing. On Windows a new file inherits its folder's permissions, whoever made it."""


def is_shared_by_a_group(folder: Path) -> bool:
    return False  # files have their folder's permissions


def anyone_may_read(path: Path) -> bool:
    """Whether every user is known to have access. On Windows a file's mode does not say."""
    return False


def other_owner(path: Path) -> str | None:
    return None


def unusable_by_owner(folder: Path, paths: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    return iter(())
