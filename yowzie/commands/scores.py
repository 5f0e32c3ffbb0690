"""yowzie scores: print the boards as text, ANSI, JSON or HTML."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import date

from yowzie.commands import AS_SET, Parser
from yowzie.commands.site import Site, open_site
from yowzie.reports.bulletins import every_board
from yowzie.reports.scores_json import scores_json
from yowzie.reports.scores_page import scores_page
from yowzie.rules.rule_sets import RULE_SETS
from yowzie.store import cups, score_file
from yowzie.store.boards import EVERY_ROW, THE_TOP, TOP, Board, time_asked_of
from yowzie.store.cup import Cup
from yowzie.terminal.document import as_line
from yowzie.terminal.glyphs import Charset


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--format", choices=("text", "ansi", "json", "html"), default="text")
    parser.add_argument("--month", metavar="YYYY-MM", type=_month, help="that month's board")
    parser.add_argument("--day", metavar="YYYY-MM-DD", type=_day, help="that day's daily dice")
    parser.add_argument("--all", action="store_true", help="every row, and not just the top ten")
    parser.add_argument("--rules", choices=RULE_SETS, type=str.lower, help=AS_SET)


def _month(text: str) -> date:
    return _date(f"{text.strip()}-01", f"{text[:60]!r} is no month; write it like 2026-11")


def _day(text: str) -> date:
    return _date(text.strip(), f"{text[:60]!r} is no day; write it like 2026-11-03")


def _date(text: str, complaint: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).isoformat() == text:  # it also takes week numbers
            return day
    raise ArgumentTypeError(complaint)


def run(args: Namespace) -> None:
    rows, most = (EVERY_ROW, sys.maxsize) if args.all else (THE_TOP, TOP)
    with open_site(args.config) as site:
        settings = site.settings = site.settings._replace(rules=args.rules or site.settings.rules)
        boards, skipped = site.ask(
            lambda boards: (
                boards.every_board(rows, args.month, args.day),
                score_file.skipped(boards.db),
            )
        )
        cup = _cup_of(site, args.day) if settings.cup else None
    shown = _asked_for(boards, args), None if args.month or args.day else cup
    if args.format == "json":
        print(json.dumps(scores_json(boards, cup, most)))
    elif args.format == "html":
        print(scores_page(settings.board_name, *shown, most))
    else:
        charset = Charset.UTF8 if sys.stdout.encoding.lower() == "utf-8" else Charset.ASCII
        for row in every_board(settings.board_name, *shown, for_a_host=False, most=most):
            print(as_line(row, charset, color=args.format == "ansi"))
    if skipped:
        number, fault = next(iter(skipped.items()))
        print(
            f"yowzie: lines skipped in scores.jsonl: {len(skipped)} (line {number} {fault.value});"
            " see yowzie check",
            file=sys.stderr,
        )


def _cup_of(site: Site, day: date | None) -> Cup:
    """The cup of this week or of some day's, after ending any round that is due."""
    site.end_any_cup_round()
    return site.db.reading(cups.load, day)


def _asked_for(boards: list[Board], args: Namespace) -> list[Board]:
    """The boards that --month and --day name, or else all of them."""
    return [board for board in boards if time_asked_of(board.kind, args.month, args.day)] or boards
