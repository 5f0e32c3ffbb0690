"""A game of a player's own, from its first move to its posting.

The last move is saved before the score is posted. A death in between leaves a finished game that
is not marked as posted, and the player's next call posts it.
"""

import asyncio

from yowzie.changes import Changes
from yowzie.features.play.sources import GameState, Hints, Saving
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.rules.game import Move
from yowzie.store import score_file
from yowzie.store.errors import StoreError
from yowzie.store.records import Record
from yowzie.store.saved_games import Overtaken, SavedGame
from yowzie.store.scores import score_line
from yowzie.ui.game_parts import Standings
from yowzie.words import KINDS_OF_GAME


class OwnGame:
    """A plain game, as a GameSource. Other modes override what they do differently."""

    def __init__(self, services: Services, account: Account, saved: SavedGame) -> None:
        self.changes = Changes()
        self.saved = saved
        self.moved_elsewhere = False  # the latest move was made in another call
        self.targets: Standings | None = None  # the scores to beat
        self._services, self._account = services, account

    async def state(self) -> GameState:
        game = self.saved.game
        if self.saved.practice:
            return GameState(game, "Practice", Hints.FREE, side=self.targets)
        price = "A hint makes this game practice, which no board counts."
        return GameState(game, "", Hints.AT_A_PRICE, price, side=self.targets)

    def why_no_place(self) -> str:
        """Why the finished game is not on its month's board, if its mode is the reason."""
        if self.saved.mode in self._services.config.ranked:
            return ""
        return f"{KINDS_OF_GAME[self.saved.mode].capitalize()} are not ranked here"

    async def closing_remark(self) -> str:
        """A sentence for the finish screen, such as what perfect play scored, or ""."""
        return ""

    async def score_keys(self) -> Record:
        """What the mode adds to the game's line in the score file."""
        return {}

    async def submit(self, move: Move) -> Saving:
        return await self._save(self.saved.after(move))

    async def held(self) -> frozenset[int] | None:
        return await self._account.held(self.saved)

    async def hold(self, dice: frozenset[int]) -> None:
        await self._account.hold(self.saved, dice)

    async def pay_for_hints(self) -> Saving:
        return await self._save(self.saved._replace(practice=True))

    async def catch_up(self) -> None:
        """Take over the game that another call has saved."""
        saved = await self._account.load(self.saved.mode)
        if saved is None:
            raise StoreError("it is no longer on file")
        self.saved, self.moved_elsewhere = saved, True
        self.changes.announce()

    async def post(self) -> None:
        """Put the finished game's score on disk. A hang-up does not stop that."""
        await asyncio.shield(self._services.background.start(self._post()))

    async def _save(self, new: SavedGame) -> Saving:
        try:
            await self._account.save(self.saved, new)
        except Overtaken:
            await self.catch_up()
            return Saving.CAUGHT_UP
        self.saved, self.moved_elsewhere = new, False
        self.changes.announce()
        return Saving.SAVED

    async def _post(self) -> None:
        services, saved = self._services, self.saved
        if saved.posted:
            return
        if self._account.player:
            review = await services.coach.review(saved.game)
            await self.post_line(score_line(saved, review.cost) | await self.score_keys())
        if self._account.games.get(saved.mode) == saved:
            self._account.games[saved.mode] = saved._replace(posted=True)

    async def post_line(self, line: Record) -> None:
        """Add a line about this game to the score file. Doing so again changes nothing."""
        services, account = self._services, self._account
        services.finished_games.take(account.address, self.saved.id)
        await services.scoreboard.post(score_file.post_own, account.login, line)
        services.bulletins.refresh()
