"""Fits names and lines of text into the columns of a terminal."""

from collections.abc import Iterable

from yowzie.terminal import glyphs
from yowzie.terminal.canvas import BLACK, WHITE, Ink, on
from yowzie.terminal.glyphs import AT
from yowzie.ui.text import Inline, Meter, Name, Phrase, Text, Tiles, Tone, faces

Pieces = list[tuple[str, Ink]]

LONGEST_NAME = 40  # thirty characters, and the realm
_SHORTEST_NAME = 6
_SHORTEST_ALIAS = 3  # that is cut to keep its tag
_SHORTEST_ALIAS_IN_A_HEAD = 2
_TILE = BLACK | on(WHITE)


def glued(text: str) -> str:
    """Text that is not broken at its spaces when it is wrapped."""
    return text.replace(" ", glyphs.GLUE)


def fit_name(name: str, columns: int) -> str:
    """A name in so many columns. A league player's alias is cut before their tag is."""
    alias, at, tag = name.rpartition(AT)
    room = columns - glyphs.width(at + tag)
    if not at or room < _SHORTEST_ALIAS:
        return glyphs.clip(name, columns)
    return glyphs.clip(alias, room) + at + tag


def short_name(name: str) -> str:
    return fit_name(name, 16)


def name_as_head(name: str, columns: int) -> str:
    """A name as the head of a column, where there is no room to show that it was cut."""
    alias, at, tag = name.rpartition(AT)
    if not at:
        return glyphs.head(name, columns)
    alias = glyphs.head(alias, max(_SHORTEST_ALIAS_IN_A_HEAD, columns - len(at + tag)))
    return glyphs.head(alias + at + tag, columns)


def width(pieces: Pieces) -> int:
    return sum(glyphs.width(text) for text, _ in pieces)


def joined(pieces: Pieces) -> str:
    return "".join(text for text, _ in pieces)


def pieces_of(inline: Inline, tone: Ink = Tone.TEXT, pictures: bool = False) -> Pieces:
    """Inline content as pieces of text with their inks. `tone` is the default. A meter has none."""
    match inline:
        case str():
            return [(inline, tone)]
        case Text():
            return [(inline.with_keys, inline.tone)]
        case Name():
            return [(inline.text, tone if inline.tone is None else inline.tone)]
        case Phrase():
            return [piece for each in inline.pieces for piece in pieces_of(each, tone)]
        case Tiles() if pictures:
            edge = Tone.TEXT
            tiles = ([("▐", edge), (str(face), _TILE), ("▌", edge)] for face in inline.dice)
            return [piece for tile in tiles for piece in tile]
        case Tiles():
            return [(faces(inline.dice), tone)]
        case Meter():
            return []


def as_text(inline: Inline) -> str:
    return joined(pieces_of(inline))


def in_brief(inline: Inline) -> Inline:
    """A phrase's shorter wording, if it has one."""
    return Phrase(inline.brief) if isinstance(inline, Phrase) and inline.brief else inline


def with_short_names(inline: Inline, columns: int, tone: Ink = Tone.TEXT) -> Pieces:
    """Inline content with its names cut as far as it takes to fit, or as far as they can be."""
    if isinstance(inline, Name):
        return pieces_of(inline._replace(text=fit_name(inline.text, columns)), tone)
    pieces = pieces_of(inline, tone)
    if isinstance(inline, Phrase) and any(isinstance(each, Name) for each in inline.pieces):
        for room in range(LONGEST_NAME, _SHORTEST_NAME - 1, -1):
            if width(pieces) <= columns:
                break
            pieces = [p for each in inline.pieces for p in with_short_names(each, room, tone)]
    return pieces


def on_one_line(
    inline: Inline, columns: int, tone: Ink = Tone.TEXT, pictures: bool = False
) -> Pieces:
    """Inline content on one line: with shorter names, then in brief, and only then cut off."""
    if isinstance(inline, Meter):
        return _meter(inline, columns)
    if isinstance(inline, Tiles):
        return pieces_of(inline, tone, pictures)
    for form in inline, in_brief(inline):
        if width(pieces := with_short_names(form, columns, tone)) <= columns:
            return pieces
    return _recolored([glyphs.clip(joined(pieces), columns)], pieces)[0]


def wrapped(inline: Inline, columns: int, tone: Ink = Tone.TEXT) -> list[Pieces]:
    """Inline content on as many lines as it takes."""
    pieces = pieces_of(inline, tone)
    return _recolored(glyphs.wrap(joined(pieces), columns), pieces)


def _recolored(lines: Iterable[str], pieces: Pieces) -> list[Pieces]:
    """Lines that were cut out of some pieces, with each character in its ink again."""
    if len(pieces) == 1:
        return [[(line, pieces[0][1])] for line in lines]
    whole, inks = joined(pieces), [ink for text, ink in pieces for _ in text]
    result, at = [], 0
    for line in lines:
        at = max(at, whole.find(line, at))
        runs: Pieces = []
        for char, ink in zip(line, inks[at:], strict=False):
            if runs and runs[-1][1] == ink:
                runs[-1] = runs[-1][0] + char, ink
            else:
                runs.append((char, ink))
        result.append(runs)
        at += len(line)
    return result


def _meter(meter: Meter, columns: int) -> Pieces:
    full, level = round(columns * meter.share), round(columns * (meter.share + meter.level))
    pieces: Pieces = [("■" * full, meter.tone), ("=" * (level - full), Tone.TEXT)]
    return pieces if meter.rest is None else [*pieces, ("·" * (columns - level), meter.rest)]
