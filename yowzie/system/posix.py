"""The platform's calls on Linux, the BSDs and macOS."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

assert sys.platform != "win32"  # also tells mypy not to read on when it checks for Windows

import fcntl
import pwd
import resource
import signal
import socket
import termios
import tty
from select import select

from yowzie.system.channel import READ_BYTES, as_blocking, whole_characters

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

BINARY = 0  # the flag that keeps line ends as they are; no file here needs one

_STDIN, _STDOUT = 0, 1
# A terminal that has any room takes this much without blocking.
_TERMINAL_BYTES = 1024
_ROOM_SECONDS = 1
_ENOUGH_FILES = 65536
# For the database, its lock, the log, and what the storage threads have open.
_SPARE_FILES = 48


class Stdio:
    """Standard input and output: a terminal or pipes."""

    # A pty's far end can be anything; the host converts.
    needs_utf8 = False
    output_fd = _STDOUT

    def __init__(self) -> None:
        self._modes: list[Any] | None = None

    def set_up(self) -> None:
        with suppress(termios.error):  # not a terminal
            self._modes = termios.tcgetattr(_STDIN)
            tty.setraw(_STDIN, termios.TCSANOW)  # the default would discard type-ahead

    def restore(self) -> None:
        if self._modes is not None:
            with suppress(termios.error):  # gone with the caller
                termios.tcsetattr(_STDIN, termios.TCSANOW, self._modes)

    def has_input(self) -> bool:
        return bool(select([_STDIN], [], [], 0)[0])

    def read(self) -> bytes:
        return as_blocking(lambda: os.read(_STDIN, READ_BYTES), lambda: select([_STDIN], [], []))

    def write(self, data: bytes) -> int:
        if os.isatty(_STDOUT):
            # A pty wakes a blocked writer only once it is empty, so keep looking for room.
            while not select([], [_STDOUT], [], _ROOM_SECONDS)[1]:
                pass
            data = data[: whole_characters(data, _TERMINAL_BYTES)]
        return as_blocking(lambda: os.write(_STDOUT, data), lambda: select([], [_STDOUT], []))


def unsent(output_fd: int) -> int:
    """How much of what was written the system still holds, or 0 where it does not say."""
    try:
        request = (
            termios.FIONREAD if stat.S_ISFIFO(os.fstat(output_fd).st_mode) else termios.TIOCOUTQ
        )
        return int.from_bytes(fcntl.ioctl(output_fd, request, bytes(4)), sys.byteorder)
    except OSError:
        return 0


def on_stop_signal(
    loop: "AbstractEventLoop", stop: Callable[[bool], object], respect_nohup: bool = False
) -> None:
    """Call `stop` on any signal to leave, with True if it means that the line has dropped."""
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        loop.add_signal_handler(number, stop, False)
    if not (respect_nohup and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN):
        loop.add_signal_handler(signal.SIGHUP, stop, True)


async def accept(loop: "AbstractEventLoop", listener: socket.socket) -> tuple[socket.socket, Any]:
    """The next connection to a listener that does not block, and its address."""
    return await loop.sock_accept(listener)


def explain(error: OSError) -> str:
    """What went wrong, in a few words that name no file or address."""
    if error.errno and error.errno > 0:
        return os.strerror(error.errno)
    return error.strerror or str(error) or "Unknown failure"


def is_broken_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone."""
    return isinstance(error, BrokenPipeError)


def in_use(error: OSError) -> bool:
    """Whether a file was refused because another program has it open. Never so on POSIX."""
    return False


def sync_folder(folder: os.PathLike[str]) -> None:
    """Make the names in a folder survive a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def allow_many_files() -> None:
    """Raise the limit on open files. Each caller takes one, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def short_of_files(descriptor: int) -> bool:
    """Whether a new connection has taken one of the descriptors that saving games needs.

    The system always hands out the lowest free number, so the highest ones can be kept back.
    """
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return limit != resource.RLIM_INFINITY and descriptor >= limit - min(_SPARE_FILES, limit // 2)


def give_to_folders_owner(path: Path) -> None:
    """If running as root, chown a new file to the user whose files its folder holds."""
    if os.geteuid() == 0:
        with suppress(OSError):  # some disks know no owners
            folder = _owner_status(path.parent)
            if folder.st_uid != 0:
                os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def _owner_status(folder: Path) -> os.stat_result:
    """The status of something that belongs to the user whose files a folder holds.

    That is the folder itself or, if users other than its owner may write to it, its database.
    Until there is one, it is the `players` of an earlier release.
    """
    status = folder.stat()
    # A sticky folder, such as /tmp, is nobody's own.
    if status.st_mode & (stat.S_IWGRP | stat.S_IWOTH) and not status.st_mode & stat.S_ISVTX:
        for name in "yowzie.db", "players", "scores.jsonl":
            with suppress(OSError):
                if (inside := (folder / name).lstat()).st_uid != 0:
                    return inside
    return status


def is_shared_by_a_group(folder: Path) -> bool:
    """Whether a folder is setgid and group-writable, as for several users who all run Yowzie."""
    wanted = stat.S_ISGID | stat.S_IWGRP
    return folder.stat().st_mode & wanted == wanted


def anyone_may_read(path: Path) -> bool:
    """Whether a file's mode lets every user read it."""
    return bool(path.stat().st_mode & stat.S_IROTH)


def other_owner(path: Path) -> str | None:
    """The name of a file's owner, if they could not use a private file that we made."""
    owner, me = path.stat().st_uid, os.geteuid()
    return None if owner in (0, me) or me == 0 else _user_name(owner)


def unusable_by_owner(folder: Path, paths: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    """Yield each path that the folder's user cannot read and write, with that user's name."""
    owner = _owner_status(folder).st_uid
    if owner == 0:
        return
    groups = []
    with suppress(KeyError):
        user = pwd.getpwuid(owner)
        groups = os.getgrouplist(user.pw_name, user.pw_gid)
    for path in paths:
        with suppress(FileNotFoundError):
            status = path.stat()
            shift = 0  # to the mode's three bits for others, for the user, or for the group
            if status.st_uid == owner:
                shift = 6
            elif status.st_gid in groups:
                shift = 3
            needed = os.R_OK | os.W_OK | (os.X_OK if path.is_dir() else 0)
            if status.st_mode >> shift & needed != needed:
                yield path, _user_name(owner)


def _user_name(user: int) -> str:
    try:
        return pwd.getpwuid(user).pw_name
    except KeyError:
        return str(user)
