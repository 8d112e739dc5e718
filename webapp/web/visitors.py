"""Whom a request's storage and long work are charged to."""

from ipaddress import IPv6Address, IPv6Network

from flask import has_request_context, request

from webapp.store.quotas import Visitor
from webapp.web.access import is_coursework, signed_in_instructor, signed_in_student
from webapp.web.context import is_api
from webapp.web.proxies import parse_address


def visitor() -> Visitor:
    if not has_request_context():  # the later pieces of a download
        return Visitor()
    if not is_api() and is_coursework() and (person := signed_in_student() or signed_in_instructor()):
        return Visitor(person.id, is_coursework=True)
    address = parse_address(request.remote_addr or "")
    # One IPv6 machine can pick any address in its network.
    return Visitor(str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address))
