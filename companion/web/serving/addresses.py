"""The addresses and names by which the companion is reached."""

import socket
from collections.abc import Sequence
from ipaddress import ip_address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tailscale")


def reachable(bound: str) -> str:
    """The address to give a phone, for a server bound to this one."""
    if bound not in ("0.0.0.0", "::"):
        return f"[{bound}]" if ":" in bound else bound
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.name.startswith(_VIRTUAL))
    found = (ip_address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str))
    return next((str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local), "127.0.0.1")


def is_local(hostname: str) -> bool:
    return hostname == "localhost" or (_is_address(hostname) and ip_address(hostname).is_loopback)


def is_ours(hostname: str, configured: Sequence[str]) -> bool:
    """Any other name may be a stranger's, pointed at this machine so that their page can read ours."""
    machine = socket.gethostname()
    names = ("localhost", machine, f"{machine.partition('.')[0]}.local", *configured)
    return _is_address(hostname) or hostname.rstrip(".") in (name.lower() for name in names)


def _is_address(hostname: str) -> bool:
    try:
        ip_address(hostname)
    except ValueError:
        return False
    return True
