"""Salted scrypt hashes, as records."""

import hashlib
import hmac
import os
import unicodedata
from typing import NamedTuple

from yowzie.store.records import decode, encode, typed

# 16 MiB and some tens of milliseconds a try. Each record carries its own, so these can be raised.
_COST = {"n": 2**14, "r": 8, "p": 1}
_SALT_BYTES = 16
_HASH_BYTES = 32


class Stored(NamedTuple):
    cost: dict[str, int]
    salt: bytes
    hash: bytes


def hashed(password: str) -> bytes:
    salt = os.urandom(_SALT_BYTES)
    return encode({"scrypt": _COST, "salt": salt.hex(), "hash": _hash(password, _COST, salt).hex()})


def parse(data: bytes) -> Stored:
    record = decode(data)
    cost = {name: typed(record["scrypt"][name], int) for name in _COST}
    return Stored(cost, bytes.fromhex(record["salt"]), bytes.fromhex(record["hash"]))


def matches(password: str, data: bytes) -> bool:
    stored = parse(data)
    return hmac.compare_digest(_hash(password, stored.cost, stored.salt), stored.hash)


def _hash(password: str, cost: dict[str, int], salt: bytes) -> bytes:
    text = unicodedata.normalize("NFKC", password).encode()
    return hashlib.scrypt(text, salt=salt, dklen=_HASH_BYTES, **cost)
