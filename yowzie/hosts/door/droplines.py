"""A drop file as numbered lines, and the kinds of value that they hold.

A message never quotes a line: one of DOOR.SYS's can be the caller's password.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from yowzie.errors import Problem
from yowzie.store.names import tidy

LONGEST_NAME = 100
MINUTES, SECONDS = 60, 1
# A BBS says "no limit" with -1, or with the largest number that it can write.
_NO_LIMIT = -1
A_YEAR = 366 * 24 * 60 * 60

T = TypeVar("T")


class Lines:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        # DOS programs end a file with Ctrl-Z, and may pad it after that.
        data = data.removeprefix(b"\xef\xbb\xbf").rstrip(b"\0\x1a \t\r\n")
        self._lines = data.split(b"\n" if b"\n" in data else b"\r") if data else []

    def wrong(self, number: int, expected: str) -> Problem:
        return Problem(f"{self.path} line {number}: expected {expected}")

    def need(self, count: int, kind: str) -> None:
        """Raise Problem unless the file is text, of at least so many lines."""
        if not self._lines:
            raise self.wrong(1, "a drop file, but this one is empty")
        for number, line in enumerate(self._lines, 1):
            if b"\0" in line:
                raise self.wrong(number, "text, but this is a binary or UTF-16 file")
        if len(self._lines) < count:
            expected = f"more, as {kind} has {count} lines; it is cut short"
            raise self.wrong(len(self._lines) + 1, expected)

    def word(self, number: int) -> bytes:
        """A line in capitals. Past the end of the file it is empty."""
        return self._line(number).strip().upper()

    def choice(self, number: int, meanings: Mapping[bytes, T], expected: str) -> T:
        if self.word(number) not in meanings:
            raise self.wrong(number, expected)
        return meanings[self.word(number)]

    def any_number(self, number: int) -> int | None:
        found = re.fullmatch(rb"([-+]?\d{1,20})(\.\d*)?", self.word(number))
        return int(found[1]) if found else None

    def number(self, number: int, what: str) -> int:
        if (value := self.any_number(number)) is None:
            raise self.wrong(number, f"{what} as a number")
        return value

    def baud(self, number: int) -> int:
        """The speed that a line begins with, as in `2400 BAUD,N,8,1`, or 0."""
        found = re.match(rb"\d{1,9}", self.word(number))
        return int(found[0]) if found else 0

    def time_left(self, number: int, what: str, unit: int) -> int | None:
        """The seconds left, or None for no limit."""
        self.number(number, what)
        amount = float(self.word(number))
        if amount == _NO_LIMIT or amount * unit > A_YEAR:
            return None
        if amount < 0:
            raise self.wrong(number, f"{what} as 0 or more, or -1 for no limit")
        return int(amount * unit)

    def user(self, number: int) -> str | None:
        """A user's number or key, as a few digits that can be shown."""
        key = self._line(number).strip()
        if key.isdigit() and len(key) <= 12:
            return str(int(key))
        return sha256(key).hexdigest()[:12] if key else None

    def name(self, number: int, encoding: str, advice: str = "dropfile_encoding") -> str:
        """Decode a line as a name. `advice` is the setting that chose the encoding, if one did."""
        try:
            text = self._line(number).decode(encoding)
        except UnicodeError:
            see = advice and f"; see {advice} in door.cfg"
            raise self.wrong(number, f"a name in {encoding}{see}") from None
        if len(text.strip()) > LONGEST_NAME:
            raise self.wrong(number, f"a name of at most {LONGEST_NAME} characters")
        return tidy(text)

    def first_name(self, numbers: tuple[int, ...], encoding: str) -> str:
        """The name on the first of some lines that has one."""
        for number in numbers:
            if name := self.name(number, encoding):
                return name
        raise self.wrong(min(numbers), "the caller's alias or real name")

    def _line(self, number: int) -> bytes:
        return self._lines[number - 1] if number <= len(self._lines) else b""
