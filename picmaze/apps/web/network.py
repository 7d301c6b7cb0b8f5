"""This computer's address on the local network, read from its interfaces."""

import re
from ipaddress import IPv4Address

import ifaddr

from picmaze.errors import PicmazeError

LOOPBACK = "127.0.0.1"
#: The names of interfaces that belong to containers, virtual machines and VPNs.
VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|tun|tap|wg|vpn|wsl", re.IGNORECASE
)


def lan_address(chosen: str | None = None) -> str:
    """Return the user's choice, or the private address that a phone is most likely to reach."""
    own = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # an IPv6 address is a tuple
    }
    if chosen:
        if chosen not in own:
            raise PicmazeError(
                f"{chosen} is not this computer", f"give `address` one of {', '.join(own)}"
            )
        return chosen
    private = [address for address in own if _is_on_a_local_network(address)]
    if not private:
        raise PicmazeError("This computer is on no local network", "join the phone's Wi-Fi first")

    def drawbacks(address: str) -> tuple[bool, bool]:
        is_virtual = bool(VIRTUAL.search(own[address]))
        is_unlike_a_home_network = not address.startswith("192.168.")
        return is_virtual, is_unlike_a_home_network

    return min(private, key=drawbacks)


def _is_on_a_local_network(address: str) -> bool:
    ip = IPv4Address(address)
    return ip.is_private and not ip.is_loopback and not ip.is_link_local
