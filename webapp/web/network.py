"""How a request reached the server, and at which addresses other devices can reach it."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
from flask import request, url_for

from webapp.web.context import lab

_EVERY_ADDRESS = ("0.0.0.0", "::")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def _host_asked_for() -> str:
    return urlsplit(f"//{request.host}").hostname or ""


def _may_be_forwarded() -> bool:
    """A proxy on this machine connects from here too. Even one that adds no header speaks in ways no browser does."""
    return (
        bool(lab().config.proxies)
        or "X-Forwarded-For" in request.headers
        or "Forwarded" in request.headers
        or request.environ.get("SERVER_PROTOCOL") in ("HTTP/1", "HTTP/1.0")
        or request.origin not in (None, request.host_url.rstrip("/"))
    )


def is_on_server() -> bool:
    ends = (request.remote_addr or "", _host_asked_for())
    return not _may_be_forwarded() and all(_is_loopback(end) or end == lab().config.listen for end in ends)


def is_fit_for_passwords() -> bool:
    return request.is_secure or is_on_server() or lab().config.allow_http_sign_in


def public_urls(endpoint: str) -> list[str]:
    """Where another device may find this page, the likeliest first. Empty if the server lets none in."""
    config = lab().config
    if config.public_url:
        return [config.public_url + url_for(endpoint).removeprefix(request.script_root)]
    if not _is_loopback(_host_asked_for()):
        return [url_for(endpoint, _external=True)]
    hosts = _own_addresses() if config.listen in _EVERY_ADDRESS else [config.listen]
    port = urlsplit(request.host_url).port or 80
    return [f"http://{host}:{port}{url_for(endpoint)}" for host in hosts if not _is_loopback(host)]


def _own_addresses() -> list[str]:
    """Wi-Fi routers and hotspots mostly give out 192.168 and 10 addresses; containers take the 172 ones."""
    states = psutil.net_if_stats()
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [address for address in found if not ipaddress.ip_address(address).is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))
