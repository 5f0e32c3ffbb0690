"""The calendar. Every reading of the date or the time of day comes from here.

A sysop can set the clock back, so a stored date may be later than today. Compare days with ==,
and never take "not before today" to mean today.
"""

import time
from datetime import UTC, date, datetime, timedelta

# The day of daily dice #1. Numbers that players have pasted would be wrong if it changed.
_FIRST_DAILY = date(2026, 1, 1)


def now() -> datetime:
    """This moment, in UTC."""
    return datetime.fromtimestamp(time.time(), UTC)


def today() -> date:
    """The local date."""
    return day_of(now())


def day_of(moment: datetime) -> date:
    """The local date on which a moment fell."""
    return date.fromtimestamp(moment.timestamp())


def seconds_until_tomorrow() -> float:
    """The time to the next local midnight. A day on which the clocks change is not 24 hours."""
    moment = now()
    midnight = datetime.combine(day_of(moment) + timedelta(1), datetime.min.time())
    return max(0.0, midnight.timestamp() - moment.timestamp())


def daily_number(day: date) -> int | None:
    """The number of a day's daily dice. It rests on nothing stored, so nothing can change it."""
    return (day - _FIRST_DAILY).days + 1 if day >= _FIRST_DAILY else None


def zone() -> str:
    """A description of the local time zone, which differs wherever `day_of` would."""
    return f"{time.tzname} {time.timezone} {time.altzone}"


def has_closed(day: date, today: date) -> bool:
    """Whether a day's dice are public. Until then a try that was begun on it still ranks."""
    return (today - day).days > 1
