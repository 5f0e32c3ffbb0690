"""Looks over every stored file and changes none. Unlike the boards, it replays each game."""

from collections.abc import Callable, Iterator

from yowzie.rules.game import Game, read_move
from yowzie.store import daily, files, passwords, players, saved
from yowzie.store.folder import Folder
from yowzie.store.records import DAMAGE, Newer, Record
from yowzie.store.scores import ScoreFile

_PARSERS: dict[str, Callable[[bytes], object]] = {
    ".json": players.parse,
    ".password": passwords.parse,
    ".secret": daily.parse,
    **{f".{mode}": saved.parse for mode in saved.Mode},
}


def faults(folder: Folder, scores: ScoreFile) -> Iterator[str]:
    """`scores` has been read to its end."""
    for number, fault in scores.skipped.items():
        yield f"{folder.scores} line {number} {fault}; it is skipped"
    for number, line in scores.games():
        if number not in scores.skipped and not _replays(line):
            yield f"{folder.scores} line {number}: its moves do not give its score"
    for path in sorted([*folder.players.glob("*"), *folder.path.glob("*.secret")]):
        try:
            if path.suffix in _PARSERS and (data := files.read(path)) is not None:
                _PARSERS[path.suffix](data)
        except Newer:
            yield f"{path} was written by a newer Yowzie; it is left alone"
        except OSError as error:
            yield f"{path} cannot be read: {error.strerror}"
        except DAMAGE:
            yield f"{path} is damaged"


def _replays(line: Record) -> bool:
    try:
        game = Game.new(saved.read_seed(line["seed"]), line["bonus_at"])
        card = game.play_all(map(read_move, line["moves"].split())).card
        return bool(list(card.boxes) == line["boxes"] and card.total == line["total"])
    except DAMAGE:
        return False
