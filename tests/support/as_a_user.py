"""Runs Yowzie as another user, in GROUP: `python -m tests.support.as_a_user UID ARGUMENTS...`."""

import os
import pkgutil
import sys
from importlib import import_module

import yowzie
from yowzie import dates
from yowzie.cli import main
from yowzie.coach.values import card_to_come
from yowzie.features.play import play
from yowzie.rules.card import Card

GROUP = 4000


def _load_everything():
    """Python itself may be where only root can read it."""
    for name in "locale", "shutil", "encodings.cp437", "encodings.utf_8_sig", "encodings.idna":
        import_module(name)
    for module in pkgutil.walk_packages(yowzie.__path__, "yowzie."):
        unused = module.name.endswith(("__main__", "windows", "windows_keyboard", "generate"))
        for_a_server = ".hosts.net." in module.name or module.name.endswith(".serve")
        if not unused and ("serve" in sys.argv or not for_a_server):
            import_module(module.name)
    card_to_come(Card())
    dates.use_zone(dates.local_zone())


if __name__ == "__main__":
    _load_everything()
    play.TUMBLE_FRAMES = 0
    user = int(sys.argv.pop(1))
    os.setgroups([GROUP])
    os.setgid(user)
    os.setuid(user)
    sys.exit(main())
