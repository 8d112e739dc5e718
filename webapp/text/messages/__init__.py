"""The sentence for each message code. Every module here has a `SENTENCES` for one part of the product."""

import importlib
import pkgutil
from functools import cache

from webapp.learning.messages import Message, Param, Problem, Refusal
from webapp.text.language import translations
from webapp.text.numbers import count_of

Sentences = dict[str, str | tuple[str, str]]


@cache
def sentences() -> Sentences:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {code: sentence for module in modules for code, sentence in module.SENTENCES.items()}


def say(message: Message, language: str) -> str:
    """Plain text. Whoever puts it in a page or a plot escapes it."""
    sentence, catalogue = sentences()[message.code], translations(language)
    if isinstance(sentence, tuple):
        count = message.params["count"]
        assert isinstance(count, int)
        text = catalogue.ngettext(*sentence, count)
    else:
        text = catalogue.gettext(sentence)
    return text % {name: _written(value) for name, value in message.params.items()}


def explain(refusal: Refusal, language: str) -> str:
    """Every problem with the name of its setting, for interfaces that have no field to stand beside."""
    return " ".join(_located(problem, language) for problem in refusal.problems[:5])


def _located(problem: Problem, language: str) -> str:
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else part[:60] for part in problem.where)
    sentence = say(problem.message, language)
    return f"{place}: {sentence}" if place else sentence


def _written(value: Param) -> str:
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    return count_of(value) if isinstance(value, int) else value
