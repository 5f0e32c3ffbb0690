"""How every stored file is locked, read and written. A failed write harms nothing stored."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from yowzie.store.records import DAMAGE, Busy, SetAside
from yowzie.system import sync_folder

PRIVATE = 0o600
SHARED = 0o666  # less the umask
# No player or game file comes near this, so a larger one is damaged.
LARGEST_RECORD = 64 * 1024
# Locks are held for milliseconds. One held this long belongs to a process that is stuck.
LOCK_SECONDS = 10
LOCK_RETRY_SECONDS = 0.02

T = TypeVar("T")

log = logging.getLogger(__name__)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Never waits, so that no thread is tied up. The system frees the lock if we die."""
    from filelock import lock_descriptor, unlock_descriptor  # too slow for a door's start

    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, SHARED)
    try:
        if not lock_descriptor(descriptor, blocking=False):
            raise Busy
        try:
            yield
        finally:
            unlock_descriptor(descriptor)
    finally:
        os.close(descriptor)


def waiting_for_locks(work: Callable[[], T]) -> T:
    """For commands, which have nobody else to serve meanwhile."""
    give_up = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < give_up:
        with suppress(Busy):
            return work()
        time.sleep(LOCK_RETRY_SECONDS)
    return work()


def read(path: Path) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(LARGEST_RECORD)
    except FileNotFoundError:
        return None


def load(path: Path, parse: Callable[[bytes], T], lock: Path | None) -> T | None:
    """Read a file, setting it aside if it is damaged. `lock` guards it, unless already held."""
    data = read(path)
    try:
        return None if data is None else parse(data)
    except DAMAGE as damage:
        if lock is not None:
            with locked(lock):
                return load(path, parse, None)
        aside = set_aside(path)
        log.warning("%s is damaged (%s); it is kept as %s", path, type(damage).__name__, aside.name)
        raise SetAside from None


def set_aside(path: Path) -> Path:
    return path.rename(path.with_name(f"{path.name}.damaged-{time.time_ns()}"))


def replace(path: Path, data: bytes, mode: int = PRIVATE, sync: bool = True) -> None:
    """Readers see the old file or the new one, whole. The caller holds the lock that guards it."""
    draft = path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    if sync:
        sync_folder(path.parent)


def append_if(path: Path, holds: bytes, more: bytes) -> bool:
    """Add to a file, without fsync, if it holds exactly that. Every move comes through here."""
    try:
        with open(path, "r+b", buffering=0) as file:
            if file.read(len(holds) + 1) != holds:
                return False
            while more:
                more = more[file.write(more) :]
    except FileNotFoundError:
        return False
    return True


def append_line(path: Path, line: bytes) -> None:
    """Add a line and fsync. A torn last line is ended first, so that it spoils no other."""
    with open(path, "a+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)
        file.flush()
        os.fsync(file.fileno())
    if not size:
        sync_folder(path.parent)
