"""The recipe for https, as the docs print it."""

import asyncio
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest
from websockets.asyncio.client import connect

from tests.support.client import PATIENCE
from tests.support.site import ROOT, eventually

MANUAL = (ROOT / "docs" / "web.md").read_text()


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy")
def test_caddy_under_a_path(site, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        outside = ("127.0.0.1", free.getsockname()[1])
    host = "{}:{}".format(*outside)
    settings = re.findall(r"```ini\n(.*?)```", MANUAL, re.DOTALL)[-1].replace("example.org", host)
    site.file.write_text(settings + "proxy_protocol_from = 127.0.0.1\n")
    server = site.serve(web_port=0)
    pem = tmp_path / "tls.pem"
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*certify.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    recipe = re.search(r"# /etc/caddy/Caddyfile\n(.*?)```", MANUAL, re.DOTALL)[1]
    recipe = recipe.replace("example.org {", f"https://{host} {{\nbind 127.0.0.1\ntls {pem} {pem}")
    local_only = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
    (tmp_path / "Caddyfile").write_text(local_only + recipe.replace("8023", str(server.web_port)))
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    trust = ssl.create_default_context(cafile=pem)

    def reached():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(outside, source_address=("127.0.0.5", 0))

    async def call(line):
        # The library's threaded client can hang over TLS, as it reads and writes in two threads.
        async with connect(
            f"wss://{host}/yowzie/socket",
            sock=line,
            ssl=trust,
            origin=f"https://{host}",
            additional_headers={"X-Forwarded-For": "192.0.2.1"},
            open_timeout=PATIENCE,
        ) as page:
            await page.send(json.dumps({"keys": "Al\r\rq"}))
            return "".join([message async for message in page])

    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        ["caddy", "run"], cwd=tmp_path, env=os.environ | home, stderr=quiet
    ) as caddy:
        try:
            line = eventually(reached)
            browser = build_opener(ProxyHandler({}), HTTPSHandler(context=trust))
            with browser.open(f"https://{host}/yowzie", timeout=PATIENCE) as page:
                assert (page.url, b"./main.js" in page.read()) == (f"https://{host}/yowzie/", True)
            assert "Thanks for playing" in asyncio.run(call(line))
        finally:
            caddy.kill()
    eventually(lambda: '"Al" on web 127.0.0.5: quit' in site.log)
