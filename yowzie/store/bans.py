"""Who may not play. A ban is a file named by the player's key, and holds even if it is damaged."""

import os

from yowzie import dates
from yowzie.store import files
from yowzie.store.folder import Folder
from yowzie.store.names import Player
from yowzie.store.records import Damaged, Format, Newer, player_field
from yowzie.system.new_files import SHARED, make_folder

FORMAT = Format()


def is_banned(folder: Folder, player: Player) -> bool:
    """Whether a player is banned now, however their name is spelled. It costs one stat.

    Whatever lets a caller in without signing in, or keeps them on, should ask this.
    """
    return folder.of(player).ban.exists()


def ban(folder: Folder, player: Player) -> bool:
    """Ban a player. Returns False if they were banned already."""
    mine = folder.of(player)
    record = {"via": player.realm, "name": player.name, "day": dates.today().isoformat()}
    with files.locked(mine.lock):
        is_new = not mine.ban.exists()
        if is_new or _named_in(folder, mine.ban.name) is None:
            make_folder(folder.banned)
            files.replace(mine.ban, FORMAT.encode(record), SHARED)
        files.remove(mine.tickets)
    return is_new


def unban(folder: Folder, player: Player) -> bool:
    """Lift a ban. Returns False if there was none."""
    was_banned = is_banned(folder, player)
    files.remove(folder.of(player).ban)
    return was_banned


def file_names(folder: Folder) -> frozenset[str]:
    """What the bans' files are called, which changes with every ban that is made or lifted."""
    try:
        return frozenset(name for name in os.listdir(folder.banned) if name.endswith(".ban"))
    except FileNotFoundError:
        return frozenset()


def everyone(folder: Folder) -> list[Player]:
    """The banned players whose bans can be read."""
    named = (_named_in(folder, name) for name in sorted(file_names(folder)))
    return [player for player in named if player]


def parse(data: bytes) -> Player:
    record = FORMAT.decode(data)
    return player_field(record)


def _named_in(folder: Folder, file_name: str) -> Player | None:
    try:
        return parse(files.read(folder.banned / file_name) or b"")
    except (Damaged, Newer):
        return None
