"""A plain game, from the menu and back. The other modes override what they do differently."""

from contextlib import AbstractContextManager

from yowzie import dates, words
from yowzie.features.beginning import BackToMenu, message_from, next_number
from yowzie.features.coach.review import NO_DETOURS, Detours
from yowzie.features.modes import finish
from yowzie.features.modes.own_game import OwnGame
from yowzie.features.offers import MODE_ADDRESSES, REMATCH, AskToResume, Resume
from yowzie.features.play.play import CAUGHT_UP, Play, left_saved
from yowzie.features.visit import Visit
from yowzie.rules.game import Game
from yowzie.store import seeds
from yowzie.store.boards import Headline
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.saved_games import Overtaken, SavedGame
from yowzie.store.who import Doing
from yowzie.ui.actions import Actions
from yowzie.ui.game_parts import Standing, Standings
from yowzie.ui.text import SILENCE, Text, trouble


class Solo:
    stored_as = Mode.SOLO
    doing = "playing a game"
    source: type[OwnGame] = OwnGame

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._account, self._services = visit.account, visit.services

    async def run(
        self, ask: AskToResume, headline: Headline | None, reopening: SavedGame | None = None
    ) -> Text:
        """Resume or begin a game, and play it. Returns what the menu should say afterwards.

        `reopening` is a game to go straight back to, even if it is over.
        """
        return await message_from(self._run(ask, headline, reopening))

    async def _run(
        self, ask: AskToResume, headline: Headline | None, reopening: SavedGame | None
    ) -> Text:
        source = self._source_of(reopening) if reopening else await self._open(ask)
        if headline and (targets := self._targets(headline)):
            source.targets = Standings("To beat", tuple(targets), extra=True)
        with self._at_its_address():
            while await self._play(source) in REMATCH.keys:
                last = self._account.games.get(self.stored_as)
                rematch = await self._on_fresh_dice(source.saved.opponent)
                source = await self._begin(rematch, last)
        return SILENCE

    async def post(self, finished: SavedGame) -> None:
        """Post a game that an earlier call finished."""
        await self._source_of(finished).post()

    def _at_its_address(self) -> AbstractContextManager[None]:
        return self._visit.at(MODE_ADDRESSES[self.stored_as])

    async def _resumes(self, saved: SavedGame, ask: AskToResume) -> Resume:
        """Whether to go on with an unfinished game."""
        return await ask(saved, "start anew")

    def _targets(self, headline: Headline) -> list[Standing]:
        """The scores to beat."""
        if self.stored_as not in self._services.config.ranked:
            return []
        holders = ("This month", headline.month), ("High score", headline.record)
        targets = [Standing(words.player(e), e.best, note) for note, e in holders if e]
        if headline.best is not None:
            targets.insert(0, Standing(self._account.shown_name, headline.best, "Your best"))
        return targets

    def _at_the_finish(self) -> Actions:
        """What the finish offers besides going on."""
        return ()

    def _detours(self, saved: SavedGame) -> Detours:
        """What to do for each action at the finish that then returns to the finish."""
        return NO_DETOURS

    async def _give_up(self, unfinished: SavedGame) -> None:
        """Record an unfinished game that a new one replaces, if the mode counts that as a loss."""

    async def _new_game(self, last: SavedGame | None) -> SavedGame:
        """Make the game that follows the player's last. Raises BackToMenu."""
        return await self._on_fresh_dice()

    async def _on_fresh_dice(self, opponent: str = "") -> SavedGame:
        number = await next_number(self._visit)
        game = Game.new(seeds.fresh(), self._services.config.rule_set)
        return SavedGame.new(self.stored_as, dates.today(), number, game, opponent)

    def _source_of(self, saved: SavedGame) -> OwnGame:
        return self.source(self._services, self._account, saved)

    async def _play(self, source: OwnGame) -> str:
        """Play a game to its end, and return the key that left the finish. Raises BackToMenu."""
        was_over = source.saved.game.over
        with self._visit.doing(Doing(self.doing, self.stored_as)):
            await Play(self._visit, source, CAUGHT_UP if source.moved_elsewhere else SILENCE).run()
        game = source.saved.game
        if not game.over:
            raise BackToMenu(left_saved(self._account))
        if not (was_over or source.moved_elsewhere):
            self._account.note_game()
        try:
            await source.post()
        except StoreError as error:
            not_yet = f"Your {game.card.total} is not on the board yet: {error}."
            kept = "The game is kept, and will be counted when you next play."
            raise BackToMenu(trouble(f"{not_yet} {kept}")) from None
        with self._visit.doing(Doing("looking over a game")):
            more, detours = self._at_the_finish(), self._detours(source.saved)
            return await finish.celebrate(self._visit, source, more, detours)

    async def _open(self, ask_to_resume: AskToResume) -> OwnGame:
        last = await self._account.load(self.stored_as)
        if last and not last.posted:
            await self._account.register()
            choice = Resume.YES if last.game.over else await self._resumes(last, ask_to_resume)
            if choice is Resume.NEITHER:
                raise BackToMenu
            if choice is Resume.YES:
                return self._source_of(last)
        new = await self._new_game(last)
        # Choosing it took time, in which another call may have finished the old one.
        if last and not last.game.over and self._account.games.get(self.stored_as) == last:
            await self._give_up(last)
        return await self._begin(new, last)

    async def _begin(self, new: SavedGame, last: SavedGame | None) -> OwnGame:
        source = self._source_of(new)
        try:
            await self._account.begin(source.saved, replacing=last)
        except Overtaken:
            await source.catch_up()
        return source
