"""Keeps players' text from being taken for a display code by a BBS that passes it on.

Hosts act on @-codes such as @CLS@ and @X1F, and on pipe codes such as |07, in what a door sends.
"""

import re
from functools import lru_cache

from yowzie.terminal.canvas import Canvas, Row, Tile
from yowzie.terminal.printer import Sheet

# With the forms that a terminal which lacks them is sent the plain sign for. Our own frames and
# drawings have only a space, a slash or an underscore after one, which begins no code.
_CODES = re.compile(r"[@|│║↕↨\uff20\ufe6b\uff5c](?=[^\s\\/_])")


def defused(text: str) -> str:
    return _CODES.sub("_", text)


def defused_canvas(canvas: Canvas) -> Canvas:
    background, tiles = map(_defused_row, canvas.background), map(_defused_tile, canvas.tiles)
    return Canvas(tuple(background), canvas.cursor, canvas.columns, tuple(tiles))


def defused_sheet(sheet: Sheet) -> Sheet:
    paragraphs = [each._replace(text=defused(each.text)) for each in sheet.paragraphs]
    return Sheet(paragraphs, defused(sheet.prompt), defused(sheet.entry), defused(sheet.message))


@lru_cache(maxsize=4096)
def _defused_tile(tile: Tile) -> Tile:
    rows = [_defused_row(row) for row in tile.rows]
    return tile if rows == tile.rows else Tile(tile.top, tile.left, rows)


@lru_cache(maxsize=1024)
def _defused_row(row: Row) -> Row:
    return tuple((column, defused(text), ink) for column, text, ink in row)
