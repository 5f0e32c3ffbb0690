"""Words that name a key, which a phone has to put another way."""


class Keyed(str):
    """It reads as it does at a keyboard, and carries what is said in its place beside buttons."""

    tapped: str

    def __new__(cls, typed: str, tapped: str) -> "Keyed":
        words = super().__new__(cls, typed)
        words.tapped = tapped
        return words


def by_touch(words: str) -> str:
    return words.tapped if isinstance(words, Keyed) else words
