"""What Synchronet says of a call outside the drop file: in terminal.ini and the environment."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yowzie.terminal.glyphs import Charset

_FILE_NAME = "terminal.ini"
_MOST_BYTES = 4096
_CHARSETS = {b"utf-8": Charset.UTF8, b"cp437": Charset.CP437}


class CallersTerminal(NamedTuple):
    window: tuple[int, int] = (0, 0)  # columns and rows; 0 where unknown
    charset: Charset | None = None
    commodore: bool = False


def node_number() -> int | None:
    """The node's number, if Synchronet started this process."""
    return _number(os.environ.get("SBBSNNUM", "").encode("ascii", "replace")) or None


def is_node_folder(folder: Path) -> bool:
    return os.path.isfile(folder / _FILE_NAME)


def callers_terminal(drop_folder: Path) -> CallersTerminal:
    """Read the node's terminal.ini. A file that is missing or odd says nothing."""
    folder = drop_folder
    # All nodes share one environment, so it is the second choice. And a sysop's shell may set
    # SBBSNODE for Synchronet's tools, but only a call has a node's number too.
    if not is_node_folder(folder) and node_number():
        folder = Path(os.environ.get("SBBSNODE") or folder)
    text = b""
    if is_node_folder(folder):
        with suppress(OSError), open(folder / _FILE_NAME, "rb") as file:
            text = file.read(_MOST_BYTES).removeprefix(b"\xef\xbb\xbf").lower()
    pairs = (line.partition(b"=") for line in text.splitlines())
    said = {key.strip(): value.strip() for key, _, value in pairs}
    window = _number(said.get(b"cols", b"")), _number(said.get(b"rows", b""))
    chars = said.get(b"chars", b"")
    return CallersTerminal(window, _CHARSETS.get(chars), commodore=chars == b"cbm-ascii")


def _number(text: bytes) -> int:
    return int(text) if text.isdigit() and len(text) <= 5 else 0
