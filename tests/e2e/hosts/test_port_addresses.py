"""Each port's own address, and the ways in that `serve` prints."""

import socket
from types import SimpleNamespace

import pytest

from tests.e2e.hosts.listening import PLAIN, read_until, serve
from tests.support.client import PATIENCE
from tests.support.site import assert_one_line
from yowzie import config
from yowzie.commands.faults import port_faults
from yowzie.commands.ways_in import how_to_call


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("8023", ("0.0.0.0", 8023)),
        ("127.0.0.1:8023 ; only here", ("127.0.0.1", 8023)),
        ('"[::1]:8023"', ("::1", 8023)),
        ("[::]:0", ("::", 0)),
        ("LocalHost:80", ("localhost", 80)),
        ("OFF", None),
    ],
)
def test_what_a_ports_setting_means(site, written, meant):
    assert site.configure(host="0.0.0.0", web_port=written).config.address_of("web_port") == meant


@pytest.mark.parametrize(
    "written", ["127.0.0.1", "127.0.0.1:", ":80", "::1:80", "[::1]", "a:65536", "http://a:80"]
)
def test_a_misspelled_port_is_told_the_forms(site, written):
    assert_one_line(site.run("serve", "--web-port", written), "--web-port", "[::1]:2323")
    [mistake] = config.read(str(site.configure(web_port=written).file)).mistakes
    assert "web_port must be" in mistake


@pytest.mark.parametrize(
    ("port", "web_port", "clash"),
    [
        ("23", "127.0.0.1:23", True),
        ("0.0.0.0:23", "127.0.0.2:23", True),
        ("[::1]:23", "[::]:23", True),
        ("localhost:23", "23", True),
        ("23", "127.0.0.2:23", False),
        ("0.0.0.0:23", "[::]:23", True),
        ("127.0.0.1:0", "0", False),
    ],
)
def test_clashes_are_judged_by_address(site, port, web_port, clash):
    assert any(port_faults(site.configure(port=port, web_port=web_port).config)) is clash


def test_each_port_listens_at_its_own_address_which_a_number_alone_leaves(site):
    site.configure(port="127.0.0.2:23", web_port="127.0.0.2:80")
    server = serve(site, web_port="127.0.0.3:0", rlogin_port=0, host="127.0.0.4")
    telnet, web, rlogin = server.printed
    assert telnet.endswith(f"telnet 127.0.0.2 {server.port}")
    assert web.endswith(f"http://127.0.0.3:{server.web_port}/")
    assert rlogin.endswith(f"127.0.0.4:{server.rlogin_port}")
    with socket.create_connection(("127.0.0.2", server.port), PATIENCE) as line:
        line.sendall(PLAIN)
        read_until(line, b"Your name?")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.web_port))


def test_check_and_the_leagues_entries_give_a_ports_own_address(site):
    site.configure(rlogin_port="[2001:db8::1]:5513")
    assert "rlogin_port = [2001:db8::1]:5513" in site.run("check").stdout
    entries = site.run("league", "add", "OWL").stdout
    assert ("server = [2001:db8::1]:5513" in entries, "only once" in entries) == (True, False)
    site.configure(host="0.0.0.0", rlogin_port="127.0.0.1:5513")
    assert "only once rlogin_port is 0.0.0.0:5513" in site.run("league", "add", "OWL").stdout


def test_behind_a_proxy_no_direct_way_in_is_printed(site):
    site.configure(proxy_protocol_from="127.0.0.1", web_url="https://example.org/dice")
    telnet, web = serve(site, web_port=0).printed
    assert telnet.endswith(". Calls for telnet must come through your proxy.")
    assert web.endswith(". Play in a browser at: https://example.org/dice/")


@pytest.mark.parametrize(
    ("address", "proxy", "ways"),
    [
        ("0.0.0.0", "", ["Try 127.0.0.1", "  From your network: try 192.168.1.20"]),
        ("0.0.0.0", "127.0.0.1", ["It is for telnet.", "  From your network: try 192.168.1.20"]),
        ("127.0.0.1", "", ["Try 127.0.0.1"]),
        ("192.168.1.20", "127.0.0.1", ["Try 192.168.1.20"]),
        ("::", "", ["Try [::1]", "  From your network: try 192.168.1.20"]),
    ],
)
def test_only_addresses_that_reach_a_port_are_printed(monkeypatch, address, proxy, ways):
    ips = "127.0.0.1", "169.254.3.4", ("fe80::1", 0, 2), "192.168.1.20"
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    listener = SimpleNamespace(
        how_to_call="Try {url_host}",
        public_way_in="",
        certificate=None,
        needs_a_proxy_header=lambda address: str(address) == proxy,
    )
    first, *rest = how_to_call(config.PORTS[0], listener, address, 23, [])
    assert [first.removeprefix(f"Yowzie is listening on {address} port 23. "), *rest] == ways
