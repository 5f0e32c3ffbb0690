"""Hashes of passwords: Argon2id, and the scrypt records of releases up to 2.0."""

import hashlib
import hmac
import unicodedata
from typing import NamedTuple

from yowzie.store.errors import Damaged
from yowzie.store.records import checked, field, read_json, text_field

# OWASP's costs for Argon2id. Each hash carries its own, so these can be raised.
_MEMORY_KIB, _PASSES = 19 * 1024, 2
_SCRYPT_BYTES = 32


class Scrypt(NamedTuple):
    cost: dict[str, int]
    salt: bytes
    hash: bytes


def hashed(password: str) -> bytes:
    """Hash a password for storing. It takes a while, so call it on a thread."""
    from argon2 import PasswordHasher  # which a door that imports a folder never needs

    hasher = PasswordHasher(memory_cost=_MEMORY_KIB, time_cost=_PASSES, parallelism=1)
    return hasher.hash(_normal(password)).encode()


def is_outdated(stored: bytes) -> bool:
    """Whether a hash should be made anew, the next time that its password is given."""
    return not stored.startswith(b"$argon2id$")


def matches(password: str, stored: bytes) -> bool:
    """Raises Damaged or Newer if the hash cannot be read."""
    if is_outdated(stored):
        return _matches_scrypt(password, parse_scrypt(stored))
    from argon2 import PasswordHasher, exceptions

    try:
        return PasswordHasher().verify(stored, _normal(password))
    except exceptions.VerifyMismatchError:
        return False
    except (exceptions.VerificationError, ValueError):
        raise Damaged("wrong hash") from None


def parse_scrypt(data: bytes) -> Scrypt:
    record = checked(read_json(data), latest=1)
    return Scrypt(
        cost={name: field(field(record, "scrypt", dict), name, int) for name in "nrp"},
        salt=text_field(record, "salt", bytes.fromhex),
        hash=text_field(record, "hash", bytes.fromhex),
    )


def _matches_scrypt(password: str, stored: Scrypt) -> bool:
    if not all(0 < cost < 2**32 for cost in stored.cost.values()):
        raise Damaged("wrong scrypt")
    try:
        digest = hashlib.scrypt(
            _normal(password), salt=stored.salt, dklen=_SCRYPT_BYTES, **stored.cost
        )
    except ValueError:  # which is how scrypt refuses its costs
        raise Damaged("wrong scrypt") from None
    return hmac.compare_digest(digest, stored.hash)


def _normal(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode()
