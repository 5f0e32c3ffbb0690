"""yowzie backup: one zip file with the settings and their files, host keys, scores and database."""

import logging
import sys
import zipfile
import zlib
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from yowzie.commands import Parser
from yowzie.commands.site import open_site
from yowzie.errors import Problem, printable
from yowzie.hosts.net.ssh.key_files import KEY_FILES
from yowzie.log import quoted
from yowzie.store import snapshots
from yowzie.system.new_files import replacing

# The zip file's comment, and the names in it.
SIGNATURE = b"A backup of Yowzie. To put it back, run: yowzie restore FILE"
SETTINGS, ART, SCORES, DATABASE = "door.cfg", "welcome.ans", "scores.jsonl", "yowzie.db"
WORDS = "blocked-words.txt"
HOST_KEYS = tuple(KEY_FILES.values())
# What zipfile raises for a damaged file.
BAD_ZIP = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE")


def run(args: Namespace) -> None:
    file = Path(args.file).absolute()
    if not file.parent.is_dir():
        raise Problem(f"there is no folder {file.parent}")
    if file.is_symlink() or (file.exists() and not _is_a_backup(file)):
        raise Problem(f"{file} is no backup of Yowzie's, so it is left alone; give another name")
    with open_site(args.config) as site, TemporaryDirectory() as scratch:
        settings, folder = site.settings, site.db.folder
        if site.db.path is None:  # a wrong folder must not cost the last good backup
            raise Problem(f"there is nothing to back up in {folder.path}")
        # The database is copied first, so that the scores have every game that it marks as posted.
        snapshots.take(site.db, Path(scratch, DATABASE))
        parts = {
            SETTINGS: settings.file,
            ART: _if_there(settings.welcome, "welcome art"),
            WORDS: _if_there(settings.blocked_words, "blocked words"),
            SCORES: folder.scores if folder.scores.exists() else None,
            **{name: folder.path / name for name in HOST_KEYS if (folder.path / name).exists()},
            DATABASE: Path(scratch, DATABASE),  # last, so that a list cut short by damage lacks it
        }
        with (
            replacing(file, private=True) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as backup,
        ):
            backup.comment = SIGNATURE
            for name, path in parts.items():
                if path:
                    backup.write(path, name)
    log.info("backed up to %s", quoted(str(file)))
    print(
        printable(f"Wrote {file}. Keep it private: it has passwords, and dice still to be played.")
    )


def _if_there(path: Path | None, what: str) -> Path | None:
    """A file that the settings name, if it is there. Its loss is no reason to have no backup."""
    if path and not path.is_file():
        warning = f"yowzie: there is no file {path}, so the backup has no {what}"
        print(printable(warning), file=sys.stderr)
        return None
    return path


def _is_a_backup(file: Path) -> bool:
    if file.is_file():
        with suppress(*BAD_ZIP), zipfile.ZipFile(file) as backup:
            return backup.comment == SIGNATURE
    return False
