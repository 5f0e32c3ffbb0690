"""Copies what the old files hold into the database. It changes none of them.

A damaged file costs only what it held. The import stops rather than lose more: at a file that
cannot be read, at a rename that was cut short, and at a password or a ban whose name is unknown.
"""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from yowzie import dates
from yowzie.errors import Problem
from yowzie.store import jsonlines, players, saved_games, scores, table_making, tables, talk
from yowzie.store.database import Database
from yowzie.store.errors import Damaged, Newer
from yowzie.store.importer import formats, old_files
from yowzie.store.jsonlines import Fault
from yowzie.store.modes import OWN_MODES, Mode
from yowzie.store.names import Player, Realm
from yowzie.store.table import Table
from yowzie.system import explain

T = TypeVar("T")

# No file of a player or a table came near this.
_LARGEST_FILE = 256 * 1024
# No later release writes these files, so a later version in one is damage too.
_DAMAGE = Damaged, Newer


def read_old_files(db: Database) -> list[str]:
    """Import a folder's old files, if it has any. Returns a line for each thing left out."""
    try:
        importer = _Importer(db)
        importer.run()
    except OSError as error:
        raise Problem(f"{error.filename} cannot be imported: {explain(error)}") from None
    return importer.problems


class _Importer:
    def __init__(self, db: Database) -> None:
        self.problems: list[str] = []
        self._db, self._root = db, db.folder.path
        self._paths = sorted(old_files.find(db.folder))
        # A player's files are named by their key alone. Other records tell whose key that is.
        self._ids: dict[str, int] = {}
        self._renamed_to: dict[str, Player] = {}  # by the key of the old name
        # Each player had a folder, named by their key, with an entry for each unsettled table.
        lists = self._root / "tables" / "of"
        self._listed = {(p.parent.name, p.name) for p in self._paths if p.parent.parent == lists}
        self._unsettled = {table_id for _, table_id in self._listed}

    def run(self) -> None:
        self._read_secret()
        self._read_league()
        self._read_removals()

        # First the records that have names in them.
        self._read_renamed_games()
        for path in self._files("players", ".json"):
            self._read_profile(path)
        for path in self._files("players", ".renamed"):
            self._read_rename_note(path)
        for path in self._files("banned", ".ban"):
            if banned := self._parse(path, partial(formats.ban, key=path.stem)):
                self._id_of(banned)
        for path in self._paths:
            if path.name == "table.jsonl":
                self._read_table(path)

        # Then the files that only a key ties to a player.
        readers = {
            ".json": self._note_use,
            ".ban": self._read_ban,
            ".password": self._read_password,
            ".seen": self._read_last_call,
            ".heir": self._read_heir,
            ".friends": self._read_mutes,
            **{f".{mode}": self._read_own_game for mode in OWN_MODES},
        }
        paths = self._files("players", *readers) + self._files("banned", ".ban")
        self._find_names_in_the_scores({path.stem for path in paths} - self._ids.keys())
        for path in paths:
            if path.stem in self._ids:
                readers[path.suffix](path, self._ids[path.stem])
            else:
                self._leave_out_nameless(path)

    # The site

    def _read_secret(self) -> None:
        if secret := self._parse(self._root / "daily.secret", formats.secret):
            self._db.run("UPDATE site SET daily_secret = ?", secret)

    def _read_league(self) -> None:
        for member in self._parse(self._root / "league.json", formats.members) or ():
            row = member.realm, member.name, member.digest, member.day.toordinal()
            self._db.run("REPLACE INTO league VALUES (?, ?, ?, ?)", *row)

    def _read_removals(self) -> None:
        for ids in self._parse_lines(self._root / "removed.jsonl", formats.removal):
            for game_id in ids:
                self._db.run("INSERT OR IGNORE INTO removed VALUES (?)", game_id)

    def _read_renamed_games(self) -> None:
        for owner, ids in self._parse_lines(self._root / "renamed.jsonl", formats.renamed_games):
            number = self._id_of(owner)
            for game_id in ids:
                self._db.run("REPLACE INTO owners VALUES (?, ?)", game_id, number)

    # Names

    def _id_of(self, player: Player) -> int:
        if player.key not in self._ids:
            self._ids[player.key] = players.find_or_add(self._db, player)
        return self._ids[player.key]

    def _read_profile(self, path: Path) -> None:
        if old := self._parse(path, partial(formats.profile, key=path.stem)):
            update = "UPDATE players SET name = ?, settings = ?, unclaimed = ? WHERE id = ?"
            values = old.player.name, old.settings.as_json(), old.player.realm is Realm.PORT
            self._db.run(update, *values, self._id_of(old.player))

    def _read_rename_note(self, path: Path) -> None:
        if not (note := self._parse(path, formats.rename_note)):
            return
        old, new, daily = note.old, note.new, note.daily.toordinal()
        if not note.done:
            raise Problem(
                f"the rename of {old.with_via} to {new.with_via} was cut short;"
                " finish it with Yowzie 2.0, whose `check` prints the command"
            )
        if path.stem == new.key:
            self._db.run("UPDATE players SET last_daily = ? WHERE id = ?", daily, self._id_of(new))
        else:
            self._renamed_to[old.key] = new
            row = *old.identity, old.name, self._id_of(new), daily
            self._db.run("REPLACE INTO former_names VALUES (?, ?, ?, ?, ?)", *row)

    def _find_names_in_the_scores(self, keys: set[str]) -> None:
        """Find the players with some keys, whose settings are damaged or missing."""
        seen = set()
        for _, _, value in jsonlines.read_all(self._db.folder.scores) if keys else ():
            score = scores.read(value)
            if isinstance(score, scores.Score) and score.player not in seen:
                seen.add(score.player)
                if score.player.key in keys:
                    self._id_of(score.player)

    def _leave_out_nameless(self, path: Path) -> None:
        if path.suffix in (".password", ".ban"):
            raise Problem(
                f"{path} keeps callers out of a name that no other file tells;"
                " move it away to free that name, and try again"
            )
        if path.suffix != ".json":  # which was told of as damaged
            self.problems.append(f"{path} is not imported, as no file tells whose it is")

    # Tables

    def _read_table(self, path: Path) -> None:
        db = self._db
        if not (table := self._parse(path, partial(formats.table, table_id=path.parent.name))):
            return
        for number, seat in enumerate(table.seats):
            if seat.player:
                holder = self._holder_of(table, number, seat.player)
                table = table.with_seat(number, seat._replace(player=holder))
        table_making.add(db, table)
        for line, said in enumerate(table.talk):
            talk.add_talk(db, table.id, line, said)
        for number, seat in enumerate(table.seats):
            if seat.player:
                self._read_seat(table, number, self._id_of(seat.player))
        if table.closed:
            tables.close(db, table.id, _changed_at(path), with_losses=True)
        elif not any(seat.to_play for seat in tables.load(db, table.id).seats):
            tables.close_if_due(db, table.id)
        db.run("UPDATE seats SET new_result = FALSE WHERE table_id = ?", table.id)  # old news

    def _holder_of(self, table: Table, number: int, named: Player) -> Player:
        """Whose a seat is. A rename left the old name at any table that was old or unreadable."""
        if owner := self._db.value(
            "SELECT player FROM owners WHERE id = ?", f"{table.id}-{number}"
        ):
            return players.with_id(self._db, owner)
        if table.closed or table.seats[number].declined:
            return named
        # The rename did move the table to the new name's list.
        holder = named
        for _ in range(len(self._renamed_to)):  # renames can go in a circle
            if (holder.key, table.id) in self._listed or holder.key not in self._renamed_to:
                break
            holder = self._renamed_to[holder.key]
        return holder

    def _read_seat(self, table: Table, number: int, player: int) -> None:
        path = self._root / "tables" / table.id / f"{number}.seat"
        if saved := self._parse(path, partial(formats.game_at_a_table, table=table, seat=number)):
            if table.closed and table.id not in self._unsettled:
                saved = saved._replace(posted=True)
            saved_games.add(self._db, player, saved, table.id, number)
        elif path.exists():  # its player has seen the dice, and must not begin again
            decline = "UPDATE seats SET declined = TRUE WHERE table_id = ? AND seat = ?"
            self._db.run(decline, table.id, number)

    # A player's other files. Each method is given the file and the player's id.

    def _note_use(self, path: Path, player: int) -> None:
        """Put a player on file who has settings or a game, even damaged ones."""
        self._db.run("UPDATE players SET settings = coalesce(settings, '{}') WHERE id = ?", player)
        # Neither a first call nor one to release 1.0 was noted, but each left files.
        if not path.with_suffix(".seen").exists():
            update = "UPDATE players SET last_call = max(coalesce(last_call, 0), ?) WHERE id = ?"
            self._db.run(update, _day_changed(path), player)

    def _read_ban(self, path: Path, player: int) -> None:
        """Ban a player, whatever the file holds."""
        self._db.run("UPDATE players SET banned = TRUE WHERE id = ?", player)

    def _read_password(self, path: Path, player: int) -> None:
        """Lock a name. If its hash cannot be read, it then needs a code from the sysop."""
        update = (
            "UPDATE players SET password = ?, unclaimed = FALSE,"
            " settings = coalesce(settings, '{}') WHERE id = ?"
        )
        self._db.run(update, self._parse(path, formats.password), player)

    def _read_last_call(self, path: Path, player: int) -> None:
        if day := self._parse(path, formats.last_call):
            self._db.run("UPDATE players SET last_call = ? WHERE id = ?", day.toordinal(), player)

    def _read_heir(self, path: Path, player: int) -> None:
        user = self._parse(path, formats.heir) or ""  # with a damaged file, the alias is nobody's
        self._db.run("INSERT INTO bbs_users VALUES (?, ?)", player, user)

    def _read_mutes(self, path: Path, player: int) -> None:
        for key in self._parse(path, formats.muted_keys) or ():
            if key in self._ids:
                self._db.run("INSERT OR IGNORE INTO mutes VALUES (?, ?)", player, self._ids[key])

    def _read_own_game(self, path: Path, player: int) -> None:
        db, mode = self._db, Mode(path.suffix.removeprefix("."))
        self._note_use(path, player)
        by_a_rename = db.value("SELECT last_daily FROM players WHERE id = ?", player) or 0
        saved = self._parse(path, partial(formats.journal, mode=mode))
        if saved and not db.value("SELECT 1 FROM saved_games WHERE id = ?", saved.id):
            saved_games.add(db, player, saved)
        if mode is Mode.DAILY:
            # The player of a damaged try has still seen that day's dice.
            day = saved.day.toordinal() if saved else _day_changed(path)
            db.run("UPDATE players SET last_daily = ? WHERE id = ?", max(day, by_a_rename), player)

    # Files

    def _files(self, subfolder: str, *suffixes: str) -> list[Path]:
        parent = self._root / subfolder
        return [path for path in self._paths if path.suffix in suffixes and path.parent == parent]

    def _parse(self, path: Path, parse: Callable[[bytes], T]) -> T | None:
        """What a file holds, or None if it is missing or damaged."""
        try:
            with open(path, "rb") as file:
                return parse(file.read(_LARGEST_FILE))
        except FileNotFoundError:
            pass
        except _DAMAGE:
            self.problems.append(f"{path} is damaged, so it is not imported")
        return None

    def _parse_lines(self, path: Path, parse: Callable[[object], T]) -> Iterator[T]:
        """What each sound line of a file holds."""
        lines = path.read_bytes().splitlines() if path.exists() else []
        for number, line in enumerate(lines, 1):
            for value in jsonlines.on_line(line):
                if value is Fault.TORN:  # it never took effect
                    continue
                try:
                    yield parse(value)
                except _DAMAGE:
                    self.problems.append(f"{path} line {number} is damaged, so it is not imported")


def _changed_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _day_changed(path: Path) -> int:
    return dates.day_of(_changed_at(path)).toordinal()
