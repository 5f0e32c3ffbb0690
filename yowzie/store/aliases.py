"""Which player a BBS's user is, when their alias cannot tell them from other users.

A BBS writes `?` for what its character set lacks, so many aliases can arrive as `????`. An alias
with no letter or digit therefore gets the user's number after it. If such an alias already has
files of its own, the first user to call under it is its heir, and goes on as that player.
"""

import re
from contextlib import suppress

from yowzie.store import files
from yowzie.store.folder import Folder, PlayerFiles
from yowzie.store.names import Player, Realm, fold
from yowzie.store.records import Damaged, Format, Newer, field

FORMAT = Format()
SHARED = (
    "the alias has no letter or digit and the drop file no user number, so all who have that"
    " alias are one player; have the BBS write DOOR32.SYS"
)


def is_blank(alias: str) -> bool:
    """Whether an alias has no letter or digit."""
    return not any(char.isalnum() for char in alias)


def told_apart(alias: str, user: str | None) -> str:
    """An alias, with the user's number after it if it could be another user's too."""
    needs_it = user is not None and (is_blank(alias) or _looks_numbered(alias))
    return f"{alias} #{user}" if needs_it else alias


def player_name(folder: Folder, alias: str, user: str | None) -> str:
    """The name that a user would play under. This changes nothing."""
    if user is None:
        return alias
    numbered = told_apart(alias, user)
    if not is_blank(alias):
        return numbered
    bare = _files(folder, alias)
    if (data := files.read(bare.heir)) is not None:
        with suppress(Damaged, Newer):
            if parse(data) == user:
                return alias
        return numbered
    return alias if _on_file(bare) and not _on_file(_files(folder, numbered)) else numbered


def seat(folder: Folder, alias: str, user: str | None) -> str:
    """The name that a user plays under. One who takes over a bare alias is stored as its heir."""
    name = player_name(folder, alias, user)
    bare = _files(folder, alias)
    if user is None or name != alias or not is_blank(alias):
        return name
    with files.locked(bare.lock):
        if not bare.heir.exists():
            files.replace(bare.heir, FORMAT.encode({"user": user}))
    return player_name(folder, alias, user)


def parse(data: bytes) -> str:
    """The user in an heir's file."""
    return field(FORMAT.decode(data), "user", str)


def _looks_numbered(alias: str) -> bool:
    """Whether an alias spells the name of another user's player."""
    found = re.fullmatch(r"(.+?)( #[0-9a-f]+)+", fold(alias))
    return found is not None and is_blank(found[1])


def _files(folder: Folder, name: str) -> PlayerFiles:
    return folder.of(Player(Realm.BBS, name))


def _on_file(mine: PlayerFiles) -> bool:
    return any(path.exists() for path in (mine.profile, *mine.games.values()))
