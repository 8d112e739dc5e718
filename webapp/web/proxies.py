"""Believe a reverse proxy about the visitor's address, HTTPS, the host name and the path prefix, and nobody else."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.lab.config import Networks


def behind(proxies: Networks, app: WSGIApplication) -> WSGIApplication:
    """Only the last value of each header counts: that one is the proxy's, and a visitor may have sent the others."""
    forwarded = ProxyFix(app, x_for=1, x_proto=1, x_host=1, x_prefix=1)

    def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = parse_address(environ.get("REMOTE_ADDR", ""))
        is_proxy = peer is not None and any(peer in network for network in proxies)
        return (forwarded if is_proxy else app)(environ, start_response)

    return choose if proxies else app


@lru_cache(maxsize=256)
def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
