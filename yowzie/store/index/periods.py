"""Which days and months have a board to leaf to.

Games that a wrong clock has dated after today are passed over until their time comes.
"""

from datetime import date
from typing import NamedTuple

from yowzie.store.index.schema import ALL_TIME, month_of
from yowzie.store.index.view import View


class Around(NamedTuple):
    """A day or month's place among the others, as a Board gives it."""

    current: bool
    earlier: date | None
    later: date | None


def around_month(view: View, day: date) -> Around:
    month, now = month_of(day), month_of(view.today)
    nearest = "SELECT day FROM standings WHERE month > ? AND month < ? ORDER BY month {} LIMIT 1"
    return _around(view, nearest, ALL_TIME, month, now)


def around_day(view: View, day: date) -> Around:
    nearest = (
        "SELECT day FROM dailies WHERE day > ? AND day < ? AND best >= 0 ORDER BY day {} LIMIT 1"
    )
    return _around(view, nearest, 0, day.toordinal(), view.today.toordinal())


def _around(view: View, nearest: str, before_all: int, period: int, now: int) -> Around:
    """Find the periods with games on either side of one.

    `nearest` finds a day in the first or last period with games between two others.
    """
    earlier = view.db.execute(nearest.format("DESC"), (before_all, period)).fetchone()
    later = view.db.execute(nearest.format("ASC"), (period, now)).fetchone()
    today_if_later = view.today if period < now else None
    return Around(
        current=period == now,
        earlier=date.fromordinal(earlier[0]) if earlier else None,
        later=date.fromordinal(later[0]) if later else today_if_later,
    )
