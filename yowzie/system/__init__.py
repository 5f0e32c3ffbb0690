"""The platform boundary: every call that works only on POSIX or only on Windows is in here."""

import sys

if sys.platform == "win32":
    from yowzie.system.windows import Stdio, allow_many_files, on_stop_signal, sync_folder
else:
    from yowzie.system.posix import Stdio, allow_many_files, on_stop_signal, sync_folder

__all__ = ["Stdio", "allow_many_files", "on_stop_signal", "sync_folder"]
