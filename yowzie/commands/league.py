"""yowzie league: list, add or remove the BBSes that may send their callers here.

A server that is running heeds each change from its next call on.
"""

import logging
import secrets
from argparse import Namespace
from functools import partial
from string import ascii_letters, digits

from yowzie.commands import Parser, add_action
from yowzie.commands.entries import SYNCHRONET_LIMIT
from yowzie.commands.site import open_site
from yowzie.config import Config
from yowzie.config.values import BOARD_NAME, SECRET_LENGTH, Server
from yowzie.errors import Problem
from yowzie.game import bulletin_files
from yowzie.store import league, snapshots, who
from yowzie.store.names import TAG_RULE, Realm

# These say where to listen, and not what the world calls this machine.
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_NO_NAMES = ("0.0.0.0", "::", *_LOOPBACK)

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    action = partial(add_action, parser.add_subparsers(dest="action", metavar="ACTION"))
    action("list", "list the BBSes (the default)")
    add = action("add", "add a BBS, or renew its secret")
    add.add_argument("tag", metavar="TAG", help="2 to 8 letters or digits")
    add.add_argument("--name", help="its full name")
    action("remove", "refuse a BBS's calls from now on").add_argument("tag", metavar="TAG")


def run(args: Namespace) -> None:
    if args.action == "add":
        _add(args)
    elif args.action == "remove":
        _remove(args)
    else:
        _list(args)


def _add(args: Namespace) -> None:
    realm, name = _realm(args.tag), _full_name(args.name)
    secret = "".join(secrets.choice(ascii_letters + digits) for _ in range(SECRET_LENGTH))
    with open_site(args.config, making_it=True) as site:
        renewed = site.db.writing(league.add, realm, name, secret)
        act = "has a new secret for" if renewed else "is added to"
        log.info("%s %s the league", realm.tag, act)
        if renewed:
            print(f"Renewed {realm.tag}. Its old secret is refused from now on.")
        else:
            print(f"Added {realm.tag}. Its callers play as alias{realm.suffix}.")
        print(f"Secret: {secret}")
        print("Give it to that BBS's sysop alone. It is not stored, so it cannot be shown again.\n")
        print(_entries(site.settings, secret), flush=True)
        site.rewrite_bulletins()
        snapshots.take_if_due(site.db)


def _remove(args: Namespace) -> None:
    realm = _realm(args.tag)
    with open_site(args.config) as site:
        if not site.db.writing(league.remove, realm):
            raise Problem(f"the league has no BBS tagged {realm.tag}; see `yowzie league list`")
        log.info("%s is removed from the league", realm.tag)
        print(
            f"Removed {realm.tag}. Its new calls are refused;"
            " its players' games stay on the boards."
        )
        site.rewrite_bulletins()
        snapshots.take_if_due(site.db)
        if not site.db.reading(league.members):
            bulletin_files.withdraw_the_leagues(site.settings)


def _list(args: Namespace) -> None:
    with open_site(args.config) as site:
        members, callers = site.db.reading(league.members), site.db.reading(who.everyone)
    if not members:
        print("The league has no BBSes yet; see `yowzie league add`.")
        return
    realms = [present.player.realm for present in callers if present.player]
    print("Tag       On now  Secret made  Name")
    for realm, name, _, day in members:
        print(f"{realm.tag:8}  {realms.count(realm):6}  {day}   {name}".rstrip())


def _realm(tag: str) -> Realm:
    try:
        return Realm.tagged(tag.strip())
    except ValueError:
        raise Problem(TAG_RULE) from None  # which does not quote it: it may be a secret


def _full_name(typed: str | None) -> str | None:
    try:
        return None if typed is None else str(BOARD_NAME.read(typed))
    except ValueError:
        raise Problem(f"--name must be {BOARD_NAME.allowed}") from None


def _entries(settings: Config, secret: str) -> str:
    """What the sysop of another BBS enters to send callers here, for each BBS program.

    None has a placeholder for the alias: the BBS would parse what its user had put there.
    """
    bound, port = settings.address_of("rlogin_port") or (settings.host, 0)
    host = "HOST" if bound in _NO_NAMES else bound
    server = str(Server(host, port)) if port else f"{host}:PORT"
    lines = [
        f"Synchronet: an online program's Command Line, of {SYNCHRONET_LIMIT} characters at most",
        f"  ?rlogin {server} -q -C -c {secret} -m TG_RLOGINSWAP|TG_PASSTHRU",
        "  with Pause After Execution: Yes",
        "",
        "Mystic, ENiGMA 1/2, WWIV, Talisman or any other: `yowzie door PATH --league`, with",
        "  [league]",
        f"  server = {server}",
        f"  secret = {secret}",
        "",
    ]
    if host == "HOST":
        lines.append("For HOST, put the name or address by which that BBS reaches this machine.")
    if not port:
        lines.append("For PORT, set [server] rlogin_port in door.cfg, such as to 5513.")
    if bound in _LOOPBACK:
        opened = f"0.0.0.0:{port or 5513}"
        lines.append(f"Other machines can call only once rlogin_port is {opened}, or the like.")
    lines.append("RLogin is not encrypted. The secret lets anyone play as any user of that BBS.")
    return "\n".join(lines)
