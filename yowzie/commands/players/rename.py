"""yowzie players rename: rename a player, or merge two."""

import logging
from argparse import Namespace

from yowzie.commands.players.admin import PlayerAdmin, called, for_the_log, in_full
from yowzie.errors import Problem
from yowzie.features.signin import NAME_RULE, no_player
from yowzie.game.accounts import means_a_guest
from yowzie.hosts.door.droplines import LONGEST_NAME
from yowzie.store import players, renaming
from yowzie.store.lookalikes import looks
from yowzie.store.names import Player, Realm, fold, may_be_typed, tidy, tidy_typed
from yowzie.store.renaming import Rename

log = logging.getLogger(__name__)


def rename(admin: PlayerAdmin, args: Namespace) -> None:
    if earlier := _done_already(admin, args):
        admin.site.rewrite_bulletins()
        print(f"{earlier.old.with_via} has been renamed {earlier.new.with_via} already.")
        return
    old = admin.find(args.old, args.via)
    new = _new_player(admin, old, args.new, args.new_via or old.realm)
    had_password = admin.db.reading(players.password_of, old) is not None
    merged = admin.db.writing(renaming.rename, old, new)
    log.info("%s is renamed %s", for_the_log(old), for_the_log(new))
    admin.site.rewrite_bulletins()
    _report(admin, old, new, merged, had_password)


def _is_meant(rename: Rename, args: Namespace) -> bool:
    new_via = args.new_via or rename.old.realm
    return bool(
        called(args.old, args.via, [rename.old]) and called(args.new, new_via, [rename.new])
    )


def _done_already(admin: PlayerAdmin, args: Namespace) -> Rename | None:
    """The rename that is asked for, if it is done and nobody has taken the old name since."""
    meant = (each for each in admin.db.reading(renaming.past) if _is_meant(each, args))
    in_use = {player.key for player in admin.listed}
    return next((each for each in meant if each.old.key not in in_use), None)


def _new_player(admin: PlayerAdmin, old: Player, typed: str, realm: Realm) -> Player:
    """The player to merge with, or else a new one whom a caller could sign in as."""
    found = called(typed, realm, admin.listed)
    if found and not found[0].is_same(old):
        return found[0]
    if realm.is_a_bbs:  # its aliases are its own affair
        new = Player(realm, in_full(typed, realm))
        if not 1 <= len(new.alias) <= LONGEST_NAME:
            raise Problem(f"an alias is 1 to {LONGEST_NAME} characters")
        if realm.tag and "@" in new.alias and "@" not in old.alias:
            raise Problem(f"{tidy(typed)!r} is no name of {realm.tag}'s; add --new-via TAG")
        return new
    new = Player(realm, tidy_typed(typed))
    if not may_be_typed(new.name):
        raise Problem(f"nobody could sign in as {new.name!r}. {NAME_RULE}")
    if means_a_guest(new.name) or (realm is Realm.PORT and no_player(new.name)):
        raise Problem(f"nobody could sign in as {new.name!r}, which is kept back; choose another")
    if not new.is_same(old):
        _refuse_lookalikes(new, [other for other in admin.listed if not other.is_same(old)])
    return new


def _refuse_lookalikes(new: Player, others: list[Player]) -> None:
    its_looks = looks(new.name)
    for other in others:
        if fold(other.name) != fold(new.name) and its_looks & looks(other.name):
            raise Problem(f"{new.name!r} looks too like {other.with_via}; choose another name")


def _report(admin: PlayerAdmin, old: Player, new: Player, merged: bool, had_password: bool) -> None:
    if merged:
        print(f"Merged {old.with_via} into {new.with_via}, who keeps their password and settings.")
    else:
        print(f"Renamed {old.with_via} to {new.with_via}.")
    if old.is_same(new):
        return
    if had_password and old.realm is not new.realm and not merged:
        print(f"{old.name}'s password is deleted.")
    if any(map(new.is_same, admin.db.reading(players.locked_out))):
        print(f"{new.name} needs a code to sign in; `yowzie players clear-password` gives one.")
    if admin.db.reading(players.is_banned, old):
        print("Both names are banned.")
    elif old.realm.is_a_bbs and not fold(old.alias).startswith(f"{fold(new.alias)} #"):
        print(f"If the BBS still sends the alias {old.alias}, that caller starts as a new player.")
    for other in called(new.name, None, admin.listed):
        if not (other.is_same(new) or other.is_same(old)):
            print(f"{other.with_via} is another player; --new-via {other.realm} would merge them.")
