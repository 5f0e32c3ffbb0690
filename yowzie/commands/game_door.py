"""The usual kind of door, in which the game is played here."""

from typing import NoReturn

from yowzie.config import Config
from yowzie.hosts.door import door
from yowzie.hosts.door.drop import Drop
from yowzie.store import aliases, lock
from yowzie.store.folder import Folder
from yowzie.store.names import Realm
from yowzie.store.opening import Opened, open_database
from yowzie.system.channel import Channel


class GameDoor:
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
