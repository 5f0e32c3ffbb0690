"""yowzie who: list the callers on every node and port."""

import json
from argparse import Namespace

from yowzie import dates
from yowzie.commands import Parser
from yowzie.commands.site import open_site
from yowzie.store import who
from yowzie.store.who import Present
from yowzie.terminal import glyphs


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> None:
    with open_site(args.config) as site:
        callers = site.db.reading(who.everyone)
    rows = [_row(present) for present in callers]
    if args.json:
        print(json.dumps(rows))
    elif not rows:
        print("Nobody is on.")
    else:
        lines = [("Player", "Where", "Minutes", "Doing")]
        for row, present in zip(rows, callers, strict=True):
            where = f"{present.way} {present.place}".strip()
            lines.append((str(row["name"]), where, str(row["minutes"]), present.doing.words))
        widths = [max(map(glyphs.width, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            print("  ".join(map(glyphs.pad, line, widths)).rstrip())


def _row(present: Present) -> dict[str, object]:
    player, node = present.player, present.place.removeprefix("node ")
    on_a_node = node != present.place and node.isdecimal()
    return {
        "name": player.name if player else "Guest",
        "via": player.realm if player else present.way,
        "guest": player is None,
        "node": int(node) if on_a_node else None,
        "address": None if on_a_node else present.place or None,
        "minutes": max(0, int(dates.now().timestamp()) - present.since) // 60,
        "doing": present.doing.words,
    }
