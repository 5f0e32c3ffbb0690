"""Built-in TLS, on the web port and the telnets port."""

import asyncio
import json
import os
import random
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect as open_a_socket

from tests.e2e.hosts.listening import (
    NEW_NAME,
    PLAIN,
    certify,
    connect,
    openssl,
    read_all,
    read_until,
    secure,
    serve,
)
from tests.e2e.hosts.test_door_imports import NAMING_IMPORTS, _loaded_by
from tests.support.bbs import Door
from tests.support.client import PATIENCE
from tests.support.port import in_this_process
from tests.support.site import assert_one_line, eventually
from tests.support.visit import turns
from yowzie.hosts.net import limits
from yowzie.hosts.net.admission import MOST_HANDSHAKES_PER_ADDRESS

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")

A_GAME = NEW_NAME + b"p\r" + turns().encode() + b"\r\r"
SIGN_IN_FORM = b"GET /signin HTTP/1.1\r\nHost: localhost\r\n\r\n"
ARE_YOU_THERE, NO_OPERATION = b"\xff\xf6", b"\xff\xf1"


@pytest.fixture
def files(site):
    return certify(site.path / "tls")


@pytest.fixture
def server(site, files):
    started = serve(site.configure(**files), web_port=0, telnets_port=0)
    yield started
    assert (started.stop(), "Traceback" in site.log) == ("", False)


def say(port, files, data, **how):
    line = secure(connect(port, **how), files)
    line.sendall(data)
    return read_all(line)


def is_closed(line):
    with suppress(ConnectionResetError):
        read_all(line)
    return True


def test_a_game_over_tls_has_no_warning_and_ends_with_tls_own_goodbye(site, server, files):
    shown = say(server.telnets_port, files, A_GAME + b"q\r")
    assert b"Final score: %d" % site.games[0]["total"] in shown
    assert (b"Thanks for playing" in shown, b"not encrypted" in shown) == (True, False)
    eventually(lambda: '"Al" on telnets 127.0.0.1: quit' in site.log)
    plain = connect(server.port, first=PLAIN + b"Bo\r")
    assert b"not encrypted" in read_until(plain, b"New password")
    plain.close()


@pytest.mark.parametrize("version", ["-tls1_2", "-tls1_3"])
def test_openssl_plays(site, server, files, version):
    client = f"openssl s_client -quiet {version} -verify_return_error -verify_hostname localhost"
    where = ["-connect", f"127.0.0.1:{server.telnets_port}", "-CAfile", files["tls_certificate"]]
    done = subprocess.run(
        [*client.split(), *where], input=A_GAME + b"q\r", capture_output=True, timeout=PATIENCE
    )
    assert (done.returncode, b"Thanks for playing" in done.stdout, len(site.games)) == (0, True, 1)


@pytest.mark.parametrize("by", ["TLS", "TCP"])
def test_what_was_typed_before_a_half_close_is_answered(site, server, files, by):
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    trust = ssl.create_default_context(cafile=files["tls_certificate"])
    tls = trust.wrap_bio(incoming, outgoing, server_hostname="localhost")
    line = connect(server.telnets_port)
    while not tls.version():
        try:
            tls.do_handshake()
        except ssl.SSLWantReadError:
            line.sendall(outgoing.read())
            incoming.write(line.recv(65536))
    tls.write(NO_OPERATION * 2000 + A_GAME)
    if by == "TLS":
        with suppress(ssl.SSLWantReadError):
            tls.unwrap()
    line.sendall(outgoing.read())
    if by == "TCP":
        line.shutdown(socket.SHUT_WR)
    incoming.write(read_all(line))
    shown = b""
    with suppress(ssl.SSLZeroReturnError):
        while more := tls.read(65536):
            shown += more
    assert b"Final score: %d" % site.games[0]["total"] in shown


def test_the_farewell_reaches_a_caller_who_is_still_sending(server, files):
    line = secure(connect(server.telnets_port), files)
    line.sendall(PLAIN + b"\rq\r")
    eventually(lambda: ": quit" in server.site.log)
    line.sendall(b"more")
    assert b"Thanks for playing" in read_all(line)


def test_the_web_port_is_https_with_a_secure_cookie(site, server, files):
    form = say(server.web_port, files, SIGN_IN_FORM)
    assert (b" 200 OK" in form, b"not encrypted" in form) == (True, False)

    async def call():
        host = f"localhost:{server.web_port}"
        trust = ssl.create_default_context(cafile=files["tls_certificate"])
        how = {"sock": connect(server.web_port), "ssl": trust, "origin": f"https://{host}"}
        async with open_a_socket(f"wss://{host}/socket", open_timeout=PATIENCE, **how) as page:
            await page.send(json.dumps({"go": "scores", "site": f"https://{host}"}))
            while "Score board" not in await page.recv():
                pass
            return page.response.headers["Set-Cookie"]

    assert "Secure" in asyncio.run(call())
    forged = b"POST /signin HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n\r\n"
    assert b" 403 " in say(server.web_port, files, forged)


@pytest.mark.parametrize("port", ["web_port", "telnets_port"])
def test_plain_text_and_junk_end_only_their_own_connection(server, files, port):
    port, chance = getattr(server, port), random.Random(23)
    caller = secure(connect(server.telnets_port), files)
    for junk in SIGN_IN_FORM, NEW_NAME, b"\x16\x03\x01\x00\x04\x01\0\0\0", chance.randbytes(5000):
        assert is_closed(connect(port, first=junk))
        with secure(connect(port), files) as secured:
            os.write(secured.fileno(), junk * 9)
            with pytest.raises((ssl.SSLError, ConnectionResetError)):
                read_all(secured)
    connect(port, first=b"\x16\x03\x01").close()
    with pytest.raises(ssl.SSLCertVerificationError):
        ssl.create_default_context().wrap_socket(connect(port), server_hostname="localhost")
    caller.sendall(PLAIN + b"\rq\r")
    assert b"Thanks for playing" in read_all(caller)


@pytest.mark.parametrize("port", ["web_port", "telnets_port"])
def test_handshakes_are_limited_in_number_and_time(site, server, files, port):
    port = getattr(server, port)
    oldest, *rest = (connect(port) for _ in range(MOST_HANDSHAKES_PER_ADDRESS + 1))
    assert read_all(oldest) == b""
    secure(connect(port), files).close()
    site.skip(server.process, 2_000_000)
    assert {read_all(line) for line in rest} == {b""}


def test_tls_comes_after_a_proxy_header(site, files):
    site.configure(proxy_protocol_from="127.0.0.1", **files)
    server = serve(site, web_port=0, telnets_port=0)
    header = b"PROXY TCP4 192.0.2.1 192.0.2.2 5000 992\r\n"
    assert b"not encrypted" not in say(server.telnets_port, files, NEW_NAME + b"q\r", first=header)
    assert b" 200 OK" in say(server.web_port, files, SIGN_IN_FORM, first=header)
    eventually(lambda: '"Al" on telnets 192.0.2.1: quit' in site.log)


def test_a_flood_over_tls_ends_the_call(site, files, monkeypatch):
    monkeypatch.setattr(limits, "FLOOD_BYTES", 512)

    def scenario(port, loop, telnets_port):
        with secure(connect(telnets_port), files) as line:
            line.sendall(PLAIN + NO_OPERATION * 20_000)
            read_until(line, b"too much input")

    in_this_process(site.configure(telnets_port=0, **files), scenario)


def test_a_caller_who_takes_no_output_is_dropped(site, files, monkeypatch):
    monkeypatch.setattr(limits, "BURST_BYTES", 10**9)
    monkeypatch.setattr(limits, "WRITE_SECONDS", 0.1)

    def scenario(port, loop, telnets_port):
        with secure(connect(telnets_port), files) as line:
            line.sendall(PLAIN)
            read_until(line, b"Your name?")
            with pytest.raises((ConnectionError, ssl.SSLEOFError)):
                while True:
                    line.sendall(ARE_YOU_THERE * 4096)

    in_this_process(site.configure(telnets_port=0, **files), scenario)


def test_a_renewal_through_links_is_picked_up_once_it_is_whole(site):
    old, new = certify(site.path / "archive1"), certify(site.path / "archive2")
    live = {key: site.path / path.name for key, path in old.items()}

    def point(key, at):
        live[key].unlink(missing_ok=True)
        live[key].symlink_to(at[key])

    def both_ports_show(files):
        for port in server.web_port, server.telnets_port:
            secure(connect(port), files).close()

    for key in live:
        point(key, old)
    server = serve(site.configure(**live), web_port=0, telnets_port=0)
    caller = secure(connect(server.telnets_port), old)
    whole = new["tls_certificate"].read_bytes()
    point("tls_certificate", new)
    for written in whole, b"", whole[:300]:
        new["tls_certificate"].write_bytes(written)
        both_ports_show(old)
    live["tls_key"].unlink()
    both_ports_show(old)
    new["tls_certificate"].write_bytes(whole)
    point("tls_key", new)
    both_ports_show(new)
    both_ports_show(third := certify(site.path / "archive2"))  # written in place
    assert third["tls_certificate"].read_bytes() != whole
    caller.sendall(PLAIN + b"\rq\r")
    assert b"Thanks for playing" in read_all(caller)
    server.stop()
    assert (site.log.count("old certificate stays"), site.log.count("is in use")) == (1, 2)


def _rewritten(command):
    return lambda files: openssl(command, "-out", files["tls_key"])


P256 = "genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256"
FAULTS = {
    "fullchain.pem cannot be read": lambda files: files["tls_certificate"].unlink(),
    "privkey.pem cannot be read": lambda files: files["tls_key"].unlink(),
    "is not a file": lambda files: files.update(tls_key=files["tls_key"].parent),
    "no whole PEM certificate": lambda files: files.update(tls_certificate=files["tls_key"]),
    "no whole PEM private key": lambda files: files["tls_key"].write_bytes(b"\xff"),
    "has a passphrase": _rewritten(f"{P256} -aes128 -pass pass:sesame"),
    "is not the key of": _rewritten(P256),
    "privkey.pem is not the key": _rewritten("genpkey -algorithm ed25519"),
    "tls_certificate needs tls_key": lambda files: files.pop("tls_key"),
    "tls_key needs tls_certificate": lambda files: files.pop("tls_certificate"),
    "telnets_port needs tls_certificate and tls_key": dict.clear,
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_in_the_files_gets_one_line(site, files, words):
    FAULTS[words](files)
    site.configure(telnets_port=0, **files)
    assert_one_line(site.run("serve", "--port", 0), words)
    checked = site.run("check")
    assert (checked.returncode, checked.stdout.count(words), checked.stderr) == (1, 1, "")


def test_an_expired_certificate_is_served_with_a_warning(site, files):
    chain, key = files.values()
    openssl("x509 -days -1", "-in", chain, "-signkey", key, "-out", site.path / "expired.pem")
    site.configure(tls_certificate="expired.pem", tls_key=key)
    assert "certificate has expired" in site.run("check").stdout
    assert "certificate has expired" in serve(site, web_port=0).stop()


def test_a_door_neither_needs_nor_loads_the_files(site):
    site.configure(tls_certificate="gone.pem", tls_key="gone.key", telnets_port="[::1]:992")
    loaded = _loaded_by(Door(site, program=NAMING_IMPORTS))
    assert ("yowzie.session" in loaded, "yowzie.hosts.net.certificate" in loaded) == (True, False)


def test_the_printed_ways_in_have_the_certificates_name(site):
    files = certify(site.path, "DNS:*.example.org,DNS:dice.example.org")
    server = serve(site.configure(**files), web_port=0, telnets_port=0)
    assert server.printed[1].endswith(f"at: https://dice.example.org:{server.web_port}/")
    assert server.printed[2].endswith(f"TLS at: telnets://dice.example.org:{server.telnets_port}")
