"""The colors of a fixed screen's bars, frames, felt and dice. Those of text are in `Tone`."""

from yowzie.terminal.canvas import BLACK, BLUE, BRIGHT, CYAN, GREEN, RED, WHITE, YELLOW, on
from yowzie.ui.text import Tone

FAINT = BRIGHT | BLACK
FRAME = BRIGHT | BLUE
PICKED = BLACK | on(CYAN)
FANFARE = Tone.KEY | on(RED)

BAR = Tone.LABEL | on(BLUE)
BAR_KEY = Tone.KEY | on(BLUE)

FELT = Tone.STRONG | on(GREEN)
FELT_KEY = Tone.KEY | on(GREEN)
FELT_SHADE = BLACK | on(GREEN)
RAIL = Tone.STRONG | on(YELLOW)
RAIL_SHADE = BLACK | on(YELLOW)

DIE = BLACK | on(WHITE)
# From top to bottom of large lettering that is made of characters.
FLAME = (Tone.KEY, Tone.KEY, Tone.BAD, Tone.BAD, RED)
