"""This computer's address on the local network, read from its interfaces."""

import re
from ipaddress import IPv4Address

import ifaddr

from picmaze.errors import PicmazeError

LOOPBACK = "127.0.0.1"
VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|tun|tap|wg|vpn|wsl", re.IGNORECASE
)


def lan_address(chosen: str | None = None) -> str:
    """The user's choice, or the private address that a phone is most likely to reach."""
    own = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    if chosen:
        if chosen not in own:
            raise PicmazeError(
                f"{chosen} is not this computer", f"give `address` one of {', '.join(own)}"
            )
        return chosen
    private = [
        address
        for address in own
        if (ip := IPv4Address(address)).is_private and not ip.is_loopback and not ip.is_link_local
    ]
    if not private:
        raise PicmazeError("This computer is on no local network", "join the phone's Wi-Fi first")
    return min(
        private, key=lambda ip: (bool(VIRTUAL.search(own[ip])), not ip.startswith("192.168."))
    )
