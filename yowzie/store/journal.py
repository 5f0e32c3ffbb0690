"""A player's latest game in each mode, and the journal that it is written as.

A journal is a header line, then one JSON string a line: a move, or a mark such as `hint`. A change
counts only if it extends what is saved, which keeps two calls under one name from forking a game.
Moves are appended without fsync: they survive any death of the process, though not always a power
cut.
"""

from datetime import date
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yowzie.rules.game import Game, IllegalMove, read_move
from yowzie.rules.rule_sets import BONUS_AT, CLASSIC, RULE_SETS, RuleSet, rule_set
from yowzie.store import files, players
from yowzie.store.folder import PlayerFiles
from yowzie.store.modes import Mode
from yowzie.store.records import (
    Damaged,
    Format,
    Record,
    day_field,
    field,
    new_id,
    read_json,
    seed_field,
    text_field,
)


def with_rules(record: Record) -> Record:
    """Upgrade a journal's header or a score line to version 2, which names its rules."""
    if record.setdefault("rules", CLASSIC.name) != CLASSIC.name:
        raise Damaged("version 1 has no such rules")
    return record


def naming(rules: RuleSet) -> Record:
    """The keys that name some rules. Classic needs none, so its records stay at version 1."""
    name = {} if rules.name == CLASSIC.name else {"rules": rules.name}
    return {"bonus_at": rules.bonus_at, **name}


FORMAT = Format((with_rules,))


class Mark(StrEnum):
    """An entry that is no move."""

    HINT = "hint"  # the game became practice
    POSTED = "posted"  # its score is in the score file


class Overtaken(Exception):
    """Another call changed the journal first."""


class SavedGame(NamedTuple):
    """A game with what is kept about it."""

    id: str
    mode: Mode
    day: date  # on which it began
    number: int  # among the games that the player began that day
    opponent: str
    game: Game
    practice: bool = False
    posted: bool = False
    journal: bytes = b""
    closes: bool = False  # it ranks only until its day closes; no try of release 1.0.0 does

    @classmethod
    def new(cls, mode: Mode, day: date, number: int, game: Game, opponent: str = "") -> "SavedGame":
        """A game that is about to begin, with an id of its own."""
        closes = mode is Mode.DAILY
        return cls(new_id(), mode, day, number, opponent, game, closes=closes).begun()

    def begun(self) -> "SavedGame":
        """This game with the header of its journal written."""
        header = {
            "id": self.id,
            "mode": self.mode,
            "day": self.day.isoformat(),
            "number": self.number,
            "opponent": self.opponent,
            **naming(self.game.rules),
            "seed": self.game.seed.hex(),
            **({"closes": True} if self.closes else {}),
        }
        return self._replace(journal=FORMAT.encode(header, 2 if "rules" in header else 1))

    def after(self, entry: str) -> "SavedGame":
        """This game with one more entry: a mark, or a move as it is written."""
        journal = self.journal + f'"{entry}"\n'.encode()
        if entry == Mark.HINT:
            return self._replace(journal=journal, practice=True)
        if entry == Mark.POSTED and self.game.over:
            return self._replace(journal=journal, posted=True)
        return self._replace(journal=journal, game=self.game.play(read_move(entry)))


def rules_in(record: Record) -> RuleSet:
    """The rules that a journal's header or a score line names."""
    name, bonus_at = field(record, "rules", str), field(record, "bonus_at", int)
    if name not in RULE_SETS or bonus_at not in BONUS_AT:
        raise Damaged("wrong rules")
    return rule_set(name, bonus_at)


def parse(journal: bytes, known: SavedGame | None = None) -> SavedGame:
    """Replay a journal. If it begins as that of a known game does, only the rest is replayed."""
    if known and journal.startswith(known.journal):
        return _replayed(known, journal[len(known.journal) :])
    first, _, rest = journal.lstrip().partition(b"\n")
    header = FORMAT.decode(first)
    saved = SavedGame(
        id=field(header, "id", str),
        mode=text_field(header, "mode", Mode),
        day=day_field(header, "day"),
        number=field(header, "number", int),
        opponent=field(header, "opponent", str),
        game=Game.new(seed_field(header, "seed"), rules_in(header)),
        closes=header.get("closes") is True,
    )
    if not (saved.id + saved.opponent).isprintable():
        raise Damaged("wrong id or opponent")
    return _replayed(saved.begun(), rest)


def _replayed(saved: SavedGame, entries: bytes) -> SavedGame:
    *lines, last = entries.split(b"\n")
    # A write that was cut short left no closing quote. That move was never shown.
    if last.count(b'"') > 1:
        lines.append(last)
    for line in filter(bytes.strip, lines):
        entry = read_json(line)
        if not isinstance(entry, str):
            raise Damaged("no entry")
        try:
            saved = saved.after(entry)
        except IllegalMove:
            raise Damaged("an illegal move") from None
    return saved


def load(mine: PlayerFiles, mode: Mode, known: SavedGame | None = None) -> SavedGame | None:
    """The player's latest game of a mode, if any. `known` saves replaying an unchanged one."""
    players.confirm(mine)
    return files.load_guarded(mine.games[mode], partial(parse, known=known), mine.lock)


def begin(mine: PlayerFiles, new: SavedGame, replacing: SavedGame | None) -> None:
    """Start a journal in place of the one that was last seen, unless an earlier try did."""
    path = mine.games[new.mode]
    with players.held(mine):
        if files.read(path) != new.journal:
            _write_over(path, replacing, new)


def extend(mine: PlayerFiles, old: SavedGame, new: SavedGame, at: Path | None = None) -> None:
    """Add what `new` has beyond `old`. `at` is the journal, if not one of the player's own."""
    path = at or mine.games[old.mode]
    with players.held(mine):
        if not files.append_if(path, old.journal, new.journal[len(old.journal) :]):
            _write_over(path, old, new)


def _write_over(path: Path, expected: SavedGame | None, new: SavedGame) -> None:
    stored = files.load(path, partial(parse, known=expected))
    # With no file at all the folder was emptied, and the game in hand is the only one there is.
    if stored is not None and stored != expected:
        raise Overtaken
    files.replace(path, new.journal)
