"""Reads the lines of door.cfg, noting every mistake.

configparser would stop at the first duplicate, and cannot say which line a key is on.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from yowzie.config import quotes
from yowzie.config.settings import SECTIONS, SETTINGS, Setting
from yowzie.config.values import masked
from yowzie.errors import Problem
from yowzie.system import explain

LARGEST_FILE = 64 * 1024
MOST_MISTAKES = 100

_BY_KEY = {setting.key: setting for setting in SETTINGS}
_HEADER = re.compile(r"\[([^]]*)\]\s*([;#].*)?")
_ENTRY = re.compile(r"([^=:]+)[=:](.*)")
_NOT_UTF8 = "is not UTF-8 text; save it as UTF-8"


class Reader:
    """Reads one settings file into `given`, and lists its `mistakes`."""

    def __init__(self, file: Path) -> None:
        self.given: dict[str, Any] = {}
        self.mistakes: list[str] = []
        self._file = file
        self._number = 0  # of the line being read
        self._section: str | None = None  # "" under a header that was not understood
        self._headers: set[str] = set()
        self._first_lines: dict[str, int] = {}

    def read(self) -> None:
        """Read every line. Raises a Problem only if the file as a whole cannot be read."""
        for line in map(str.strip, _lines(self._file)):
            self._number += 1
            if len(self.mistakes) >= MOST_MISTAKES:
                self._note(f"not read from here on, after {MOST_MISTAKES} mistakes")
                return
            if _is_undecoded(line):
                self._note(_NOT_UTF8)
            elif line.startswith("["):
                self._header(line)
            elif line and not line.startswith((";", "#")):
                self._entry(line)

    def _note(self, mistake: str) -> None:
        self.mistakes.append(f"{self._file} line {self._number}: {mistake}")

    def _header(self, line: str) -> None:
        header = _HEADER.fullmatch(line)
        name = (header[1] if header else line[1:].partition("]")[0]).strip()
        # Going on as if it were spelled right keeps the keys below from seeming misplaced.
        self._section = name.lower() if name.lower() in SECTIONS else _likely(name, SECTIONS)
        if not header:
            self._note(f"expected a section, such as [{self._section or 'game'}], alone on a line")
        elif name.lower() not in SECTIONS:
            every = ", ".join(f"[{section}]" for section in SECTIONS)
            advice = f"try [{self._section}]" if self._section else f"the sections are {every}"
            self._note(f"there is no section {masked(name)[:60]!r}; {advice}")
        elif name in self._headers:
            self._note(f"[{name}] is there twice; join them")
        self._headers.add(name)

    def _entry(self, line: str) -> None:
        if not (entry := _ENTRY.fullmatch(line)):
            self._note("expected key = value")
            return
        key = entry[1].strip().lower()
        if not (setting := _BY_KEY.get(key)):
            self._note(self._unknown(key))
            return
        if self._section is None:
            self._note(f"expected a section first; {key} belongs in [{setting.section}]")
        elif self._section != setting.section:
            here = f", not in [{self._section}]" if self._section else ""
            if self._section == "league" and key in ("host", "port"):
                here += "; for the league's, write server = host:port"
            self._note(f"{key} belongs in [{setting.section}]{here}")
        first = self._first_lines.setdefault(key, self._number)
        if first != self._number:
            self._note(f"{key} is given twice, first on line {first}; keep one")
        self._value(setting, entry[2].strip())

    def _value(self, setting: Setting, written: str) -> None:
        text = quotes.value_in(written)
        try:
            value = setting.values.read(text or setting.default)
        except (ValueError, LookupError):
            # A secret may be on any line of these sections, and mistyped beyond recognition.
            is_secret = setting.section in ("league", "news") or setting.key == "sign_up_code"
            instead = "" if is_secret else f", not {masked(text)[:60]!r}"
            self._note(
                f"[{setting.section}] {setting.key} must be {setting.values.allowed}{instead}"
            )
            return
        if isinstance(value, Path) and (fault := self._quote_fault(setting, value, written)):
            self._note(f"[{setting.section}] {setting.key} {fault}")
        else:
            self.given[setting.key] = value

    def _quote_fault(self, setting: Setting, path: Path, written: str) -> str:
        """Why the quotes in a path might send files to the wrong place, or ""."""
        home = self._file.parent
        for part in path, *path.parents:
            if part.name != part.name.strip(quotes.MARKS) and not os.path.exists(home / part):
                return (
                    f"has a stray quote in {masked(part.name)[:60]!r};"
                    " put one pair round the whole path, or none"
                )
        # Up to 2.0 only "these" were quotes, so there may be games in a folder named with others.
        literal = quotes.without_comment(written)
        was_quoted = literal != quotes.value_in(written)
        if setting.key == "directory" and was_quoted and os.path.isdir(home / literal):
            return (
                f"means {str(path)!r}, but games may be in the folder {literal!r}, which has the"
                f' quotes in its name; rename that folder, or write "{literal}" to go on using it'
            )
        return ""

    def _unknown(self, key: str) -> str:
        section = self._section
        # What stands before the = may be part of a webhook's address, which is a secret.
        may_be_secret = section == "news" or not re.fullmatch(r"[\w -]+", key)
        no_key = "no such key" if may_be_secret else f"no key {masked(key)[:60]!r}"
        unknown = f"[{section}] has {no_key}" if section else f"there is {no_key}"
        if meant := _BY_KEY.get(_likely(key, _BY_KEY)):
            elsewhere = "" if meant.section == section else f", in [{meant.section}]"
            return f"{unknown}; try {meant.key}{elsewhere}"
        keys = [setting.key for setting in SETTINGS if setting.section == section]
        return f"{unknown}; it has {', '.join(keys)}" if keys else unknown


def _lines(file: Path) -> list[str]:
    try:
        with open(file, encoding="utf-8", errors="surrogateescape") as stream:
            text = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem(f"{file}: cannot be read: {explain(error)}") from None
    if len(text) > LARGEST_FILE:
        raise Problem(f"{file}: is over {LARGEST_FILE // 1024} KiB, too large for settings")
    if _is_undecoded(text[:1]):  # as UTF-16 begins, of which every line would be a mistake
        raise Problem(f"{file}: {_NOT_UTF8}")
    return text.removeprefix("\ufeff").rstrip("\x1a").split("\n")


def _is_undecoded(text: str) -> bool:
    """Whether text has bytes that were not UTF-8."""
    return not text.isascii() and any("\udc80" <= char <= "\udcff" for char in text)


def _likely(typed: str, names: Iterable[str]) -> str:
    """The name that was probably meant, or ""."""
    from difflib import get_close_matches  # a sound file never needs it

    return next(iter(get_close_matches(typed[:60].lower(), list(names), n=1, cutoff=0.65)), "")
