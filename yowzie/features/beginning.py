"""Whether a player may begin another game, and what they are told if a game cannot go on."""

from collections.abc import Awaitable

from yowzie import words
from yowzie.features.offers import games_left
from yowzie.features.visit import Visit
from yowzie.game.quota import TooSoon
from yowzie.store.errors import StoreError
from yowzie.store.tables import Refused
from yowzie.ui.text import SILENCE, Text, trouble


class BackToMenu(Exception):
    """No game is played after all."""

    def __init__(self, message: Text = SILENCE) -> None:
        self.message = message


async def message_from(flow: Awaitable[Text]) -> Text:
    """Run a flow of a game or a table, and return what to say of how it went, or why it failed."""
    try:
        return await flow
    except BackToMenu as back:
        return back.message
    except Refused as refusal:
        return trouble(str(refusal))
    except TooSoon as error:
        return trouble(f"Sorry, {error}.")
    except StoreError as error:
        return trouble(f"That cannot be done now: {error}.")


async def next_number(visit: Visit) -> int:
    """The number of the player's next game today. Raises if they may not begin another."""
    if visit.account.player:
        visit.services.finished_games.check(visit.account.address)
    await visit.account.load_all()
    if games_left(visit) == 0:
        limit = words.count(visit.services.config.games_per_day, "game")
        raise BackToMenu(trouble(f"The limit is {limit} a day. Come back tomorrow!"))
    return visit.account.begun_today() + 1
