"""Parts of a page that load by themselves. Nobody pressed anything, so a busy pool is no reason for an alert."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import render_template
from flask.typing import ResponseReturnValue

from webapp.lab.jobs import Busy
from webapp.web.context import is_htmx

View = Callable[..., ResponseReturnValue]


def retried_when_busy(view: View) -> View:
    """While the pool is busy, htmx gets a placeholder that asks again and gives way to the answer."""

    @wraps(view)
    def try_view(**arguments: Any) -> ResponseReturnValue:
        try:
            return view(**arguments)
        except Busy:
            if not is_htmx():
                raise
            return render_template("_retry.html"), 202

    return try_view
