"""yowzie play: play in this terminal."""

from argparse import Namespace
from typing import NoReturn

from yowzie import config, log
from yowzie.commands import Parser
from yowzie.commands.site import say_where_scores_are
from yowzie.errors import Problem
from yowzie.features.signin import NAME_RULE
from yowzie.hosts.door import console
from yowzie.store import lock
from yowzie.store.folder import Folder
from yowzie.store.names import may_be_typed, tidy_typed
from yowzie.store.opening import open_database


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--name", help="(default: ask)")


def run(args: Namespace) -> NoReturn:
    settings = config.load(args.config)
    name = None if args.name is None else tidy_typed(args.name)
    if name is not None and not may_be_typed(name):
        raise Problem(f"--name: {NAME_RULE}")
    say_where_scores_are(settings)
    folder = Folder(settings.directory)
    folder.refuse_other_users()
    folder.prepare()
    log.send_to(log.SharedFile(settings.log, folder.path))
    console.run(settings, lock.waiting(lambda: open_database(folder, settings.time_zone)), name)
