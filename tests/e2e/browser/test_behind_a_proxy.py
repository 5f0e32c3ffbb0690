"""The recipes for https, as the docs print them."""

import os
import re
import socket
import ssl
import subprocess
from contextlib import closing, suppress
from http.client import HTTPSConnection

import pytest

from tests.support import tables
from tests.support.client import PATIENCE
from tests.support.site import ROOT, eventually
from tests.support.tab import HOLD, MENU, installed

MANUAL = (ROOT / "docs" / "public-site.md").read_text()


def printed(file, changes):
    """A recipe, with this test's addresses and files in place of a real site's."""
    recipe = re.search(rf"# {file}\n(.*?)```", MANUAL, re.DOTALL)[1]
    for pattern, ours in changes.items():
        recipe, count = re.subn(pattern, ours, recipe)
        assert count, pattern
    return recipe


def caddy(folder, host, pem, web_port):
    site = f"https://{host} {{\nbind 127.0.0.1\ntls {pem} {pem}"
    recipe = printed("/etc/caddy/Caddyfile", {"example.org {": site, "8023": str(web_port)})
    local_only = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
    (folder / "Caddyfile").write_text(local_only + recipe)
    return [installed("caddy"), "run"]


def nginx(folder, host, pem, web_port):
    ours = {
        "8023": str(web_port),
        r"\[::\]:443": f"unix:{folder}/v6",  # a test machine may have no IPv6
        "listen 443": f"listen {host}",
        r"/etc/letsencrypt/\S+\.pem": str(pem),
    }
    recipe = printed("/etc/nginx/conf.d/yowzie.conf", ours)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{\naccess_log off;\n{scratch}{recipe}}}\n"
    )
    return [installed("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


@pytest.fixture(params=[caddy, nginx])
def host(request, site, tmp_path, web_url):
    """Where a proxy answers, with the game under /yowzie/."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        outside = ("127.0.0.1", free.getsockname()[1])
    host = "{}:{}".format(*outside)
    blocks = re.findall(r"```ini\n(.*?)```", MANUAL, re.DOTALL)
    settings = next(each for each in blocks if "trusted_proxies" in each)
    settings = re.sub(r"web_url.*\n", "", settings) + "proxy_protocol_from = 127.0.0.1\n"
    site.file.write_text(settings + (f"web_url = https://{host}/yowzie\n" if web_url else ""))
    server, pem = site.serve(web_port=0), tmp_path / "tls.pem"
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*certify.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    command = request.param(tmp_path, host, pem, server.web_port)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))

    def answers():
        with suppress(ConnectionRefusedError), socket.create_connection(outside):
            return True

    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | home) as proxy:
        try:
            eventually(answers)
            yield host
        finally:
            proxy.kill()


@pytest.mark.parametrize("web_url", [True, False], ids=["with web_url", "without"])
def test_a_table_under_a_path(site, host, open_tab):
    home = f"https://{host}/yowzie/"
    al = open_tab(home.rstrip("/"), ignore_https_errors=True).expect(MENU)
    assert al.url == home
    al.tap("Friends").take_a_name("Al").answered().expect_address("friends").press("n\r", HOLD)
    link = al.tap("Copy").paste()
    assert link == al.url == f"{home}t/{tables.every_table(site)[0].id}"
    al.press("4").reload().expect(HOLD)
    assert al.held == "4"

    bo = open_tab(link, ignore_https_errors=True).tap("Sit down").take_a_name("Bo").expect(HOLD)
    assert bo.url == link
    bo.say("Hello").link("Scores").click()
    al.expect_text("Bo says: Hello")
    assert bo.answered().url == home + "scores"
    bo.back().expect(HOLD)
    for tab in al, bo:
        [cookie] = tab.cookies
        assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/yowzie")
    assert "no usable address" not in site.log


@pytest.mark.parametrize("web_url", [True])
def test_the_log_has_the_callers_own_address_whatever_they_claim(site, host, tmp_path):
    trust = ssl.create_default_context(cafile=tmp_path / "tls.pem")
    line = HTTPSConnection(host, timeout=PATIENCE, source_address=("127.0.0.5", 0), context=trust)
    claims = {"Origin": "https://elsewhere.test", "X-Forwarded-For": "192.0.2.1"}
    with closing(line):
        line.request("POST", "/yowzie/signin", "", claims)
        assert line.getresponse().status == 403
    eventually(lambda: "127.0.0.5" in site.log)
    assert "192.0.2.1" not in site.log
