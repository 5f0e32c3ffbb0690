"""The score file: a line for each finished game. It is only ever appended to."""

import os
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from yowzie import dates
from yowzie.rules.boxes import BOXES, Box
from yowzie.rules.card import BONUS
from yowzie.rules.game import Game, IllegalMove, read_move, write_move
from yowzie.rules.rule_sets import RULE_SETS
from yowzie.store import files, jsonlines
from yowzie.store.files import Append
from yowzie.store.folder import Folder
from yowzie.store.journal import SavedGame, naming, rules_in, with_rules
from yowzie.store.jsonlines import Fault
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm, tidy
from yowzie.store.records import Damaged, Format, Newer, Record, day_field, field, seed_field

FORMAT = Format((with_rules,))
# Release 1.0.0 would misread a line that has one of these.
_KEYS_OF_VERSION_2 = {"rules", "conceded", "table", "late"}
CONCEDED = "-conceded"  # after a match's id, for the line that gives it up

# How far back a posting looks for its own line: some 3,000 games. Should it be further back than
# that, the second line does no harm, since an id counts once.
_RECENT_BYTES = 1024 * 1024
_MOST_LOST = 10_000
_YOWZIE = int(Box.YOWZIE)
_MODES = {mode.value for mode in Mode}


class Score(NamedTuple):
    """What the boards need of a line."""

    id: str
    player: Player
    mode: str
    practice: bool
    total: int
    lost: float
    day: date  # that it counts for
    opponent: str  # or the id of its table
    opponent_total: int
    rules: str
    conceded: bool  # the game was given up, so it has no total, and is on no board
    yowzies: int  # those that scored as such
    bonus: bool
    late: bool  # a daily try that outlasted its month, and so counts for none


def score_line(player: Player, saved: SavedGame, lost: float) -> Record:
    """The keys that the line of every finished game has. Its mode may add more."""
    game = saved.game
    return {
        "id": saved.id,
        "name": player.name,
        "via": player.realm,
        "total": game.card.total,
        "boxes": game.card.boxes,
        "ended": _now(),
        "mode": saved.mode,
        "practice": saved.practice,
        "lost": round(lost, 2),
        **naming(game.rules),
        "seed": game.seed.hex(),
        "moves": " ".join(map(write_move, game.moves)),
    }


def concession_id(saved: SavedGame) -> str:
    return saved.id + CONCEDED


def concession_line(player: Player, saved: SavedGame) -> Record:
    """The line for a match that is given up. If it is then finished, that gets its own line."""
    line = unfinished_seat_line(player, saved)
    return line | {"id": concession_id(saved), "opponent": saved.opponent}


def unfinished_seat_line(player: Player, saved: SavedGame) -> Record:
    """The line for a game at a table that closed before it was finished.

    It has the game's own id, so that a last move at the deadline cannot count as well.
    """
    return {
        "id": saved.id,
        "name": player.name,
        "via": player.realm,
        "ended": _now(),
        "mode": saved.mode,
        "conceded": True,
        "rules": saved.game.rules.name,
    }


def encode(line: Record) -> bytes:
    """A line in the oldest version that can hold it. Version 2 always names its rules."""
    if _KEYS_OF_VERSION_2.isdisjoint(line) and not Realm(line["via"]).tag:
        return FORMAT.encode(line, 1)
    return FORMAT.encode(line if "rules" in line else with_rules(dict(line)), 2)


def _now() -> str:
    return dates.now().strftime("%Y-%m-%dT%H:%M:%SZ")


def post(folder: Folder, line: Record) -> Append:
    """Put a game on disk, once, however often this was tried before."""
    with files.locked(folder.lock):
        data = b"" if _is_recent(folder, line["id"]) else encode(line)
        return files.append_line(folder.scores, data)


def _is_recent(folder: Folder, game_id: str) -> bool:
    if not folder.scores.exists():
        return False
    with open(folder.scores, "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _RECENT_BYTES))
        recent = file.read()
    wanted = game_id.encode()
    if wanted not in recent:
        return False
    lines = (line for line in recent.split(b"\n") if wanted in line)
    found = (read(value) for line in lines for value in jsonlines.on_line(line))
    return any(isinstance(score, Score) and score.id == game_id for score in found)


def read(value: object) -> Score | Fault:
    """The score in a value from the file, or why there is none. This checks only its shape."""
    if isinstance(value, Fault):
        return value
    try:
        return _score(FORMAT.upgraded(value))
    except Newer:
        return Fault.NEWER
    except Damaged:
        return Fault.DAMAGED


def replayed(value: object) -> Game:
    """The game that a value from the file records. Raises Damaged unless it gives that score."""
    line = FORMAT.upgraded(value)
    game = Game.new(seed_field(line, "seed"), rules_in(line))
    try:
        game = game.play_all(map(read_move, field(line, "moves", str).split()))
    except IllegalMove:
        raise Damaged("an illegal move") from None
    if list(game.card.boxes) != line.get("boxes") or game.card.total != line.get("total"):
        raise Damaged("another score")
    return game


def _score(line: Record) -> Score:
    """Check a line of the score file, and make a Score of it.

    This runs for every line in a rebuild, so it checks the fields itself and calls little.
    """
    get: Any = line.get
    game_id, mode, rules, realm, name = (
        get("id"),
        get("mode"),
        get("rules"),
        get("via"),
        get("name"),
    )
    if not (
        type(game_id) is type(mode) is type(rules) is type(realm) is type(name) is str
        and game_id.isprintable()
        and mode in _MODES
        and rules in RULE_SETS
    ):
        raise Damaged("no game of a kind that this version has")
    player, highest = _player(realm, name), RULE_SETS[rules].highest_total
    conceded = line["v"] > 1 and line.get("conceded") is True
    total, lost, opponent, opponent_total = 0, 0.0, "", 0
    yowzies, bonus = 0, False
    if not conceded:
        total, lost, boxes = get("total"), get("lost"), get("boxes")
        if not (
            type(total) is int
            and 0 <= total <= highest
            and type(boxes) is list
            and len(boxes) == len(BOXES)
            and type(lost) in (int, float)
            and 0 <= lost < _MOST_LOST
        ):
            raise Damaged("no game")
        yowzies, bonus = _feats(boxes, total, RULE_SETS[rules].extra_yowzie)
    if mode == "versus":
        opponent = field(line, "opponent", str)
        opponent_total = 0 if conceded else field(line, "opponent_total", int)
        if not (opponent.isprintable() and 0 <= opponent_total <= highest):
            raise Damaged("no match")
    elif mode == "table":
        opponent = field(line, "table", str)
        if line["v"] < 2 or not opponent.isprintable():
            raise Damaged("no table")
    day = day_field(line, "day") if mode == "daily" else _day_ended(line)
    practice = line.get("practice") is True
    late = mode == "daily" and line["v"] > 1 and line.get("late") is True
    return Score(
        game_id,
        player,
        mode,
        practice,
        total,
        lost,
        day,
        opponent,
        opponent_total,
        rules,
        conceded,
        yowzies,
        bonus,
        late,
    )


def _feats(boxes: list[Any], total: int, extra_yowzie: int) -> tuple[int, bool]:
    """A card's YOWZIEs, and whether it has the Bonus, from what its total has beyond its boxes."""
    try:
        beyond = total - sum(boxes)
    except (TypeError, OverflowError):  # the boards take such a line, and `yowzie check` names it
        return 0, False
    extras = 0
    if extra_yowzie and 0 < beyond <= total:
        extras, beyond = divmod(int(beyond), extra_yowzie)
    return 1 + extras if boxes[_YOWZIE] else 0, beyond == BONUS


@lru_cache(maxsize=16384)
def _player(via: str, name: str) -> Player:
    try:
        player = Player(Realm(via), tidy(name))
    except ValueError:
        raise Damaged("no such realm") from None
    if not (player.alias and player.name.endswith(player.realm.suffix)):
        raise Damaged("no player")
    return player


def _day_ended(line: Record) -> date:
    ended = field(line, "ended", str)
    try:
        return dates.day_of(datetime.fromisoformat(ended))
    except (ValueError, OverflowError, OSError):  # the last two for a year out of range
        raise Damaged("wrong ended") from None
