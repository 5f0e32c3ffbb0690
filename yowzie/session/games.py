"""From the menu into a game and back: resuming, beginning, and the limits on beginning."""

from collections.abc import Awaitable, Callable
from datetime import date

from yowzie.coach.opponents import OPPONENTS
from yowzie.screens import words
from yowzie.screens.frame import SILENCE, Message, trouble
from yowzie.screens.opponents import Opponents
from yowzie.session import finish, pages
from yowzie.session.call import LEAVE, Call
from yowzie.session.play import Play
from yowzie.session.seat import Seat
from yowzie.store.boards import Boards, Kind
from yowzie.store.games import Overtaken
from yowzie.store.records import StoreError
from yowzie.store.saved import Mode, SavedGame
from yowzie.terminal.keys import Key

_CAUGHT_UP = trouble("This game moved on in another call. You have caught up with it.")

# Asks whether to resume this game; None means neither.
AskToResume = Callable[[SavedGame], Awaitable[bool | None]]


async def play(call: Call, seat: Seat, mode: Mode, ask_to_resume: AskToResume) -> Message:
    """Returns what the menu should say afterwards."""
    if mode is Mode.DAILY and not seat.player:
        return trouble("Daily dice are not for guests. Call again and give a name.")
    try:
        saved = await seat.load(mode)
        if saved:
            await seat.register()  # it may be the game of somebody who has since claimed the name
        resume: bool | None = bool(saved and not saved.posted)
        if saved and not saved.game.over and mode is not Mode.DAILY:
            resume = await ask_to_resume(saved)
        if resume is None:
            return SILENCE
        return await _play(call, seat, mode, saved, resume)
    except StoreError as error:
        return trouble(f"That game cannot be played now: {error}.")


async def _play(
    call: Call, seat: Seat, mode: Mode, saved: SavedGame | None, resume: bool
) -> Message:
    message = SILENCE
    while True:
        try:
            if not (saved and resume):
                begun = await _begin(call, seat, mode, saved)
                if isinstance(begun, Message):
                    return begun
                saved = begun
            elsewhere = saved.game.over and message is _CAUGHT_UP
            saved = await Play(call, seat, saved, message).run()
            break
        except Overtaken:
            saved, resume, message = await seat.load(mode), True, _CAUGHT_UP
            if saved is None:
                return trouble("That game's file is gone.")
    if not saved.game.over:
        return Message("Your game is saved." if seat.player else "Your game is kept for this call.")
    try:
        result = await finish.post(seat, saved)
    except StoreError as error:
        return trouble(
            f"Your {saved.game.card.total} is not on the board yet: {error}."
            " The game is kept, and will be counted when you next play."
        )
    await finish.celebrate(call, seat, saved, result, elsewhere)
    return SILENCE


async def _begin(call: Call, seat: Seat, mode: Mode, last: SavedGame | None) -> SavedGame | Message:
    house = seat.house
    if mode is Mode.DAILY:
        if last and last.day >= date.today():
            await finish.daily_standings(call, seat, last)
            return Message("That was your one try today. There are new dice tomorrow.")
        if (await house.boards(seat.player, Boards.front)).played_today:
            await pages.score_boards(call, seat, Kind.DAILY)
            return SILENCE
    limit = house.config.games_per_day
    refusal = trouble(f"The limit is {words.count(limit, 'game')} a day. Come back tomorrow!")
    opponent = ""
    if mode is Mode.VERSUS:
        if 0 < limit <= await seat.begun_today():
            return refusal
        numbered = {str(number): key for number, key in enumerate(OPPONENTS, 1)}
        screen = Opponents(await house.boards(seat.player, Boards.matches))
        opponent = numbered.get(await call.hotkey(screen, (*numbered, *LEAVE, Key.ENTER)), "")
        if not opponent:
            return SILENCE
    begun = await seat.begun_today()
    return refusal if 0 < limit <= begun else await seat.begin(mode, begun + 1, last, opponent)
