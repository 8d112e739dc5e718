"""What any view may ask about the request that it is serving."""

import json
from typing import Any

from flask import current_app, request

from webapp.lab.lab import Lab
from webapp.learning.messages import Refusal


def lab() -> Lab:
    return current_app.extensions["lab"]  # type: ignore[no-any-return]


def is_htmx() -> bool:
    return request.environ.get("HTTP_HX_REQUEST") == "true"


def is_api() -> bool:
    return request.path.startswith("/api/")


def json_object(text: str | bytes | None = None) -> dict[str, Any]:
    """The request's JSON, or this text's. A number with a point stays text, so that no float ever rounds it."""
    try:
        value = json.loads(request.get_data() if text is None else text, parse_float=str)
        json.dumps(value, ensure_ascii=False).encode()  # JSON can spell half a surrogate pair, which is not text
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Refusal.of("json_object_expected")
    return value
