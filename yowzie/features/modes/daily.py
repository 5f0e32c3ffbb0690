"""Daily dice: one try a day, on the same dice as everyone else."""

from contextlib import suppress
from datetime import date
from functools import partial

from yowzie import dates, words
from yowzie.coach.opponents import PERFECT
from yowzie.features import boards
from yowzie.features.beginning import BackToMenu, next_number
from yowzie.features.coach.review import Detours
from yowzie.features.modes.own_game import OwnGame
from yowzie.features.modes.solo import Solo
from yowzie.features.naming import take_a_name
from yowzie.features.offers import SHARE, AskToResume, Resume
from yowzie.features.play.sources import GameState, Hints
from yowzie.features.sharing import share
from yowzie.game.scoreboard import NotReady
from yowzie.game.services import Services
from yowzie.rules.game import Game
from yowzie.store import saved_games, score_progress, site
from yowzie.store.boards import Headline, Kind
from yowzie.store.modes import Mode
from yowzie.store.records import Record
from yowzie.store.results.news import daily_place
from yowzie.store.results.queries import Boards
from yowzie.store.saved_games import SavedGame
from yowzie.ui import actions
from yowzie.ui.actions import Actions
from yowzie.ui.game_parts import Standing
from yowzie.ui.text import good

_BOARD = actions.letter("s", "today's board")


async def _perfect_total(services: Services, saved: SavedGame) -> int:
    *_, last = await services.coach.run(PERFECT.play_out(saved.game.restarted()))
    return last.card.total


async def _show_a_new_try(services: Services) -> None:
    """Have the boards read again wherever they are shown, since a try is on them once begun."""
    await services.storage.write(score_progress.new_edition)
    services.bulletins.refresh()


def _is_practice(saved: SavedGame) -> bool:
    """Whether a try is practice, because its player may have seen its dice before."""
    return saved.practice or dates.has_closed(saved.day, dates.today())


class DailyGame(OwnGame):
    async def state(self) -> GameState:
        day = self.saved.day
        kind = "Practice: dice" if _is_practice(self.saved) else "Daily dice"
        year = f", {day.year}" if day > dates.today() else ""  # the clock has been set back
        label = f"{kind} of {words.month_and_day(day)}{year}"
        return GameState(self.saved.game, label, Hints.NONE, side=self.targets)

    def why_no_place(self) -> str:
        if _is_practice(self.saved):
            return "Too late for any board"
        if self.saved.day > dates.today():
            return f"Counts from {self.saved.day}"
        return "Counts for the daily board"

    async def closing_remark(self) -> str:
        return (
            f"On these dice perfect play scored {await _perfect_total(self._services, self.saved)}."
        )

    async def score_keys(self) -> Record:
        if _is_practice(self.saved):
            return {"day": self.saved.day.isoformat(), "practice": True}
        return {"day": self.saved.day.isoformat(), **({"late": True} if self._is_late() else {})}

    def _is_late(self) -> bool:
        """Whether the month in which the try began has closed."""
        return self.saved.day < dates.today().replace(day=1)


class Daily(Solo):
    stored_as = Mode.DAILY
    doing = "playing the daily dice"
    source = DailyGame

    def _targets(self, headline: Headline) -> list[Standing]:
        return [
            Standing(words.player(each), each.best, f"{words.ordinal(each.rank)} today")
            for each in headline.daily
        ]

    def _at_the_finish(self) -> Actions:
        # By the time that a try is too late, the coach's game is there to be copied.
        return (_BOARD,) if _is_practice(self._account.games[Mode.DAILY]) else (SHARE, _BOARD)

    def _detours(self, saved: SavedGame) -> Detours:
        sharing, board = partial(share, self._visit, saved), partial(self._show_the_board, saved)
        return dict.fromkeys(SHARE.keys, sharing) | dict.fromkeys(_BOARD.keys, board)

    async def _resumes(self, saved: SavedGame, ask: AskToResume) -> Resume:
        return Resume.YES

    async def _new_game(self, last: SavedGame | None) -> SavedGame:
        if not self._account.player:
            with self._at_its_address():
                if not await take_a_name(self._visit, "to play the daily dice"):
                    raise BackToMenu
        today = dates.today()
        if last and last.day == today:
            await self._show_the_board(last)
            raise BackToMenu(good("That was your one try today. There are new dice tomorrow."))
        if await self._is_on_todays_board(last, today):
            await boards.run(self._visit, Kind.DAILY)
            raise BackToMenu
        number, storage = await next_number(self._visit), self._services.storage
        game = Game.new(await storage.read(site.daily_seed, today), self._services.config.rule_set)
        practice = await storage.read(site.is_a_practice_day, today)
        return SavedGame.new(self.stored_as, today, number, game)._replace(practice=practice)

    async def _begin(self, new: SavedGame, last: SavedGame | None) -> OwnGame:
        try:
            return await super()._begin(new, last)
        finally:  # even after a hang-up
            self._services.background.start(_show_a_new_try(self._services))

    async def _is_on_todays_board(self, last: SavedGame | None, today: date) -> bool:
        """Whether the player had a try that their saved game no longer shows."""
        player = self._account.login.player
        if await self._services.storage.read(saved_games.had_the_daily_dice, player, today):
            return True
        if last and last.day > today:  # the clock was set back, perhaps to a day already played
            return (await self._visit.ask(Boards.headline)).played_today
        with suppress(NotReady):  # only a lost database hides a try, so that is not waited for
            return (await self._visit.ask_briefly(Boards.headline)).played_today
        return False

    async def _show_the_board(self, saved: SavedGame) -> None:
        total, perfect = saved.game.card.total, await _perfect_total(self._services, saved)
        place = await self._visit.ask(partial(daily_place, day=saved.day))
        if _is_practice(saved):
            said = f"Your {total} came too late to rank. On its dice perfect play got {perfect}."
        elif saved.day != dates.today():
            said = (
                f"Your {total} counts for the day it began. On its dice perfect play got {perfect}."
            )
        else:
            streak = f" Your streak: {words.count(place.streak, 'day')}." if place else ""
            said = f"You scored {total}; on these dice perfect play scored {perfect}.{streak}"
        await boards.run(self._visit, Kind.DAILY, good(said))
