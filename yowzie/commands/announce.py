"""yowzie announce: put the sysop's words on every menu, or list or take back those that are."""

import logging
import unicodedata
from argparse import Namespace
from functools import partial

from yowzie import dates
from yowzie.commands import Parser, how_many
from yowzie.commands.site import open_site
from yowzie.errors import Problem
from yowzie.log import quoted
from yowzie.store import announcements, snapshots
from yowzie.store.results import news
from yowzie.store.stories import LONGEST_ANNOUNCEMENT, Announcement
from yowzie.terminal import glyphs

USUAL_DAYS = 7

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="*", help="(default: list what is up)")
    days = partial(how_many, most=365)
    parser.add_argument("--days", metavar="N", type=days, help="for how long (default 7)")
    parser.add_argument("--remove", metavar="NUMBER", type=how_many, help="take one back")


def run(args: Namespace) -> None:
    if args.remove is not None and (args.text or args.days):
        raise Problem("give --remove by itself, with no text and no --days")
    if args.remove is not None:
        _remove(args)
    elif args.text or args.days:
        _add(args)
    else:
        _list(args)


def checked(typed: str) -> str:
    """The text of an announcement, with its spaces tidied. Raises Problem."""
    for char in typed:
        if not (char.isprintable() or char in glyphs.JOINERS or unicodedata.category(char) == "Zs"):
            raise Problem(f"an announcement is one line of plain text, so it cannot hold {char!a}")
    text = " ".join(typed.split())
    if not glyphs.width(text.strip(glyphs.JOINERS + " ")):
        raise Problem('there is nothing to announce; write it like: yowzie announce "Cup tonight"')
    if (length := max(len(text), glyphs.width(text))) > LONGEST_ANNOUNCEMENT:
        raise Problem(
            f"that takes {length} columns, and a menu has room for {LONGEST_ANNOUNCEMENT}"
        )
    return text


def _add(args: Namespace) -> None:
    text = checked(" ".join(args.text))
    with open_site(args.config, making_it=True) as site:
        if not (made := site.db.writing(announcements.add, text, args.days or USUAL_DAYS)):
            raise Problem(
                f"{announcements.MOST_AT_ONCE} announcements are up already; `yowzie announce`"
                " lists them, and --remove takes one back"
            )
        log.info("announcement %d is up until %s: %s", made.number, _until(made), quoted(text))
        print(f"Announcement {made.number} is on every menu until {_until(made)}.")
        if len(site.db.reading(news.announcements)) > 1:
            print("A menu shows the newest. The earlier ones are still at the top of the news.")
        print(f"To take it back: yowzie announce --remove {made.number}", flush=True)
        snapshots.take_if_due(site.db)


def _remove(args: Namespace) -> None:
    with open_site(args.config) as site:
        if not (removed := site.db.writing(announcements.remove, args.remove)):
            raise Problem(f"there is no announcement {args.remove}; `yowzie announce` lists them")
        log.info("announcement %d is taken back", removed.number)
        print(f"Took back announcement {removed.number}: {removed.text}", flush=True)
        snapshots.take_if_due(site.db)


def _list(args: Namespace) -> None:
    with open_site(args.config) as site:
        standing = site.db.reading(news.announcements)
    print("Number  Until       Text" if standing else "Nothing is announced.")
    for each in standing:
        print(f"{each.number:6}  {_until(each)}  {each.text}")


def _until(announcement: Announcement) -> str:
    return dates.day_of(announcement.until).isoformat()
