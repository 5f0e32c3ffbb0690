"""What the menu says of each mode and feature.

This is apart from their screens, which a door loads only when they are chosen.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING

from yowzie import dates, words
from yowzie.features.visit import Visit
from yowzie.game import puzzle_answers
from yowzie.store import table_status
from yowzie.store.boards import Headline
from yowzie.store.modes import Mode
from yowzie.store.names import Realm
from yowzie.store.saved_games import SavedGame
from yowzie.ui import actions
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Text, Tone, good

if TYPE_CHECKING:
    from yowzie.features.modes.solo import Solo

MODE_KEYS = {"p": Mode.SOLO, "d": Mode.DAILY, "v": Mode.VERSUS}
MODE_ADDRESSES = {Mode.SOLO: "play", Mode.DAILY: "daily", Mode.VERSUS: "versus"}
PARTY_ADDRESS = "pass/game"  # of the latest game of pass and play
# The tone of the state of a choice that waits for the player. Such choices come first.
WAITS = Tone.KEY
NEEDS_A_NAME = "needs a name"
QUIT = Choice("q", "Quit")
SHARE = actions.letter("x", "share your daily dice")
REMATCH = actions.letter("r", "rematch")
GIVING_UP = "Give up your saved game? It cannot be brought back."
_CHAMPION_COLUMNS = 14


class Resume(Enum):
    YES = auto()
    START_ANEW = auto()
    NEITHER = auto()


# Takes the game, and what starting anew would mean.
AskToResume = Callable[[SavedGame, str], Awaitable[Resume]]


def mode_of(visit: Visit, mode: Mode) -> "Solo":
    """The flow of a mode. Its module is imported on first use."""
    module = import_module(f"yowzie.features.modes.{mode}")
    playing: Solo = getattr(module, mode.capitalize())(visit)
    return playing


def mode_choices(visit: Visit, headline: Headline | None) -> list[Choice]:
    """The menu's line for each mode."""
    choices = []
    for key, mode in MODE_KEYS.items():
        choice = _CHOICES[mode](key, visit, headline)
        if mode in visit.account.unfinished:
            choice = Choice(key, choice.label, "saved", WAITS)
        choices.append(choice)
    return choices


def games_left(visit: Visit) -> int | None:
    """How many more games the player may begin today, if there is a limit."""
    limit = visit.services.config.games_per_day
    return max(0, limit - visit.account.begun_today()) if limit else None


def last_game_warning(visit: Visit, headline: Headline | None) -> str:
    """A warning for the menu, if the next game would use up the one that today's dice need."""
    if not visit.account.player or games_left(visit) != 1 or tried_today(visit, headline):
        return ""
    stake = "or your streak ends" if headline and headline.streak else "or miss them"
    return f"One game left today: play it on the daily dice, {stake}."


def may_rematch(visit: Visit) -> bool:
    """Whether to offer a rematch. Not near the daily limit, of which only the menu warns."""
    return games_left(visit) != 0 and not last_game_warning(visit, None)


def shareable_daily(visit: Visit) -> SavedGame | None:
    """The player's finished daily try, on its day and the next."""
    saved, today = visit.account.games.get(Mode.DAILY), dates.today()
    if saved and saved.game.over and saved.day <= today and not dates.has_closed(saved.day, today):
        return saved
    return None


def _solo(key: str, visit: Visit, headline: Headline | None) -> Choice:
    left = games_left(visit)
    best = f"Your best {headline.best}" if headline and headline.best is not None else ""
    return Choice(key, "Play a game", best if left is None else f"{left} left today", Tone.TEXT)


def _daily(key: str, visit: Visit, headline: Headline | None) -> Choice:
    saved = visit.account.games.get(Mode.DAILY)
    label = words.daily_dice(saved.day if saved and not saved.posted else dates.today())
    if not visit.account.player:
        return Choice(key, label, NEEDS_A_NAME, Tone.TEXT)
    tried = tried_today(visit, headline)
    if headline and headline.streak > 1:
        tone, days = Tone.GOOD if tried else WAITS, f"{headline.streak} days"
        return Choice(key, label, f"{days} in a row", tone, short_state=days)
    return Choice(key, label, "played", Tone.TEXT) if tried else Choice(key, label)


def _versus(key: str, visit: Visit, headline: Headline | None) -> Choice:
    won = headline.matches_won if headline else 0
    return Choice(key, "Versus the computer", f"won {won}" if won else "", Tone.TEXT)


_CHOICES = {Mode.SOLO: _solo, Mode.DAILY: _daily, Mode.VERSUS: _versus}


def tried_today(visit: Visit, headline: Headline | None) -> bool:
    last = visit.account.games.get(Mode.DAILY)
    return bool((last and last.day == dates.today()) or (headline and headline.played_today))


async def state_of_friends(visit: Visit) -> Text:
    read, player = visit.services.storage.read, visit.account.login.player
    if (waiting := visit.waiting - await _waiting_in_the_cup(visit)) > 0:
        return Text(f"{waiting} {'waits' if waiting == 1 else 'wait'} for you", WAITS)
    if results := await read(table_status.count_new_results, player):
        return Text(words.count(results, "new result"), WAITS)
    if await read(table_status.a_challenge_is_open, player):
        return good("a challenge is open")
    return SILENCE


async def state_of_the_cup(visit: Visit) -> Text:
    if await _waiting_in_the_cup(visit):
        return Text("your move", WAITS)
    playing, champion = await visit.services.storage.read(table_status.cup_news)
    if champion and visit.account.player and champion.player.is_same(visit.account.player):
        return good("you won!")
    if playing:
        return Text(f"round {playing} is on")
    if champion:
        return Text(f"won by {words.name_of(*champion, _CHAMPION_COLUMNS)}")
    return SILENCE


async def _waiting_in_the_cup(visit: Visit) -> int:
    player = visit.account.player
    if not (player and visit.waiting and visit.services.config.cup):
        return 0
    return await visit.services.storage.read(table_status.count_waiting_in_the_cup, player)


async def state_of_puzzles(visit: Visit) -> Text:
    return Text(await puzzle_answers.menu_state(visit.services, visit.account))


async def state_of_the_party(visit: Visit) -> Text:
    return Text("saved", WAITS) if visit.account.party_turn else SILENCE


async def others_on(visit: Visit) -> Text:
    others = await visit.services.presence.count() - 1
    return good(words.count(others, "other")) if others > 0 else SILENCE


async def password_reminder(visit: Visit) -> Text:
    """A reminder for a player whose name rests on a browser or an SSH key alone."""
    player = visit.account.player
    if not (player and player.realm is Realm.PORT and visit.caller.device):
        return SILENCE
    has_one = await visit.services.registry.has_password(player)
    return SILENCE if has_one else Text("Set a password", Tone.KEY)
