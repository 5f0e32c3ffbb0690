"""One call under a BBS, with the game played here."""

from functools import partial
from typing import NoReturn

from yowzie.config import Config
from yowzie.features.caller import Caller, is_fast
from yowzie.game.services import Opened, Services
from yowzie.hosts.door.drop import Drop
from yowzie.hosts.door.lifecycle import run_and_exit
from yowzie.hosts.door.line import DoorLine
from yowzie.session import Session
from yowzie.store.names import Realm
from yowzie.system.channel import Channel
from yowzie.terminal.detect import Ansi, Terminal, of_computer
from yowzie.terminal.glyphs import Charset


class DoorSession(Session):
    """A session that has the process's services to itself."""

    def __init__(
        self,
        config: Config,
        opened: Opened,
        line: DoorLine,
        caller: Caller,
        terminal: Terminal,
        typed: bytes,
    ) -> None:
        super().__init__(Services(config, opened), line, caller, terminal, typed)
        self._services.storage.keep_open()

    async def close(self, seconds: float) -> None:
        await self._services.close(seconds)


def _terminal(drop: Drop) -> Terminal:
    if drop.commodore:
        from yowzie.terminal.computers import COMMODORE_BEHIND_A_BBS  # which most never need

        return of_computer(COMMODORE_BEHIND_A_BBS)
    ansi = Ansi.COLOR if drop.ansi else Ansi.OFF
    return Terminal(ansi, drop.charset or Charset.CP437, graphics=drop.ansi, keys=drop.keys)


def run(config: Config, opened: Opened, drop: Drop, name: str, channel: Channel) -> NoReturn:
    """Take the call. `name` is the player's."""
    terminal = _terminal(drop)
    node = "" if drop.node is None else f"node {drop.node}"
    caller = Caller(
        Realm.BBS,
        "bbs",
        node,
        name,
        vouched_for=True,
        seconds=drop.seconds,
        fast_line=is_fast(drop.baud),
    )
    line = DoorLine(channel, window=drop.window, may_type_utf8=drop.may_type_utf8)
    run_and_exit(line, partial(DoorSession, config, opened, line, caller, terminal), drop.link)
