"""yowzie serve: take calls on the network ports until a signal says to stop."""

import asyncio
import gc
import logging
import pkgutil
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from importlib import import_module
from itertools import chain
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue
from typing import Any

from yowzie import config, features, log, ui
from yowzie.coach.turn import Turn
from yowzie.commands import Parser
from yowzie.commands.faults import host_faults, path_faults, port_faults, ssh_faults, tls_faults
from yowzie.commands.site import say_where_scores_are
from yowzie.commands.ways_in import how_to_call
from yowzie.config import values
from yowzie.config.address import misspelling
from yowzie.errors import Problem
from yowzie.game.services import Services
from yowzie.hosts.net.server import Listener, Server
from yowzie.rules.card import Card
from yowzie.store import lock
from yowzie.store.folder import Folder
from yowzie.store.opening import Opened, open_database
from yowzie.system import allow_many_files, on_stop_signal

# Lines that may wait for a slow disk. Beyond that they are dropped.
_LOG_BACKLOG = 10_000


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--host", metavar="H", help="where to listen (default: as in door.cfg)")
    for port in config.PORTS:
        parser.add_argument(port.flag, metavar="[H:]N", type=_listen, help=port.flag_help)


def _listen(text: str) -> config.PortSetting:
    try:
        setting: config.PortSetting = config.LISTEN.read(text)
    except ValueError:
        raise ArgumentTypeError(f"must be {config.LISTEN.allowed}") from None
    return setting


def run(args: Namespace) -> None:
    settings = config.load(args.config)
    if args.host and (wrong := misspelling(args.host, "--host {}", " --port {}")):
        raise Problem(f"--host {wrong}")
    if not args.host and (fault := next(host_faults(settings), None)):
        raise Problem(fault)
    settings = _with_flags(settings, args)
    if fault := next(chain(port_faults(settings), tls_faults(settings)), None):
        raise Problem(fault)
    say_where_scores_are(settings)
    Folder(settings.directory).prepare()
    if fault := next(path_faults(settings), None) or next(ssh_faults(settings), None):
        raise Problem(fault)
    allow_many_files()
    lines: Queue[logging.LogRecord] = Queue(_LOG_BACKLOG)
    writer = QueueListener(lines, log.SharedFile(settings.log, settings.directory))
    log.send_to(QueueHandler(lines))
    writer.start()
    try:
        opened = lock.waiting(lambda: open_database(Folder(settings.directory), settings.time_zone))
        asyncio.run(_serve(settings, opened))
    finally:
        with suppress(Full):
            writer.stop()


def make_listeners(server: Server) -> dict[config.Port, Listener]:
    """A listener for each port that the settings turn on."""
    settings = server.services.config
    wanted = (port for port in config.PORTS if getattr(settings, port.setting) is not None)
    return {port: pkgutil.resolve_name(port.listener)(server) for port in wanted}


def _with_flags(settings: config.Config, args: Namespace) -> config.Config:
    """The settings as the flags change them. A number alone leaves a port at its own address."""
    flags: dict[str, Any] = {"host": args.host or settings.host}
    for key in (port.setting for port in config.PORTS):
        flag, was = getattr(args, key), getattr(settings, key)
        if isinstance(flag, int) and isinstance(was, values.Server):
            flag = was._replace(port=flag)
        flags[key] = was if flag is None else flag
    return settings._replace(**flags)


def _certified_names(server: Server) -> list[str]:
    try:
        return server.certificate.names() if server.certificate else []
    except Problem as problem:  # a renewal can still mend it, and the other ports work
        print(f"yowzie: {problem}", file=sys.stderr)
        return []


def _warm_up(settings: config.Config) -> None:
    """Load the features, the renderers and the coach. On first use it would hold up callers."""
    for package in features, ui:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    Turn.perfect(Card(settings.rule_set))
    gc.collect()
    gc.freeze()  # what is loaded by now lives for good, so no collection need look at it


def _start_sending_news(services: Services) -> asyncio.Task[None] | None:
    if not services.config.webhook:
        return None
    from yowzie.game.webhook.sender import Sender  # which most sites never need

    return services.background.start(Sender(services).keep_sending())


async def _serve(settings: config.Config, opened: Opened) -> None:
    services = Services(settings, opened)
    server = Server(services)
    stopping = asyncio.Event()
    on_stop_signal(asyncio.get_running_loop(), lambda _: stopping.set(), respect_nohup=True)
    listeners = make_listeners(server)
    bound = server.listen(listeners)
    services.scoreboard.catch_up()
    _warm_up(settings)
    certified = _certified_names(server)
    for (port, listener), addresses in zip(listeners.items(), bound, strict=True):
        for address, number in addresses:
            print(*how_to_call(port, listener, address, number, certified), sep="\n")
    print(f"Scores are kept in {settings.directory}. Ctrl-C stops the server.", flush=True)
    sending = _start_sending_news(services)
    await stopping.wait()
    if sending:
        sending.cancel()
    await server.stop()
