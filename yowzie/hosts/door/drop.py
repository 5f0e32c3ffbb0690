"""What a drop file says, whatever its format."""

import re
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from yowzie.terminal.glyphs import Charset

_HIGHEST_STDIO = 2


class Comm(Enum):
    """The kind of line that a drop file claims."""

    LOCAL = auto()  # which some hosts write for a socket too
    SOCKET = auto()
    SERIAL = auto()  # or any other that a door cannot use


class Link(NamedTuple):
    """How to reach the caller, and which host is in between."""

    comm: Comm = Comm.LOCAL
    handle: int | None = None
    host: bytes | None = None  # the BBS program's name in capitals; ENiGMA½ gives the board's
    comm_line: int = 1  # the handle is on the next

    @property
    def has_handle(self) -> bool:
        return self.handle is not None and self.handle > _HIGHEST_STDIO

    def host_is(self, name: bytes) -> bool:
        return self.host is not None and self.host.startswith(name)

    @property
    def host_is_wwiv(self) -> bool:
        """Whether the host is WWIV itself, and not a board that is named after it."""
        # WWIV gives its version and no more, and never the handle that ENiGMA½ does.
        if self.handle == -1 or not self.host_is(b"WWIV"):
            return False
        return re.fullmatch(rb"WWIV +V?\d+\.\d\S*", self.host or b"") is not None


class Drop(NamedTuple):
    """The caller, their time left and their terminal, as a BBS has given them."""

    path: Path
    name: str
    seconds: int | None  # None if the BBS sets no limit
    ansi: bool
    node: int | None = None
    user: str | None = None  # the user's number, or a digest of a key that is no number
    link: Link = Link()
    window: tuple[int, int] = (0, 0)  # columns and rows; 0 where unknown
    charset: Charset | None = None  # of what the door sends
    baud: int = 0  # 0 where unknown, and for a local call
    keys: Charset | None = None  # what the caller types in, if known; hosts do not translate it
    commodore: bool = False  # the host turns plain text into PETSCII, and no escape code

    @property
    def may_type_utf8(self) -> bool:
        """Whether keys could come in UTF-8 while CP437 is expected, as under ENiGMA½."""
        return self.charset is Charset.CP437 and self.keys is None and not self.commodore
