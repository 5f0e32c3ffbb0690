"""Loads some modules once, and then forks a process for each `python -m` that it is asked for.

`python -m tests.support.fork_server SOCKET MODULE...` takes its requests from forked.py, on the
descriptor SOCKET. `package.*` stands for every module in a package.
"""

import atexit
import fcntl
import gc
import os
import pkgutil
import resource
import runpy
import socket
import sys
import termios
import time
from importlib import import_module
from multiprocessing.connection import Connection

from tests.support.cheap_hashes import make_hashes_cheap
from tests.support.ready_schema import copy_empty_tables

_MOST_DESCRIPTORS = 16
_exit_statuses = []


def own_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def _load(name):
    module = import_module(name.removesuffix(".*"))
    if name.endswith(".*"):
        for inner in pkgutil.walk_packages(module.__path__, f"{module.__name__}."):
            import_module(inner.name)


def _serve(descriptor):
    """Returns only in a new process, with its request and the descriptors that came with it."""
    with Connection(descriptor) as requests, socket.socket(fileno=os.dup(descriptor)) as line:
        while True:
            try:
                request = requests.recv()
            except EOFError:
                sys.exit()
            if isinstance(request, int):  # a process that has ended
                requests.send(os.waitstatus_to_exitcode(os.waitpid(request, 0)[1]))
                continue
            descriptors = socket.recv_fds(line, 1, _MOST_DESCRIPTORS)[1]
            if not (child := os.fork()):
                return request, descriptors
            for each in descriptors:
                os.close(each)
            requests.send(child)


def _renumber(descriptors, numbers):
    out_of_the_way = [fcntl.fcntl(each, fcntl.F_DUPFD, max(numbers) + 1) for each in descriptors]
    for each in descriptors:
        os.close(each)
    for each, number in zip(out_of_the_way, numbers, strict=True):
        os.dup2(each, number)
        os.close(each)


def _reopen_streams():
    """Python set them up for the files that it found at its start."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        was = getattr(sys, name)
        how = {"encoding": was.encoding, "errors": was.errors, "newline": "\n", "closefd": False}
        stream = open(number, was.mode, **how)  # noqa: SIM115
        stream.reconfigure(line_buffering=name == "stderr" or stream.isatty())
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _run(request, descriptors):
    resource.setrlimit(resource.RLIMIT_NOFILE, request["most_files"])
    _renumber(descriptors, request["numbers"])
    _reopen_streams()
    if request["start_new_session"]:
        os.setsid()
    if request["owns_the_terminal"]:
        own_the_terminal()
    os.chdir(request["cwd"])
    if request["umask"] is not None:
        os.umask(request["umask"])
    os.environ.clear()
    os.environ.update(request["env"])
    time.tzset()
    sys.argv = request["words"]
    try:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except SystemExit as leaving:
        _exit_statuses.append(leaving.code or 0)
        raise


def _leave_quickly():
    """The last thing done at exit. All that Python would go on to do is take its modules apart."""
    if _exit_statuses and isinstance(_exit_statuses[0], int):
        gc.collect()  # for any complaint of a task that was forgotten
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(_exit_statuses[0])


if __name__ == "__main__":
    atexit.register(_leave_quickly)
    for name in sys.argv[2:]:
        _load(name)
    make_hashes_cheap()
    copy_empty_tables()
    gc.freeze()  # or each process would copy every page as it looked for garbage
    _run(*_serve(int(sys.argv[1])))
