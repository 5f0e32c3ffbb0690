"""What `yowzie serve` prints about how to reach each port."""

from ipaddress import ip_address

import ifaddr

from yowzie.config import Port
from yowzie.hosts.net.server import Listener

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def how_to_call(
    port: Port, listener: Listener, address: str, number: int, certified: list[str]
) -> list[str]:
    """The lines for one listening socket. `certified` are the names in the TLS certificate."""

    def call(host: str) -> str:
        url_host = f"[{host}]" if ":" in host else host
        return listener.how_to_call.format(host=host, url_host=url_host, port=number)

    def is_direct(host: str) -> bool:
        return not listener.needs_a_proxy_header(ip_address(host))

    listening = f"Yowzie is listening on {address} port {number}."
    near = _EVERYWHERE.get(address, address)
    if listener.public_way_in:
        return [f"{listening} {listener.public_way_in}"]
    if not is_direct(near) and ip_address(address).is_loopback:
        return [f"{listening} Calls for {port.name} must come through your proxy."]
    # Clients refuse any other name, and a wildcard is no name.
    if listener.certificate and (names := [name for name in certified if "*" not in name]):
        return [f"{listening} {call(names[0])}"]
    first = call(near) if is_direct(near) else f"It is for {port.name}."
    others = map(call, filter(is_direct, _own_addresses() if address in _EVERYWHERE else ()))
    return [
        f"{listening} {first}",
        *(f"  From your network: {other[0].lower()}{other[1:]}" for other in others),
    ]


def _own_addresses() -> list[str]:
    """The IPv4 addresses at which other machines may reach this one."""
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [
        ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
    ]
