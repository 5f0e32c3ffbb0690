"""The PROXY protocol. The addresses in the headers are only text; every call stays on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest

from tests.e2e.hosts.listening import NEW_NAME, PLAIN, connect, read_until, serve
from tests.support.client import NC, PATIENCE
from tests.support.site import ROOT, eventually
from tests.support.visit import turns
from yowzie.hosts.net.proxy import SIGNATURE

LINE = b"PROXY TCP4 192.0.2.1 192.0.2.2 5000 23\r\n"
BINARY = SIGNATURE + b"\x21\x11\0\x0f" + bytes([192, 0, 2, 7, 192, 0, 2, 2, 0, 9, 0, 23, 4, 0, 0])


@pytest.fixture
def server(site):
    return serve(site.configure(proxy_protocol_from="::1, 127.0.0.0/31", max_per_address=1))


def test_a_header_gives_the_callers_address_to_the_log_and_the_limits(site, server):
    headers = {
        LINE: "192.0.2.1",
        BINARY: "192.0.2.7",
        b"PROXY TCP6 2001:db8::1 2001:db8::2 1 2\r\n": "2001:db8::/64",
        b"PROXY TCP6 ::ffff:192.0.2.9 ::1 1 2\r\n": "192.0.2.9",
        b"PROXY UNKNOWN\r\n": "127.0.0.1",
    }
    for header in headers:
        caller = server.dial()
        for byte in header:
            caller.send(bytes([byte]))
        caller.sign_in("")
    second = server.dial()
    second.send(LINE)
    assert "too many calls from your address" in second.until_hung_up()
    server.stop()
    assert set(re.findall(r'"Guest" on port (\S+):', site.log)) == set(headers.values())


@pytest.mark.parametrize(
    "header",
    [
        b"Al\r\n",
        b"PROXY TCP4 192.0.2.1\r\n",
        b"PROXY TCP4 2001:db8::1 192.0.2.2 1 2\r\n",
        b"PROXY TCP6 fe80::1%\x1b[2J ::1 1 2\r\n",
        b"PROXY TCP4 \xff 192.0.2.2 1 2\r\n",
        b"PROXY UNKNOWN" + b"x" * 200,
        SIGNATURE + b"\x21\x11\xff\xff",
        SIGNATURE + b"\x21\x11\0\x01x",
    ],
    ids=lambda header: repr(header[:24]),
)
def test_a_proxy_must_send_a_good_header(site, server, header):
    caller = server.dial(NC)
    caller.send(header)
    assert caller.until_hung_up() == ""
    eventually(lambda: "no PROXY header came" in site.log)
    assert ("proxy_protocol_from" in site.log, site.log.count("\n")) == (True, 1)


def test_a_proxy_that_sends_nothing_is_hung_up_on(site, server):
    caller = server.dial(NC)

    def hung_up():
        site.skip(server.process, 5)
        return "no PROXY header came" in site.log

    eventually(hung_up)
    assert caller.until_hung_up() == ""


@pytest.mark.parametrize("header", [LINE, BINARY])
def test_a_header_from_elsewhere_ends_the_call(site, server, header):
    caller = server.dial(NC, source="127.0.0.2")
    caller.send(header)
    assert "not set up for your proxy" in caller.until_hung_up()
    eventually(lambda: "proxy_protocol_from" in site.log)
    assert ("127.0.0.2" in site.log, "192.0.2" in site.log) == (True, False)


def _with_fields(fields):
    return SIGNATURE + b"\x21\x11\0" + bytes([12 + len(fields)]) + BINARY[16:28] + fields


@pytest.mark.parametrize(
    ("header", "encrypted"),
    [
        (b"PROXY TCP4 192.0.2.1 192.0.2.2 5000 992\r\n", False),
        (BINARY, False),
        (_with_fields(b"\x04\0\x01\x20" + b"\x20\0\x05\x01\0\0\0\0"), True),
        (_with_fields(b"\x20\0\x05\0\0\0\0\0"), False),
        (_with_fields(b"\x20\0\0\x01"), False),
        (_with_fields(b"\x04\xff\xff\x20\0\x01\x01"), False),
    ],
    ids=["version 1", "silent", "TLS", "no TLS", "an empty field", "cut short"],
)
def test_a_caller_is_warned_unless_the_header_says_tls(site, header, encrypted):
    server = serve(site.configure(proxy_protocol_from="127.0.0.1"), web_port=0)
    with connect(server.port, first=header + PLAIN + b"Al\r") as line:
        assert (b"not encrypted" not in read_until(line, b"New password")) is encrypted
    with connect(server.web_port, first=header + b"GET /signin HTTP/1.0\r\n\r\n") as line:
        assert (b"not encrypted" not in read_until(line, b"</form>")) is encrypted


def test_the_documented_recipe_for_haproxy(site, server):
    if not (found := shutil.which("haproxy") or shutil.which("haproxy", path="/usr/sbin")):
        pytest.skip("needs Debian's haproxy")
    pem = site.path / "tls.pem"
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    )
    made = subprocess.run([*make.split(), "-keyout", "-"], capture_output=True, check=True)
    pem.write_bytes(made.stdout)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    page = (ROOT / "docs" / "public-site.md").read_text()
    recipe = page[page.index("# /etc/haproxy") :].partition("```")[0]
    recipe = recipe.replace("0.0.0.0:992", f"127.0.0.1:{port}").replace("2323", str(server.port))
    recipe = recipe.replace("/etc/yowzie/tls.pem", str(pem))
    (site.path / "proxy").write_text(recipe)

    def call():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE, ("127.0.0.5", 0))

    with subprocess.Popen([found, "-db", "-f", site.path / "proxy"]) as running:
        try:
            trust = ssl.create_default_context(cafile=pem)
            with trust.wrap_socket(eventually(call), server_hostname="localhost") as line:
                line.sendall(NEW_NAME + b"p\r" + turns().encode() + b"\r\rq\r")
                shown = b"".join(iter(lambda: line.recv(65536), b""))
        finally:
            running.kill()
    assert b"Final score: %d" % site.games[0]["total"] in shown
    assert b"not encrypted" not in shown
    eventually(lambda: '"Al" on port 127.0.0.5: quit' in site.log)


@pytest.mark.parametrize(
    ("header", "lines"),
    [
        (b"PROXY UNKNOWN\r\n", 1),
        (SIGNATURE + b"\x21\0\0\0", 1),
        (SIGNATURE + b"\x20\0\0\0", 0),
        (LINE, 0),
    ],
    ids=["unknown", "no family", "health check", "an address"],
)
def test_a_header_that_names_no_caller_is_logged_once(site, header, lines):
    server = serve(site.configure(proxy_protocol_from="127.0.0.1"))
    for _ in range(2):
        caller = server.dial()
        caller.send(header)
        caller.sign_in("")
    server.stop()
    assert site.log.count("proxy_protocol_from gave no usable address") == lines
