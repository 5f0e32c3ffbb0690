"""Takes the quotes and the comment off a value in door.cfg, whichever quotes an editor made."""

import re

# Any mark closes any other of its family: languages differ on which way they face, and an editor
# may curl only the one that was typed last.
_FAMILIES = ('"“”„‟″＂', "'‘’‚‛′＇`´", "«»", "‹›", "「」", "『』")
MARKS = "".join(_FAMILIES)


def without_comment(text: str) -> str:
    """A value as it stands, up to a ; or # that follows a space."""
    if ";" in text or "#" in text:
        text = re.split(r"(?:^|\s)[;#]", text)[0]
    return text.strip()


def value_in(text: str) -> str:
    """The value in what follows a key's `=`. Only quotes round the whole of it are taken off."""
    family = next((marks for marks in _FAMILIES if text.startswith(tuple(marks))), "")
    inside = _inside(text, family) if family else None
    if inside is None or _is_two_quotations(inside, family):
        return without_comment(text)
    if text[0] == '"':
        return inside
    if inside.startswith(text[0]):  # «« An ornament »» is part of a name
        return without_comment(text)
    return inside.strip()  # French puts spaces inside its quotes


def _inside(text: str, family: str) -> str | None:
    """What lies between the opening quote and one that only a comment follows."""
    ends = [mark.start() for mark in re.finditer(rf"(?<=.)[{family}](?=\s*([;#]|$))", text)]
    for end in ends:
        # In "“Node” #1" the curled quote is not the end, as it would leave an odd one over.
        alike = text[end].isascii() == text[0].isascii()
        if alike or sum(char in family for char in text[end + 1 :]) % 2 == 0:
            return text[1:end]
    return text[1 : ends[0]] if ends else None


def _is_two_quotations(inside: str, family: str) -> bool:
    """Whether the first quote closes early and another opens, as in “Dice” and “Cards”."""
    return re.match(rf"[^{family}]*(?<=\S)[{family}]\s(.*\s)?[{family}]", inside) is not None
