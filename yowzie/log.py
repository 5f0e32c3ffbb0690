"""The log file, which every node and the server share. Nothing is logged to stdout or stderr,
because under a BBS either can reach the caller."""

import logging
from contextlib import suppress
from pathlib import Path

# Past this the log is renamed to end in .1, over the one before, so scanners can't fill the disk.
LARGEST_LOG = 10 * 1024 * 1024


class SharedFile(logging.Handler):
    """Opens the file for each line, so that any process, or logrotate, may rename it."""

    def __init__(self, path: Path | None) -> None:
        super().__init__()
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        if self._path is None:
            return
        with suppress(OSError):  # a full disk must not end a call
            with open(self._path, "a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(self.format(record) + "\n")
                full = file.tell() > LARGEST_LOG
            if full:
                self._path.replace(self._path.with_name(self._path.name + ".1"))


def send_to(handler: logging.Handler) -> None:
    logging.getLogger().handlers = [handler]
    logging.captureWarnings(True)
    logging.raiseExceptions = False
    logging.getLogger("yowzie").setLevel(logging.INFO)
    # It warns of every malformed command, and a caller can send any number of those.
    logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)
