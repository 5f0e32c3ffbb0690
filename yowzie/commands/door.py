"""yowzie door: play one call from a BBS."""

from argparse import Namespace
from typing import NoReturn

from yowzie.commands.door_startup import Refusal, open_door
from yowzie.config import Config
from yowzie.hosts.door import door
from yowzie.hosts.door.drop import Drop
from yowzie.store import aliases, lock
from yowzie.store.folder import Folder
from yowzie.store.names import Realm
from yowzie.store.opening import Opened, open_database
from yowzie.system.channel import Channel


def run(args: Namespace) -> int:
    return open_door(args, _GameDoor)


class _GameDoor:
    identify_refusal = Refusal.SCORES
    _opened: Opened  # once the caller is identified

    def __init__(self, settings: Config) -> None:
        self._settings = settings

    def identify(self, drop: Drop) -> str:
        folder, zone = Folder(self._settings.directory), self._settings.time_zone
        self._opened = lock.waiting(lambda: open_database(folder, zone))
        db, who = self._opened.db, (Realm.BBS, drop.name, drop.user)
        known = lock.waiting(lambda: db.reading(aliases.known_player, *who))
        return (known or lock.waiting(lambda: db.writing(aliases.seat, *who))).name

    def take_call(self, drop: Drop, name: str, channel: Channel) -> NoReturn:
        door.run(self._settings, self._opened, drop, name, channel)
