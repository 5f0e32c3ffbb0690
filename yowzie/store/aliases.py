"""Which player a BBS's user is, when their alias alone cannot tell them from other users.

A BBS may strip characters from an alias, or write `?` for those that it lacks. So an alias belongs
to the first user number that is seen with it, and any other number plays as `Zed #12`. An alias
with no letter or digit gets the number from the start, unless it was played under before that.
"""

import logging
import re

from yowzie.log import quoted
from yowzie.store import players
from yowzie.store.database import Database
from yowzie.store.names import Player, Realm, fold

log = logging.getLogger(__name__)


def is_blank(alias: str) -> bool:
    """Whether an alias has no letter or digit."""
    return not any(char.isalnum() for char in alias)


def player_for(db: Database, realm: Realm, alias: str, user: str | None) -> Player:
    """The player for a BBS's alias and user number. Unlike `seat`, this stores nothing."""
    bare = Player.of_alias(realm, alias)
    if user is None:
        return bare
    numbered = _numbered(bare, user)
    if is_blank(alias) or _looks_numbered(alias):
        is_heir = is_blank(alias) and _is_on_file(db, bare) and not _is_on_file(db, numbered)
        owners = _users_of(db, bare)
        return bare if user in owners or (is_heir and not owners) else numbered
    # Pass over any name that is somebody's own alias, such as `Fan #1`.
    while players.find(db, numbered) and user not in _users_of(db, numbered):
        numbered = _numbered(numbered, user)
    owners = _users_of(db, bare)
    if user in owners or not (owners or players.find(db, numbered)):
        return bare
    return numbered


def known_player(db: Database, realm: Realm, alias: str, user: str | None) -> Player | None:
    """The player that a user is, unless that has yet to be stored by `seat`."""
    player = player_for(db, realm, alias, user)
    return player if user is None or user in _users_of(db, player) else None


def seat(db: Database, realm: Realm, alias: str, user: str | None) -> Player:
    """The player that a user is. Their number is stored as an owner of that name."""
    player, bare = player_for(db, realm, alias, user), Player.of_alias(realm, alias)
    if user is None:
        return player
    add = "INSERT OR IGNORE INTO bbs_users VALUES (?, ?)"
    if (
        db.run(add, players.find_or_add(db, player), user)
        and player != bare
        and not is_blank(alias)
    ):
        # By their keys, since an alias could mean something else to the sysop's shell.
        log.warning(
            "%s is another user's alias, so user %s plays as %s; if they are one person, run:"
            " yowzie players rename %s %s",
            *(quoted(alias, realm.suffix), user, quoted(player.alias, realm.suffix)),
            *(player.short_key, bare.short_key),
        )
    return player


def _numbered(player: Player, user: str) -> Player:
    return Player.of_alias(player.realm, f"{player.alias} #{user}")


def _looks_numbered(alias: str) -> bool:
    """Whether an alias spells the name that another user's blank alias is given."""
    found = re.fullmatch(r"(.+?)( #[0-9a-f]+)+", fold(alias))
    return found is not None and is_blank(found[1])


def _users_of(db: Database, player: Player) -> list[str]:
    return db.column("SELECT user FROM bbs_users WHERE player = ?", players.find(db, player))


def _is_on_file(db: Database, player: Player) -> bool:
    return bool(db.value("SELECT settings FROM players WHERE id = ?", players.find(db, player)))
