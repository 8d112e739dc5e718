"""What every template can use."""

from typing import Any

from flask import Flask, url_for
from markupsafe import Markup

from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import plain
from webapp.text import numbers
from webapp.text.abridging import abridged
from webapp.text.language import LANGUAGES
from webapp.text.messages import say
from webapp.web import notation
from webapp.web.languages import address_in, language
from webapp.web.qr import qr_code
from webapp.web.responses import to_json


def field_errors(refusal: Refusal) -> dict[str, str]:
    """A sentence for each wrong field, by its name, such as "rate" or "weights-0-2". "" is the form as a whole."""
    return {"-".join(map(str, problem.where)): _say(problem.message) for problem in reversed(refusal.problems)}


def _say(message: Message) -> str:
    return say(message, language())


def _static(path: str) -> str:
    return url_for("static", filename=path)


def _json_attribute(value: Any) -> Markup:
    """For an attribute in single quotes, which spares the many double quotes their escapes."""
    return Markup(to_json(value).decode().replace("&", "\\u0026").replace("<", "\\u003c").replace("'", "\\u0027"))


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    # Each include and import copies the globals, which is slow through the ChainMap that Jinja would put them in.
    environment.make_globals = lambda d: {**environment.globals, **(d or {})}  # type: ignore[method-assign]
    environment.policies["ext.i18n.trimmed"] = True
    environment.filters.update(
        {
            function.__name__: function
            for function in (notation.num, notation.factor, notation.vector, notation.brackets)
        },
        shown=notation.shown,
        unbroken=notation.unbroken,
        plain=plain,
        whole=numbers.whole,
        short=numbers.short,
        approximate=numbers.approximate,
        percent_of=numbers.percent_of,
        count_of=numbers.count_of,
        subscript=numbers.subscript,
        abridged=abridged,
        say=_say,
        json_attribute=_json_attribute,
    )
    environment.tests["starting"] = lambda text, start: str(text).startswith(start)
    environment.globals.update(
        products=notation.products,
        symbol=notation.symbol,
        weight_symbols=notation.weight_symbols,
        language=language,
        address_in=address_in,
        static=_static,
        qr_code=qr_code,
        zip=zip,
        LANGUAGES=LANGUAGES,
    )
