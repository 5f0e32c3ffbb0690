"""One module for each command, and what their arguments have in common.

A command has `add_arguments(parser)`, and `run(args)`, which may return an exit status.
"""

import argparse
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

AS_SET = "(default: as in door.cfg)"


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line."""

    def __init__(self, **settings: Any) -> None:
        # To measure the terminal, argparse would load shutil and three compressors.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=78), **settings)

    def add_config(self, default: str | None = None) -> None:
        about = "the settings (default: ./door.cfg if it is there)"
        self.add_argument("--config", metavar="FILE", default=default, help=about)

    def error(self, message: str) -> NoReturn:
        if message.endswith(("required: NAME", "required: NEW", "required: OLD, NEW")):
            message += "; put -- before a name that begins with a dash"
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def add_action(actions: "argparse._SubParsersAction[Parser]", name: str, about: str) -> Parser:
    """Add one of a command's actions, such as `ban` to `players`."""
    action = actions.add_parser(name, help=about, description=about)
    action.add_config(default=argparse.SUPPRESS)  # or it would undo one before the action
    return action


def how_many(text: str, most: int = 100_000) -> int:
    """Read an argument that is a count, such as of lines or days."""
    with suppress(ValueError):
        if 1 <= int(text) <= most:
            return int(text)
    raise argparse.ArgumentTypeError(f"must be a number from 1 to {most}")
