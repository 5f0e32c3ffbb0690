"""Finds door.cfg, and makes the settings from it and the defaults."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from yowzie.config.reader import Reader
from yowzie.config.settings import IN_SCORES_FOLDER, SETTINGS, Config
from yowzie.config.values import OFF
from yowzie.errors import Problem

FILE_NAME = "door.cfg"
_STORED_SUFFIXES = (".jsonl", ".db", ".db-wal", ".db-shm", ".lock")


class Reading(NamedTuple):
    settings: Config  # with the default in place of each value that could not be read
    mistakes: list[str]


def load(named: str | None) -> Config:
    """The settings. Raises a Problem that tells the first mistake, if there is any."""
    settings, mistakes = read(named)
    if len(mistakes) > 1:
        raise Problem(f"{mistakes[0]} (and {len(mistakes) - 1} more; `yowzie check` lists them)")
    if mistakes:
        raise Problem(mistakes[0])
    return settings


def read(named: str | None, as_if_in: Path | None = None) -> Reading:
    """Read the named file, else ./door.cfg, else go by the defaults.

    Paths are relative to the file's folder, or else to `as_if_in`.
    """
    file = Path(FILE_NAME if named is None else named).absolute()
    found = named is not None or file.exists()
    reader = Reader(file)
    if found:
        reader.read()
    folder = as_if_in or file.parent
    values: dict[str, Any] = {}
    for setting in SETTINGS:
        if setting.key in reader.given:
            value = reader.given[setting.key]
        else:
            value = setting.values.read(setting.default)
        values[setting.key] = folder / value if isinstance(value, Path) else value
    if not found:
        from platformdirs import user_data_path  # too slow for a door's start

        values["directory"] = user_data_path("yowzie", appauthor=False) / "scores"
    for key, name in IN_SCORES_FOLDER.items():
        values[key] = None if values[key] == OFF else values[key] or values["directory"] / name
    mistakes = [*reader.mistakes, *_clashes(file, values)]
    return Reading(Config(file if found else None, **values), mistakes)


def _clashes(file: Path, values: dict[str, Any]) -> Iterator[str]:
    """A mistake for each bulletin or log whose path would overwrite another file of ours."""
    taken = [os.path.abspath(path) for path in (file, values["welcome"]) if path]
    for key in IN_SCORES_FOLDER:
        if path := values[key]:
            if os.path.abspath(path) in taken or path.suffix.lower() in _STORED_SUFFIXES:
                yield f"{file}: [scores] {key} must be a file of its own, not {path}"
            taken.append(os.path.abspath(path))
