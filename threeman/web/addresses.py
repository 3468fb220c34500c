"""Where this computer can be found."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

LOOPBACK = "127.0.0.1"
# Likeliest first: home routers hand out the first two, containers and hotspots the third.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, starting with the one that a phone is likeliest to reach."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return sorted([*found, LOOPBACK], key=_remoteness)


def _remoteness(text: str) -> tuple[bool, ...]:
    address = IPv4Address(text)
    return address.is_loopback, address.is_link_local, *(address not in home for home in HOME_NETWORKS)
