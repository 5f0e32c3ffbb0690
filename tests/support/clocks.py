"""Time under a test's control, so that no result rests on how fast the machine is.

Yowzie gives up on a slow client, lock or disk after a moment. Tests stretch those moments, except
one whose running out is the point. To reach a limit they skip the event loop's clock ahead. Dice
don't tumble unless a test asks for that. Nor does a refusal wait to be read, and if a test asks
for that wait, it is stretched.

`python -m tests.support.clocks ARGUMENTS...` runs Yowzie so. SIGUSR1 has it read how far ahead its
clock is from the file that YOWZIE_CLOCK names, and YOWZIE_REAL lists the moments to leave alone.
YOWZIE_LIMITS has other values for any of its constants, as JSON.
"""

import asyncio
import json
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path

STRETCHED = 1_000_000
MOMENTS = {
    "STALL_SECONDS": "yowzie.dialog.interrupts",
    "SHORT_WAIT_SECONDS": "yowzie.game.scoreboard",
    "LOCK_SECONDS": "yowzie.store.database",
    "EXIT_SECONDS": "yowzie.hosts.door.lifecycle",
    "WRITE_SECONDS": "yowzie.hosts.door.line",
    "CONNECT_SECONDS": "yowzie.hosts.door.relay.league_line",
    "DRAIN_SECONDS": "yowzie.hosts.door.relay.relay",
    "PROBE_SECONDS": "yowzie.terminal.detect",
}
ON_THE_PORT = dict.fromkeys(("SILENT_SECONDS", "TTYPE_SECONDS"), "yowzie.hosts.net.telnet")
ON_THE_PORT["HANDSHAKE_SECONDS"] = "yowzie.hosts.net.admission"
ON_THE_PORT["PING_SECONDS"] = "yowzie.hosts.net.web.routes"


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its clock moves only when it has nothing else to do, and then straight to the next timer."""

    def __init__(self):
        super().__init__()
        self.now = 0.0
        select = self._selector.select

        def skip(timeout):
            self.now += timeout or 0
            return select(None if timeout is None else 0)

        self._selector.select = skip

    def time(self):
        return self.now


def run_skipping(coroutine):
    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        return runner.run(coroutine)


def shake_if_asked():
    if os.environ.get("YOWZIE_UNSTEADY"):
        import_module("tests.support.unsteady").shake()


def set_reading_time(if_asked=STRETCHED):
    asked = "READING_SECONDS" in os.environ.get("YOWZIE_REAL", "").split()
    import_module("yowzie.dialog.reading_time").READING_SECONDS = if_asked if asked else 0


def take_over():
    shake_if_asked()
    set_reading_time()
    ahead = 0.0

    def read_the_clock(*_):
        nonlocal ahead
        ahead = float(Path(os.environ["YOWZIE_CLOCK"]).read_text())

    signal.signal(signal.SIGUSR1, read_the_clock)
    if "FRAME_SECONDS" not in os.environ.get("YOWZIE_REAL", ""):
        import_module("yowzie.features.play.play").TUMBLE_FRAMES = 0
    asyncio.BaseEventLoop.time = lambda _: time.monotonic() + ahead
    for name, module in (MOMENTS | (ON_THE_PORT if "serve" in sys.argv else {})).items():
        if name not in os.environ.get("YOWZIE_REAL", "").split():
            assert getattr(import_module(module), name) < STRETCHED
            setattr(import_module(module), name, STRETCHED)
    for module, name, value in json.loads(os.environ.get("YOWZIE_LIMITS", "[]")):
        assert hasattr(import_module(module), name)
        setattr(import_module(module), name, value)


if __name__ == "__main__":
    from yowzie.cli import main

    take_over()
    sys.exit(main())
