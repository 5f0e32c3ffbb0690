"""yowzie players erase: remove a person for good, and give their games an anonymous name."""

import logging
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from yowzie.commands.players.admin import PlayerAdmin, in_full, is_a_key
from yowzie.commands.site import Site, open_site, with_nobody_on
from yowzie.config import Config
from yowzie.errors import Problem, printable
from yowzie.log import quoted
from yowzie.store import erasing, players, snapshots
from yowzie.store.database import Database
from yowzie.store.folder import Folder
from yowzie.store.names import Player, fold

log = logging.getLogger(__name__)


def erase(args: Namespace) -> None:
    with open_site(args.config) as site:  # which imports an earlier release's files
        settings, folder = site.settings, site.db.folder
        _the_one_named(site, args)
    with with_nobody_on(folder), closing(Database(folder, folder.database)) as db:
        db.share(synced=True)
        player = _the_one_named(Site(settings, db), args)
        was_banned = db.reading(players.is_banned, player)
        anonymous = erasing.erase(folder, db, player, partial(_publish, settings))
    # Without the old name, or the log would tell whose the games were.
    log.info("a player is erased, and is now %s", quoted(anonymous.alias, anonymous.realm.suffix))
    print(f"Erased {player.with_via}. Their games stay, under the name {anonymous.name}.")
    print("Their name is free again" + (", and no longer banned." if was_banned else "."))
    print("These may still name them:")
    for path in _other_copies(settings, folder):
        print(printable(f"  {path}"))
    print("  what other players said; see `yowzie talk`")
    print("  your backups, copies of the bulletins, and a BBS's or proxy's logs")


def _the_one_named(site: Site, args: Namespace) -> Player:
    player = PlayerAdmin(site).find(args.name, args.via)
    # Other commands take a near spelling. Run twice, this one would then erase two people.
    if not is_a_key(args.name) and fold(in_full(args.name, args.via)) != fold(player.name):
        raise Problem(f"give the name exactly; did you mean {player.name!r} --via {player.realm}?")
    return player


def _publish(settings: Config, db: Database) -> None:
    site = Site(settings, db)
    site.catch_up()
    site.rewrite_bulletins()


def _other_copies(settings: Config, folder: Folder) -> Iterator[Path]:
    """The files that Yowzie has left about, and does not edit."""
    if settings.log:
        logs = settings.log.parent.glob("*")
        yield from sorted(p for p in logs if settings.log.name in (p.name, p.stem))
    for pattern in folder.imported.name, "yowzie.db.damaged-*", "yowzie.db-version-*":
        yield from sorted(folder.path.glob(pattern))
    yield from snapshots.not_ours(folder)
    if settings.file:
        yield from sorted(settings.file.parent.glob("before-restore-*"))
