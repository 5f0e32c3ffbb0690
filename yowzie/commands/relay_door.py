"""The door of `yowzie door --league`, which passes its caller on to a league's server."""

import os
from functools import partial
from typing import NoReturn

from yowzie import log
from yowzie.config import FILE_NAME, Config
from yowzie.errors import Problem
from yowzie.hosts.door.drop import Drop
from yowzie.hosts.door.lifecycle import run_and_exit
from yowzie.hosts.door.line import DoorLine
from yowzie.hosts.door.relay.handshake import LONGEST_ALIAS, Handshake
from yowzie.hosts.door.relay.relay import Relay
from yowzie.system.channel import Channel


class RelayDoor:
    def __init__(self, settings: Config) -> None:
        _log_without_scores(settings)
        if not (settings.server and settings.secret):
            file = settings.file or f"there is no {FILE_NAME} here and no --config"
            raise Problem(f"{file}: {settings.lacking_for_a_relay()}")
        self._settings, self._server, self._secret = settings, settings.server, settings.secret

    def identify(self, drop: Drop) -> str:
        if len(drop.name.encode()) > LONGEST_ALIAS:
            raise Problem(f"{drop.path}: a league takes an alias of {LONGEST_ALIAS} bytes at most")
        return drop.name

    def take_call(self, drop: Drop, name: str, channel: Channel) -> NoReturn:
        settings = self._settings
        seconds = settings.seconds_for_a_call(drop.seconds)
        handshake = Handshake(self._secret, drop._replace(seconds=seconds))
        line = DoorLine(channel, window=drop.window, may_type_utf8=drop.may_type_utf8)
        relay = partial(Relay, self._server, handshake, settings.idle_seconds, line)
        run_and_exit(line, relay, drop.link)


def _log_without_scores(settings: Config) -> None:
    """Log beside the settings, rather than make a scores folder only for the log."""
    path, scores = settings.log, settings.directory
    if path and path.parent == scores and not os.path.isdir(scores):
        beside = settings.file.with_name(path.name) if settings.file else None
        log.send_to(log.SharedFile(beside, scores))
