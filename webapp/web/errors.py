"""Turn every failure into a sentence: JSON for the API, an alert for htmx, and otherwise a page."""

from flask import Flask, Response, current_app, make_response, render_template
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, TimeoutError
from werkzeug.exceptions import HTTPException

from webapp.lab.jobs import Busy
from webapp.lab.links import NotFound
from webapp.learning import limits
from webapp.learning.messages import Refusal
from webapp.store.database import reason_of
from webapp.store.quotas import StorageFull
from webapp.text.messages import explain
from webapp.web.context import is_api, is_htmx
from webapp.web.languages import language
from webapp.web.responses import json_response
from webapp.web.security import Forbidden

_STATUSES: dict[type[Refusal], int] = {NotFound: 404, Forbidden: 403, Busy: 429, StorageFull: 429}
_CODES = {403: "not_allowed", 404: "no_such_page", 413: "request_too_large", 429: "busy", 500: "server_fault"}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def refuse(refusal: Refusal, status: int | None = None) -> Response:
    status, sentence = status or status_of(refusal), explain(refusal, language())
    if is_api():
        response = json_response({"error": {"message": sentence}}, status)
    elif is_htmx():
        response = make_response(render_template("_alert.html", sentence=sentence), status)
        response.headers.update({"HX-Retarget": "#alert", "HX-Reswap": "innerHTML", "HX-Reselect": ".alert"})
    else:
        response = make_response(render_template("error.html", sentence=sentence), status)
    if isinstance(refusal, Busy):
        response.headers["Retry-After"] = "2"
    return response


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    code = "stale_form" if isinstance(error, CSRFError) else _CODES.get(status, "bad_request")
    response = refuse(Refusal.of(code, limit=limits.FILE_BYTES // 1_000_000), status)
    response.allow.update(getattr(error, "valid_methods", None) or ())
    return response


def _database_error(error: Exception) -> Response:
    current_app.logger.error("The database failed: %s", reason_of(error))
    if isinstance(error, DataError | IntegrityError):  # the database works, and objects to what it was given
        current_app.logger.error("The statement was: %s", error.statement)
        return refuse(Refusal.of("server_fault"), 500)
    return refuse(Refusal.of("database_unavailable"), 503)


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, refuse)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(DBAPIError, _database_error)
    app.register_error_handler(TimeoutError, _database_error)
