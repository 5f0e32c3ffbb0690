"""Watching somebody else's game, move by move."""

from contextlib import suppress
from functools import lru_cache

from yowzie import dates
from yowzie.changes import Changes
from yowzie.features.play import commentary
from yowzie.features.play.view import throw_of
from yowzie.features.visit import Visit
from yowzie.rules.game import Game
from yowzie.rules.turns import last_turn
from yowzie.store import saved_games
from yowzie.store.database import Database
from yowzie.store.modes import Mode
from yowzie.store.names import Player
from yowzie.store.saved_games import SavedGame
from yowzie.store.visibility import Viewer, visible
from yowzie.store.who import Doing
from yowzie.terminal.glyphs import AT
from yowzie.ui import actions
from yowzie.ui.fitting import short_name
from yowzie.ui.game_parts import GameArea, ScoreCard
from yowzie.ui.text import SILENCE, Text, good, trouble
from yowzie.ui.view import View

STOP = actions.go_on("stop watching", *actions.LEAVE)


class NothingToWatch(Exception):
    """Raised in place of a view, once there is no game that the watcher may see."""


def area_of(name: str, game: Game, has_left: bool = False) -> GameArea:
    """The dice and the card of somebody else's game, over a line on their last turn."""
    said = commentary.turn_in_words(name, last_turn(game))
    if game.over:
        said = f"{short_name(name)} has finished, with {game.card.total}."
    elif has_left:
        said = f"{short_name(name)} has left this game for now."
    card = ScoreCard(game, owner=name, shows_pays=not game.over)
    return GameArea(throw_of(game), card, scored=good(said))


def watching_view(area: GameArea) -> View:
    return View(f"Watching {short_name(area.card.owner)}", [area], (STOP,))


@lru_cache(maxsize=64)
def _shared_view(name: str, game: Game, has_left: bool) -> View:
    """One view of each move, for all who watch it."""
    return watching_view(area_of(name, game, has_left))


async def watch_own_game(visit: Visit, player: Player, name: str, mode: Mode) -> Text:
    """Watch a game that is not at a table. Returns what to say afterwards."""
    account = visit.account
    viewer = Viewer(account.player, dates.today(), await account.load(Mode.DAILY))
    presence, changes, has_left = visit.services.presence, Changes(), False

    def read(db: Database, known: SavedGame | None) -> SavedGame | None:
        return saved_games.latest(db, player, mode, known)

    def see_if_they_left() -> None:
        nonlocal has_left
        before, has_left = has_left, not presence.everyone.is_playing(player, mode)
        if has_left != before:  # others' comings and goings must not repaint a crowd of watchers
            changes.announce()

    async with visit.services.storage.follow(saved_games.topic_of(player, mode), read) as followed:

        async def view() -> View:
            if (saved := followed.value) is None:
                raise NothingToWatch
            day = saved.day if mode is Mode.DAILY else None
            if (game := visible(saved.game, player, day, viewer)) is None:
                raise NothingToWatch
            visit.call.stay_awake()
            return _shared_view(name, game, has_left)

        with (
            visit.doing(Doing(f"watching {short_name(name)}".replace(AT, "@"))),
            followed.changes.heard_by(changes.announce),
            presence.changes.heard_by(see_if_they_left),
            suppress(NothingToWatch),
        ):
            await visit.choose(view, changes)
            return SILENCE
    if mode is Mode.DAILY:
        return trouble("You can watch daily dice once you have played them yourself.")
    return trouble(f"{short_name(name)} has no game to watch just now.")
