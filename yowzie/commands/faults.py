"""What can be wrong with settings that were read without a mistake. A door carries on anyway."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from yowzie import config
from yowzie.config.address import misspelling
from yowzie.config.values import SECRET_LENGTH
from yowzie.errors import Problem
from yowzie.game import welcome
from yowzie.hosts.net.certificate import Certificate
from yowzie.store import blocked_words
from yowzie.system import anyone_may_read


def every_fault(settings: config.Config) -> list[str]:
    kinds = (
        host_faults,
        port_faults,
        tls_faults,
        ssh_faults,
        path_faults,
        _art_flaws,
        _half_a_league,
    )
    return [fault for kind in kinds for fault in kind(settings)]


def host_faults(settings: config.Config) -> Iterator[str]:
    if fault := misspelling(settings.host, "host = {}", " and, on a line of its own, port = {}"):
        yield f"{settings.file}: [server] host {fault}"


def port_faults(settings: config.Config) -> Iterator[str]:
    """Which listeners have been given the same port at the same address."""
    on = [(p.setting, at) for p in config.PORTS if (at := settings.address_of(p.setting))]
    for (one, here), (other, there) in combinations(on, 2):
        if here.port and here.port == there.port and _overlap(here.host, there.host):
            yield f"{one} and {other} are both {here.port}; give each a port of its own"


def tls_faults(settings: config.Config) -> Iterator[str]:
    """Why the certificate and its key cannot be used."""
    chain, key = settings.tls_certificate, settings.tls_key
    where = f"{settings.file}: " if settings.file else ""
    if chain and key:
        try:
            Certificate(chain, key)
        except Problem as problem:
            yield f"{where}{problem}"
    elif chain or key:
        given, missing = ("tls_certificate", "tls_key") if chain else ("tls_key", "tls_certificate")
        yield f"{where}[server] {given} needs {missing} too"
    elif settings.telnets_port is not None:
        yield f"{where}[server] telnets_port needs tls_certificate and tls_key"


def tls_warnings(settings: config.Config) -> Iterator[str]:
    """Why callers would refuse a certificate that can be used."""
    if settings.tls_certificate and settings.tls_key and not any(tls_faults(settings)):
        try:
            Certificate(settings.tls_certificate, settings.tls_key).names()
        except Problem as problem:
            yield str(problem)


def path_faults(settings: config.Config) -> Iterator[str]:
    """What is wrong with the files that the settings name."""
    for key in ("ansi_bulletin", "ascii_bulletin", "log"):
        path = getattr(settings, key)
        if not path or (path.parent == settings.directory and not path.exists()):
            continue  # the scores folder is checked, or made, by itself
        if not _can_be_written(path, in_place=key == "log"):
            yield f"{settings.file}: [scores] {key}: {path} cannot be written"
    try:
        if settings.welcome:
            welcome.load(settings.welcome, settings.welcome_encoding)
    except Problem as problem:
        yield f"{settings.file}: {problem}"
    try:
        if settings.blocked_words:
            blocked_words.load(settings.blocked_words)
    except Problem as problem:
        yield f"{settings.file}: {problem}"


def ssh_faults(settings: config.Config) -> Iterator[str]:
    """What would keep the SSH port from opening, if it is on."""
    if settings.ssh_port is None:
        return
    try:
        from yowzie.hosts.net.ssh import host_keys  # which needs the extra
    except ImportError:
        yield f"SSH needs the extra `ssh`; run: {sys.executable} -m pip install asyncssh"
    else:
        yield from host_keys.faults(settings.directory)


def _art_flaws(settings: config.Config) -> Iterator[str]:
    if settings.welcome:
        with suppress(Problem):  # which is among the path faults
            for flaw in welcome.flaws(settings.welcome, settings.welcome_encoding):
                yield f"{settings.file}: {flaw}"


def _half_a_league(settings: config.Config) -> Iterator[str]:
    if (settings.server or settings.secret) and (lack := settings.lacking_for_a_relay()):
        yield f"{settings.file}: {lack}"


def secret_warnings(settings: config.Config) -> Iterator[str]:
    """What is unwise or unlikely about the league's secret or the webhook, though it may work."""
    if not ((settings.secret or settings.webhook) and settings.file):
        return
    if settings.secret and (length := len(settings.secret.text)) != SECRET_LENGTH:
        yield f"the secret has {length} characters, but a league gives out {SECRET_LENGTH}"
    if anyone_may_read(settings.file):
        what = "the secret" if settings.secret else "the webhook's address"
        yield f"every user of this machine can read {what}; run chmod o-r on {settings.file}"


def _overlap(host: str, other: str) -> bool:
    """Whether two hosts share an address. 0.0.0.0 is all of IPv4, and :: is every address."""
    try:
        ours, theirs = (socket.getaddrinfo(each, None) for each in (host, other))
    except (OSError, UnicodeError):
        return host == other
    return any(
        here == there
        or "::" in (here, there)
        or (family == their_family and "0.0.0.0" in (here, there))
        for family, _, _, _, (here, *_) in ours
        for their_family, _, _, _, (there, *_) in theirs
    )


def _can_be_written(path: Path, in_place: bool) -> bool:
    if path.is_dir() or not path.parent.is_dir():
        return False
    return os.access(path if in_place and path.exists() else path.parent, os.W_OK)
