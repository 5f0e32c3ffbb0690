"""Finds a finished game by its id."""

from datetime import date
from typing import NamedTuple

from yowzie.store.boards import Named
from yowzie.store.modes import Mode
from yowzie.store.results.scope import Context


class Finished(NamedTuple):
    owner: Named
    mode: Mode
    day: date
    table: str  # the id of its table, if it was played at one
    had_that_day: bool  # whoever asks has finished the daily dice of that day


def find(context: Context, game_id: str) -> Finished | None:
    """A game, unless it was given up or has been removed."""
    row = context.db.row(
        "SELECT player, mode, day, opponent FROM games"
        " WHERE id = ? AND NOT conceded AND id NOT IN removed",
        game_id,
    )
    if row is None:
        return None
    player, mode, day, opponent = row
    tried = f"SELECT 1 FROM dailies WHERE {context.in_scope} AND player = ? AND day = ?"
    return Finished(
        owner=context.named([player])[player],
        mode=Mode(mode),
        day=date.fromordinal(day),
        table=opponent if mode == Mode.TABLE else "",
        had_that_day=context.db.value(tried, context.me, day) is not None,
    )
