"""A table as the API receives it."""

from typing import Any

from flask import request

from webapp.learning.messages import Refusal
from webapp.web.context import json_object


def sent_table() -> tuple[str | bytes, dict[str, Any]]:
    """The table and the settings beside it: JSON with `table`, or multipart with `file` and `settings`."""
    content: object
    if request.mimetype == "multipart/form-data":
        sent = request.files["settings"].read() if "settings" in request.files else request.form.get("settings")
        values = json_object(sent or "{}")
        content = request.files["file"].read() if "file" in request.files else request.form.get("file")
    else:
        values = json_object()
        content = values.pop("table", None)
    if not isinstance(content, str | bytes):
        raise Refusal.of("table_missing")
    return content, values
