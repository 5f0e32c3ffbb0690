"""Finds a finished game by its id."""

from datetime import date
from typing import NamedTuple

from yowzie.store.boards import Named
from yowzie.store.index.view import View
from yowzie.store.modes import Mode


class Finished(NamedTuple):
    place: int  # in the score file
    owner: Named
    mode: Mode
    day: date
    table: str  # the id of its table, if it was played at one
    had_that_day: bool  # whoever asks has finished the daily dice of that day


def find(view: View, game_id: str) -> Finished | None:
    """A game, unless it was given up or has been removed."""
    row = view.db.execute(
        "SELECT seq, player, mode, day, opponent FROM games"
        " WHERE id = ? AND NOT conceded AND id NOT IN removed",
        [game_id],
    ).fetchone()
    if row is None:
        return None
    seq, player, mode, day, opponent = row
    tried = view.db.execute("SELECT 1 FROM dailies WHERE player = ? AND day = ?", (view.me, day))
    return Finished(
        place=seq,
        owner=view.named([player])[player],
        mode=Mode(mode),
        day=date.fromordinal(day),
        table=opponent if mode == Mode.TABLE else "",
        had_that_day=tried.fetchone() is not None,
    )
