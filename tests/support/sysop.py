"""A sysop's commands, run in this process."""

import io
import re
import shlex
from contextlib import redirect_stdout
from importlib import import_module
from unittest.mock import patch

from yowzie import cli, log


def command(site, *words):
    """What a command prints. A refusal is raised as a Problem."""
    arguments = cli.parse([*map(str, words), "--config", str(site.file)])
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with patch.object(log, "send_to"), redirect_stdout(printed):
        import_module(f"yowzie.commands.{arguments.command}").run(arguments)
    return printed.buffer.getvalue().decode()


def sysop(site, action):
    """What an action of `yowzie players` prints."""
    return command(site, "players", *shlex.split(action))


def code_for(site, name):
    """Clear a player's password, and return the code that takes its place."""
    return re.search(r"Code: (\S+)", sysop(site, f"clear-password {name}"))[1]


def listed(site):
    """The rows of `players list` from Games to Banned, by name and realm."""
    rows = (row.rsplit(maxsplit=8) for row in sysop(site, "list").splitlines()[1:])
    return {(name, via): rest for name, via, *rest, _ in rows}


def played(site):
    return {name: int(row[3]) for (name, _), row in listed(site).items()}


def assert_all_is_well(site):
    printed = command(site, "check")
    assert printed.endswith("All is well.\n"), printed[printed.index("Time zone:") :]
