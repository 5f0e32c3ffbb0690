"""Where seeds come from. A day's cannot be worked out without the secret in the scores folder."""

import hmac
import secrets
from contextlib import suppress
from datetime import date

from yowzie.store import files
from yowzie.store.folder import Folder
from yowzie.store.records import SEED_BYTES, Format, SetAside, seed_field

SECRET_FORMAT = Format()


def fresh() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def parse_secret(data: bytes) -> bytes:
    return seed_field(SECRET_FORMAT.decode(data), "secret")


def of_the_day(folder: Folder, day: date) -> bytes:
    """The seed of a day's daily dice. The secret is made when it is first needed."""
    secret = None
    with files.locked(folder.lock):
        with suppress(SetAside):
            secret = files.load(folder.secret, parse_secret)
        if secret is None:
            secret = fresh()
            files.replace(folder.secret, SECRET_FORMAT.encode({"secret": secret.hex()}))
    return hmac.digest(secret, day.isoformat().encode(), "sha256")[:SEED_BYTES]
