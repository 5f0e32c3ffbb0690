"""yowzie unblock: let an address or a network back."""

import logging
from argparse import Namespace

from yowzie.commands import Parser
from yowzie.commands.block import typed_network
from yowzie.commands.site import open_site
from yowzie.errors import Problem
from yowzie.store import blocks, snapshots

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("address", metavar="ADDRESS")


def run(args: Namespace) -> None:
    network = typed_network(args.address)
    name = blocks.spelled(network)
    with open_site(args.config) as site:
        removed = site.db.writing(blocks.remove, network)
        wider = " and ".join(map(blocks.spelled, site.db.reading(blocks.around, network)))
        if not removed and wider:
            raise Problem(f"{name} is blocked as a part of {wider}; unblock that")
        if not removed:
            raise Problem(f"{name} is not on the list; see `yowzie block`")
        log.info("%s is no longer blocked", name)
        but = f", but it is still kept out as a part of {wider}" if wider else ""
        print(f"Unblocked {name}{but}.", flush=True)
        snapshots.take_if_due(site.db)
