"""The platform boundary: every call that works only on POSIX or only on Windows is in here."""

import sys

if sys.platform == "win32":
    from yowzie.system import windows as _platform
else:
    from yowzie.system import posix as _platform

BINARY = _platform.BINARY
Stdio = _platform.Stdio
accept = _platform.accept
allow_many_files = _platform.allow_many_files
anyone_may_read = _platform.anyone_may_read
explain = _platform.explain
give_to_folders_owner = _platform.give_to_folders_owner
in_use = _platform.in_use
is_broken_pipe = _platform.is_broken_pipe
is_shared_by_a_group = _platform.is_shared_by_a_group
on_stop_signal = _platform.on_stop_signal
other_owner = _platform.other_owner
short_of_files = _platform.short_of_files
sync_folder = _platform.sync_folder
unsent = _platform.unsent
unusable_by_owner = _platform.unusable_by_owner
