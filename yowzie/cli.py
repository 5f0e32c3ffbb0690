"""The command line. Each command is a module of commands/, loaded only when it is named."""

import gc
import io
import os
import sys
from argparse import Namespace
from importlib import import_module
from types import ModuleType

from yowzie import __version__
from yowzie.commands import Parser
from yowzie.errors import Problem, printable
from yowzie.system import explain, is_broken_pipe

# Nearly all that is allocated at the start is kept, so collecting then would free nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

COMMANDS = {
    "serve": "run the server",
    "door": "take one call under a BBS",
    "play": "play in this terminal",
    "scores": "print the boards",
    "who": "list the callers on every node and listener",
    "talk": "show what has lately been said at the tables",
    "stats": "count calls, players and games, by day and by way in",
    "init": "write door.cfg and scores/, and say what to enter in each BBS",
    "check": "check the settings, the stored files and a drop file",
    "backup": "copy the settings, the art and the scores into one file",
    "restore": "put a backup back, and keep what it replaces",
    "rebuild": "mend the database, from a snapshot if need be",
    "players": "list, ban, rename or erase players, or take games off the boards",
    "block": "keep an address or a network off every port, or list those that are",
    "unblock": "let an address or a network back",
    "announce": "put your words on every menu, or list or take back those that are",
    "news": "print the week's news, or send it to the webhook",
    "season": "begin a new season, or list the past ones",
    "league": "let other BBSes send their callers here, or list or remove them",
    "advise": "rank the choices in a position",
}


def parser_of(command: str) -> Parser:
    """The parser of the words that follow a command's name."""
    parser = Parser(prog=f"yowzie {command}", description=COMMANDS[command])
    parser.set_defaults(command=command)
    parser.add_config()
    _module_of(command).add_arguments(parser)
    return parser


def parse(words: list[str]) -> Namespace:
    """Read a command and its arguments. Exits after printing help, the version or an error."""
    if words and words[0] in COMMANDS:
        return parser_of(words[0]).parse_args(words[1:])
    top = Parser(prog="yowzie", description="Yowzie, a five-dice BBS door game.")
    top.add_argument("--version", action="version", version=f"yowzie {__version__}")
    listed = top.add_subparsers(metavar="COMMAND")
    for command, about in COMMANDS.items():
        listed.add_parser(command, help=about)
    if words and words[0].startswith("--config"):
        top.error("put --config after the command, as in: yowzie check --config FILE")
    top.parse_args(["--help"] if words == ["help"] else words)
    top.print_help()
    sys.exit(2)


def main() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be in any script
    try:
        args = parse(sys.argv[1:])
        status: int | None = _module_of(args.command).run(args)
        sys.stdout.flush()
    except Problem as problem:
        return _fail(problem.for_the_sysop)
    except OSError as error:
        if is_broken_pipe(error):  # as in `yowzie scores | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        return _fail(f"{error.filename or sys.argv[1]}: {explain(error)}")
    except KeyboardInterrupt:
        return 130
    return status or 0


def _module_of(command: str) -> ModuleType:
    return import_module(f"yowzie.commands.{command}")


def _fail(text: str) -> int:
    print("yowzie:", printable(text), file=sys.stderr)
    return 1
