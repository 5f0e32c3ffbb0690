"""The sysop's TLS certificate and key, which are read again whenever they are renewed."""

import logging
import os
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from yowzie.errors import Problem
from yowzie.system import explain

log = logging.getLogger(__name__)


class Certificate:
    """Gives each new TLS connection its context, from the latest files that can be used."""

    def __init__(self, chain: Path, key: Path) -> None:
        """Read the files. Raises Problem."""
        self._chain, self._key = chain, key
        self._stamps = self._stamps_now()
        self._context = _load(chain, key)
        self._has_complained = False

    def context(self) -> ssl.SSLContext:
        """The context for a new connection: from the files as they are, or the last good ones."""
        if (stamps := self._stamps_now()) == self._stamps:
            return self._context
        try:
            self._context = _load(self._chain, self._key)
        except Problem as problem:
            if not self._has_complained:
                log.warning("%s; the old certificate stays in use", problem)
            self._has_complained = True
        else:
            self._stamps, self._has_complained = stamps, False
            log.info("the renewed certificate is in use")
        return self._context

    def names(self) -> list[str]:
        """The hosts that it is for. Raises Problem if clients would refuse it, as when expired."""
        try:
            fields = self._as_a_client_sees_it()
        except ssl.SSLError as error:
            why = getattr(error, "verify_message", error.reason)
            raise Problem(f"[server] tls_certificate: callers will refuse it: {why}") from None
        names = fields.get("subjectAltName", ())
        return [name.strip().lower() for kind, name in names if kind in ("DNS", "IP Address")]

    def _as_a_client_sees_it(self) -> dict[str, Any]:
        """Shake hands in memory, since `ssl` has no other way to read a certificate's fields."""
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusting.check_hostname = False
        trusting.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        trusting.load_verify_locations(self._chain)
        up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
        client = trusting.wrap_bio(down, up)
        server = self._context.wrap_bio(up, down, server_side=True)
        for side in (client, server) * 3:
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()
        return client.getpeercert() or {}

    def _stamps_now(self) -> list[tuple[int, int, int]]:
        """A value that changes when either file does, or a link to it is pointed elsewhere."""
        try:
            found = [os.stat(path) for path in (self._chain, self._key)]
        except OSError:
            return []
        return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]


def _load(chain: Path, key: Path) -> ssl.SSLContext:
    """A server's context. Raises a Problem that names the setting at fault."""

    def refuse_to_ask_for_a_passphrase() -> NoReturn:
        raise Problem(
            f"[server] tls_key: {key} has a passphrase; `openssl pkey` makes a copy with none"
        )

    _refuse_unreadable("tls_certificate", chain)
    _refuse_unreadable("tls_key", key)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(chain)
    except OSError:
        raise Problem(f"[server] tls_certificate: {chain} is no whole PEM certificate") from None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.options |= ssl.OP_NO_RENEGOTIATION
    try:
        context.load_cert_chain(chain, key, refuse_to_ask_for_a_passphrase)
    except OSError as error:
        reason = getattr(error, "reason", None) or ""
        if "MISMATCH" in reason or reason == "NO_CERTIFICATE_ASSIGNED":
            raise Problem(f"[server] tls_key: {key} is not the key of {chain}") from None
        if reason.endswith(("TOO_SMALL", "TOO_WEAK")):
            raise Problem(f"[server] tls_certificate: {chain} is too weak; get a new one") from None
        raise Problem(f"[server] tls_key: {key} is no whole PEM private key") from None
    return context


def _refuse_unreadable(setting: str, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise Problem(f"[server] {setting}: {path} is not a file")
        path.open("rb").close()
    except OSError as error:
        raise Problem(f"[server] {setting}: {path} cannot be read: {explain(error)}") from None
