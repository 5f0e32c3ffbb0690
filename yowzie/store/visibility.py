"""Who may see what. Everything that shows one player another's game must ask `visible`.

The rule is that nobody sees dice that they could still play.
"""

from collections.abc import Container
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from yowzie import dates
from yowzie.rules.boxes import Box
from yowzie.rules.game import TURNS, Game, Move
from yowzie.rules.rule_sets import RuleSet
from yowzie.store.names import Player
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import Table

# Who else has a game's dice: those at its table, everyone on its day, or nobody.
SharedWith = Table | date | None


class Viewer(NamedTuple):
    player: Player | None  # None for a guest, or the public
    today: date
    daily: SavedGame | None = None  # their latest try at the daily dice
    played: Container[date] = ()  # days of other tries that they are known to have finished


def visible(game: Game, owner: Player | None, shared: SharedWith, viewer: Viewer) -> Game | None:
    """As much of a game as a viewer may see, or None if they may see none of it.

    `owner` is None for a guest's game, and for the computer's at a table.
    """
    if owner and viewer.player and owner.is_same(viewer.player):
        return game
    if isinstance(shared, Table):
        return _at_a_table(game, shared, viewer.player)
    if owner is None:
        return None
    if shared is None:
        return game
    if viewer.daily and viewer.daily.day == shared:
        return game if viewer.daily.game.over else None
    return game if shared in viewer.played or dates.has_closed(shared, viewer.today) else None


def _at_a_table(game: Game, table: Table, viewer: Player | None) -> Game | None:
    if table.closed:
        return game
    number = table.seat_of(viewer)
    if number is None or table.seats[number].saved is None:
        return None
    turns = table.seats[number].turns
    return game if turns == TURNS else _finished_turns(game, min(turns, game.card.filled))


def _finished_turns(game: Game, turns: int) -> Game:
    """A game as it stood after so many turns. Its dice are then the next opening throw."""
    ends = [0, *(count for count, move in enumerate(game.moves, 1) if type(move) is Box)]
    if ends[turns] == len(game.moves):
        return game
    return _replayed(game.seed, game.rules, game.moves[: ends[turns]])


@lru_cache(maxsize=4096)  # a game is asked for at each move, by thousands of players in turn
def _replayed(seed: bytes, rules: RuleSet, moves: tuple[Move, ...]) -> Game:
    """A game after some whole turns, played on from where it stood a turn earlier."""
    if not moves:
        return Game.new(seed, rules)
    start = len(moves) - 1
    while start and type(moves[start - 1]) is not Box:
        start -= 1
    return _replayed(seed, rules, moves[:start]).play_all(moves[start:])
