"""The day's seed, which nobody can work out without the secret in the scores folder."""

import hmac
import secrets
from contextlib import suppress
from datetime import date

from yowzie.store import files
from yowzie.store.folder import Folder
from yowzie.store.records import SetAside, decode, encode
from yowzie.store.saved import SEED_BYTES, read_seed


def parse(data: bytes) -> bytes:
    return read_seed(decode(data)["secret"])


def seed(folder: Folder, day: date) -> bytes:
    secret = None
    with files.locked(folder.lock):
        with suppress(SetAside):
            secret = files.load(folder.secret, parse, None)
        if secret is None:
            secret = secrets.token_bytes(SEED_BYTES)
            files.replace(folder.secret, encode({"secret": secret.hex()}))
    return hmac.digest(secret, day.isoformat().encode(), "sha256")[:SEED_BYTES]
