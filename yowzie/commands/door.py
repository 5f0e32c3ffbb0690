"""yowzie door: take one call under a BBS, or tell the caller and the sysop why it cannot."""

import logging
import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import NoReturn, Protocol

from yowzie import config, log
from yowzie.commands import AS_SET, Parser
from yowzie.errors import Problem
from yowzie.hosts.door import channels, dropfile, lifecycle
from yowzie.hosts.door.drop import Drop
from yowzie.system import Stdio, explain
from yowzie.system.channel import Channel, carries_stderr
from yowzie.terminal.glyphs import Charset

_log = logging.getLogger(__name__)


class Refusal(StrEnum):
    """What a caller is told, by the step that failed. It fits on one line, and has no paths."""

    SETTINGS = "Yowzie cannot start, as its settings are wrong. Please tell the sysop."
    DROP_FILE = "Yowzie cannot start, as it cannot use the drop file. Please tell the sysop."
    SCORES = "Yowzie cannot keep scores just now, so it is closed. Please tell the sysop."
    LINE = "Yowzie cannot start, as it cannot use this line. Please tell the sysop."


class Door(Protocol):
    """What differs between a game door and a relay door."""

    def identify(self, drop: Drop) -> str:
        """Return the caller's name as a player. May raise Problem or OSError."""

    def take_call(self, drop: Drop, name: str, channel: Channel) -> NoReturn:
        """Run the call, and end the process."""


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "path", metavar="PATH", nargs="?", help="a drop file or its folder (default: $BBSDEV_DRP)"
    )
    parser.add_argument("--charset", choices=("cp437", "utf-8"), type=str.lower, help=AS_SET)
    parser.add_argument("--connect", metavar="PORT", type=_port, help="dial the BBS on 127.0.0.1")
    parser.add_argument("--io", choices=("auto", "socket", "stdio"), default="auto")
    parser.add_argument("--socket", metavar="N", type=int, help="the inherited socket's handle")
    parser.add_argument("--league", action="store_true", help="relay the caller to [league] server")


def _port(text: str) -> int:
    try:
        return int(config.PORT.read(text))
    except ValueError:
        raise ArgumentTypeError(f"must be {config.PORT.allowed}") from None


def run(args: Namespace) -> int:
    # Neither kind of door loads the other's modules.
    if args.league:
        from yowzie.commands.relay_door import RelayDoor

        return _open_door(args, RelayDoor)
    from yowzie.commands.game_door import GameDoor

    return _open_door(args, GameDoor)


def _open_door(args: Namespace, kind: Callable[[config.Config], Door]) -> int:
    """Take the call of a drop file.

    Returns only if the arguments are wrong or the door cannot open.
    """
    named = dropfile.named_by_the_host() if args.path is None else args.path
    if named is None:
        wanted = f"PATH is required, as {dropfile.VARIABLE} is not set"
        print(f"yowzie door: {wanted} (see yowzie door --help)", file=sys.stderr)
        return 2
    flags = channels.ChannelFlags(args.io, args.socket, args.connect)
    settings_file = Path(config.FILE_NAME if args.config is None else args.config).absolute()
    folders = [settings_file.parent, Path(named).absolute().parent]
    refusal = Refusal.SETTINGS
    try:
        settings = _load_settings(args.config, settings_file)
        folders.append(settings.directory.parent)
        door = kind(settings)
        flags.refuse_clashes()
        refusal = Refusal.DROP_FILE
        drop = dropfile.read(named, settings.dropfile_encoding)
        if args.charset:
            drop = drop._replace(charset=Charset(args.charset), keys=Charset(args.charset))
        if not args.league:
            refusal = Refusal.SCORES
        name = door.identify(drop)
        refusal = Refusal.LINE
        channel = channels.open_channel(drop, flags)
    except Problem as problem:
        return _refuse(named, flags, refusal, problem.for_the_sysop, folders)
    except OSError as error:
        why = f"{error.filename or 'door'}: {explain(error)}"
        return _refuse(named, flags, refusal, why, folders)
    return door.take_call(channels.with_terminal(drop, channel, settings.charset), name, channel)


def _load_settings(named: str | None, file: Path) -> config.Config:
    """Read the settings and open the log. If they are bad, log where a sysop would look."""
    try:
        settings = config.load(named)
    except (Problem, OSError):
        usual = file.parent / "scores"
        folder = usual if os.path.isdir(usual) else file.parent
        log.send_to(log.SharedFile(folder / "yowzie.log" if os.path.isfile(file) else None, usual))
        raise
    log.send_to(log.SharedFile(settings.log, settings.directory))
    return settings


def _refuse(
    named: str, flags: channels.ChannelFlags, refusal: Refusal, why: str, folders: list[Path]
) -> int:
    """Tell the caller that the door cannot open, and the sysop why. `folders` may be in `why`."""
    _log.error("the door did not open: %r", why)  # most hosts show a door's stderr to nobody
    link = dropfile.link(named)
    if channel := channels.fallback_channel(link, flags):
        caller_sees_stderr = carries_stderr(channel)
        lifecycle.refuse_call(link, channel, refusal)
        if caller_sees_stderr:
            return 1
    if isinstance(channel, Stdio) and link.host_is(b"SYNCHRONET"):
        # It logs the stderr of a stdio door, but copies it to the caller too.
        for folder in sorted(map(str, folders), key=len, reverse=True):
            why = why.replace(folder + os.sep, "")
    raise Problem(why)
