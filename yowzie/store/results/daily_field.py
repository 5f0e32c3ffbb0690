"""How everybody did at one day's dice, for the finish of a try."""

from datetime import date
from typing import NamedTuple

from yowzie.store.results.scope import Context


class DailyField(NamedTuple):
    scores: dict[int, int]  # how many players made each, the one who asks among them
    best_streak: int  # that this player has ever had


def daily_field(context: Context, day: date) -> DailyField:
    tries = f"FROM dailies WHERE {context.in_scope}"
    counted = f"SELECT best, count(*) {tries} AND day = ? AND best >= 0 GROUP BY best"
    longest = context.db.value(f"SELECT max(streak) {tries} AND player = ?", context.me)
    return DailyField(dict(context.db.rows(counted, day.toordinal())), longest or 0)
