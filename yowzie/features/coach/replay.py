"""Stepping through a finished game with the coach, and trying its choices again."""

from datetime import date, timedelta
from functools import partial
from itertools import accumulate

from yowzie import dates, words
from yowzie.coach.opponents import PERFECT
from yowzie.coach.puzzles import cost_of
from yowzie.coach.review import Review
from yowzie.coach.turn import choice_of
from yowzie.features.coach import step
from yowzie.features.coach.one_move import OneMove
from yowzie.features.coach.step import Step, Tried
from yowzie.features.offers import games_left
from yowzie.features.play.play import Play
from yowzie.features.visit import Visit
from yowzie.game import replays
from yowzie.rules.game import Game
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.results import finished
from yowzie.store.table import Table
from yowzie.store.visibility import SharedWith
from yowzie.store.who import Doing
from yowzie.ui.fitting import short_name
from yowzie.ui.text import SILENCE, Text, Tone, trouble
from yowzie.ui.view import View

NO_SUCH_GAME = "That game was not finished, or is no longer on file."


async def replay_stored(visit: Visit, game_id: str, perfect: bool = False) -> Text:
    """Replay a game from the score file. Returns what to say if that cannot be done.

    With `perfect`, it is what perfect play makes of that game's dice.
    """
    try:
        found = await visit.ask(partial(finished.find, game_id=game_id))
        if found is None:
            return trouble(NO_SUCH_GAME)
        game, shared = await replays.seen_by(visit.services, visit.account, found, game_id)
    except StoreError as error:
        return trouble(f"That game cannot be replayed: {error}.")
    if perfect and not dates.has_closed(found.day, dates.today()):
        return _not_yet(found.day)
    if game is None:
        return trouble(_why_hidden(visit, shared))
    if perfect:
        return await _replay_perfect_play(visit, game, found.day)
    me = visit.account.player
    owner = None if me and me.is_same(found.owner.player) else words.name_of(*found.owner)
    with visit.at(f"games/{game_id}"):
        await replay(visit, game, owner, found.day, found.day if found.mode is Mode.DAILY else None)
    return SILENCE


def _why_hidden(visit: Visit, shared: SharedWith) -> str:
    """Why a game cannot be seen yet. It asks only a viewer who can play its dice to do so."""
    player = visit.account.player
    if isinstance(shared, Table):
        number = shared.seat_of(player)
        may_play = shared.has_room if number is None else shared.seats[number].to_play
        until = "the table closes"
    else:
        mine = visit.account.games.get(Mode.DAILY)
        begun = mine is not None and mine.day == shared
        if mine and begun and dates.has_closed(mine.day, dates.today()):
            return "Those dice stay hidden until you have played them."
        may_play = begun or (shared == dates.today() and games_left(visit) != 0)
        until = "their day and the next are over"
    if player and may_play:
        return f"Those dice stay hidden until you have played them, or {until}."
    return f"Others can still play those dice, so they stay hidden until {until}."


async def replay(
    visit: Visit,
    game: Game,
    owner: str | None = None,
    day: date | None = None,
    dice_of: date | None = None,
    trying: bool = False,
) -> None:
    """Step through a game that the player may see.

    `owner` names whose it is, if not their own, and `dice_of` the day whose daily dice it had.
    `trying` goes straight to its costliest slip.
    """
    whose = short_name(owner) if owner else "your game"
    title = f"Replay: {whose}, {words.month_and_day(day)}" if day else f"Replay: {whose}"
    review = await visit.services.coach.review(game)
    with visit.doing(Doing("replaying a game")):
        await _Replay(visit, game, review, title, owner or "You", dice_of).run(trying)


def _not_yet(day: date) -> Text:
    opens = words.month_and_day(day + timedelta(2))
    return trouble(f"The coach's game opens on {opens}, when nobody can still play these dice.")


async def _replay_perfect_play(visit: Visit, game: Game, dice_of: date) -> Text:
    """Replay the coach's game on a day's dice, unless it could still be copied for that board."""
    if not dates.has_closed(dice_of, dates.today()):
        return _not_yet(dice_of)
    *_, perfect = await visit.services.coach.run(PERFECT.play_out(game.restarted()))
    await replay(visit, perfect, "Perfect play")
    return SILENCE


class _Replay:
    def __init__(
        self, visit: Visit, game: Game, review: Review, title: str, owner: str, dice_of: date | None
    ) -> None:
        self._visit, self._game, self._review = visit, game, review
        self._title, self._owner, self._dice_of = title, owner, dice_of
        self._positions = list(accumulate(game.moves, Game.play, initial=game.restarted()))
        self._mistakes = [review.decisions.index(each) for each in review.mistakes]
        self._by_cost = False  # slips are being tried again, the costliest first
        self._at = 0  # the number of moves that have been made
        self._tried: Tried | None = None
        self._message = SILENCE

    async def run(self, trying: bool) -> None:
        if trying and self._mistakes:
            self._at, self._by_cost = self._mistakes[0], True
            await self._try_again()
        while await self._obey(await self._visit.call.hotkey(self._view())):
            pass

    async def _obey(self, key: str) -> bool:
        """Act on a key. Returns whether the replay goes on."""
        was_trying, self._tried, self._message = self._tried is not None, None, SILENCE
        if key in step.FORWARD.keys:
            self._at += 1
        elif key in step.BACK.keys:
            self._at = max(0, self._at - 1)
        elif key in step.TURNS_SKIPPED:
            self._skip_turn(step.TURNS_SKIPPED[key])
        elif key in step.NEXT_MISTAKE.keys:
            if self._find_next_mistake(self._by_cost and was_trying) and was_trying:
                await self._try_again()
        elif key in step.TRY.keys:
            await self._try_again()
        elif key in step.PERFECT_PLAY.keys and self._dice_of:
            self._message = await _replay_perfect_play(self._visit, self._game, self._dice_of)
        else:
            return False
        return self._at < len(self._positions)

    def _view(self) -> View:
        moves = self._game.moves
        move = moves[self._at] if self._at < len(moves) else None
        now = Step(self._positions[self._at], move, self._review, self._tried)
        view = step.step_view(now, self._title, self._owner, self._dice_of is not None)
        return view._replace(message=self._message) if self._message.text else view

    def _skip_turn(self, direction: int) -> None:
        """Go to the nearest start of a turn, or end of the game, in one direction."""
        stops = [n for n, game in enumerate(self._positions) if game.roll == 1 or game.over]
        beyond = [n for n in stops if (n - self._at) * direction > 0]
        self._at = min(beyond, key=lambda n: abs(n - self._at), default=self._at)

    def _find_next_mistake(self, by_cost: bool) -> bool:
        """Go to the next mistake, or round to the first. Returns whether there was a next one."""
        if by_cost and self._at in self._mistakes:
            order, first = self._mistakes, "costliest"
            later = order[order.index(self._at) + 1 :]
        else:
            order, first = sorted(self._mistakes), "first"
            later = [n for n in order if n > self._at]
        self._at = (later or order)[0]
        if not later:
            self._message = Text(f"There are no more mistakes. This was the {first}.", Tone.KEY)
        return bool(later)

    async def _try_again(self) -> None:
        position = self._positions[self._at]
        source = OneMove(position, self._title, "Try again: what would you do here?", "replay")
        await Play(self._visit, source).run()
        if source.move is not None:
            choice = choice_of(source.move, position.dice)
            self._tried = Tried(choice, cost_of(position, source.move))
