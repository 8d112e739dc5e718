"""Plain forms on pages that have several: a refused one comes back in its place, with all that was typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from inspect import signature
from typing import Any
from zlib import crc32

from flask import flash, g, make_response, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from webapp.lab.links import NotFound
from webapp.learning.messages import Refusal
from webapp.web.errors import status_of
from webapp.web.responses import go_to
from webapp.web.templating import field_errors

View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class FormState:
    id: str
    typed: Mapping[str, Any]
    errors: Mapping[str, str]


def form_state(action: str, defaults: Mapping[str, Any] | None = None) -> FormState:
    """What the form that posts to `action` should show."""
    form_id = f"form-{crc32(action.encode()):x}"
    if "refusal" in g and action.partition("?")[0] == request.script_root + request.path:
        return FormState(form_id, request.form, field_errors(g.refusal))
    return FormState(form_id, defaults or {}, {})


def shown_on(page: View) -> Callable[[View], View]:
    """If the view refuses its form, show this page. An argument that the URL lacks is the parent of one it has."""

    def decorate(view: View) -> View:
        @wraps(view)
        def try_form(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except NotFound:
                raise
            except Refusal as refusal:
                g.refusal = refusal
            wanted = {
                name: arguments[name] if name in arguments else getattr(next(iter(arguments.values())), name)
                for name in signature(page).parameters
            }
            return make_response(page(**wanted), status_of(g.refusal))

        return try_form

    return decorate


def done(endpoint: str, news: str | None = None, **values: Any) -> Response:
    """Go on to a page that can be reloaded, and say there what happened."""
    if news:
        flash(news)
    return go_to(url_for(endpoint, **values))
