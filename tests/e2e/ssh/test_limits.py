"""What an SSH client cannot get, and cannot do to the server."""

import asyncio
import gc
import random
import socket
from contextlib import suppress
from types import SimpleNamespace

import asyncssh
import pytest

from tests.e2e.ssh.clients import Library, connect, new_key, read_until, take_name
from tests.support import port
from tests.support.client import PATIENCE
from yowzie.commands.serve import make_listeners
from yowzie.game.services import Services
from yowzie.hosts.net import admission, limits
from yowzie.hosts.net.server import Server
from yowzie.hosts.net.ssh import listener
from yowzie.hosts.net.ssh.line import SshLine

GREETING = b"SSH-2.0-test\r\n"
REDRAW = "a"  # at the menu it changes the kind of screen


def until_closed(line):
    received = b""
    with line, suppress(ConnectionResetError):
        while data := line.recv(65536):
            received += data
    return received


def greeted(server, greeting=b""):
    line = port.connect(server.ssh_port)
    line.sendall(greeting)
    assert line.recv(16) == b"SSH-2.0-Yowzie\r\n"
    return line


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, PATIENCE))


def in_this_process(site, scenario):
    """Run a scenario on the server's own event loop, where its limits can be patched."""

    async def both():
        server = Server(Services(site.config._replace(host="127.0.0.1", port=None, ssh_port=0)))
        [[(_, number)]] = server.listen(make_listeners(server))
        try:
            await scenario(SimpleNamespace(ssh_port=number, site=site))
        finally:
            await server.stop()

    run(both())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def lines_in_memory():
    return [each for each in gc.get_objects() if type(each) is SshLine]


async def open_shell(connection, **how):
    shell = await connection.create_process(term_type="vt100", term_size=(80, 24), **how)
    await read_until(shell, "Your name?")
    return shell


def test_a_connection_gets_one_session_and_nothing_else(server, tmp_path):
    async def scenario():
        async with connect(server) as connection:
            shell = await open_shell(connection)
            path = str(tmp_path / "s")
            for ask in (
                lambda: connection.create_process(),
                lambda: connection.start_sftp_client(),
                lambda: connection.open_connection("127.0.0.1", server.port),
                lambda: connection.open_unix_connection(path),
                lambda: connection.start_server(print, "127.0.0.1", 0),
                lambda: connection.start_unix_server(print, path),
            ):
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await ask()
            # The client has no public way to ask for these without a display or an agent.
            request = shell.channel._make_request
            assert not await request(b"auth-agent-req@openssh.com")
            assert not await request(b"x11-req", bytes(13))
            assert not await request(b"exec", b"\0\0\0\2id")
            shell.stdin.write("\r")
            await read_until(shell, "choice?")
            shell.close()
            await shell.wait_closed()
            with pytest.raises(asyncssh.Error):
                await connection.create_process()

    run(scenario())


@pytest.mark.parametrize(
    "slow", ["diffie-hellman-group-exchange-sha256", "diffie-hellman-group18-sha512"]
)
def test_no_key_exchange_that_would_hold_up_others_is_offered(server, slow):
    caller = Library(server, kex_algs=[slow])
    caller.until_hung_up()
    assert isinstance(caller.error, asyncssh.KeyExchangeFailed)


def test_bad_input_ends_that_call_alone_with_one_line_in_the_log(server):
    al = take_name(Library(server, client_keys=[new_key()]), "Al")
    noise = random.Random(23)
    payloads = [b"GET / HTTP/1.1\r\n\r\n", b"SSH-1.5-old\r\n", b"SSH-2.0-\xff\r\n", b"x" * 9000]
    payloads += [GREETING + b"\xff" * 16, GREETING + bytes(16)]
    for kind in 1, 2, 5, 20, 21, 30, 50, 80, 90, 94, 255:
        payloads.append(GREETING + b"\0\0\0\x3c\x04" + bytes([kind]) + noise.randbytes(58))
    for payload in payloads:
        line = greeted(server, payload)
        with suppress(OSError):
            line.shutdown(socket.SHUT_WR)
        until_closed(line)
    greeted(server).close()
    assert al.play_game()
    assert server.site.log.count("call by nobody on ssh 127.0.0.1") == len(payloads)
    assert server.site.log.count("\n") <= len(payloads) + 3


def test_a_silent_connection_is_dropped(keyed, serve):
    keyed.with_real("HANDSHAKE_SECONDS")
    server = serve()
    line = greeted(server)
    keyed.skip(server.process, admission.HANDSHAKE_SECONDS)
    assert until_closed(line) == b""


def test_too_many_silent_connections_push_out_the_oldest(server):
    lines = [greeted(server) for _ in range(admission.MOST_HANDSHAKES_PER_ADDRESS)]
    Library(server).expect("Your name?")
    assert until_closed(lines[0]) == b""
    for line in lines:
        line.close()


def test_a_person_has_time_to_accept_the_host_key_but_not_for_ever(keyed, serve):
    keyed.with_real("HANDSHAKE_SECONDS")
    server = serve()

    async def scenario():
        async with connect(server) as slow, connect(server) as never:
            keyed.skip(server.process, 60)
            await open_shell(slow)
            keyed.skip(server.process, listener.LOGIN_SECONDS - 60)
            await never.wait_closed()

    run(scenario())


def test_handshakes_count_as_calls_from_their_address(serve):
    server = serve(max_per_address=1)
    with greeted(server, GREETING) as halfway:
        assert halfway.recv(1)
        refused = Library(server)
        refused.until_hung_up()
        assert "too many calls from your address" in str(refused.error)
        Library(server, source="127.0.0.2").expect("Your name?")


def test_the_limits_on_signing_in_and_on_idling_hold(server):
    site = server.site
    slow, idle = Library(server), take_name(Library(server, client_keys=[new_key()]), "Al")
    slow.expect("Your name?")
    site.skip(server.process, site.config.sign_in_seconds)
    assert "Signing in took too long" in slow.until_hung_up()
    site.skip(server.process, site.config.idle_seconds)
    assert "No key for too long" in idle.until_hung_up()


@pytest.mark.parametrize("what", ["keys", "other packets", "a handshake"])
def test_a_flood_ends_the_call(keyed, monkeypatch, caplog, what):
    monkeypatch.setattr(limits, "FLOOD_BYTES", 1024)
    caplog.set_level("INFO", "yowzie")

    async def scenario(server):
        async with connect(server) as connection:
            shell = what != "a handshake" and await open_shell(connection)
            for _ in range(100):
                shell.stdin.write("x" * 300) if what == "keys" else connection.send_debug("x" * 300)
            await until(lambda: ": flood" in caplog.text)
            if shell:
                await read_until(shell, "too much input")

    in_this_process(keyed, scenario)


async def _fill_the_window(connection):
    """Have a client stop reading, and ask for screens until the server's output is held up."""
    shell = await open_shell(connection, window=1024)
    shell.stdin.write("\r")
    await read_until(shell, "choice?")
    shell.channel.pause_reading()
    [line] = [each for each in lines_in_memory() if not each.ended]
    while not line.backed_up:
        shell.stdin.write(REDRAW)
        await asyncio.sleep(0.05)
    return shell, line


def test_output_waits_for_a_client_that_has_no_room_and_then_goes_on(keyed):
    async def scenario(server):
        async with connect(server) as connection:
            shell, line = await _fill_the_window(connection)
            held, counted = line.get_write_buffer_size(), line.bytes_received
            shell.stdin.write(REDRAW * 30 + "q")
            await connection._make_global_request(b"keepalive@openssh.com")
            assert (line.get_write_buffer_size(), line.bytes_received) == (held, counted)
            shell.channel.resume_reading()
            assert "Thanks for playing" in await shell.stdout.read()

    in_this_process(keyed, scenario)


def test_a_client_that_takes_no_output_is_dropped(keyed, monkeypatch):
    monkeypatch.setattr(limits, "WRITE_SECONDS", 0.1)

    async def scenario(server):
        async with connect(server) as connection:
            await _fill_the_window(connection)
            await connection.wait_closed()

    in_this_process(keyed, scenario)
