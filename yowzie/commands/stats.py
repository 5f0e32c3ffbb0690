"""yowzie stats: calls, players and games, by day and by way in."""

import json
from argparse import Namespace
from datetime import date, timedelta
from typing import Any

from yowzie import dates
from yowzie.commands import Parser, how_many
from yowzie.commands.site import open_site
from yowzie.store import visits
from yowzie.store.database import Database
from yowzie.words import count


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--days", metavar="N", type=how_many, default=30, help="(default 30)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> None:
    with open_site(args.config) as site:
        last = dates.today()
        stats = site.db.reading(_stats, last - timedelta(args.days - 1), last)
    if args.json:
        print(json.dumps(stats))
    elif not stats["days"]:
        print(f"There have been no calls in {count(args.days, 'day')}.")
    else:
        print("Day         Way        Calls  Players    Games")
        for day in stats["days"]:
            _print_rows(day["day"], day)
        _print_rows("Total", stats)


def _stats(db: Database, first: date, last: date) -> dict[str, Any]:
    days = visits.days_with_calls(db, first, last)
    by_day = [{"day": str(day), **_counts(db, day, day)} for day in days]
    return {"first": str(first), "last": str(last), **_counts(db, first, last), "days": by_day}


def _counts(db: Database, first: date, last: date) -> dict[str, Any]:
    in_all, by_way = visits.counted(db, first, last)
    return {**in_all._asdict(), "ways": {way: each._asdict() for way, each in by_way.items()}}


def _print_rows(label: str, counts: dict[str, Any]) -> None:
    for way, each in *counts["ways"].items(), ("all", counts):
        print(f"{label:10}  {way:8} {each['calls']:7}  {each['players']:7}  {each['games']:7}")
