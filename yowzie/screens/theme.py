"""The inks, by what they are for. Nothing is ever told by ink alone."""

from yowzie.terminal.canvas import BLACK, BLUE, BRIGHT, CYAN, GREEN, RED, WHITE, YELLOW, on

TEXT = WHITE
STRONG = BRIGHT | WHITE
KEY = BRIGHT | YELLOW
LABEL = BRIGHT | CYAN
QUIET = CYAN
GOOD = BRIGHT | GREEN
BAD = BRIGHT | RED
FRAME = BRIGHT | BLUE
PICKED = BLACK | on(CYAN)
FANFARE = KEY | on(RED)

BAR = LABEL | on(BLUE)
BAR_KEY = KEY | on(BLUE)

DIE = BLACK | on(WHITE)
# From top to bottom of large lettering.
FLAME = (KEY, KEY, BAD, BAD, RED)
