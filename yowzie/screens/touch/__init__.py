"""Each screen as a phone shows it: real buttons in place of rows. Only the web port loads this."""

from yowzie.screens.touch import around, help, looking_back, playing, results
from yowzie.screens.touch.pad import pad_of

__all__ = ["around", "help", "looking_back", "pad_of", "playing", "results"]
