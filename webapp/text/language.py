"""Translations for code that runs without a request: figures, exports, jobs and the command line."""

from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español"}
LOCALES = Path(__file__).parent / "locales"


@cache
def translations(language: str) -> NullTranslations:
    return NullTranslations() if language == "en" else translation("messages", LOCALES, [language])


def N_(text: str) -> str:
    """Mark a text for the catalogues, to be translated later."""
    return text


def Nn_(singular: str, plural: str) -> tuple[str, str]:
    """Mark a text whose form depends on its `count` parameter."""
    return singular, plural
