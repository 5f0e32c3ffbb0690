"""A browser on the https port: its requests, and its WebSocket, which does no I/O of its own."""

import json
import ssl
from contextlib import closing
from functools import cache
from http.client import HTTPSConnection
from urllib.parse import urlencode

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.client import PATIENCE


@cache
def trust(site):
    """A TLS context that trusts the site's own certificate, and no other."""
    return ssl.create_default_context(cafile=site.config.tls_certificate)


def request(server, path, form=None):
    """Get a path, or post a form to it. Returns the response, with its body read."""
    how = {"timeout": PATIENCE, "context": trust(server.site)}
    with closing(HTTPSConnection("127.0.0.1", server.web_port, **how)) as connection:
        if form:
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", path, urlencode(form), headers)
        else:
            connection.request("GET", path)
        response = connection.getresponse()
        response.read()
        return response


def sign_in(server, name, password):
    """Take a name, or give its password. Returns the browser's cookie."""
    response = request(server, "/signin", {"name": name, "password": password, "again": password})
    assert response.status == 303, f"signing in got status {response.status}"
    return response.headers["Set-Cookie"].partition(";")[0]


class Page:
    """Keeps what the page shows. It is given the bytes that come, and a function to send with."""

    def __init__(self, server, send, cookie, address=""):
        self.shown, self.regions, self._sent = {}, {}, 0
        self._send, host = send, f"127.0.0.1:{server.web_port}"
        self._greeting = {"go": address, "site": f"https://{host}"}
        self._socket = ClientProtocol(parse_uri(f"wss://{host}/socket"), origin=f"https://{host}")
        upgrade = self._socket.connect()
        upgrade.headers["Cookie"] = cookie
        self._socket.send_request(upgrade)
        self._flush()

    @property
    def prompt(self):
        return self.shown.get("prompt", "")

    @property
    def html(self):
        return "\n".join(self.regions.values())

    @property
    def is_answered(self):
        """Whether it shows a view, and the server has dealt with all of its actions."""
        return "at" in self.shown and self.shown.get("done", 0) == self._sent

    def receive(self, data):
        self._socket.receive_data(data)
        if self._socket.handshake_exc:
            raise self._socket.handshake_exc
        for event in self._socket.events_received():
            if not isinstance(event, Frame):
                self._socket.send_text(json.dumps(self._greeting).encode())
            elif event.opcode is Opcode.TEXT:
                self._show(json.loads(bytes(event.data)))
        self._flush()

    def act(self, **action):
        """Answer the view that is on show."""
        self._socket.send_text(json.dumps({"at": self.shown["at"], **action}).encode())
        self._sent += 1
        self._flush()

    def close(self):
        self._socket.send_close(1001)  # "going away", as when a tab is closed
        self._flush()

    def _show(self, message):
        if "parts" in message:
            for number in range(message["parts"], self.shown.get("parts", 0)):
                del self.regions[f"part{number}"]
        self.shown |= message
        self.regions |= message.get("html", {})

    def _flush(self):
        if data := b"".join(self._socket.data_to_send()):
            self._send(data)
