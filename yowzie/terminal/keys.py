"""Bytes to keys. How the bytes were split never changes the keys.

A key is a printable character or a member of Key. No part of an escape sequence, known or not,
comes out as a character.
"""

import codecs
import re
from enum import StrEnum


class Key(StrEnum):
    ENTER = "<enter>"
    BACKSPACE = "<backspace>"
    ESC = "<esc>"
    CTRL_C = "<ctrl-c>"
    UP = "<up>"
    DOWN = "<down>"
    RIGHT = "<right>"
    LEFT = "<left>"
    F1 = "<f1>"
    F2 = "<f2>"
    F3 = "<f3>"
    F4 = "<f4>"
    F5 = "<f5>"


ARROWS = (Key.UP, Key.DOWN, Key.RIGHT, Key.LEFT)
FUNCTION_KEYS = (Key.F1, Key.F2, Key.F3, Key.F4, Key.F5)

_ESC = "\x1b"
_CONTROLS = {
    "\r": Key.ENTER,
    "\n": Key.ENTER,
    "\x08": Key.BACKSPACE,
    "\x7f": Key.BACKSPACE,
    "\x03": Key.CTRL_C,
    "\t": " ",
    "\u3000": " ",  # the space of Chinese and Japanese keyboards
}

# What follows ESC.
_SEQUENCES = {
    "OM": Key.ENTER,  # the keypad's
    "Ot": Key.F5,  # Qodem, fTelnet
    **{lead + last: key for lead in "[O" for last, key in zip("ABCD", ARROWS, strict=True)},
    **{
        form.format(last): key
        for form, lasts in [
            ("O{}", "PQRST"),  # VT-100, xterm
            ("[1{}~", "12345"),  # SyncTERM, PuTTY
            ("[O{}", "PQRST"),  # IcyTerm
            ("[[{}", "ABCDE"),  # the Linux console
        ]
        for last, key in zip(lasts, FUNCTION_KEYS, strict=True)
    },
}
_UNFINISHED = re.compile(r"[\[O][ -?]*|\[[\[O]|[ -/]+|[\]P^_].*")
# Far longer than any key or report. Beyond it a sequence is still skipped, but not remembered.
_LONGEST_SEQUENCE = 32


class KeyDecoder:
    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._sequence: str | None = None  # what has followed an ESC
        self._esc_given = False
        self._after_cr = False

    @property
    def undecided(self) -> bool:
        """Only a silence can tell whether the bytes so far were meant as keys."""
        return self._sequence is not None and not self._esc_given

    def silence(self) -> list[str]:
        """Nothing has followed for a while, so a lone ESC was the Esc key."""
        if self._sequence and self._sequence[0] not in "[O":
            self._sequence = None  # Alt with a key, which only looked like the start of something
        lone = self._sequence == "" and not self._esc_given
        self._esc_given = True
        return [Key.ESC] if lone else []

    def feed(self, data: bytes) -> list[str]:
        keys: list[str] = []
        for char in self._decode(data):
            if self._sequence is not None and self._continues(self._sequence, char, keys):
                continue
            if char == _ESC:
                self._sequence, self._esc_given = "", False
            elif char in _CONTROLS:
                if not (char == "\n" and self._after_cr):
                    keys.append(_CONTROLS[char])
            elif char.isprintable():
                keys.append(char)
            if char != "\0":
                self._after_cr = char == "\r"
        return keys

    def _continues(self, sequence: str, char: str, keys: list[str]) -> bool:
        """Take `char` into the sequence if it belongs there."""
        self._sequence = None
        if not " " <= char <= "~":
            if not sequence and not self._esc_given:
                keys.append(Key.ESC)
            return False
        # The rest of a sequence can straggle in after its ESC was taken for the key.
        if not sequence and self._esc_given and char not in "[O":
            return False
        if sequence == "[O" and sequence + char not in _SEQUENCES:
            return False
        sequence += char
        if _UNFINISHED.fullmatch(sequence):
            self._sequence = sequence[:_LONGEST_SEQUENCE]
        elif sequence in _SEQUENCES:
            keys.append(_SEQUENCES[sequence])
        return True
