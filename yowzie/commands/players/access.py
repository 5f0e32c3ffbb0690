"""yowzie players ban, unban and clear-password: who may come in under a name."""

import logging
from argparse import Namespace

from yowzie.commands.block import refuse_as_a_name
from yowzie.commands.players.admin import (
    NoSuchPlayer,
    PlayerAdmin,
    called,
    close_to,
    for_the_log,
    in_full,
    is_a_key,
)
from yowzie.errors import Problem
from yowzie.store import credentials, moderation, players, renaming
from yowzie.store.names import Player, Realm, tidy, tidy_typed

log = logging.getLogger(__name__)


def ban(admin: PlayerAdmin, args: Namespace) -> None:
    refuse_as_a_name(args.name)
    player = _to_ban(admin, args.name, args.via)
    if admin.db.writing(moderation.set_banned, player, True):
        log.info("%s is banned", for_the_log(player))
        print(f"Banned {player.with_via}. Any call of theirs ends now.")
        print("Their games stay on the boards; `yowzie players remove` takes them off.")
    else:
        print(f"{player.with_via} is banned already.")
    for old, new in admin.db.reading(renaming.past):
        if old.is_same(player) and not admin.db.reading(players.is_banned, new):
            print(f"An earlier {player.name} was renamed {new.with_via}, who is not banned.")


def unban(admin: PlayerAdmin, args: Namespace) -> None:
    player = admin.find(args.name, args.via)
    if admin.db.writing(moderation.set_banned, player, False):
        log.info("%s is no longer banned", for_the_log(player))
        print(f"{player.with_via} may play again.")
    else:
        print(f"{player.with_via} is not banned.")


def clear_password(admin: PlayerAdmin, args: Namespace) -> None:
    if args.via not in (None, Realm.PORT, Realm.BBS):
        raise Problem(f"only port and bbs players sign in here, and {args.via} players never do")
    realms = [args.via] if args.via else [Realm.PORT, Realm.BBS]
    if not (found := [each for via in realms for each in called(args.name, via, admin.listed)]):
        raise Problem(f"there is no player called {tidy(args.name)!r}; see `yowzie players`")
    player = found[0]
    code = admin.db.writing(credentials.reset, player)
    log.info("%s is given a code in place of every credential", for_the_log(player))
    print(f"Cleared. No password, browser or key signs in as {player.with_via} any more.")
    print(f"Code: {code}")
    print("Give them this code to type for their password. It works once, within three days.")


def _to_ban(admin: PlayerAdmin, typed: str, via: Realm | None) -> Player:
    """The player with a name or, failing that, the name itself if it is plain which is meant."""
    freed = [rename.old for rename in admin.db.reading(renaming.past)]
    try:
        return admin.find(typed, via, [*freed, *admin.callers(), *admin.listed])
    except NoSuchPlayer:
        if via is None or is_a_key(typed) or not Player(via, in_full(typed, via)).alias:
            raise
    player = Player(via, tidy_typed(typed) if via is Realm.PORT else in_full(typed, via))
    print(f"Nobody has played as {player.with_via} yet.")
    if meant := close_to(player.name, admin.listed):
        print(f"If you meant {meant}, ban that name, and unban this one.")
    return player
