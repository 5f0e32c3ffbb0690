"""A call that has ended leaves nothing in the server's memory, whichever way it came in."""

import asyncio
import gc
import shutil
from collections import Counter
from types import SimpleNamespace

import asyncssh
import pytest

from tests.e2e.hosts.listening import PLAIN, certify, connect, read_all, read_until, secure
from tests.support.league import add_bbs
from tests.support.page import Page, get
from tests.support.port import dial
from tests.support.site import eventually
from yowzie.commands.serve import make_listeners
from yowzie.game.services import Services
from yowzie.hosts.net.server import Server

KINDS = {
    *("Session", "Call", "LimitedLine", "TelnetLine", "TlsTransport", "RloginLine"),
    *("SshLine", "SSHServerConnection", "WebLine", "RequestHandler"),
}


def alive():
    gc.collect()
    return Counter(name for each in gc.get_objects() if (name := type(each).__name__) in KINDS)


def by_telnet(site, port):
    caller = dial(site, port).sign_in("")
    caller.leave_menu("p")
    yield
    caller.close()


def by_tls(site, port):
    with secure(connect(port), {"tls_certificate": site.config.tls_certificate}) as line:
        line.sendall(PLAIN)
        read_until(line, b"Your name?")
        yield
        line.sendall(b"\rq\r")
        read_all(line)


def by_ssh(site, port):
    async def call():
        connection = await asyncssh.connect(
            "127.0.0.1", port, known_hosts=None, client_keys=None, config=None, password=""
        )
        shell = await connection.create_process(term_type="vt100", term_size=(80, 24))
        await shell.stdout.readuntil("Your name?")
        return connection

    with asyncio.Runner() as runner:
        connection = runner.run(call())
        yield
        connection.abort()
        runner.run(connection.wait_closed())


def by_rlogin(site, port):
    caller = add_bbs(site, "OWL").caller(SimpleNamespace(site=site, rlogin_port=port), "Al")
    yield
    caller.type("q")
    caller.until_hung_up()
    caller.close()


def by_web(site, port):
    server = SimpleNamespace(site=site, web_port=port)
    get(server, "/nope")
    page = Page(server, "scores").expect_text("Score board")
    yield
    site.let_go(page)


CALLS = {
    "port": by_telnet,
    "telnets_port": by_tls,
    "ssh_port": by_ssh,
    "rlogin_port": by_rlogin,
    "web_port": by_web,
}


@pytest.mark.parametrize("setting", CALLS)
def test_nothing_of_a_call_outlives_a_collection(site, setting):
    if setting == "telnets_port":
        if not shutil.which("openssl"):
            pytest.skip("needs openssl")
        site.configure(**certify(site.path / "tls"))

    def scenario(port):
        before = alive()
        for _ in CALLS[setting](site, port):
            assert (alive() - before)["Session"] == 1
        eventually(lambda: not alive() - before)

    async def run():
        ports = dict.fromkeys(CALLS) | {setting: 0}
        site.folder.prepare()
        server = Server(Services(site.config._replace(host="127.0.0.1", **ports)))
        [[(_, port)]] = server.listen(make_listeners(server))
        try:
            await asyncio.to_thread(scenario, port)
        finally:
            await server.stop()

    asyncio.run(run())
