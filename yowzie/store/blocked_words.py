"""The sysop's file of words that new names and talk may not have.

An entry matches a whole word that looks like it, so an innocent longer word passes. A `*` at
either end lets it match part of a word, and an entry of several words matches them in a row.
"""

import codecs
import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from yowzie.errors import Problem
from yowzie.store.folder import read_named_file
from yowzie.store.lookalikes import looks
from yowzie.store.names import LONGEST_TALK, fold

LARGEST_FILE = 128 * 1024
_COMMENT = re.compile(r"(^|\s)[#;].*")
_SIGNS_AS_LETTERS = str.maketrans("@$", "as")
# Closing up an apostrophe would make other words of he'll and who're.
_BETWEEN_WORDS = re.compile("[\\s'`\u2019]")
_SCRIPTS_WITHOUT_SPACES = "CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR"
_ROUGHLY = str.maketrans("0345789O1lI", "oeastbgoiii")

log = logging.getLogger(__name__)
_last_logged: dict[Path, str] = {}


class BlockedWords(NamedTuple):
    """A file's entries, each in every way that it can be read: see `lookalikes.looks`."""

    words: frozenset[str]
    phrases: frozenset[str]
    beginnings: tuple[str, ...]
    endings: tuple[str, ...]
    anywhere: tuple[str, ...]
    stems: frozenset[str]  # how any of them can begin, roughly

    def are_in(self, text: str) -> bool:
        text = unicodedata.normalize("NFKC", text)
        readings = {text, text.translate(_SIGNS_AS_LETTERS)}
        words = {_closed_up(word) for each in readings for word in _BETWEEN_WORDS.split(each)}
        return any(self._match_a_word(_looks(word)) for word in words if word) or any(
            self._match_the_start(pieces[start:])
            for pieces in (list(_pieces(each)) for each in readings)
            for start in range(len(pieces))
        )

    def _match_the_start(self, pieces: list[tuple[str, str]]) -> bool:
        """Whether the first few of some pieces, closed up, are an entry."""
        run, is_one_word, is_spelled_out = "", True, True
        for gap, piece in pieces:
            is_one_word &= not (run and _BETWEEN_WORDS.search(gap))
            is_spelled_out &= len(piece) == 1
            run += piece
            its_looks = _looks(run)
            # "b 4 d" is a word, but "a 5 5" is a throw.
            is_a_word = is_one_word or (
                is_spelled_out and 2 * sum(map(str.isdecimal, run)) < len(run)
            )
            if its_looks & self.phrases or (is_a_word and self._match_a_word(its_looks)):
                return True
            if self.stems.isdisjoint(look.translate(_ROUGHLY) for look in its_looks):
                break  # trying every run would let a caller keep the server busy
        return False

    def _match_a_word(self, its_looks: set[str]) -> bool:
        return any(
            look in self.words
            or look.startswith(self.beginnings)
            or look.endswith(self.endings)
            or any(part in look for part in self.anywhere)
            for look in its_looks
        )


def is_blocked(text: str, path: Path | None) -> bool:
    """Whether a text has a word from a file as it is now. One that cannot be used blocks none."""
    if path is None:
        return False
    try:
        blocked = load(path)
    except Problem as problem:
        if _last_logged.get(path) != str(problem):
            _last_logged[path] = str(problem)
            log.error("%s; no word is blocked", problem)
        return False
    _last_logged.pop(path, None)
    return blocked.are_in(text)


def load(path: Path) -> BlockedWords:
    """Read the file. Raises Problem."""
    return _parsed(read_named_file("[game] blocked_words", path, LARGEST_FILE))


@lru_cache(maxsize=1)
def _parsed(data: bytes) -> BlockedWords:
    words, phrases, beginnings, endings, anywhere = (set[str]() for _ in range(5))
    for line in _decoded(data).splitlines():
        entry = fold(_COMMENT.sub("", line.lstrip("\ufeff"))).strip(" \t\x1a")
        letters = _closed_up(entry.translate(_SIGNS_AS_LETTERS))
        if not letters:
            continue
        if len(entry.split()) > 1 or _BETWEEN_WORDS.search(entry):
            kind = phrases
        elif unicodedata.name(letters[0], "").startswith(_SCRIPTS_WITHOUT_SPACES):
            kind = anywhere
        elif entry.startswith("*"):
            kind = anywhere if entry.endswith("*") else endings
        else:
            kind = beginnings if entry.endswith("*") else words
        kind |= _looks(letters)
    parts = tuple(beginnings), tuple(endings), tuple(anywhere)
    rough = {look.translate(_ROUGHLY)[:LONGEST_TALK] for look in words.union(phrases, *parts)}
    stems = frozenset(stem for look in rough for stem in accumulate(look))
    return BlockedWords(frozenset(words), frozenset(phrases), *parts, stems)


def _decoded(data: bytes) -> str:
    """A file's text, in any of the encodings that Notepad saves."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode()
    except UnicodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _looks(word: str) -> set[str]:
    """The ways in which a word can be read. A number is only a number: dice are much talked of."""
    return {word} if word.isdecimal() else {look.rpartition(": ")[2] for look in looks(word)}


def _closed_up(text: str) -> str:
    return "".join(filter(_kind, text))


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each run of letters or of digits, after what comes before it. BadGuy is two pieces."""
    gap = ""
    for kind, chars in groupby(text, _kind):
        piece = "".join(chars)
        if not kind:
            gap = piece
            continue
        capitals = (n for n, (a, b) in enumerate(pairwise(piece), 1) if a.islower() and b.isupper())
        for start, end in pairwise([0, *capitals, len(piece)]):
            yield gap, piece[start:end]
            gap = ""


def _kind(char: str) -> str:
    return {"L": "letter", "M": "letter", "N": "digit"}.get(unicodedata.category(char)[0], "")
