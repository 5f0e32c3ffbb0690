"""Starts Yowzie's processes by forking, which is several times quicker than starting Python.

Each is a real process, with its own descriptors, folder, environment, signals and exit status. Only
the programs in tests/support are started so: `python -m yowzie` and scripts get a new Python,
as does any program with `Site.start(new_python=True)`.
"""

import os
import resource
import select
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection

from tests.support import fork_server
from tests.support.clocks import MOMENTS

# A door loads its features and their drawers as it goes, as it really does.
_FOR_A_DOOR = (
    "yowzie.cli",
    "yowzie.commands.*",
    "yowzie.reports.*",
    "yowzie.store.*",
    *MOMENTS.values(),
    "yowzie.features.play.play",  # which clocks.py would load in each process
    "importlib.resources",
    "tzlocal",
    "wcwidth",
    "zoneinfo",
)
_FOR_A_SERVER = *_FOR_A_DOOR, "yowzie.hosts.net.*", "yowzie.features.*", "yowzie.ui.*"


class Forker:
    """Its `start` stands in for `subprocess.Popen`."""

    def __init__(self):
        self._settings = _pythons_settings(os.environ)
        self._servers = {}

    def start(self, command, *, env, preexec_fn=None, **how):
        if (
            not " ".join(map(str, command)).startswith(f"{sys.executable} -m tests.support.")
            or _pythons_settings(env) != self._settings
            or preexec_fn not in (None, fork_server.own_the_terminal)
        ):
            return subprocess.Popen(command, env=env, preexec_fn=preexec_fn, **how)
        modules = _FOR_A_SERVER if "serve" in command else _FOR_A_DOOR
        if modules not in self._servers:
            self._servers[modules] = _ForkServer(modules, env)
        return Forked(self._servers[modules], command, env, bool(preexec_fn), **how)

    def close(self):
        for server in self._servers.values():
            server.close()


def _pythons_settings(env):
    """Those that it reads only as it starts."""
    return {key: value for key, value in env.items() if key.startswith(("PYTHON", "LC_", "LANG"))}


class _ForkServer:
    def __init__(self, modules, env):
        self._line, theirs = socket.socketpair()
        self._requests, self._turn = Connection(os.dup(self._line.fileno())), threading.Lock()
        command = [sys.executable, "-m", fork_server.__name__, str(theirs.fileno()), *modules]
        with theirs:
            self._process = subprocess.Popen(command, env=env, pass_fds=[theirs.fileno()])

    def fork(self, request, descriptors):
        with self._turn:
            self._requests.send(request)
            socket.send_fds(self._line, [b"."], descriptors)
            return self._requests.recv()

    def exit_status(self, pid):
        with self._turn:
            self._requests.send(pid)
            return self._requests.recv()

    def close(self):
        self._process.kill()
        self._process.wait()
        self._requests.close()
        self._line.close()


class Forked:
    """As much of a `subprocess.Popen` as the tests use."""

    def __init__(
        self,
        server,
        command,
        env,
        owns_the_terminal,
        *,
        cwd,
        stdin=None,
        stdout=None,
        stderr=None,
        pass_fds=(),
        start_new_session=False,
        umask=None,
        text=False,
        encoding=None,
    ):
        self._server, self.args, self.returncode = server, command, None
        self.stdin = self.stdout = self.stderr = None
        descriptors = []
        with ExitStack() as lent:
            for number, given in enumerate((stdin, stdout, stderr)):
                if given == subprocess.PIPE:
                    theirs = self._pipe(number, "t" if text or encoding else "b", encoding)
                    lent.callback(os.close, theirs)
                elif given == subprocess.DEVNULL:
                    theirs = lent.enter_context(open(os.devnull, "r+b"))
                elif given == subprocess.STDOUT:
                    theirs = descriptors[1]
                else:
                    theirs = number if given is None else given
                descriptors.append(theirs if isinstance(theirs, int) else theirs.fileno())
            request = {
                "words": list(map(str, command[2:])),
                "numbers": [0, 1, 2, *pass_fds],
                "env": env,
                "cwd": str(cwd),
                "umask": umask,
                "most_files": resource.getrlimit(resource.RLIMIT_NOFILE),
                "start_new_session": start_new_session,
                "owns_the_terminal": owns_the_terminal,
            }
            self.pid = server.fork(request, [*descriptors, *pass_fds])

    def _pipe(self, number, kind, encoding):
        """Keep our end of a pipe for a standard stream, and return the other."""
        reading, writing = os.pipe()
        ours, theirs, mode = (writing, reading, "w") if number == 0 else (reading, writing, "r")
        stream = open(ours, mode + kind, encoding=encoding)  # noqa: SIM115
        setattr(self, ("stdin", "stdout", "stderr")[number], stream)
        return theirs

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for stream in filter(None, (self.stdin, self.stdout, self.stderr)):
            with suppress(BrokenPipeError):
                stream.close()
        self.wait()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            with open(os.pidfd_open(self.pid), "rb", buffering=0) as process:
                waiter = select.poll()
                waiter.register(process, select.POLLIN)
                if not waiter.poll(timeout and timeout * 1000):
                    raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = self._server.exit_status(self.pid)
        return self.returncode

    def communicate(self, typed=None, timeout=None):
        with ThreadPoolExecutor(3) as threads:
            printed = [each and threads.submit(each.read) for each in (self.stdout, self.stderr)]
            typing = self.stdin and threads.submit(self._type, typed)
            try:
                self.wait(timeout)
            finally:
                self.kill()  # which lets the threads end
        if typing:
            typing.result()
        return tuple(each and each.result() for each in printed)

    def _type(self, typed):
        with suppress(BrokenPipeError), self.stdin:
            if typed:
                self.stdin.write(typed)

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
