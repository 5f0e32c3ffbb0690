"""Finds a name in use that a new name could be mistaken for.

Names are compared by their skeletons, as in Unicode's security report (UTS #39): characters that
show as nothing are dropped, and each of the rest becomes the one that stands for all those of its
shape. Accents that show are kept, so Zoë is not Zoe.
"""

import os
import re
import time
import unicodedata
from collections.abc import Iterable
from functools import cache
from math import inf
from pathlib import Path

from yowzie.store import players
from yowzie.store.folder import Folder
from yowzie.store.names import Player, fold

# Letters and marks that Unicode calls default-ignorable. Other such characters are in no name.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# In a terminal's font no other ASCII characters pass for each other.
_ASCII_TWINS = str.maketrans("I0", "lO")
# Listing every name for each newcomer would make a rush of them quadratic.
_FRESH_SECONDS_A_NAME = 0.001


def looks(name: str) -> set[str]:
    """The ways in which a name can be read. Two names look alike if they share one."""
    spelled = _skeleton(name)
    cases = [spelled, _skeleton(fold(name))]
    if re.search("[A-Za-z]", name):
        # Among Latin letters, a small Cyrillic ka or te passes for its Latin twin as a capital.
        cases.append(_skeleton(name.upper()))
    in_any_case = (f"in any case: {case.casefold()}" for case in cases)
    return {f"as spelled: {spelled.translate(_ASCII_TWINS)}", *in_any_case}


def _skeleton(name: str) -> str:
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name))
    plain = "".join(char if char.isascii() else _shape(char) for char in visible)
    return " ".join(unicodedata.normalize("NFD", plain).split())


@cache
def _shape(char: str) -> str:
    """The text that stands for every character that looks like this one."""
    from confusable_homoglyphs.confusables import confusables_data  # slow, and seldom needed

    # The data pairs each character with the one that stands for it, in both directions. It puts
    # left-to-right marks around the characters of scripts that run the other way.
    def twins(text: str) -> list[str]:
        listed = confusables_data.get(text) or confusables_data.get(f"\u200e{text}\u200e") or []
        return [twin["c"].strip("\u200e") for twin in listed]

    shape = min([char, *twins(char)], key=lambda text: (-len(twins(text)), text))
    return "I" if shape == "l" and char.isupper() else shape


class NamesInUse:
    """The looks of every player's name, kept between questions. For one thread at a time."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._in_files: dict[str, Player] = {}  # by the file's name
        self._players: set[Player] = set()
        self._by_look: dict[str, set[Player]] = {}
        self._fresh_until = -inf

    @property
    def stale(self) -> bool:
        """Whether it is time to `refresh`."""
        return time.monotonic() >= self._fresh_until

    def refresh(self, on_the_boards: Iterable[Player]) -> None:
        """Take in the names that other processes have added, and forget those that are gone."""
        in_use = {*self.on_file(), *on_the_boards}
        for player in in_use - self._players:
            self.add(player)
        self._players = in_use
        self._fresh_until = time.monotonic() + len(in_use) * _FRESH_SECONDS_A_NAME

    def add(self, player: Player) -> None:
        self._players.add(player)
        for look in looks(player.name):
            self._by_look.setdefault(look, set()).add(player)

    def lookalike(self, new: Player) -> Player | None:
        """A player whose name looks like a new player's, and is not the same name.

        The same name in another realm is welcome: the boards say which is which. A player who is
        not new keeps their name, whatever it looks like.
        """
        alike = self._players & {p for look in looks(new.name) for p in self._by_look.get(look, ())}
        if any(player.key == new.key for player in alike):
            return None
        return min((p for p in alike if fold(p.name) != fold(new.name)), default=None)

    def on_file(self) -> list[Player]:
        """Every player who has settings stored."""
        known, self._in_files = self._in_files, {}
        for file in os.listdir(self._folder.players):
            if file.endswith(".json"):
                player = known.get(file) or players.named_in(Path(self._folder.players, file))
                if player:
                    self._in_files[file] = player
        return list(self._in_files.values())
