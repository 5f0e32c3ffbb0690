"""What lives where in the scores folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from yowzie import system
from yowzie.errors import Problem
from yowzie.store.files import Stamp
from yowzie.store.modes import OWN_MODES
from yowzie.store.names import Player
from yowzie.system.new_files import make_folder


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.scores = path / "scores.jsonl"
        self.removed = path / "removed.jsonl"
        self.renamed = path / "renamed.jsonl"
        self.secret = path / "daily.secret"
        self.league = path / "league.json"  # there only while the league has a member
        self.lock = path / "scores.lock"  # guards the five above
        self.rename_lock = path / "rename.lock"
        self.bulletin_lock = path / "bulletins.lock"
        self.bulletin_stamp = path / "bulletins.stamp"
        self.index_lock = path / "index.lock"
        self.players = path / "players"
        self.banned = path / "banned"
        self.tables = path / "tables"
        self.bell = self.tables / "bell"
        self.who = path / "who"

    def prepare(self) -> None:
        """Make the folder if need be, and insist that it can be written."""
        self.check_drive()
        try:
            make_folder(self.players)
        except OSError as error:
            raise self._unwritable(system.explain(error)) from None
        self.check()

    def check_drive(self) -> None:
        """Insist that the folder's drive or share is there, lest its scores seem to be gone."""
        if not os.path.exists(self.path.anchor or os.curdir):
            raise Problem(
                f"cannot reach the scores folder {self.path}: there is no drive {self.path.drive};"
                " connect it, or change [scores] directory in door.cfg"
            )

    def check(self) -> None:
        """Insist that the folder can be written, or made. This makes nothing."""
        self.check_drive()
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                self.players.stat()  # fails if no folder could have that name
        except OSError as error:
            raise self._unwritable(system.explain(error)) from None
        nearest = next(path for path in (self.players, *self.players.parents) if path.exists())
        if not nearest.is_dir():
            raise self._unwritable(f"{nearest} is no folder")
        for path in (nearest, self.path, self.scores, self.lock):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise self._unwritable(f"{path.name} is read-only to this user")

    def other_user(self) -> str | None:
        """The user who keeps scores here, if files that we made would lock them out."""
        for path in (self.scores, self.players, self.path):
            if os.path.exists(path):
                return system.other_owner(path)
        return None

    def refuse_other_users(self) -> None:
        """Insist that files made by this command will be of use to whoever keeps scores here."""
        if user := self.other_user():
            import shlex

            command = shlex.join([sys.executable, "-m", "yowzie", *sys.argv[1:]])
            raise Problem(f"{self.path} belongs to {user}; run: sudo -u {user} {command}")

    def amendments(self) -> Stamp:
        """One stamp for the files that amend the score file: the removals and the renames."""
        both = Stamp.at(self.removed), Stamp.at(self.renamed)
        summed = Stamp(*map(sum, zip(*both, strict=True)))
        return summed._replace(modified=max(stamp.modified for stamp in both))

    def board_stamps(self) -> tuple[Stamp, ...]:
        """The stamps of all the files that the boards are made from."""
        return Stamp.at(self.scores), self.amendments(), Stamp.at(self.league)

    def of(self, player: Player, proof: bytes | None = None) -> "PlayerFiles":
        return PlayerFiles(self, player, proof)

    def table(self, table_id: str) -> "TableFiles":
        return TableFiles(self.tables / table_id)

    def _unwritable(self, why: str) -> Problem:
        return Problem(f"cannot write to the scores folder {self.path}: {why}")


class TableFiles:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.events = path / "table.jsonl"
        self.lock = path / "table.lock"  # guards the events, and the beginning of a journal

    def journal(self, seat: int) -> Path:
        return self.path / f"{seat}.seat"


class PlayerFiles:
    """One player's files. `proof` is the stored password that a call signed in against."""

    def __init__(self, folder: Folder, player: Player, proof: bytes | None) -> None:
        key, players = player.key, folder.players
        self.player = player
        self.proof = proof
        # The name's latest rename when the call was first admitted, or "" if it had had none.
        self.rename_id: str | None = None  # None until then
        self.lock = players / f"{key}.lock"  # guards the rest
        self.password = players / f"{key}.password"
        self.renamed = players / f"{key}.renamed"
        self.ban = folder.banned / f"{key}.ban"
        self.games = {mode: players / f"{key}.{mode}" for mode in OWN_MODES}

    # No move needs these, so a call does not keep them in memory.

    @property
    def profile(self) -> Path:
        return self.lock.with_suffix(".json")

    @property
    def heir(self) -> Path:
        return self.lock.with_suffix(".heir")

    @property
    def friends(self) -> Path:
        return self.lock.with_suffix(".friends")

    @property
    def seen(self) -> Path:
        return self.lock.with_suffix(".seen")

    @property
    def tickets(self) -> Path:
        return self.lock.with_suffix(".tickets")
