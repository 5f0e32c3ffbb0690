"""The boards as one web page that needs no other file.

It suits a strict Content-Security-Policy: it has no script and no style attribute, and the text of
its one <style> element is exactly STYLE.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from yowzie.reports import cup as cup_parts
from yowzie.reports.boards import about, dateline, table_of, title_of, what_counts
from yowzie.store.boards import TOP, Board
from yowzie.store.cup import Cup
from yowzie.ui.html import table
from yowzie.ui.html.markup import escaped, inline
from yowzie.ui.parts import Table
from yowzie.ui.text import Text

STYLE = """
:root { color-scheme: dark; }
* { box-sizing: border-box; }
body {
  margin: 0; background: #0d1024; color: #e4e6f7; line-height: 1.4;
  font-family: system-ui, sans-serif; -webkit-text-size-adjust: 100%;
}
header {
  padding: 1.75rem 1rem 1.5rem; text-align: center; color: #fff;
  background: radial-gradient(ellipse at top, #15803d, #0a4422);
  border-bottom: .5rem solid #8a4f16;
}
header svg { width: 15rem; max-width: 80%; }
header rect { fill: #f4f1e8; }
header circle { fill: #14161f; }
h1 {
  margin: .25rem 0; font: 800 clamp(2.25rem, 11vw, 3.75rem)/1.1 ui-monospace, monospace;
  letter-spacing: .18em; text-indent: .18em; color: #ffd23f; text-shadow: .06em .06em #b3261e;
}
header p { margin: .25rem 0 0; overflow-wrap: anywhere; }
.host { font-size: 1.25rem; font-weight: 600; }
nav { display: flex; flex-wrap: wrap; justify-content: center; gap: .5rem; padding: 1rem .75rem 0; }
nav a {
  padding: .6875rem .875rem; border: 1px solid #30366a; border-radius: 2rem;
  color: #5fdcf2; text-decoration: none;
}
nav a:hover, nav a:focus-visible { background: #20254c; }
main {
  display: flex; flex-wrap: wrap; justify-content: center; gap: 1rem;
  max-width: 74rem; margin: 0 auto; padding: 1rem .5rem 2rem;
}
section {
  flex: 1 1 28rem; min-width: 0; max-width: 36rem; padding: 1rem .75rem;
  background: #181c3a; border: 1px solid #30366a; border-radius: .75rem;
}
h2 { margin: 0; color: #ffd23f; font: 700 1.25rem ui-monospace, monospace; }
section p { margin: .25rem 0 .75rem; color: #a6abd8; font-size: .875rem; }
section .empty { margin: 1.5rem 0; color: inherit; font-size: 1rem; text-align: center; }
.table { container-type: inline-size; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .45rem; text-align: right; white-space: nowrap; }
thead th { color: #5fdcf2; font-size: .75rem; border-bottom: 1px solid #30366a; }
tbody tr:nth-child(even) { background: #20254c; }
.stretch { width: 100%; text-align: left; white-space: normal; overflow-wrap: anywhere; }
tbody .stretch { font-weight: 500; }
.stretch + td { font-weight: 700; }
bdi { display: inline-block; max-width: 100%; overflow: hidden; vertical-align: bottom; }
.details { display: none; color: #a6abd8; font-size: .75rem; font-weight: 400; }
.details > span { display: inline-block; margin-right: .6em; }
.key { color: #ffd23f; }
.strong { color: #fff; }
.bronze { color: #f0a868; }
@container (max-width: 27rem) {
  .minor { display: none; }
  .details { display: block; }
}
"""

# Where the pips of a 6 are, on a die 40 wide.
_PIPS = [(x, y) for x in (12, 28) for y in (10, 20, 30)]
_TILTS = (-9, 5, -3, 8, -5)


class _Section(NamedTuple):
    anchor: str
    title: str
    note: str  # as HTML
    rows: Table | Text


def scores_page(board_name: str, boards: Sequence[Board], cup: Cup | None, most: int = TOP) -> str:
    """The whole page. It is all ASCII, so no pipe or web server can get its encoding wrong."""
    title = f"Yowzie scores: {board_name}" if board_name else "Yowzie scores"
    sections = [*map(_of_a_board, boards), *(_of_the_cup(cup, most) if cup else ())]
    links = (f'<a href="#{each.anchor}">{each.title}</a>' for each in sections)
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escaped(title)}</title>",
        f"<style>{STYLE}</style>",
        "</head>",
        "<body>",
        f"<header>{_five_sixes()}<h1>YOWZIE</h1>",
        f'<p class="host">{escaped(board_name)}</p>' if board_name else "",
        f"<p>{escaped(dateline(boards))}</p></header>",
        f"<nav>{''.join(links)}</nav>" if sections[1:] else "",
        "<main>",
        *map(_written, sections),
        "</main>",
        "</body>",
        "</html>",
    ]
    return "\n".join(filter(None, lines)).encode("ascii", "xmlcharrefreplace").decode()


def _five_sixes() -> str:
    pips = "".join(f'<circle cx="{x}" cy="{y}" r="3.6"/>' for x, y in _PIPS)
    dice = (
        f'<g transform="translate({5 + 50 * number} 5) rotate({tilt} 20 20)">'
        f'<rect width="40" height="40" rx="7"/>{pips}</g>'
        for number, tilt in enumerate(_TILTS)
    )
    return f'<svg viewBox="0 0 250 50" aria-hidden="true">{"".join(dice)}</svg>'


def _of_a_board(board: Board) -> _Section:
    note = escaped(f"{about(board)} {what_counts(board)}".strip())
    return _Section(board.kind, title_of(board), note, table_of(board))


def _of_the_cup(cup: Cup, most: int) -> list[_Section]:
    state, champions = inline(cup_parts.state(cup)), cup_parts.champions(cup.titles[:most])
    return [
        _Section("cup", cup_parts.heading(cup), state, cup_parts.standings(cup, most=most)),
        _Section("cup_champions", cup_parts.CHAMPIONS, escaped(cup_parts.ABOUT), champions),
    ]


@lru_cache(maxsize=16)  # most games change few of the boards
def _written(section: _Section) -> str:
    anchor, title, note, rows = section
    if isinstance(rows, Table):
        body = table.render(rows)
    else:
        body = f'<p class="empty">{escaped(rows.text)}</p>'
    return f'<section id="{anchor}"><h2>{title}</h2><p>{note}</p>\n{body}</section>'
