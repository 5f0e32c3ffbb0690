"""Runs Yowzie on a later date, so that a benchmark can choose the cup's round. Its clock runs on.

`python -m benchmarks.moved_calendar ARGUMENTS...` reads how many seconds it is ahead from a file in
the folder where it starts, and reads that again on SIGUSR1.
"""

import signal
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from yowzie import dates

PROGRAM = [sys.executable, "-m", "benchmarks.moved_calendar"]
_FILE, _DAY = "seconds-ahead", 24 * 3600
_BEGAN = datetime.now(UTC)


def move(site, days):
    """Put a site's processes at so many days after next Monday morning. Returns their `now`."""
    ahead = (7 - _BEGAN.weekday() + days) * _DAY + (6 - _BEGAN.hour) * 3600
    draft = site.elsewhere / f"{_FILE}.new"
    draft.write_text(str(ahead))
    draft.replace(site.elsewhere / _FILE)
    return _clock(ahead)


def _clock(ahead):
    return lambda: datetime.fromtimestamp(time.time() + ahead, UTC)


def _read(*_):
    dates.now = _clock(int(Path(_FILE).read_text()))


def run():
    from yowzie.cli import main

    _read()
    signal.signal(signal.SIGUSR1, _read)
    sys.exit(main())


if __name__ == "__main__":
    run()
