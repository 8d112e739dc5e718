"""What one cell holds."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from webapp.learning.numbers import MINUS_SIGNS
from webapp.text.abridging import abridged

QUOTED_CHARACTERS = 40

MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "#n/d", "n/d", "s/d"})
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "missing"}  # among words, these may be words

_TRUE_WORDS = frozenset({"true", "verdadero", "verdadeiro", "cierto", "vrai", "wahr", "yes", "si", "sim", "on"})
_FALSE_WORDS = frozenset({"false", "falso", "faux", "falsch", "no", "nao", "off"})
_TRUTH_LETTERS = (("f", "v"), ("f", "t"), ("n", "y"), ("n", "s"), ("-", "+"))
_TRUTHS = _TRUE_WORDS | _FALSE_WORDS | set("fvtnys+")

GROUP_SPACES = " \u00a0\u202f\u2009'’"
_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_CURRENCY = r"(?:R\$|US\$|S/|[$€£¥])"
_DIGITS = rf"(?:[1-9]\d{{0,2}}(?:[.,{GROUP_SPACES}]\d{{3}})+(?:[.,]\d+)?|\d+(?:[.,]\d+|\.)?|[.,]\d+)"
NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])?(?:(?P<before>{_CURRENCY})\s?(?P<late_sign>-)?)?"
    rf"(?P<digits>{_DIGITS})(?P<exponent>[eE][-+]?\d{{1,9}})?\s?(?P<after>%|{_CURRENCY})?(?(open)\))".replace(
        r"\d", "[0-9]"
    )
)
_KEPT_AS_TEXT = re.compile(r"""^'(?=[-+\d])|^="(.*)"$""")
_MONTH = r"(?:jan|ene|fe[bv]|mar|a[pb]r|ma[yi]|jun|ju[nl]|aug|ago|se[pt]|o[cu]t|nov|d[ei][cz])[a-z]*\.?"
_DATE = re.compile(
    rf"(?:\d{{1,4}}([-/])\d{{1,2}}\1\d{{1,4}}|\d\d?\.\d\d?\.\d{{4}}|\d\d?[-/ ]{_MONTH}(?:[-/ ]\d{{2,4}})?"
    rf"|{_MONTH}[-/]\d{{2,4}})(?:[ T]\d\d?:.*)?|\d\d?:\d\d(?::[\d.]+)?",
    re.I,
)


class Kind(Enum):
    MISSING = auto()
    NUMBER = auto()
    TRUTH = auto()
    DATE = auto()
    WORD = auto()


def fold(text: str) -> str:
    """Without case or accents, for comparing what people type."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def match_number(text: str) -> re.Match[str] | None:
    if text[:1] in "'=":
        text = _KEPT_AS_TEXT.sub(r"\1", text)
    return NUMBER.fullmatch(text if text.isascii() else text.translate(_MINUS))


def kind_of(text: str) -> Kind:
    return _kind_of(text) if len(text) < 50 else _kind_of.__wrapped__(text)


@lru_cache(maxsize=4096)
def _kind_of(text: str) -> Kind:
    if match_number(text):
        return Kind.NUMBER
    folded = fold(text)
    if folded in MISSING_NUMBER:
        return Kind.MISSING
    if folded in _TRUTHS:
        return Kind.TRUTH
    return Kind.DATE if _DATE.fullmatch(text) else Kind.WORD


def truth_values(texts: Iterable[str]) -> dict[str, int] | None:
    """0 or 1 for each text, if all are truth values. Letters must be of one pair: T and V are not both true."""
    folded = {text: fold(text).translate(_MINUS) for text in texts}
    words = set(folded.values()) - {"0", "1"}
    for false, true in _TRUTH_LETTERS:
        if words - {"-"} and words - _TRUE_WORDS - _FALSE_WORDS <= {false, true}:
            return {text: int(word in _TRUE_WORDS or word in (true, "1")) for text, word in folded.items()}
    return None


def quoted(text: str) -> str:
    """Short enough to stand in a message."""
    return abridged(text, QUOTED_CHARACTERS)
