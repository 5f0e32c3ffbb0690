"""The lettering, the portraits and the sysop's art, in SVG."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from yowzie.terminal.art import Art
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.strokes import cells
from yowzie.ui.fixed import lettering, portraits
from yowzie.ui.html.markup import escaped, tag

# A PC's sixteen colors, in the order of a terminal's inks.
_PALETTE = (
    *("#000", "#a00", "#0a0", "#a50", "#00a", "#a0a", "#0aa", "#aaa"),
    *("#555", "#f55", "#5f5", "#ff5", "#55f", "#f5f", "#5ff", "#fff"),
)
_PIXEL_COLORS = dict(zip("krgybmcwKRGYBMCW", _PALETTE, strict=True))
_FLAME = "#fff3a3", "#ffd84a", "#ffab38", "#ff7a3d", "#f5484f"
_DIE_FOR_AN_O = tag("rect", x=13, width=10, height=10, rx=2, fill="#fffdf5") + "".join(
    tag("circle", cx=18 + x, cy=5 + y, r=1.05, fill="#14172e")
    for x, y in ((-2.5, -2.5), (2.5, -2.5), (0, 0), (-2.5, 2.5), (2.5, 2.5))
)
# Narrower art could not be read, so on a phone it scrolls sideways.
_LEAST_COLUMN_PIXELS = 7
# A cell of art is 2 wide and 4 high. For each block: its left, top, width, height and opacity.
_BLOCKS = {
    "█": (0, 0, 2, 4, 1.0),
    "▓": (0, 0, 2, 4, 0.75),
    "▒": (0, 0, 2, 4, 0.5),
    "░": (0, 0, 2, 4, 0.25),
    "▀": (0, 0, 2, 2, 1.0),
    "▄": (0, 2, 2, 2, 1.0),
    "▌": (0, 0, 1, 4, 1.0),
    "▐": (1, 0, 1, 4, 1.0),
}


@cache
def word(text: str) -> str:
    """YOWZIE or NEWS in flaming letters. Any other word is plain text."""
    shape = {"YOWZIE": lettering.LOGO, "NEWS": lettering.NEWS}.get(text)
    if shape is None:
        return tag("strong", escaped(text), "word")
    rows = [
        row.replace("#", str(number * len(_FLAME) // len(shape)))
        for number, row in enumerate(shape)
    ]
    shapes = _paths(rows, {str(number): color for number, color in enumerate(_FLAME)})
    shapes += _DIE_FOR_AN_O if shape is lettering.LOGO else ""
    return _svg(shapes, len(shape[0]), len(shape), "word", role="img", aria_label=text.capitalize())


@cache
def picture(name: str) -> str:
    """The trophy, or a computer opponent's face."""
    if name == "trophy":
        rows = [row.replace("k", ".") for row in portraits.TROPHY]
    else:
        rows = list(portraits.FACES[name])
    return _svg(_paths(rows, _PIXEL_COLORS), len(rows[0]), len(rows), "", aria_hidden="true")


@lru_cache(maxsize=1)
def art(drawing: Art) -> str:
    """ANSI art. Blocks are shapes, so that they join whatever the font."""
    backgrounds: dict[tuple[int, float], list[str]] = defaultdict(list)
    blocks: dict[tuple[int, float], list[str]] = defaultdict(list)
    texts = []
    for y, row in enumerate(drawing.rows):
        letters: dict[int, list[tuple[int, str]]] = defaultdict(list)
        x = 0
        for (char, ink), run in groupby(cells(row, False, Charset.UTF8, drawing.columns)):
            count, color, background = len(list(run)), ink & 15, ink >> 4 & 15
            if background:
                backgrounds[background, 1].append(_rectangle(2 * x, 4 * y, 2 * count, 4))
            if char in _BLOCKS:
                left, top, width, height, opacity = _BLOCKS[char]
                starts, width = (range(x, x + count), 1) if width == 1 else ([x], 2 * count)
                blocks[color, opacity] += (
                    _rectangle(2 * start + left, 4 * y + top, width, height) for start in starts
                )
            elif char.strip():
                letters[color] += ((2 * column, char[0]) for column in range(x, x + count))
            x += count
        for color, placed in letters.items():
            places, text = " ".join(str(at) for at, _ in placed), "".join(c for _, c in placed)
            texts.append(tag("text", escaped(text), x=places, y=4 * y + 3, fill=_PALETTE[color]))
    paths = (
        tag("path", d="".join(outline), fill=_PALETTE[color], opacity=opacity)
        for (color, opacity), outline in (*backgrounds.items(), *blocks.items())
    )
    size = 2 * drawing.columns, 4 * len(drawing.rows)
    least = str(_LEAST_COLUMN_PIXELS * drawing.columns)
    shapes = "".join([*paths, *texts])
    svg = _svg(shapes, *size, "art", least, role="img", aria_label="Welcome")
    return tag("div", svg, "art-frame", tabindex=0)


def _paths(rows: Sequence[str], colors: dict[str, str]) -> str:
    """A path for each color of a picture that has a letter for each pixel."""
    outlines: dict[str, str] = defaultdict(str)
    for y, row in enumerate(rows):
        x = 0
        for letter, run in groupby(row):
            length = len(list(run))
            if letter in colors:
                outlines[colors[letter]] += _rectangle(x, y, length, 1)
            x += length
    return "".join(tag("path", d=outline, fill=color) for color, outline in outlines.items())


def _rectangle(x: int, y: int, width: int, height: int) -> str:
    return f"M{x} {y}h{width}v{height}h-{width}z"


def _svg(
    shapes: str, width: int, height: int, classes: str, pixels: str = "100%", **attributes: str
) -> str:
    box = f"0 0 {width} {height}"
    return tag("svg", shapes, f"pixels {classes}".strip(), viewBox=box, width=pixels, **attributes)
