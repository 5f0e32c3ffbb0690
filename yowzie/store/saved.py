"""A game with what is kept about it, and the journal that it is written as.

The journal is a header line, then one JSON string a line: a move, `hint` or `posted`.
"""

import json
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from yowzie.rules.game import Game, read_move
from yowzie.store.records import decode, encode, typed

HINT = "hint"  # the game became practice
POSTED = "posted"  # its score is in the score file

SEED_BYTES = 16


class Mode(StrEnum):
    SOLO = "solo"
    DAILY = "daily"
    VERSUS = "versus"


class SavedGame(NamedTuple):
    id: str
    mode: Mode
    day: date  # on which it began
    number: int  # among the games that the player began that day
    opponent: str
    game: Game
    practice: bool = False
    posted: bool = False
    journal: bytes = b""

    def begun(self) -> "SavedGame":
        """With its header written."""
        header = {
            "id": self.id,
            "mode": self.mode,
            "day": self.day.isoformat(),
            "number": self.number,
            "opponent": self.opponent,
            "bonus_at": self.game.card.bonus_at,
            "seed": self.game.seed.hex(),
        }
        return self._replace(journal=encode(header))

    def after(self, entry: str) -> "SavedGame":
        journal = self.journal + f'"{entry}"\n'.encode()
        if entry == HINT:
            return self._replace(journal=journal, practice=True)
        if entry == POSTED and self.game.over:
            return self._replace(journal=journal, posted=True)
        return self._replace(journal=journal, game=self.game.play(read_move(entry)))


def read_seed(text: str) -> bytes:
    seed = bytes.fromhex(text)
    if len(seed) != SEED_BYTES:
        raise ValueError("a seed is 16 bytes")
    return seed


def parse(journal: bytes) -> SavedGame:
    first, _, rest = journal.lstrip().partition(b"\n")
    *lines, last = rest.split(b"\n")
    header = decode(first)
    saved = SavedGame(
        typed(header["id"], str),
        Mode(header["mode"]),
        date.fromisoformat(header["day"]),
        typed(header["number"], int),
        typed(header["opponent"], str),
        Game.new(read_seed(header["seed"]), typed(header["bonus_at"], int)),
    ).begun()
    # A write that was cut short left no closing quote. That move was never shown.
    if last.count(b'"') > 1:
        lines.append(last)
    for line in filter(bytes.strip, lines):
        saved = saved.after(typed(json.loads(line), str))
    return saved
