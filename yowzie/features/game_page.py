"""A finished game at its own address: the card and the review, leading to the replay."""

from functools import partial
from typing import NamedTuple

from yowzie import words
from yowzie.coach.review import Review
from yowzie.features.coach.replay import NO_SUCH_GAME, replay_stored
from yowzie.features.coach.review import review_parts
from yowzie.features.visit import Visit
from yowzie.game import replays
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.rules.game import Game
from yowzie.store.errors import Unreplayable
from yowzie.store.modes import Mode
from yowzie.store.results import finished
from yowzie.store.results.finished import Finished
from yowzie.ui import actions
from yowzie.ui.game_parts import FinalScore, GameArea, ScoreCard
from yowzie.ui.parts import Panel
from yowzie.ui.text import SILENCE, Text, trouble
from yowzie.ui.view import View

_HIDDEN = Text("Others can still play these dice, so the game stays hidden for now.")
_REPLAY = actions.go_on("view the replay", "v")
_KINDS = {Mode.SOLO: "A plain game", Mode.VERSUS: "Versus the computer", Mode.TABLE: "At a table"}


class GamePage(NamedTuple):
    view: View
    summary: str  # in a sentence


async def run(visit: Visit, game_id: str) -> Text:
    message = SILENCE
    with visit.at(f"games/{game_id}"):
        while page := await look_up(visit.services, visit.account, game_id):
            key = await visit.call.hotkey(page.view._replace(message=message))
            if key not in _REPLAY.keys:
                return SILENCE
            message = await replay_stored(visit, game_id)
    return trouble(NO_SUCH_GAME)


async def look_up(services: Services, account: Account, game_id: str) -> GamePage | None:
    """As much of a game as an account may see, if there is such a game. Raises StoreError."""
    found = await services.scoreboard.ask(partial(finished.find, game_id=game_id), account.player)
    if found is None:
        return None
    name = words.name_of(*found.owner)
    try:
        game, _ = await replays.seen_by(services, account, found, game_id)
    except Unreplayable as why:
        return _without_the_game(name, Text(f"That game cannot be shown: {why}."))
    if game is None:
        return _without_the_game(name, _HIDDEN)
    review = await services.coach.review(game)
    mine = account.player is not None and account.player.is_same(found.owner.player)
    luck, cost = review.rounded_luck, review.rounded_cost
    summary = (
        f"{name} scored {game.card.total}. Luck was {luck:+z.1f}, and choices cost {cost:.1f}."
    )
    return GamePage(game_view(found, game, review, mine), summary)


def _without_the_game(name: str, why: Text) -> GamePage:
    view = View(f"A game by {name}", [Panel("", (why,))], (actions.leave(),))
    return GamePage(view, why.text)


def game_view(found: Finished, game: Game, review: Review, mine: bool) -> View:
    name = words.name_of(*found.owner)
    kind = _KINDS.get(found.mode) or words.daily_dice(found.day)
    when = f"{words.month_and_day(found.day)}, {found.day.year}"
    score = FinalScore(game.card.total, f"{kind}, {when}", honor="", lost=False)
    parts = GameArea(score, ScoreCard(game, owner=name)), *review_parts(game, review, mine)
    return View(f"A game by {name}", parts, (_REPLAY, actions.leave()))
