"""yowzie players. Every action is safe while callers are playing."""

from argparse import Namespace

from yowzie.commands.players import access, games, listing, rename
from yowzie.commands.players.desk import Desk
from yowzie.commands.site import open_site

_LOOKING = {"list": listing.players, "games": listing.games}
_CHANGING = {
    "clear-password": access.clear_password,
    "ban": access.ban,
    "unban": access.unban,
    "remove": games.remove,
    "restore": games.restore,
    "rename": rename.rename,
}


def run(args: Namespace) -> None:
    settings, folder = open_site(args.config)
    action = args.action or "list"
    if action in _CHANGING:
        folder.refuse_other_users()
    desk = Desk(settings, folder)
    for realm in args.via, getattr(args, "new_via", None):
        if realm and realm.tag:
            desk.refuse_strangers(realm)
    (_LOOKING | _CHANGING)[action](desk, args)
