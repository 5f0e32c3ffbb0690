"""Who a player is: a name, and the way they came in."""

import unicodedata
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

LONGEST_TYPED_NAME = 30
# Letters, as far as Unicode goes, that show as nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0"


class Via(StrEnum):
    BBS = "bbs"
    PORT = "port"
    CONSOLE = "console"


class Player(NamedTuple):
    via: Via
    name: str

    @property
    def key(self) -> str:
        """The same for every spelling of one player. Files are named by it, never by the name."""
        return sha256(f"{self.via}:{fold(self.name)}".encode()).hexdigest()[:32]


def tidy(name: str) -> str:
    """Without control codes or stray spaces."""
    printable = "".join(char for char in " ".join(name.split()) if char.isprintable())
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def fold(name: str) -> str:
    """Stored keys rest on this: its results must never change."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def may_be_typed(name: str) -> bool:
    """Whether a caller may give this tidied name. A BBS's aliases are the BBS's affair."""
    return (
        1 <= len(name) <= LONGEST_TYPED_NAME
        and not _is_mark(name[0])
        and all(char.isalnum() or char in " ._-'" or _is_mark(char) for char in name)
        and not any(char in _FILLERS for char in name)
    )


def _is_mark(char: str) -> bool:
    """Many scripts write vowels and tones as marks on a letter."""
    return unicodedata.category(char) in ("Mn", "Mc")
