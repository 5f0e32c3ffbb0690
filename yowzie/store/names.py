"""Who a player is: a realm, which is the party that vouches for them, and a name within it."""

import unicodedata
from functools import lru_cache
from hashlib import sha256
from typing import ClassVar, NamedTuple

LONGEST_TYPED_NAME = 30
LONGEST_TALK = 60  # one line of it, at a table
_PLAIN_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u201b\u2032\xb4`\u2010\u2011\u2012\u2013\u2014", "''''''-----"
)
# Letters, as far as Unicode goes, that show as nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0"


_OWN_REALMS = ("bbs", "port", "console")
_IN_THE_LEAGUE = "league:"
TAG_RULE = "a tag is 2 to 8 letters or digits, other than bbs, port and console"


class Realm(str):
    """A set of names that one party vouches for. It is stored, and shown to sysops, as `via`.

    Three are this site's own, and each BBS of a league has one, such as `league:OWL`. There is
    one object for each.
    """

    BBS: ClassVar["Realm"]
    PORT: ClassVar["Realm"]
    CONSOLE: ClassVar["Realm"]
    _made: ClassVar[dict[str, "Realm"]] = {}

    tag: str  # of a BBS in the league, and otherwise ""

    def __new__(cls, via: str) -> "Realm":
        """The realm with that stored name. Raises ValueError."""
        if via in cls._made:
            return cls._made[via]
        realm = super().__new__(cls, via)
        realm.tag = "" if via in _OWN_REALMS else via.removeprefix(_IN_THE_LEAGUE)
        if via not in _OWN_REALMS and (realm.tag == via or not _is_a_tag(realm.tag)):
            raise ValueError(via)
        return cls._made.setdefault(via, realm)

    @classmethod
    def tagged(cls, tag: str) -> "Realm":
        """The realm of the BBS with a tag, in either case. Raises ValueError."""
        return cls(_IN_THE_LEAGUE + (tag.upper() if tag.isascii() else tag))

    @classmethod
    def typed(cls, text: str) -> "Realm":
        """The realm that a sysop means: as it is stored, in either case, or by its tag alone."""
        via = text.strip().lower()
        return cls(via) if via in _OWN_REALMS else cls.tagged(via.removeprefix(_IN_THE_LEAGUE))

    @property
    def is_a_bbs(self) -> bool:
        """Whether its names are a BBS's aliases, which are that BBS's affair."""
        return self is Realm.BBS or bool(self.tag)

    @property
    def suffix(self) -> str:
        """What each of its names ends with."""
        return self.tag and f"@{self.tag}"


def _is_a_tag(tag: str) -> bool:
    well_formed = 2 <= len(tag) <= 8 and tag.isascii() and tag.isalnum() and tag == tag.upper()
    return well_formed and tag.lower() not in _OWN_REALMS


Realm.BBS, Realm.PORT, Realm.CONSOLE = map(Realm, _OWN_REALMS)


class Player(NamedTuple):
    realm: Realm
    name: str  # in a league's realm, alias@TAG

    @classmethod
    def of_alias(cls, realm: Realm, alias: str) -> "Player":
        return cls(realm, alias + realm.suffix)

    @property
    def alias(self) -> str:
        """The name without its BBS's tag."""
        return self.name.removesuffix(self.realm.suffix)

    @property
    def with_via(self) -> str:
        """The name and its realm, as a sysop is told them."""
        return f"{self.name} ({self.realm})"

    @property
    def identity(self) -> tuple[str, str]:
        """What is the same for every spelling of one player."""
        return self.realm, fold(self.name)

    def is_same(self, other: "Player") -> bool:
        return self == other or self.identity == other.identity

    @property
    def key(self) -> str:
        """A word of hex digits that is the same for every spelling of the name."""
        return sha256(f"{self.realm}:{fold(self.name)}".encode()).hexdigest()[:32]

    @property
    def short_key(self) -> str:
        """What a sysop can give to a command in place of a name that they cannot type."""
        return f"key:{self.key[:10]}"


def tidy(name: str) -> str:
    """A name without control codes or stray spaces."""
    printable = " ".join(name.split())
    if printable.isascii() and printable.isprintable():
        return printable
    printable = "".join(char for char in printable if char.isprintable())
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def tidy_talk(text: str) -> str:
    """A line of talk as it was typed, less control codes. Unlike a name it keeps its joiners."""
    words = " ".join(text.split())
    return "".join(char for char in words if char.isprintable() or char in "\u200c\u200d")


def tidy_typed(name: str) -> str:
    """A name as someone meant it, whose phone makes its apostrophes and hyphens fancy."""
    return tidy(name.translate(_PLAIN_PUNCTUATION))


def without_odd_spaces(typed: str) -> str:
    """Typed text as releases up to 2.0 took it, which lost no-break, thin and such spaces.

    Stored passwords rest on this, and so do the names that were first typed then.
    """
    return "".join(filter(str.isprintable, typed))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name as it is compared. Stored keys rest on this, so its results must never change."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def spellings(typed: str) -> set[str]:
    """The folded names that someone may mean: a BBS's alias keeps a curled apostrophe."""
    return {fold(typed), fold(tidy_typed(typed))}


def may_be_typed(name: str) -> bool:
    """Whether a caller may give this tidied name. A BBS's aliases are the BBS's affair."""
    return (
        1 <= len(name) <= LONGEST_TYPED_NAME
        and not _is_mark(name[0])
        and all(char.isalnum() or char in " ._-'" or _is_mark(char) for char in name)
        and not any(char in _FILLERS for char in name)
    )


def _is_mark(char: str) -> bool:
    """Whether it is a mark on a letter, as many scripts write their vowels and tones."""
    return unicodedata.category(char) in ("Mn", "Mc")
