"""The end of a game: first the score file, then the screens.

The last move is in the journal before the score is posted, and the journal says `posted` only
afterwards. A death at any point in between leaves a finished journal, which is posted on the
player's next call; the score file takes each id once.
"""

import asyncio
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from yowzie.coach.opponents import PERFECT
from yowzie.coach.review import Review, judge
from yowzie.screens.boards import daily_remark
from yowzie.screens.card import Rival
from yowzie.screens.finish import Finish
from yowzie.screens.review import HowYouPlayed
from yowzie.session import bulletins, pages
from yowzie.session.call import Call
from yowzie.session.match import Match
from yowzie.session.seat import Seat
from yowzie.store.boards import Kind
from yowzie.store.games import Overtaken
from yowzie.store.records import StoreError
from yowzie.store.saved import POSTED, Mode, SavedGame
from yowzie.store.scores import score_line


class Result(NamedTuple):
    review: Review
    rival: Rival | None


async def post(seat: Seat, saved: SavedGame) -> Result:
    """Raises StoreError unless the score is on disk. A hang-up does not stop it."""
    return await asyncio.shield(seat.house.errand(_post(seat, saved)))


async def _post(seat: Seat, saved: SavedGame) -> Result:
    house = seat.house
    review = Review.of(saved.game, await house.think(judge(saved.game)))
    rival = await Match(saved).catch_up(house, saved)
    if not saved.posted:
        if seat.player:
            line = score_line(seat.player, saved, review.cost, rival.card.total if rival else None)
            await house.with_scores(lambda scores: scores.post(line))
            bulletins.refresh(house)
        with suppress(StoreError, Overtaken):  # posting it again would do no harm
            await seat.extend(saved, POSTED)
    return Result(review, rival)


async def celebrate(
    call: Call, seat: Seat, saved: SavedGame, result: Result, elsewhere: bool
) -> None:
    """`elsewhere` if the last move was made in another call."""
    card = saved.game.card
    place, record = None, None
    unranked = "Practice is not ranked" if seat.player else "Guests are not ranked"
    if seat.player and not saved.practice:
        unranked = "Not on this month's board"
        with suppress(StoreError):
            place, record = await seat.house.boards(
                seat.player,
                lambda boards: (
                    boards.place(saved.id, saved.day if saved.mode is Mode.DAILY else date.today()),
                    boards.matches().get(saved.opponent),
                ),
            )
    await call.pause(Finish(card, result.rival, place, unranked, record, elsewhere))
    await call.pause(HowYouPlayed(card.total, result.review))
    if saved.mode is Mode.DAILY:
        await daily_standings(call, seat, saved)


async def daily_standings(call: Call, seat: Seat, saved: SavedGame) -> None:
    *_, last = await seat.house.think(PERFECT.play_out(saved.game.restarted()))
    board = await seat.house.boards(seat.player, lambda boards: boards.board(Kind.DAILY))
    totals = saved.game.card.total, last.game.card.total
    remark = daily_remark(board, *totals, began_today=saved.day >= date.today())
    await pages.score_boards(call, seat, Kind.DAILY, remark)
