"""yowzie players remove and restore: which of a player's games are on the boards."""

from argparse import Namespace
from functools import partial

from yowzie.commands.players.desk import Desk
from yowzie.errors import Problem
from yowzie.screens.words import count
from yowzie.store import removals, tables
from yowzie.store.files import waiting_for_locks
from yowzie.store.index import roster
from yowzie.store.index.queries import Boards
from yowzie.store.names import Player, tidy


def remove(desk: Desk, args: Namespace) -> None:
    player = desk.find(args.name, args.via)
    ids = _games_meant(desk, player, args.game)
    removed = waiting_for_locks(lambda: removals.add(desk.folder, player, ids))
    desk.rewrite_bulletins()
    print(f"Took {count(removed, 'game')} of {player.name} off the boards.")
    if removed:
        print(
            "To undo that, use `restore` in place of `remove`,"
            f" or delete the last line of {desk.folder.removed}."
        )


def restore(desk: Desk, args: Namespace) -> None:
    player = desk.find(args.name, args.via)
    ids = _games_meant(desk, player, args.game)
    restored = waiting_for_locks(lambda: removals.undo(desk.folder, ids))
    desk.rewrite_bulletins()
    print(f"Put {count(restored, 'game')} of {player.name} back on the boards.")


def _games_meant(desk: Desk, player: Player, typed: list[str] | None) -> list[str]:
    """The ids of the games that were named, or else of all the player's.

    Those begun at a table are included, since they reach the ladder even if nobody finishes them.
    """
    own = waiting_for_locks(lambda: tables.game_ids(desk.folder, player))
    own += desk.scores.ask(Boards.game_ids, player)
    if typed is None:
        return own
    ids = [each if each in own else each.lower() for each in map(tidy, typed)]
    for game_id in ids:
        if game_id in own:
            continue
        if owner := desk.scores.ask(partial(roster.owner_of, game_id=game_id)):
            raise Problem(f"game {game_id} is by {owner.with_via}, not {player.name}")
        raise Problem(f"{player.name} has no game {game_id!r}; `yowzie players games` lists them")
    return ids
