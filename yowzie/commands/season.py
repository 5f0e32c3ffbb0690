"""yowzie season: begin the boards and the ladder afresh, or list the seasons."""

import logging
from argparse import Namespace
from functools import partial

from yowzie.commands import Parser, add_action
from yowzie.commands.site import Site, open_site
from yowzie.errors import Problem
from yowzie.log import quoted
from yowzie.store import seasons, snapshots
from yowzie.store.boards import Season, Winner
from yowzie.store.names import tidy
from yowzie.store.results.seasons import seasons as every_season
from yowzie.terminal import glyphs

# It shares a bulletin's title bar with the BBS's name, the rules and the date.
LONGEST_NAME = 20

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    action = partial(add_action, parser.add_subparsers(dest="action", metavar="ACTION"))
    action("list", "list the seasons and their champions (the default)")
    start = action("start", "begin the boards and the ladder afresh")
    start.add_argument("name", metavar="NAME", nargs="?", help="of the new season")


def run(args: Namespace) -> None:
    if args.action == "start":
        name = "" if args.name is None else _typed_name(args.name)
        with open_site(args.config, making_it=bool(name)) as site:
            _start(site, name)
    else:
        with open_site(args.config) as site:
            _list(site.ask(every_season))


def _typed_name(typed: str) -> str:
    name = tidy(typed)
    if not glyphs.width(name):
        raise Problem("that name is empty; leave it out, and the season is known by its number")
    if max(len(name), glyphs.width(name)) > LONGEST_NAME:
        raise Problem(f"a season's name can be at most {LONGEST_NAME} characters wide")
    return name


def _start(site: Site, name: str) -> None:
    site.catch_up()
    number, name, began = site.db.writing(seasons.start, name)
    if began:
        log.info("season %d has begun, called %s", number, quoted(name))
        print(f"{name} has begun. Everybody keeps their games, badges and streaks.", flush=True)
    else:
        log.info("season %d is now called %s", number, quoted(name))
        print(f"Season {number} has no finished games, so it goes on, and is now called {name}.")
    snapshots.take_if_due(site.db)
    if began:
        _name_the_winners(site.ask(every_season)[1 - number])
    site.rewrite_bulletins()


def _name_the_winners(old: Season) -> None:
    if old.champion:
        (realm, name), best = old.champion.who.player, old.champion.figure
        log.info("%s (%s) won season %d, with %d", quoted(name), realm, old.number, best)
        print(f"The champion of {old.name} is {_described(old.champion)}.")
    else:
        log.info("season %d has no champion", old.number)
        print(f"{old.name} has no champion: none of its games counts for the best scores.")
    if old.ladder:
        print(f"Its ladder was led by {_described(old.ladder)}.")


def _described(winner: Winner) -> str:
    return f"{winner.who.player.with_via}, with {winner.figure}"


def _list(every: tuple[Season, ...]) -> None:
    if not every:
        print("This is the first season. `yowzie season start [NAME]` begins the next.")
        return
    columns = max(glyphs.width(name) for name in ("Season", *(each.name for each in every)))
    print(f"{'Season':{columns}}  Began       Ended       Champion")
    for each in every:
        won = _described(each.champion) if each.champion else "-"
        won += f"; ladder: {_described(each.ladder)}" if each.ladder else ""
        days = f"{each.began or '-'!s:10}  {each.ended or '-'!s:10}"
        print(f"{glyphs.pad(each.name, columns)}  {days}  {won}")
