"""yowzie init: write door.cfg and the scores folder, and say what to enter in each BBS."""

import sys
from argparse import Namespace
from pathlib import Path

from yowzie import config
from yowzie.commands import Parser, entries
from yowzie.errors import Problem
from yowzie.store.folder import Folder
from yowzie.system import explain
from yowzie.system.new_files import make_folder, opener


def add_arguments(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR")


def run(args: Namespace) -> None:
    folder = Path(args.folder).absolute()
    file = Path(args.config).absolute() if args.config else folder / config.FILE_NAME
    make_folder(folder)
    wrote = _write_new(file, config.template())
    scores = _load(file).directory
    print(f"Wrote {file}" if wrote else f"Kept {file} as it is")
    Folder(scores).prepare()
    print(f"Scores go in {scores}")
    install = entries.Install.of(Path(sys.argv[0]).absolute(), Path(sys.executable), folder, file)
    _write_installer(folder / entries.INSTALLER, entries.installer(install))
    print(f"\n{entries.entries(install)}")
    print("\nTo join a league, fill in [league] in the settings, and add --league to the entry.")


def _write_new(file: Path, text: str) -> bool:
    """Write a file, unless the disk has one of that name. Returns whether it was written."""
    try:
        with open(file, "x", encoding="utf-8", errors="surrogateescape", opener=opener) as new:
            new.write(text)
    except FileExistsError:
        return False
    return True


def _load(file: Path) -> config.Config:
    """Read the settings. On a disk that ignores case they may be some DOS door's DOOR.CFG."""
    try:
        return config.load(str(file))
    except Problem:
        for other in file.parent.iterdir():
            spelled_otherwise = other.name != file.name and other.name.lower() == file.name.lower()
            if spelled_otherwise and other.samefile(file):
                raise Problem(
                    f"{other} seems to be another program's, and is left as it is; give Yowzie a"
                    f" folder of its own, or add --config {file.with_name('yowzie.cfg')}"
                ) from None
        raise


def _write_installer(file: Path, text: str) -> None:
    try:
        if _write_new(file, text):
            print(f"Wrote {file}")
        elif file.read_text(encoding="utf-8", errors="surrogateescape") == text:
            print(f"Kept {file} as it is")
        else:
            print(f"Kept {file} as it is, though it differs; delete it to have it written anew")
    except OSError as error:  # only Synchronet has a use for it
        print(f"Warning: {file} was not written: {explain(error)}")
