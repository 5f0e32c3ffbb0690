"""The versioned JSON records that stored files are made of, and what can go wrong with them."""

import json
import os
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from yowzie.errors import Problem
from yowzie.store.names import Player, Realm, tidy

Record = dict[str, Any]
T = TypeVar("T")

SEED_BYTES = 16


class StoreError(Problem):
    """Storage failed. The text names no path, so that a caller can be shown it."""


class Busy(StoreError):
    """A lock is taken. Nothing was changed, so the call can be made again."""

    def __init__(self, text: str = "the files are locked by another program") -> None:
        super().__init__(text)


class InUse(Busy):
    """Another program has a file open in a way that keeps us out, as it can on Windows."""

    def __init__(self, path: Path) -> None:
        super().__init__("its file is open in another program")
        self.path = path


class Newer(StoreError):
    """A later release wrote the record, and this one might misread it."""

    def __init__(self) -> None:
        super().__init__("it was saved by a newer Yowzie")


class SetAside(StoreError):
    """A damaged file has just been renamed out of the way."""

    def __init__(self) -> None:
        super().__init__("its damaged file was set aside")


class Damaged(Exception):
    """The bytes are no record of the kind expected.

    Only an explicit check raises this, so a bug of ours never gets a good file set aside.
    """


class Format(NamedTuple):
    """The versions of one kind of stored record.

    To change what a record holds, add a step that turns a record of the version before into the
    new one. Readers then see only the latest version.
    """

    upgrades: tuple[Callable[[Record], Record], ...] = ()  # from version 1 to 2, and so on

    @property
    def latest(self) -> int:
        return len(self.upgrades) + 1

    def encode(self, record: Record, version: int = 1) -> bytes:
        """A record as a line of JSON.

        `version` is the oldest whose readers take this record rightly. Older releases may still
        be running, and they leave alone whatever has a higher version than they know.
        """
        text = json.dumps({"v": version, **record}, ensure_ascii=False, separators=(",", ":"))
        return text.encode() + b"\n"

    def decode(self, data: bytes) -> Record:
        """The record in some JSON, as the latest version has it."""
        return self.upgraded(read_json(data))

    def upgraded(self, value: object) -> Record:
        """A JSON value as a record of the latest version."""
        if not isinstance(value, dict):
            raise Damaged("no record")
        version = field(value, "v", int)
        if version > self.latest:
            raise Newer
        if version < 1:
            raise Damaged("no such version")
        record: Record = value
        for upgrade in self.upgrades[version - 1 :]:
            record = upgrade(record)
        return record


def read_json(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise Damaged("no JSON") from None


def field(record: Record, key: str, kind: type[T]) -> T:
    """The value of a key, which must be there and of that type."""
    value = record.get(key)
    if type(value) is not kind:
        raise Damaged(f"no {kind.__name__} for {key}")
    return value


def list_field(record: Record, key: str, kind: type[T]) -> list[T]:
    """A list whose items are all of that type."""
    items = field(record, key, list)
    if any(type(item) is not kind for item in items):
        raise Damaged(f"not all {kind.__name__} in {key}")
    return items


def map_field(record: Record, key: str, kind: type[T]) -> dict[str, T]:
    """An object whose values are all of that type."""
    inner = field(record, key, dict)
    return {name: field(inner, name, kind) for name in inner}


def text_field(record: Record, key: str, read: Callable[[str], T]) -> T:
    """A string as `read` takes it, which raises ValueError for a wrong one."""
    try:
        return read(field(record, key, str))
    except ValueError:
        raise Damaged(f"wrong {key}") from None


def day_field(record: Record, key: str) -> date:
    return text_field(record, key, date.fromisoformat)


def player_field(record: Record, via: str = "via", name: str = "name") -> Player:
    return Player(text_field(record, via, Realm), text_field(record, name, tidy))


def seed_field(record: Record, key: str) -> bytes:
    seed = text_field(record, key, bytes.fromhex)
    if len(seed) != SEED_BYTES:
        raise Damaged(f"wrong {key}")
    return seed


def new_id(digits: int = 16) -> str:
    """Random hex digits, to tell one record from every other."""
    return os.urandom(digits // 2).hex()
