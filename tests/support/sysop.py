"""`yowzie players`, run in this process."""

import io
import shlex
from contextlib import redirect_stdout
from unittest.mock import patch

from yowzie import cli, log
from yowzie.commands import players


def sysop(site, command):
    """What the command prints. A refusal is raised as a Problem."""
    words = ["players", *shlex.split(command), "--config", str(site.file)]
    with patch.object(log, "send_to"), redirect_stdout(io.StringIO()) as printed:
        players.run(cli.parser().parse_args(words))
    return printed.getvalue()


def listed(site):
    """The rows of `players list` after the name and realm, by those two."""
    rows = (row.rsplit(maxsplit=7) for row in sysop(site, "list").splitlines()[1:])
    return {(name, via): rest for name, via, *rest in rows}


def played(site):
    return {name: int(row[3]) for (name, _), row in listed(site).items()}
