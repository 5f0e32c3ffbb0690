"""Rewrites the score file with another name on one player's lines. No other byte changes."""

import json
import re
import shutil
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yowzie.store import scores
from yowzie.store.names import Player, fold, tidy
from yowzie.store.scores import Score
from yowzie.system.new_files import replacing

_decode_json = json.JSONDecoder().raw_decode
# In what is left of a damaged line. The name may be where the line was cut.
_NAME = re.compile(r'("name"\s*:\s*")((?:[^"\\\r\n]|\\.)*)(?=",\s*"via":\s*"([^"]*)"|)')
_NO_UTF8 = re.compile("[\udc80-\udcff]")


class Alias(NamedTuple):
    """Which lines of the score file to change, and the anonymous name that they get."""

    game_ids: Container[str]
    old: set[Player]  # their names, by which alone a damaged line can be told
    new: Player
    uid: str


def names_on(path: Path, game_ids: Container[str]) -> set[Player]:
    """The names under which some games were posted."""
    found = (scores.read(value) for line in _lines(path) for _, value in _pieces(line))
    return {each.player for each in found if isinstance(each, Score) and each.id in game_ids}


def rewrite(path: Path, alias: Alias) -> None:
    """Replace the file in one step. Nobody else may be writing to it."""
    if not path.exists():
        return
    path = path.resolve()  # or a link would be replaced, and the names stay where it led
    with replacing(path, private=True) as draft, open(draft, "wb") as file:
        for line in _lines(path):
            text = "".join(_renamed(line, alias))
            file.write(text.encode(errors="surrogateescape"))
        with suppress(PermissionError):
            shutil.copymode(path, draft)


def _lines(path: Path) -> Iterator[str]:
    if path.exists():
        with open(path, "rb") as file:
            yield from (line.decode(errors="surrogateescape") for line in file)


def _pieces(line: str) -> Iterator[tuple[str, object]]:
    """All of a line's text, cut into records and what is around them, each with its value."""
    at = 0
    with suppress(ValueError, RecursionError):
        while (start := line.find("{", at)) >= 0:
            value, end = _decode_json(line, start)
            yield line[at:start], None
            yield line[start:end], value
            at = end
    yield line[at:], None


def _renamed(line: str, alias: Alias) -> Iterator[str]:
    """The pieces of a line, with the new name in those that are the player's."""
    pieces = [(text, value, scores.read(value)) for text, value in _pieces(line)]
    is_sound = not _NO_UTF8.search(line) and all(
        isinstance(score, Score) or not text.strip() for text, _, score in pieces
    )
    for text, value, score in pieces:
        if isinstance(value, dict) and isinstance(score, Score) and score.id in alias.game_ids:
            whose = {"name": alias.new.name, "via": alias.new.realm}
            whose |= {"player": alias.uid} if score.uid else {}
            yield json.dumps(value | whose, separators=(",", ":"))
        else:
            yield text if is_sound else _NAME.sub(partial(_renamed_in_damage, alias), text)


def _renamed_in_damage(alias: Alias, found: re.Match[str]) -> str:
    with suppress(ValueError):
        name = fold(tidy(json.loads(f'"{found[2]}"')))
        if any(name == fold(old.name) and found[3] in (None, old.realm) for old in alias.old):
            return found[1] + alias.new.name
    return found[0]
