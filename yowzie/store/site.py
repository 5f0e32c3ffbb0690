"""The site's own row: its time zone, its revision, and the secret behind its daily dice."""

import hmac
from datetime import date

from yowzie import dates
from yowzie.store import score_progress
from yowzie.store.database import Database
from yowzie.store.records import SEED_BYTES

CALENDAR = "calendar"  # the topic of a change of time zone


def zone(db: Database) -> str:
    (name,) = db.row("SELECT zone FROM site")
    return str(name)


def use_zone(db: Database) -> None:
    """Have this process go by the site's time zone."""
    dates.use_zone(zone(db))


def zone_differs(db: Database, setting: str) -> bool:
    return bool(db.value("SELECT zone != coalesce(?, made_in_zone) FROM site", setting or None))


def change_zone(db: Database, setting: str) -> None:
    """Go by a time zone or, with "", by the one in which the database was made."""
    db.run("UPDATE site SET zone = coalesce(?, made_in_zone)", setting or None)
    score_progress.start_over(db)  # a game's date is that of its end, in this zone
    db.announce(CALENDAR)


def daily_seed(db: Database, day: date) -> bytes:
    """The seed of a day's dice. Once anybody has had them they stay, whatever the secret."""
    tried = "SELECT seed FROM saved_games WHERE mode = 'daily' AND day = ?"
    if seed := db.value(tried, day.toordinal()):
        return bytes(seed)
    secret = db.value("SELECT daily_secret FROM site")
    return hmac.digest(secret, day.isoformat().encode(), "sha256")[:SEED_BYTES]


def revision(db: Database) -> int:
    """How many changes there have been that no rebuild should undo, such as bans."""
    number: int = db.row("SELECT revision FROM site")[0]
    return number


def public_id(db: Database) -> bytes:
    """16 bytes that tell this site from any other, and give nothing away."""
    return hmac.digest(db.value("SELECT daily_secret FROM site"), b"public id", "sha256")[:16]


def is_a_practice_day(db: Database, day: date) -> bool:
    """Whether new tries at a day's dice cannot count, as it is not known who has seen them."""
    return bool(db.value("SELECT practice_day = ? FROM site", day.toordinal()))
