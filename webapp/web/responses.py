"""Responses that several pages make."""

import gzip
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import orjson
from flask import Response, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from webapp.lab.cache import Cache
from webapp.web.context import is_htmx
from webapp.web.languages import language

_BODIES: Cache[bytes] = Cache(32_000_000, lambda body: len(body) + 300)


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def json_response(value: Any, status: int = 200) -> Response:
    return Response(to_json(value), status, mimetype="application/json")


def download(parts: Iterable[str] | Iterable[bytes], name: str, mimetype: str = "text/csv") -> Response:
    """`name` is one of ours: it is not escaped."""
    return Response(parts, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})


def cached(key: Hashable, render: Callable[[], str | bytes], mimetype: str = "text/html") -> Response:
    """A body that depends on nothing but the view, the key and the language: made and compressed once a worker.

    Never for what holds a CSRF token or belongs to one person. Check that a link still exists before calling.
    """

    def compress() -> bytes:
        body = render()
        return gzip.compress(body.encode() if isinstance(body, str) else body, compresslevel=2, mtime=0)

    body = _BODIES.get((request.script_root, request.endpoint, language(), key), compress)
    if "gzip" in request.environ.get("HTTP_ACCEPT_ENCODING", ""):
        return Response(body, mimetype=mimetype, headers={"Content-Encoding": "gzip"})
    return Response(gzip.decompress(body), mimetype=mimetype)


def go_to(url: str) -> AnyResponse:
    """Send the whole browser there, whether htmx or a plain form asked."""
    return Response(status=200, headers={"HX-Redirect": url}) if is_htmx() else redirect(url, 303)
