"""A line that is being typed."""

import re

from yowzie.terminal import glyphs
from yowzie.terminal.keys import Key

# No name, password or move is longer. A longer entry is refused whole, never cut to fit.
LONGEST_ENTRY = 100
_AS_CHARACTERS: dict[str, str] = {Key.TAB: " ", Key.F5_OR_4: "4"}


def edited(entry: str, key: str) -> str:
    """An entry after one more key."""
    if key == Key.BACKSPACE:
        return glyphs.without_last(entry)
    if key == Key.ERASE_LINE:
        return ""
    if key == Key.ERASE_WORD:
        return re.sub(r"\S+\Z", "", entry.rstrip())
    char = _AS_CHARACTERS.get(key, key)
    return entry + char if len(char) == 1 and len(entry) <= LONGEST_ENTRY else entry
