"""yowzie block: keep an address or a network off every port, or list those that are."""

import logging
from argparse import Namespace

from yowzie.commands import Parser
from yowzie.commands.site import open_site
from yowzie.errors import Problem
from yowzie.store import blocks, snapshots

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    about = "an address or a network, such as 192.0.2.7 or 192.0.2.0/24 (default: list them)"
    parser.add_argument("address", metavar="ADDRESS", nargs="?", help=about)


def run(args: Namespace) -> None:
    if args.address is None:
        _list(args)
        return
    network = typed_network(args.address)
    name = blocks.spelled(network)
    with open_site(args.config, making_it=True) as site:
        if not site.db.writing(blocks.add, network):
            print(f"{name} is blocked already.")
            return
        log.info("%s is blocked", name)
        print(f"Blocked {name} on every port. Any call from there ends now.", flush=True)
        snapshots.take_if_due(site.db)


def typed_network(text: str) -> blocks.Network:
    """The network that the sysop means. Raises Problem."""
    try:
        return blocks.parse(text)
    except ValueError:
        raise Problem(
            f"{text[:60]!r} is no address or network; write it like 192.0.2.7, 192.0.2.0/24 or"
            " 2001:db8::/48 (for a name, see `yowzie players ban`)"
        ) from None


def refuse_as_a_name(text: str) -> None:
    """Raise Problem if what was given for a player's name is an address or a network."""
    try:
        name = blocks.spelled(blocks.parse(text))
    except ValueError:
        return
    raise Problem(f"that is an address, not a name; to keep it out, run `yowzie block {name}`")


def _list(args: Namespace) -> None:
    with open_site(args.config) as site:
        blocked = site.db.reading(blocks.everything)
    print("Since       Blocked" if blocked else "No address is blocked.")
    for network, since in blocked.items():
        print(f"{since}  {blocks.spelled(network)}")
