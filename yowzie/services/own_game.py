"""A game that is kept in the player's own journal, from its first move to its posting.

The last move is in the journal before the score is posted, and the journal says `posted` only
afterwards. A death at any point in between leaves a finished journal, which is posted on the
player's next call; the score file takes each id once.
"""

import asyncio
from contextlib import suppress
from datetime import date

from yowzie import dates
from yowzie.changes import Changes
from yowzie.rules.game import Move, write_move
from yowzie.screens.side import Targets
from yowzie.screens.words import KINDS_OF_GAME
from yowzie.services.accounts import Account
from yowzie.services.shared import Services
from yowzie.services.sources import GameState, Hints, Saving
from yowzie.store.journal import Mark, Overtaken, SavedGame
from yowzie.store.records import Record, StoreError
from yowzie.store.scores import score_line


class OwnGame:
    """A plain game, as a GameSource. Other modes override what they do differently."""

    def __init__(self, services: Services, account: Account, saved: SavedGame) -> None:
        self.changes = Changes()
        self.saved = saved
        self.moved_elsewhere = False  # the latest move was made in another call
        self.targets = Targets(())
        self._services, self._account = services, account

    async def state(self) -> GameState:
        game = self.saved.game
        if self.saved.practice:
            return GameState(game, "Practice", Hints.FREE, side=self.targets)
        price = "A hint makes this game practice, which no board counts."
        return GameState(game, "", Hints.AT_A_PRICE, price, side=self.targets)

    def counts_for(self) -> date:
        """The day whose boards the finished game goes on."""
        return dates.today()

    def why_no_place(self) -> str:
        """Why the finished game is not on its month's board, if that comes of its kind."""
        if self.saved.mode in self._services.config.ranked:
            return ""
        return f"{KINDS_OF_GAME[self.saved.mode].capitalize()} are not ranked here"

    async def score_keys(self) -> Record:
        """What the mode adds to the game's line in the score file."""
        return {}

    async def submit(self, move: Move) -> Saving:
        return await self._add(write_move(move))

    async def pay_for_hints(self) -> Saving:
        return await self._add(Mark.HINT)

    async def catch_up(self) -> None:
        """Take over the game that another call has put in the journal."""
        saved = await self._account.load(self.saved.mode)
        if saved is None:
            raise StoreError("its file is gone")
        self.saved, self.moved_elsewhere = saved, True
        self.changes.announce()

    async def post(self) -> None:
        """Put the finished game's score on disk. A hang-up does not stop that."""
        await asyncio.shield(self._services.background.start(self._post()))

    async def _add(self, entry: str) -> Saving:
        try:
            self.saved = await self._account.extend(self.saved, entry)
        except Overtaken:
            await self.catch_up()
            return Saving.CAUGHT_UP
        self.moved_elsewhere = False
        self.changes.announce()
        return Saving.SAVED

    async def _post(self) -> None:
        services, saved = self._services, self.saved
        if saved.posted:
            return
        if player := self._account.player:
            review = await services.thinker.review(saved.game)
            services.finished_games.take(self._account.address, saved.id)
            line = score_line(player, saved, review.cost) | await self.score_keys()
            await services.scoreboard.post(line)
            services.bulletins.refresh()
        with suppress(StoreError, Overtaken):  # posting it again would do no harm
            await self._account.extend(saved, Mark.POSTED)
