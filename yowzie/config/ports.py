"""The setting of a port: a number, or an address of its own and a number."""

from yowzie.config.league import Server, host_and_port
from yowzie.config.values import OFF, PORT, Values, bare

# A number alone is at the address that `host` gives.
PortSetting = int | Server


def _port(text: str) -> PortSetting:
    return host_and_port(bare(text)) if ":" in bare(text) else int(PORT.read(text))


def _port_or_off(text: str) -> PortSetting | None:
    return None if bare(text).lower() in ("", OFF) else _port(text)


LISTEN = Values(f"{PORT.allowed}, or an address and one, as in 0.0.0.0:2323 or [::1]:2323", _port)
LISTEN_OR_OFF = Values(f"{LISTEN.allowed}, or {OFF}", _port_or_off)
