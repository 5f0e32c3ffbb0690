"""Bytes to keys. How the bytes were split never changes the keys.

A key is a printable character, a space of any kind, a joiner, or a member of Key. No part of an
escape sequence, known or not, comes out as a character.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import Protocol

from yowzie.terminal.glyphs import JOINERS, is_space


class Key(StrEnum):
    ENTER = "<enter>"
    BACKSPACE = "<backspace>"
    ERASE_WORD = "<erase-word>"
    ERASE_LINE = "<erase-line>"
    TAB = "<tab>"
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
    F5_OR_4 = "<f5-or-4>"  # Qodem and fTelnet send for F5 what a keypad sends for 4


ARROWS = (Key.UP, Key.DOWN, Key.RIGHT, Key.LEFT)
FUNCTION_KEYS = (Key.F1, Key.F2, Key.F3, Key.F4, Key.F5)

_ESC = "\x1b"
_CONTROLS = {
    "\r": Key.ENTER,
    "\n": Key.ENTER,
    "\x08": Key.BACKSPACE,
    "\x7f": Key.BACKSPACE,
    "\x03": Key.CTRL_C,
    "\x15": Key.ERASE_LINE,  # Ctrl-U
    "\x18": Key.ERASE_LINE,  # Ctrl-X, as on many BBSes
    "\x17": Key.ERASE_WORD,  # Ctrl-W
    "\t": Key.TAB,
}
# Chinese and Japanese input methods send a wide form of each ASCII character.
NARROW_FORMS = {"\u3000": " ", **{chr(0xFF01 + n): chr(0x21 + n) for n in range(94)}}
# The keypad in its application mode.
_KEYPAD = {
    f"O{last}": char for last, char in zip("pqrstuvwxyjklmnoX ", "0123456789*+,-./= ", strict=True)
}
# An old mouse report goes on for three bytes after this.
_MOUSE, _MOUSE_BYTES = "[M", 3

# What follows ESC.
_SEQUENCES = {
    "OM": Key.ENTER,  # the keypad's
    "[3~": Key.BACKSPACE,  # Delete, which some keyboards send for the key above Enter
    **_KEYPAD,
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
_UNFINISHED = r"\[[ -?]*|O[!-?]*|\[[\[O]|[ -/]+|[\]P^_].*"
# Far longer than any key or report. Beyond it a sequence is still skipped, but not remembered.
_LONGEST_SEQUENCE = 32


def as_hotkey(key: str) -> str:
    """A key as a menu or a game takes it: a letter in lower case, and a digit of any script."""
    if key == Key.F5_OR_4:
        return "4"
    if len(key) > 1:
        return key
    if key.isspace():
        return " "
    return str(unicodedata.decimal(key)) if key.isdecimal() else key.lower()[0]


class Decoder(Protocol):
    @property
    def undecided(self) -> bool:
        """Whether only a silence can tell what the bytes so far were meant as."""

    def silence(self) -> list[str]:
        """The keys that a silence settles."""

    def feed(self, data: bytes) -> list[str]:
        """The keys that some more bytes complete."""


class KeyDecoder:
    """Decodes the keys of an ANSI or ASCII terminal."""

    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._sequence: str | None = None  # what has followed an ESC
        self._esc_given = False  # a silence has already made that ESC the Esc key
        self._after_cr = False
        self._mouse_bytes = 0  # still to come
        self._has_keypad = encoding != "cp437"  # or it has been seen to have one

    @property
    def undecided(self) -> bool:
        """Whether only a silence can tell if the bytes so far were meant as keys."""
        return self._sequence is not None and not self._esc_given

    def silence(self) -> list[str]:
        """The keys that a silence settles: a lone ESC with nothing after it was the Esc key."""
        if self._sequence and self._sequence[0] not in "[O":
            self._sequence = None  # Alt with a key, which only looked like the start of something
        lone = self._sequence == "" and not self._esc_given
        self._esc_given = True
        return [Key.ESC] if lone else []

    def feed(self, data: bytes) -> list[str]:
        keys: list[str] = []
        for char in self._characters(data):
            if self._sequence is not None and self._continues(self._sequence, char, keys):
                continue
            if char == _ESC:
                self._sequence, self._esc_given = "", False
            elif char in _CONTROLS:
                if not (char == "\n" and self._after_cr):
                    keys.append(_CONTROLS[char])
            elif char.isprintable() or is_space(char) or char in JOINERS:
                keys.append(char)
            if char != "\0":
                self._after_cr = char == "\r"
        return keys

    def _characters(self, data: bytes) -> Iterator[str]:
        """Decode a byte at a time, since those of a mouse report are in no character set."""
        for at, byte in enumerate(data):
            if self._mouse_bytes and not 0 < byte < 0x20:
                self._mouse_bytes -= 1
            else:
                self._mouse_bytes = 0
                yield from self._decode(data[at : at + 1])

    def _continues(self, sequence: str, char: str, keys: list[str]) -> bool:
        """Take `char` into the sequence if it belongs there."""
        self._sequence = None
        if not sequence and not self._esc_given and _CONTROLS.get(char) is Key.BACKSPACE:
            keys.append(Key.ERASE_WORD)  # Alt with Backspace
            return True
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
        if re.fullmatch(_UNFINISHED, sequence):
            self._sequence = sequence[:_LONGEST_SEQUENCE]
        elif sequence == _MOUSE:
            self._mouse_bytes = _MOUSE_BYTES
        elif sequence == "Ot" and not self._has_keypad:
            keys.append(Key.F5_OR_4)
        elif sequence in _SEQUENCES:
            self._has_keypad |= sequence in _KEYPAD
            keys.append(_SEQUENCES[sequence])
        return True
