"""An installation in a folder: its door.cfg, its stored files, and real processes using them."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.client import PATIENCE, SYNCTERM, Client
from yowzie import config
from yowzie.commands import site as commands
from yowzie.store import lock
from yowzie.store.database import Database
from yowzie.store.folder import Folder
from yowzie.store.opening import open_database

YOWZIE = [sys.executable, "-m", "yowzie"]
CLOCKED = [sys.executable, "-m", "tests.support.clocks"]
ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def eventually(condition):
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < PATIENCE, "it never happened"
        time.sleep(min(0.005 + waited / 4, 0.1))
    return result


class Site:
    popen = subprocess.Popen  # conftest.py has the tests fork instead, but not the benchmarks

    def __init__(self, path, program=CLOCKED):
        self.path, self.program = Path(path), program
        self.file = self.path / "door.cfg"
        self.folder = Folder(self.path / "scores")
        self.elsewhere = self.path / "elsewhere"  # where its processes start
        self.elsewhere.mkdir(parents=True)
        self._processes, self._clients = [], []
        self._real, self._limits, self._ahead = [], [], 0
        self.configure()
        self.folder.prepare()

    def configure(self, **settings):
        sections = {}
        for setting in config.SETTINGS:
            if setting.key in settings:
                line = f"{setting.key} = {settings.pop(setting.key)}\n"
                sections[setting.section] = sections.get(setting.section, "") + line
        assert not settings
        self.file.write_text("".join(f"[{name}]\n{lines}" for name, lines in sections.items()))
        return self

    def with_real(self, *moments):
        """Have later processes leave these moments as short as they really are."""
        self._real += moments
        return self

    def with_limit(self, module, name, value):
        """Have later processes take another value for one of a module's constants."""
        self._limits.append((module.__name__, name, value))
        return self

    def skip(self, process, seconds):
        """Put a process's clock ahead."""
        self._ahead += seconds
        (self.path / "clock.new").write_text(str(self._ahead))
        (self.path / "clock.new").replace(self.path / "clock")
        process.send_signal(signal.SIGUSR1)

    @property
    def config(self):
        return config.load(str(self.file))

    @property
    def games(self):
        lines = self.folder.scores.read_text().splitlines() if self.folder.scores.exists() else []
        return [json.loads(line) for line in lines]

    @property
    def log(self):
        path = self.folder.path / "yowzie.log"
        return path.read_text() if path.exists() else ""

    @contextmanager
    def database(self):
        """The database, opened as a command opens it. It is made or imported if need be."""
        opened = lock.waiting(lambda: open_database(self.folder, self.config.time_zone))
        with closing(opened):
            opened.db.wait_when_busy()
            yield opened.db

    @contextmanager
    def locked(self):
        """Keep everyone else from writing to the database, as a stuck process would."""
        with self.database() as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    def read(self, work, *arguments):
        """Run a function of the store."""
        with self.database() as db:
            return db.reading(work, *arguments)

    def write(self, work, *arguments):
        with self.database() as db:
            return db.writing(work, *arguments)

    def sql(self, statement, *values):
        return self.write(Database.rows, statement, *values)

    def ask(self, question, player=None):
        """Ask about the scores, as of all that is in the score file."""
        with self.database() as db:
            return commands.Site(self.config, db).ask(question, player)

    def add_lines(self, *lines):
        """Append to the score file, as a sysop might."""
        with open(self.folder.scores, "ab") as file:
            file.writelines(lines)

    def start(self, *arguments, program=None, new_python=False, **how):
        command = [*(program or self.program), *map(str, arguments), "--config", str(self.file)]
        clock = {"YOWZIE_CLOCK": str(self.path / "clock"), "YOWZIE_REAL": " ".join(self._real)}
        limits = {"YOWZIE_LIMITS": json.dumps(self._limits)}
        how["env"] = {**how.get("env", os.environ), **clock, **limits}
        popen = subprocess.Popen if new_python else self.popen
        self._processes.append(popen(command, cwd=self.elsewhere, **how))
        return self._processes[-1]

    def run(self, *arguments, typed="", encoding="utf-8", **how):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self.start(*arguments, encoding=encoding, **pipes, **how)
        out, err = process.communicate(typed, timeout=PATIENCE)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def serve(self, port=0, **how):
        """A server. `web_port=0` and its like are flags, and become attributes once bound."""
        others = {name: how.pop(name) for name in list(how) if name.endswith("_port")}
        flags = [word for name, n in others.items() for word in (f"--{name.replace('_', '-')}", n)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self.start("serve", "--port", port, *flags, **pipes, **how)
        server, printed = Server(self, process, None), iter(process.stdout.readline, "")
        numbers = filter(
            None, (re.search(r"listening on \S+ port (\d+)", each) for each in printed)
        )
        for name in (p.setting for p in config.PORTS if p.setting in ("port", *others)):
            found = next(numbers, None)
            assert found, process.stderr.read()
            setattr(server, name, int(found[1]))
        return server

    def keep(self, client):
        self._clients.append(client)
        return client

    def let_go(self, *clients):
        """Close what was kept, without waiting for the end."""
        for client in clients:
            self._clients.remove(client)
            client.close()

    def close(self):
        for process in self._processes:
            with process:
                process.kill()
        for client in self._clients:
            client.close()


class Server:
    def __init__(self, site, process, port):
        self.site, self.process, self.port = site, process, port

    def dial(self, habits=SYNCTERM, source="127.0.0.1"):
        return self.site.keep(Client.dial(self.port, habits, source))

    def stop(self):
        """Returns what it wrote to stderr."""
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
        return self.process.stderr.read()

    @property
    def memory(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024

    @property
    def cpu_seconds(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def assert_one_line(result, *words):
    """A refusal as a sysop should get it."""
    assert result.returncode != 0
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1, result.stderr
    for word in words:
        assert word in result.stderr
