"""Finds the right spelling for a host that was written as other programs want it."""

import re
from ipaddress import IPv6Address

from yowzie.config.values import masked

_EVERYWHERE = "0.0.0.0"
_LONGEST = 300


def misspelling(text: str, host_form: str, port_form: str) -> str:
    """What is wrong with a host, or "". The forms say how to write a host and a port."""
    if _is_host(text):
        return ""
    wrong = f"must be an address or a host name alone, not {masked(text)[:60]!r}"
    bare = text[:_LONGEST].rpartition("://")[2].strip().removesuffix("/")
    host, port = bare, ""
    if not _is_host(bare) and (parts := re.fullmatch(r"(.*)[: ]([0-9]*)", bare)):
        host, port = parts[1].strip(), parts[2]
        if not _is_host(host):
            host = host.removesuffix(":").strip()
    host = host.removeprefix("[").removesuffix("]")
    if host in ("", "*"):
        host = _EVERYWHERE
    if not _is_host(host):
        return wrong
    return f"{wrong}; write {host_form.format(host)}{port_form.format(port) if port else ''}"


def _is_host(text: str) -> bool:
    if ":" not in text:
        return re.fullmatch(r"[\w.%-]+", text) is not None
    try:
        IPv6Address(text)
    except ValueError:
        return False
    return True
