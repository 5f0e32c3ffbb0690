"""The computer's side of a match. It is never stored: it follows from the game's seed."""

from itertools import islice

from yowzie.coach.opponents import OPPONENTS
from yowzie.screens import table
from yowzie.screens.card import Rival
from yowzie.session.house import House
from yowzie.store.saved import Mode, SavedGame


class Match:
    """For a game with no opponent, `rival` stays None."""

    def __init__(self, saved: SavedGame) -> None:
        self._opponent = OPPONENTS[saved.opponent] if saved.mode is Mode.VERSUS else None
        self._game = saved.game.restarted()
        self.rival = self._opponent and Rival(self._opponent.name, self._game.card)

    async def catch_up(self, house: House, saved: SavedGame) -> Rival | None:
        """Play as many turns as the player has finished."""
        if self._opponent and (behind := saved.game.card.filled - self._game.card.filled):
            *_, turn = await house.think(islice(self._opponent.play_out(self._game), behind))
            name, self._game = self._opponent.name, turn.game
            self.rival = Rival(name, turn.game.card, table.rival_turn(name, turn))
        return self.rival
