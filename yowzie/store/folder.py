"""What lives where in the scores folder."""

import os
from pathlib import Path

from yowzie.errors import Problem
from yowzie.store.names import Player
from yowzie.store.saved import Mode


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.scores = path / "scores.jsonl"
        self.removed = path / "removed.jsonl"
        self.secret = path / "daily.secret"
        self.lock = path / "scores.lock"  # guards the three above
        self.bulletin_lock = path / "bulletins.lock"
        self.players = path / "players"

    def prepare(self) -> None:
        """Make the folder if need be, and insist that it can be written."""
        try:
            self.players.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        self.check()

    def check(self) -> None:
        """The same, making nothing."""
        nearest = next(path for path in (self.players, *self.players.parents) if path.exists())
        if not nearest.is_dir():
            raise self._unwritable(f"{nearest} is no folder")
        for path in (nearest, self.path, self.scores, self.lock):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise self._unwritable(f"{path.name} is read-only to this user")

    def _unwritable(self, why: str | None) -> Problem:
        return Problem(f"cannot write to the scores folder {self.path}: {why}")

    def of(self, player: Player) -> "PlayerFiles":
        return PlayerFiles(self.players, player)


class PlayerFiles:
    def __init__(self, players: Path, player: Player) -> None:
        key = player.key
        self.player = player
        self.lock = players / f"{key}.lock"  # guards the rest
        self.profile = players / f"{key}.json"
        self.password = players / f"{key}.password"
        self.games = {mode: players / f"{key}.{mode}" for mode in Mode}
