"""The versioned JSON records that stored files are made of, and what can go wrong with them."""

import json
from typing import Any, TypeVar

from yowzie.errors import Problem

VERSION = 1

# What reading a file of the wrong shape raises.
DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError)

Record = dict[str, Any]
T = TypeVar("T")


class StoreError(Problem):
    """Its text names no path, so that a caller can be shown it."""


class Busy(StoreError):
    """A lock is taken. Nothing was changed, so the call can be made again."""

    def __init__(self) -> None:
        super().__init__("the files are locked by another program")


class Newer(StoreError):
    def __init__(self) -> None:
        super().__init__("it was saved by a newer Yowzie")


class SetAside(StoreError):
    def __init__(self) -> None:
        super().__init__("its damaged file was set aside")


def encode(record: Record) -> bytes:
    text = json.dumps({"v": VERSION, **record}, ensure_ascii=False, separators=(",", ":"))
    return text.encode() + b"\n"


def decode(data: bytes) -> Record:
    return versioned(json.loads(data))


def versioned(record: Record) -> Record:
    if record["v"] != VERSION:
        raise Newer if record["v"] > VERSION else ValueError("no such format version")
    return record


def typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value
