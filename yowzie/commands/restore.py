"""yowzie restore: puts a backup back, and keeps whatever that replaces."""

import logging
import os
import shutil
import zipfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from yowzie import config, dates
from yowzie.commands import Parser
from yowzie.commands.backup import (
    ART,
    BAD_ZIP,
    DATABASE,
    HOST_KEYS,
    SCORES,
    SETTINGS,
    SIGNATURE,
    WORDS,
)
from yowzie.commands.rebuild import about_seen_dice
from yowzie.commands.site import open_site, with_nobody_on
from yowzie.config import Config
from yowzie.errors import Problem, printable
from yowzie.log import quoted
from yowzie.store import making, snapshots
from yowzie.store.errors import Unusable
from yowzie.store.folder import Folder
from yowzie.store.opening import NotOurs
from yowzie.store.rebuilding import Amended, prepare_restore
from yowzie.system.new_files import make_folder, replacing

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE")


def run(args: Namespace) -> None:
    file = Path(args.file).absolute()
    settings_file = Path(args.config or config.FILE_NAME).absolute()
    with _unpacked(file) as parts:
        settings = _settings_in(parts, file, settings_file, args.config)
        folder, home = Folder(settings.directory), settings_file.parent
        folder.refuse_other_users()
        named = {ART: settings.welcome, WORDS: settings.blocked_words}
        places = {n: _place_for(path, home, n) for n, path in named.items() if (parts / n).exists()}
        with with_nobody_on(folder):
            amended = _make_next_database(folder, parts / DATABASE, file)
            kept = home / f"before-restore-{dates.now():%Y%m%d-%H%M%S-%f}"
            # The snapshots go last: while they are there, nobody makes a new, empty database.
            for path in folder.database, folder.wal, folder.scores:
                _keep(path, kept / "scores")
            _put_back(parts / SCORES, folder.scores, kept / "scores", private=True)
            for name in HOST_KEYS:
                _put_back(parts / name, folder.path / name, kept / "scores", private=True)
            _put_back(
                parts / SETTINGS,
                settings_file,
                kept,
                private=bool(settings.secret or settings.sign_up_code or settings.webhook),
            )
            for name, place in places.items():
                _put_back(parts / name, place, kept, private=False)
            for path in snapshots.newest_first(folder):
                _keep(path, kept / "scores" / folder.snapshots.name)
            making.put_in_place(folder)
    print(printable(f"Restored {file}. The scores are in {folder.path}."))
    if amended:
        print("Changes of passwords, devices and the league's members since then still hold.")
        for line in about_seen_dice(amended):
            print(line)
    elif kept.exists():
        print("Passwords, devices and unfinished games are as they were when it was made.")
    if kept.exists():
        print(printable(f"What it replaced is in {kept}."))
    for name, place in places.items():
        if place != named[name]:
            print(printable(f"There is also {place}. Copy it to {named[name]} if need be."))
    with open_site(args.config) as site:
        log.info("restored from %s", quoted(str(file)))
        site.rewrite_bulletins()


@contextmanager
def _unpacked(file: Path) -> Iterator[Path]:
    """Give a temporary folder with the parts of a backup, all of which have been checked."""
    with TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(file) as backup:
                names = set(backup.namelist()) - {SETTINGS, ART, WORDS, SCORES, *HOST_KEYS}
                misplaced = any(part.header_offset < 0 for part in backup.infolist())
                if backup.comment != SIGNATURE or names != {DATABASE} or misplaced:
                    raise zipfile.BadZipFile
                backup.extractall(scratch)
        except BAD_ZIP:
            raise Problem(f"{file} is damaged, or was not made by `yowzie backup`") from None
        yield Path(scratch)


def _settings_in(parts: Path, file: Path, settings_file: Path, named: str | None) -> Config:
    """The settings as they will be once the backup is in place."""
    if not (parts / SETTINGS).exists():
        return config.load(named)
    settings, mistakes = config.read(str(parts / SETTINGS), as_if_in=settings_file.parent)
    if mistakes:
        raise Problem(mistakes[0].replace(str(parts), str(file)))
    # Or trying a backup out in a spare folder would replace the scores of the site that made it.
    if not (
        _is_within(settings.directory, settings_file.parent)
        or (settings_file.exists() and config.read(named).settings.directory == settings.directory)
    ):
        raise Problem(
            f"{file} keeps its scores in {settings.directory}; to restore them there, first set"
            f" [scores] directory to that in {settings_file}"
        )
    return settings


def _is_within(path: Path, folder: Path) -> bool:
    return Path(os.path.abspath(path)).is_relative_to(os.path.abspath(folder))


def _place_for(named: Path | None, home: Path, name: str) -> Path:
    """Where a file that the settings name goes. A backup may choose no place outside `home`."""
    return named if named and _is_within(named, home) else home / name


def _make_next_database(folder: Folder, copy: Path, file: Path) -> Amended | None:
    try:
        return prepare_restore(folder, copy)
    except NotOurs:
        raise Problem(f"{file} was made by a newer Yowzie; restore it with that one") from None
    except Unusable:
        raise Problem(f"the database in {file} is damaged") from None


def _put_back(part: Path, path: Path, kept: Path, private: bool) -> None:
    if part.exists():
        _keep(path, kept)
        make_folder(path.parent)
        with replacing(path, private) as draft:
            shutil.copyfile(part, draft)


def _keep(path: Path, kept: Path) -> None:
    if path.exists():
        make_folder(kept)
        shutil.move(path, kept / path.name)
