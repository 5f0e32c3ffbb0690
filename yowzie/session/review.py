"""The review of a game that has just ended, and the replay that it leads to."""

from collections.abc import Awaitable, Callable, Mapping
from types import MappingProxyType

from yowzie.rules.game import Game
from yowzie.screens.actions import Actions
from yowzie.screens.review import REPLAY, TRY_MISTAKES, HowYouPlayed
from yowzie.session.replay import replay
from yowzie.session.visit import Visit

# By key, what to do before the same screen is shown again.
Detours = Mapping[str, Callable[[], Awaitable[None]]]
NO_DETOURS: Detours = MappingProxyType({})


async def look_over(
    visit: Visit, game: Game, more: Actions, detours: Detours = NO_DETOURS, daily: bool = False
) -> str:
    """Show how the player played. Returns Enter, or a key of `more` that is no detour."""
    screen = HowYouPlayed(game, await visit.services.thinker.review(game), more)
    while True:
        key = await visit.call.hotkey(screen)
        if key in detours:
            await detours[key]()
        elif key in (*REPLAY.keys, *TRY_MISTAKES.keys):
            await replay(visit, game, daily=daily, trying=key in TRY_MISTAKES.keys)
        else:
            return key
