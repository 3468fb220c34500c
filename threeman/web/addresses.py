"""Where this computer can be found, and the link to it."""

import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from threeman.errors import UserError
from threeman.storage import links
from threeman.storage.links import Link

LOOPBACK = "127.0.0.1"
USUAL_PORT = 3333
SECRET_BYTES = 12
# Likeliest first: home routers hand out the first two, containers and hotspots the third.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_ELSEWHERE = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def choose_link(shared: bool, port: int | None, address: str | None, renew: bool) -> Link:
    """The evening's link, but for what is asked for now."""
    own, earlier = own_addresses(), links.tonight() or Link(USUAL_PORT, new_secret(), shared)
    if address and not shared:
        raise UserError("--address goes with --share.")
    if address and address not in own:
        raise UserError(f"{address} is not an address of this computer, which has {', '.join(own)}.")
    return Link(
        earlier.port if port is None else port,
        new_secret() if renew else earlier.secret,
        shared,
        address or (earlier.address if earlier.address in own else None),
    )


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def likeliest_address() -> str:
    """The one that a phone can reach: the default route's, or on a network with none, a home network's."""
    return _default_route() or min(own_addresses(), key=_remoteness)


def own_addresses() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return list(dict.fromkeys([*found, LOOPBACK]))


def _default_route() -> str | None:
    """Connecting a datagram socket only looks the route up. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    return None


def _remoteness(text: str) -> tuple[bool, ...]:
    address = IPv4Address(text)
    return address.is_loopback, address.is_link_local, *(address not in home for home in HOME_NETWORKS)
