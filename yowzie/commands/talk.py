"""yowzie talk: show what has lately been said at the tables."""

from argparse import Namespace

from yowzie.commands import Parser, how_many
from yowzie.commands.players.admin import REALMS, PlayerAdmin, typed_realm
from yowzie.commands.site import open_site
from yowzie.errors import Problem
from yowzie.store import table_status, talk
from yowzie.store.database import Database
from yowzie.store.names import tidy
from yowzie.terminal import glyphs
from yowzie.terminal.glyphs import Charset


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--player", metavar="NAME", help="only what this player said")
    parser.add_argument("--via", metavar=REALMS, type=typed_realm, help="for a shared name")
    parser.add_argument("--table", metavar="ID", help="only at this table; its link will do")
    parser.add_argument("--lines", metavar="N", type=how_many, default=50, help="(default 50)")


def run(args: Namespace) -> None:
    if args.via and args.player is None:
        raise Problem("--via tells apart players who share a name, so it needs --player")
    with open_site(args.config) as site:
        player = None if args.player is None else PlayerAdmin(site).find(args.player, args.via)
        table = None if args.table is None else site.db.reading(_table_meant, args.table)
        remarks = site.db.reading(talk.latest, player, table, args.lines)
    if not remarks:
        print("Nothing has been said.")
    for at, table, player, text in remarks:
        line = f"{at.astimezone():%Y-%m-%d %H:%M}  {table}  {player.with_via}: {text}"
        print(glyphs.shown(line, Charset.UTF8))


def _table_meant(db: Database, typed: str) -> str:
    """The id of a table, from that or from its link."""
    table = tidy(typed).lower().rstrip("/").rpartition("/")[2]
    if not table_status.exists(db, table):
        raise Problem(f"there is no table {table[:60]!r}; `yowzie talk` shows each line's table")
    return table
