"""The ways to play on one's own, a module each."""

from yowzie.session.modes.daily import Daily
from yowzie.session.modes.solo import Solo
from yowzie.session.modes.versus import Versus
from yowzie.store.modes import Mode

MODES: dict[Mode, type[Solo]] = {mode.stored_as: mode for mode in (Solo, Daily, Versus)}
