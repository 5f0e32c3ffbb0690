"""`python -m tests.support.dated FILE ARGUMENTS...` runs Yowzie at the date and time in FILE."""

import sys
from datetime import datetime
from pathlib import Path

from tests.support import clocks
from yowzie import dates
from yowzie.cli import main

if __name__ == "__main__":
    now = Path(sys.argv.pop(1))
    dates.now = lambda: datetime.fromisoformat(now.read_text())
    clocks.take_over()
    sys.exit(main())
