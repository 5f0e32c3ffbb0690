"""yowzie players. Every action but `erase` is safe while callers are playing."""

from argparse import SUPPRESS, Namespace
from typing import Any

from yowzie.commands import Parser, add_action
from yowzie.commands.players import access, erase, games, listing, rename
from yowzie.commands.players.admin import REALMS, PlayerAdmin, typed_realm
from yowzie.commands.site import open_site
from yowzie.store import snapshots

_ACTIONS = {
    "list": listing.players,
    "games": listing.games,
    "clear-password": access.clear_password,
    "ban": access.ban,
    "unban": access.unban,
    "remove": games.remove,
    "restore": games.restore,
    "rename": rename.rename,
}


def add_arguments(parser: Parser) -> None:
    realm: dict[str, Any] = {"metavar": REALMS, "type": typed_realm}
    # These are for the default action. An action's own flags must not put them back to a default.
    parser.add_argument("--via", **realm, help=SUPPRESS)
    parser.add_argument("--keys", action="store_true", help=SUPPRESS)
    actions = parser.add_subparsers(dest="action", metavar="ACTION")

    def action(name: str, about: str, *names: str) -> Parser:
        added = add_action(actions, name, about)
        for each in names:
            added.add_argument(each, metavar=each.upper())
        about_via = "for a shared name" if names else "only these"
        added.add_argument("--via", **realm, default=SUPPRESS, help=about_via)
        return added

    action("list", "list the players (the default)").add_argument(
        "--keys",
        action="store_true",
        default=SUPPRESS,
        help="show a key to give for a name that you cannot type",
    )
    action("games", "list a player's games, with their ids and luck", "name").add_argument(
        "--json", action="store_true", help="print all that is kept about the player, to give them"
    )
    action("erase", "remove a person for good; their games get an anonymous name", "name")
    action("clear-password", "end a player's password and devices, and print a code", "name")
    action("ban", "keep a player out, and end their call", "name")
    action("unban", "let a banned player back", "name")
    action("rename", "rename a player, or merge two", "old", "new").add_argument(
        "--new-via", **realm, help="how NEW calls (default: as OLD does)"
    )
    for name, about in (
        ("remove", "take a player's games so far off the boards"),
        ("restore", "put a player's removed games back"),
    ):
        action(name, about, "name").add_argument(
            "--game", metavar="ID", action="append", help="only this game; can be repeated"
        )


def run(args: Namespace) -> None:
    action = args.action or "list"
    if action == "erase":
        erase.erase(args)
        return
    with open_site(args.config, making_it=action == "ban") as site:
        admin = PlayerAdmin(site)
        for realm in args.via, getattr(args, "new_via", None):
            if realm and realm.tag:
                admin.refuse_strangers(realm)
        _ACTIONS[action](admin, args)
        if action in ("ban", "unban"):
            site.rewrite_bulletins()
        if action not in ("list", "games"):
            snapshots.take_if_due(site.db)
