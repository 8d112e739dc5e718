"""Choose the language: `?lang=`, then the last such choice, then the browser's."""

from functools import lru_cache
from urllib.parse import urlencode

from flask import Flask, Response, current_app, g, request, url_for
from flask_babel import Babel
from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from webapp.text.language import LANGUAGES, LOCALES, translations
from webapp.web.context import is_api, is_htmx

_COOKIE_SECONDS = 365 * 24 * 3600


def language() -> str:
    code: str | None = getattr(g, "language", None)
    if code is None:
        code = g.language = _choose()
    return code


def _choose() -> str:
    chosen = request.args.get("lang")
    if chosen not in LANGUAGES and not is_api():
        chosen = request.cookies.get("lang")
    return chosen if chosen in LANGUAGES else _preferred(request.environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=256)
def _preferred(header: str) -> str:
    spoken = (tag[:2].lower() for tag in parse_accept_header(header, LanguageAccept).values())
    return next((code for code in spoken if code in LANGUAGES), "en")


def address_in(code: str) -> str:
    """This page in another language. From a form's answer that has no page at its address, the lab."""
    if request.method != "GET" and "GET" not in current_app.url_map.bind("").allowed_methods(request.path):
        return url_for("runs.home", lang=code)
    return "?" + urlencode(
        [*((key, value) for key, value in request.args.items(multi=True) if key != "lang"), ("lang", code)]
    )


def _remember(response: Response) -> Response:
    chosen = request.args.get("lang")
    if chosen in LANGUAGES and not (is_htmx() or is_api()) and chosen != request.cookies.get("lang"):
        response.set_cookie("lang", chosen, max_age=_COOKIE_SECONDS, samesite="Lax", path=request.script_root or "/")
    return response


@pass_eval_context
def _gettext(context: EvalContext, text: str, /, **values: object) -> str:
    """As Jinja's own, which copies the whole context for each text in a loop or a block."""
    translated = translations(language()).gettext(text)
    return (Markup(translated) if context.autoescape else translated) % values


def install(app: Flask) -> None:
    Babel(app, default_translation_directories=str(LOCALES), locale_selector=language)
    app.jinja_env.globals.update(_=_gettext, gettext=_gettext)
    app.after_request(_remember)
