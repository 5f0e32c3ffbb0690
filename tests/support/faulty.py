"""Runs Yowzie with one fault: `python -m tests.support.faulty KIND TRIED ARGUMENTS...`.

Once the last move of a game has been typed, each of these is a step: a transaction that is about
to commit, one that just has, and a thing done to the score file or a bulletin. At the first step
that is not yet in the file TRIED, the process is killed (KIND `kill`), or the write fails as on a
full disk (`full`). With `kill-at-a-table`, steps begin when a table is first made, sat at or closed
for time, and with `kill-in-a-rename` when the rename does. The step is added to TRIED, so runs can
be repeated until that file stops growing. With `stuck`, syncing the score file never returns.

A step is known by the calls that lead to it, since threads take theirs in no fixed order.
"""

import errno
import os
import signal
import sys
import threading
import time
from collections import Counter
from functools import wraps
from pathlib import Path
from traceback import walk_stack

import apsw

from tests.support import clocks
from yowzie.cli import main
from yowzie.store import renaming, table_making, table_seats, tables, who
from yowzie.store.database import Database
from yowzie.store.saved_games import SavedGame

_BEGINS_IN = {
    "kill-at-a-table": [(table_making, "make"), (table_seats, "sit"), (tables, "close_overdue")],
    "kill-in-a-rename": [(renaming, "rename")],
}
_DONE_TO_A_FILE = {"full": {"write", "flush", "fsync"}, "stuck": {"fsync"}}
_CHANGES_TO_A_FILE = {"write", "flush", "fsync", "replace"}
_MOST_TIMES = 2  # round one loop, such as that over the bulletins


class Faults:
    """The program for each run, and the steps at which runs have failed so far."""

    def __init__(self, site, kind):
        self._file = site.path / "tried"
        self._file.touch()
        self.program = [sys.executable, "-m", __name__, kind, self._file]

    @property
    def tried(self):
        return self._file.read_text().splitlines()


class _Fault:
    def __init__(self, kind, tried_file):
        self._kind, self._tried_file = kind, tried_file
        self._tried, self._times = tried_file.read_text().splitlines(), Counter()
        self._begun = self._failed = False

    def inject(self):
        if self._kind in _BEGINS_IN:
            for module, name in _BEGINS_IN[self._kind]:
                setattr(module, name, self._beginning(getattr(module, name)))
        else:
            SavedGame.after = self._beginning(SavedGame.after, lambda saved: saved.game.over)
        if self._kind != "stuck":
            Database.writing = self._with_steps(Database.writing)
        threading.setprofile(self._watch_files)
        if self._kind == "kill-in-a-rename":  # a command has no threads
            sys.setprofile(self._watch_files)

    def _beginning(self, function, begins=lambda result: True):
        @wraps(function)
        def begin(*arguments, **more):
            result = function(*arguments, **more)
            self._begun = self._begun or begins(result)
            return result

        return begin

    def _with_steps(self, writing):
        def write(db, work, *arguments, **more):
            if work is who.report:  # who is on is not kept beyond a call
                return writing(db, work, *arguments, **more)
            name = getattr(work, "func", work).__name__

            def work_and_step(db):
                result = work(db, *arguments, **more)
                self._step(f"committing {name}", apsw.FullError())
                return result

            result = writing(db, work_and_step)
            if self._kind != "full":
                self._step(f"committed {name}", None)
            return result

        return write

    def _watch_files(self, frame, event, called):
        if not self._begun or event != "c_call":
            return
        if called.__name__ not in _DONE_TO_A_FILE.get(self._kind, _CHANGES_TO_A_FILE):
            return
        stack = [(f.f_globals.get("__name__", ""), f.f_code.co_name) for f, _ in walk_stack(frame)]
        on_a_file = called.__module__ == "posix" or hasattr(called.__self__, "fileno")
        if on_a_file and stack[0][0].startswith(("yowzie.store", "yowzie.system.new_files")):
            ours = [name for module, name in stack if module.startswith("yowzie")]
            if self._kind != "stuck" or ours[0] == "_append":
                full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                self._step(" in ".join([called.__name__, *ours]), full)

    def _step(self, place, full):
        if self._failed or not self._begun:
            return
        self._times[place] += 1
        step = f"{place}, time {self._times[place]}"
        if self._times[place] > _MOST_TIMES or step in self._tried:
            return
        self._failed = True
        with self._tried_file.open("a") as file:
            print(step, file=file)
        if self._kind == "full":
            raise full
        if self._kind == "stuck":
            time.sleep(clocks.STRETCHED)
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    _Fault(sys.argv.pop(1), Path(sys.argv.pop(1))).inject()
    clocks.take_over()
    sys.exit(main())
