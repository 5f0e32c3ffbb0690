"""yowzie players remove and restore: which of a player's games are on the boards."""

import logging
from argparse import Namespace

from yowzie.commands.players.admin import PlayerAdmin, for_the_log
from yowzie.errors import Problem
from yowzie.log import quoted
from yowzie.store import removals
from yowzie.store.names import Player, tidy
from yowzie.store.results import roster
from yowzie.words import count

log = logging.getLogger(__name__)


def remove(admin: PlayerAdmin, args: Namespace) -> None:
    player = admin.find(args.name, args.via)
    ids = _games_meant(admin, player, args.game)
    removed = admin.db.writing(removals.remove, player, ids)
    _log(player, removed, "taken off the boards", ids if args.game else [])
    admin.site.rewrite_bulletins()
    print(f"Took {count(removed, 'game')} of {player.name} off the boards.")
    if removed:
        print("To undo that, use `restore` in place of `remove`.")


def restore(admin: PlayerAdmin, args: Namespace) -> None:
    player = admin.find(args.name, args.via)
    ids = _games_meant(admin, player, args.game)
    restored = admin.db.writing(removals.restore, player, ids)
    _log(player, restored, "put back on the boards", ids if args.game else [])
    admin.site.rewrite_bulletins()
    print(f"Put {count(restored, 'game')} of {player.name} back on the boards.")


def _log(player: Player, games: int, act: str, named: list[str]) -> None:
    if games:
        which = f": {', '.join(map(quoted, named))}" if named else ""
        log.info("%s has %s %s%s", for_the_log(player), count(games, "game"), act, which)


def _games_meant(admin: PlayerAdmin, player: Player, typed: list[str] | None) -> list[str]:
    """The ids of the games that were named, or else of all the player's."""
    own = admin.db.reading(removals.game_ids, player)
    if typed is None:
        return own
    ids = [each if each in own else each.lower() for each in map(tidy, typed)]
    for game_id in ids:
        if game_id in own:
            continue
        if owner := admin.db.reading(roster.owner_of, game_id):
            raise Problem(f"game {game_id} is by {owner.with_via}, not {player.name}")
        raise Problem(f"{player.name} has no game {game_id!r}; `yowzie players games` lists them")
    return ids
