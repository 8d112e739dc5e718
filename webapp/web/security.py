"""Headers and checks that every request gets."""

from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect

from webapp.learning.messages import Refusal
from webapp.web.context import is_api

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class Forbidden(Refusal):
    pass


class _SessionCookie(SecureCookieSessionInterface):
    """It follows the request, since only a proxy knows the prefix and whether there is HTTPS."""

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def allow_framing() -> None:
    """Let other sites show this one response in an iframe."""
    g.may_be_framed = True


def _add_headers(response: Response) -> Response:
    framing = "" if "may_be_framed" in g else "; frame-ancestors 'none'"
    response.headers.add("Content-Security-Policy", _POLICY + framing)
    response.headers.add("X-Content-Type-Options", "nosniff")
    response.headers.add("Referrer-Policy", "same-origin")  # a link's ID is all that guards its data
    response.headers.add("Vary", "Accept-Language, Cookie, HX-Request, Accept-Encoding")
    return response


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="perceptron_lab",
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,  # the default hour would run out in the middle of a class
    )
    app.session_interface = _SessionCookie()
    csrf = CSRFProtect(app)

    @app.before_request
    def refuse_other_sites() -> None:
        if is_api():
            if request.origin is not None and _host(request.origin) != request.host:
                raise Forbidden.of("foreign_origin")
        elif request.method not in _SAFE_METHODS and request.endpoint:
            csrf.protect()

    app.after_request(_add_headers)


def _host(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc
    except ValueError:
        return None
