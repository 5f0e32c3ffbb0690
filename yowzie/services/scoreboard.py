"""Answers questions about the scores, and keeps the index up to date in the background."""

import asyncio
from contextlib import suppress
from typing import TypeVar

from yowzie.changes import Changes, Watch
from yowzie.config import Config
from yowzie.services.background import Background
from yowzie.services.storage import Storage
from yowzie.store import scores
from yowzie.store.index.bookmark import Backlog
from yowzie.store.index.index import Answer, Index, Question
from yowzie.store.names import Player
from yowzie.store.records import Busy, Record, StoreError

T = TypeVar("T")

# Even a short backlog is given up on after this long: another process may be stuck in it.
SHORT_WAIT_SECONDS = 2.0
_RETRY_SECONDS = 0.01
_RETRY_LONG_SECONDS = 0.25


class NotReady(StoreError):
    """The index has a long way to go, and the asker would rather do without."""

    def __init__(self) -> None:
        super().__init__("the scores are being sorted")


class Scoreboard:
    def __init__(self, storage: Storage, background: Background, config: Config) -> None:
        self.caught_up = Changes()  # announced when those who were told NotReady may ask again
        self.progressed = Changes()  # announced after each step of upkeep
        self._folder, self._background = storage.folder, background
        self._index = Index(storage.folder, config.rules, config.ranked)
        self._reading, self._writing, self._posting = storage.lane(), storage.lane(), storage.lane()
        self._upkeep: asyncio.Task[None] | None = None
        self._more_to_do = False
        self._failure: StoreError | None = None

    @property
    def done(self) -> float:
        """The share of a long backlog that has been worked off."""
        return self._index.done

    async def post(self, line: Record) -> None:
        """Put a finished game on disk. This never waits for the index."""
        self._index.note(await self._posting.run(scores.post, self._folder, line))
        self.catch_up()

    async def ask(self, question: Question[T], player: Player | None = None) -> T:
        """Answer a question, however long the index takes to catch up."""
        while True:
            watch = Watch(self.progressed)
            try:
                return await self._ask(question, player)
            except NotReady:
                if self._index.stopping:
                    raise
                await self.progressed.until(watch.changed)
                self.raise_failure()

    async def ask_briefly(self, question: Question[T], player: Player | None = None) -> T:
        """Answer a question, or raise NotReady if that would keep a caller waiting."""
        try:
            async with asyncio.timeout(SHORT_WAIT_SECONDS):
                return await self._ask(question, player)
        except TimeoutError:
            self.catch_up()  # even if only the reading was slow, since `caught_up` is awaited
            raise NotReady from None

    def catch_up(self) -> None:
        """See to it that the index takes in everything that is on file now."""
        self._more_to_do = True
        if self._upkeep is None:
            self._upkeep = self._background.start(self._keep_up())

    def raise_failure(self) -> None:
        """Raise whatever stopped the latest attempt to catch up, if anything did."""
        if self._failure:
            raise self._failure

    def wind_down(self) -> None:
        """Have a long rebuild store what it has done, and stop."""
        self._index.stopping = True

    async def _ask(self, question: Question[T], player: Player | None) -> T:
        while True:
            reply = await self._reading.run(lambda: self._index.ask(question, player))
            if reply.backlog is not Backlog.NONE:
                self.catch_up()
            if isinstance(reply, Answer):
                return reply.value
            if reply.backlog is Backlog.LONG:
                raise NotReady
            await self.progressed.until(Watch(self.progressed).changed)
            self.raise_failure()

    async def _keep_up(self) -> None:
        self._failure = None
        try:
            while self._more_to_do:
                self._more_to_do = False
                left = await self._step()
                if left is Backlog.SHORT or (left is not Backlog.NONE and not self._index.stopping):
                    self._more_to_do = True
                self.progressed.announce()
            self.caught_up.announce()
        except StoreError as error:
            self._failure = error
        except BaseException:
            self._failure = StoreError("the scores could not be sorted")
            raise
        finally:
            self._upkeep = None
            self.progressed.announce()

    async def _step(self) -> Backlog:
        with suppress(Busy):
            return await self._writing.try_once(self._index.advance)
        # Another process is at it, and we carry on if that one leaves.
        left = (await self._reading.run(self._index.ask, lambda boards: None)).backlog
        if left is not Backlog.NONE:
            await asyncio.sleep(_RETRY_LONG_SECONDS if left is Backlog.LONG else _RETRY_SECONDS)
        return left
