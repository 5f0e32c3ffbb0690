"""The opponents' faces, and the trophy: in pixels with color and graphics, or else in ASCII."""

from functools import cache

from yowzie.terminal.canvas import Row, flow
from yowzie.ui.fitting import Pieces, pieces_of
from yowzie.ui.fixed import pixels
from yowzie.ui.fixed.dice import in_brackets
from yowzie.ui.fixed.renderer import Area, Look, Renderer
from yowzie.ui.parts import Centered, Picture
from yowzie.ui.text import Tiles, Tone

FACES = {
    "rookie": (
        "cccccccccccccccccccc",
        "cccccccrrrrrrccccccc",
        "ccccccrrrWWrrrcccccc",
        "cccccrrrrrrrrrRRRRcc",
        "cckkkyyyyyyyyyykkkcc",
        "ckkkkyyyyyyyyyykkkkc",
        "ckkkyyWWyyyyWWyykkkc",
        "ckkkyyWkyyyykWyykkkc",
        "ckkkyyyyyWWyyyyykkkc",
        "cckkyyyWWWWWWyyykkcc",
        "cckcyyWWWkkWWWyyckcc",
        "ccccyyWWWWWWWWyycccc",
        "cccccyWkWWWWkWyccccc",
        "ccccccyWkrrkWycccccc",
        "ccccccbbbRRbbbcccccc",
        "cccccyyyyrryyyyccccc",
    ),
    "shark": (
        "bbbbbbbbbbwbbbbbbbbb",
        "bbCbbbbbbwwbbbbbbbbb",
        "bbbbbbbbwwwKbbbbbCbb",
        "bbbbbbwwwwwwwwbbbbbb",
        "bbbbwwwwwwwwwwwKbbbb",
        "bbbwwwwwwwwwwwwwKbbb",
        "bbkkkkkkkkkkkkkkkkbb",
        "bbwkCkkkkwwkCkkkkKbb",
        "bbwwkkkkwwwwkkkkwKbb",
        "bwwwwwwwwwwwwwwwwwKb",
        "bwkWrWrWrWrWrWrWrkKb",
        "bwwkrrrrrrrrrrrrkwKb",
        "bwwwkrWrWrWrWrWkwwKb",
        "wwwwwkkkkkkkkkkwwwwK",
        "wwwwWWWrrWWrrWWWwwwK",
        "wwwWWWWrrrrrrWWWWwwK",
    ),
    "oracle": (
        "kkkkkkkkkkkkkkkkkYkk",
        "kkYkmkkkkkkkkkkmkkkk",
        "kkkkmmkkmmmmkkmmkkkk",
        "kkkkmmmmmMMmmmmmkkkk",
        "kkkmmmmmmmmmmmmmmkkk",
        "kkkmmYYYmmmmYYYmmkkk",
        "kkkmYYkYYmmYYkYYmkkW",
        "kkkmYYkYYmmYYkYYmkkk",
        "kkkmmYYYmyymYYYmmkkk",
        "Wkkmmmmmmyymmmmmmkkk",
        "kkmMmmmmccccmmmmMmkk",
        "kkmMmmmcCCcccmmmMmkk",
        "kkmMMmcCCcccccmMMmkk",
        "kkmmMmccccccbcmMmmkk",
        "kkkmmmmccccbcmmmmkkk",
        "kkkkmyyyyyyyyyymkkkk",
    ),
}
_ASCII_FACES = {
    "rookie": (
        r"    .-----.     ",
        r"   /___R___\__  ",
        r" /|  o   o  |\  ",
        r"( |   (_)   | ) ",
        r" \|  \_|_/  |/  ",
        r"   \   U   /    ",
        r"    `-----'     ",
    ),
    "shark": (
        r"       /|       ",
        r"   .--' '---.   ",
        r"  /_________ \  ",
        r" | \##/ \##/  | ",
        r" | .--------. | ",
        r" | \/\/\/\/\/ | ",
        r"~~~~~~~~~~~~~~~~",
    ),
    "oracle": (
        r"*  |\_____/|  . ",
        r"   | _   _ |    ",
        r"  / (O) (O) \  *",
        r" |     V     |  ",
        r" |\   .-.   /|  ",
        r"  \\ ( * ) //   ",
        r"   '=======`    ",
    ),
}
_ASCII_INKS = {"rookie": Tone.KEY, "shark": Tone.LABEL, "oracle": Tone.STRONG}

TROPHY = (
    "kkkkkkkkkkk",
    "kkYYYYYYykk",
    "YYYWYYYYyyy",
    "YkYWYYYYyky",
    "YkYWYYYYyky",
    "YkYWYYYYyky",
    "kYYYYYYYyyk",
    "kkkYYYYykkk",
    "kkkkYYykkkk",
    "kkkkkYkkkkk",
    "kkkkkYkkkkk",
    "kkkkYYykkkk",
    "kkrrrrrrrkk",
    "kkrYYYYYrkk",
    "krrrrrrrrrk",
    "kkkkkkkkkkk",
)
_ASCII_TROPHY = (
    r"  _______  ",
    r"/|       |\ ",
    r"\|  No1  |/",
    r"  \     /  ",
    r"   `. .'   ",
    r"   _| |_   ",
    r"  [_____]  ",
)


def draw(part: Picture, area: Area, renderer: Renderer) -> list[Row]:
    look = renderer.look
    if part.name == "trophy":
        return trophy(area.left, look)
    if part.dice is None:
        caption = renderer.draw(Centered(part.caption), area)
        return [*face(part.name, area.left + 1, look), *caption]
    dice: Pieces = [(in_brackets(part.dice), Tone.STRONG)]
    if look.rich:
        dice = pieces_of(Tiles(part.dice), pictures=True)
    return [*face(part.name, area.left - 1, look, cropped=True), flow(area.left, *dice)]


@cache
def face(opponent: str, column: int, look: Look, cropped: bool = False) -> list[Row]:
    """An opponent's face. Cropped, it is two columns less on each side, and one row less."""
    if look.rich:
        picture = FACES[opponent]
        return pixels.drawn([row[2:-2] for row in picture[:-2]] if cropped else picture, column)
    at = column if cropped else column + 2
    rows: list[Row] = [((at, line, _ASCII_INKS[opponent]),) for line in _ASCII_FACES[opponent]]
    return rows if cropped else [(), *rows]


@cache
def trophy(column: int, look: Look) -> list[Row]:
    """A picture eleven columns wide. Mono goes without."""
    if look.rich:
        return pixels.drawn(TROPHY, column)
    return [((column, line.rstrip(), Tone.KEY),) for line in _ASCII_TROPHY] if look.color else []
