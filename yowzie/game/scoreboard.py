"""Answers questions about the scores, and keeps their sums up to date in the background."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from yowzie import dates
from yowzie.changes import Changes, Watch
from yowzie.config import Config
from yowzie.game.background import Background
from yowzie.game.storage import Storage
from yowzie.store.database import Database
from yowzie.store.errors import StoreError
from yowzie.store.names import Player
from yowzie.store.results import summing
from yowzie.store.results.queries import Boards, Question

P = ParamSpec("P")
T = TypeVar("T")

# Even one step is given up on after this long: another process may be stuck in its own.
SHORT_WAIT_SECONDS = 2.0


class NotReady(StoreError):
    """A long recount of the scores is going on, and the question was not to wait for it."""

    def __init__(self) -> None:
        super().__init__("the scores are being sorted")


class Scoreboard:
    """Answers from the stored totals, first updating them if the score file has grown."""

    def __init__(self, storage: Storage, background: Background, config: Config) -> None:
        self.caught_up = Changes()  # announced when those who were told NotReady may ask again
        self.progressed = Changes()  # announced after each step
        self.done = 1.0  # the share of a long recount
        self._storage, self._background = storage, background
        self._settings = config.rules, config.ranked
        self._running = False
        self._failure: StoreError | None = None

    async def ask(self, question: Question[T], player: Player | None = None) -> T:
        """Answer a question, however long the sums take to catch up."""
        while True:
            watch = Watch(self.progressed)
            try:
                return await self.ask_briefly(question, player)
            except NotReady:
                if self._background.closing.is_set():
                    raise
                await self.progressed.until(watch.changed)
                self.raise_failure()

    async def ask_briefly(self, question: Question[T], player: Player | None = None) -> T:
        """Answer a question, or raise NotReady if that would keep a caller waiting."""
        while not (answered := await self._storage.read(self._answer, question, player)):
            watch = Watch(self.progressed)
            self.catch_up()
            if self.done < 1 or not await self.progressed.until(watch.changed, SHORT_WAIT_SECONDS):
                raise NotReady
            self.raise_failure()
        return answered[0]

    async def post(
        self, post: Callable[Concatenate[Database, P], None], *a: P.args, **k: P.kwargs
    ) -> None:
        """Run a store function that posts games, and add them to the sums in its transaction.

        Were that left for later, a busy server would seldom have a moment to answer in.
        """

        def post_and_sum(db: Database) -> None:
            were_up_to_date = summing.up_to_date(db, *self._settings)
            post(db, *a, **k)
            if were_up_to_date:
                summing.step(db, *self._settings)

        await self._storage.write_synced(post_and_sum)

    def catch_up(self) -> None:
        """See to it that the sums take in everything that is on file now."""
        if not self._running:
            self._running, self._failure = True, None
            self._background.start(self._take_steps())

    def raise_failure(self) -> None:
        """Raise whatever stopped the latest attempt to catch up, if anything did."""
        if self._failure:
            raise StoreError(str(self._failure))

    def _answer(self, db: Database, question: Question[T], player: Player | None) -> list[T]:
        """A list with the answer, or an empty one if the sums are behind."""
        scope = summing.up_to_date(db, *self._settings)
        return [question(Boards(db, scope, dates.today(), player))] if scope else []

    async def _take_steps(self) -> None:
        try:
            while True:
                self.done = await self._storage.write_synced(summing.step, *self._settings)
                if self.done == 1 or self._background.closing.is_set():
                    break
                self.progressed.announce()
                await asyncio.sleep(summing.rest_between_steps())
            self.caught_up.announce()
        except BaseException as error:
            why = str(error) if isinstance(error, StoreError) else "the scores could not be sorted"
            self._failure, self.done = StoreError(why), 1
            raise
        finally:
            self._running = False
            self.progressed.announce()
