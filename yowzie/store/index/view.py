"""What every question to the index starts from: who asks, on what day, and everyone's names."""

import sqlite3
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from yowzie.store.boards import Named
from yowzie.store.folder import Folder
from yowzie.store.modes import OWN_MODES
from yowzie.store.names import Player, Realm, fold


class View:
    """An index that is up to date, as one player, or nobody, sees it on one day."""

    def __init__(
        self,
        db: sqlite3.Connection,
        rules: str,
        today: date,
        player: Player | None,
        ranked: tuple[str, ...] = OWN_MODES,
        folder: Folder | None = None,
    ) -> None:
        """View the index as `player` does. `folder` is where to look for a league."""
        self.folder, self.realm = folder, player.realm if player else None
        self.db, self.rules, self.today, self.ranked = db, rules, today, ranked
        self.me = self.number_of(player) if player else None

    @cached_property
    def in_a_league(self) -> bool:
        return self.folder is not None and self.folder.league.exists()

    def number_of(self, player: Player) -> int | None:
        found = "SELECT id FROM players WHERE folded = ? AND realm = ?"
        row = self.db.execute(found, (fold(player.name), str(player.realm))).fetchone()
        return row[0] if row else None

    def named(self, numbers: Iterable[int]) -> dict[int, Named]:
        """The players with those numbers."""
        found = self.db.execute(
            "SELECT id, name, realm, EXISTS ("
            "    SELECT 1 FROM players AS other"
            "    WHERE other.folded = me.folded AND other.id != me.id"
            "    AND (EXISTS (SELECT 1 FROM standings WHERE player = other.id)"
            "        OR EXISTS (SELECT 1 FROM careers WHERE player = other.id AND skill_games)"
            "        OR EXISTS (SELECT 1 FROM meetings WHERE player = other.id))"
            f") FROM players AS me WHERE id IN ({','.join(map(str, numbers))})"
        )
        return {
            n: Named(Player(Realm(realm), name), bool(shared)) for n, name, realm, shared in found
        }

    def ids_of(self, seqs: Iterable[int]) -> dict[int, str]:
        """The ids of the games at those places in the score file."""
        listed = ",".join(map(str, seqs))
        return dict(self.db.execute(f"SELECT seq, id FROM games WHERE seq IN ({listed})"))

    def id_of(self, seq: int) -> str:
        return self.ids_of([seq])[seq]
