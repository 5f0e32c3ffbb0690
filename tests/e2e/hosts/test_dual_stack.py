"""A port at `::` takes callers by IPv4 as well as by IPv6."""

import asyncio
import socket

import pytest

from tests.e2e.hosts.listening import PLAIN, connect, read_all
from yowzie.commands.serve import make_listeners
from yowzie.game.services import Services
from yowzie.hosts.net.server import Server


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_an_ipv4_caller_gets_in_and_is_known_by_that_address(site, monkeypatch, caplog):
    create_server = socket.create_server

    def on_loopback_alone(address, **how):
        assert address[0] == "::"
        return create_server(("::ffff:127.0.0.1", 0), **how)

    async def run():
        server = Server(Services(site.config._replace(host="::", port=0)))
        [[(_, port)]] = server.listen(make_listeners(server))
        try:
            return await asyncio.to_thread(read_all, connect(port, first=PLAIN + b"\rq\r"))
        finally:
            await server.stop()

    caplog.set_level("INFO", "yowzie")
    monkeypatch.setattr(socket, "create_server", on_loopback_alone)
    assert b"Thanks for playing" in asyncio.run(run())
    assert "on port 127.0.0.1: quit" in caplog.text
