"""Raw connections to a server, and a server inside the test's own process."""

import asyncio
import socket
from contextlib import suppress

from tests.support.client import (
    DUMB,
    PATIENCE,
    Client,
)
from yowzie.commands.serve import make_listeners
from yowzie.game.services import Services
from yowzie.hosts.net.server import Server


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)


def in_this_process(site, scenario, web=False):
    """Run a blocking scenario against a server whose limits a test can patch."""

    async def run():
        ports = {"port": 0, "web_port": 0 if web else None, "rlogin_port": None}
        server = Server(Services(site.config._replace(host="127.0.0.1", **ports)))
        bound = server.listen(make_listeners(server))
        port, *others = (port for [(_, port)] in bound)
        try:
            return await asyncio.to_thread(scenario, port, asyncio.get_running_loop(), *others)
        finally:
            await server.stop()

    return asyncio.run(run())


def dial(site, port, habits=DUMB):
    return site.keep(Client.dial(port, habits))


def send_all_and_wait(server, payloads):
    lines = [connect(server.port) for _ in payloads]
    for line, payload in zip(lines, payloads, strict=True):
        line.sendall(payload)
        line.shutdown(socket.SHUT_WR)
    for line in lines:
        with line, suppress(ConnectionResetError):
            while line.recv(65536):
                pass
