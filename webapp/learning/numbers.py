"""One exact decimal: a `Fraction` whose denominator divides a power of ten."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from webapp.learning import limits
from webapp.learning.messages import Refusal

Vector = tuple[Fraction, ...]
Weights = tuple[Vector, ...]  # one row [b, w1, ...] for each neuron

MINUS_SIGNS = "−–—‐‑﹣－"
_PLAIN_MARKS = str.maketrans({",": "."} | dict.fromkeys(MINUS_SIGNS, "-"))
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,9})?", re.ASCII)
_QUOTED_CHARACTERS = 30


def read_number(text: str) -> Fraction:
    """Read a typed decimal, with a point or a comma and any minus sign."""
    cleaned = text.strip().translate(_PLAIN_MARKS)
    quoted = text.strip()[:_QUOTED_CHARACTERS]
    if not _NUMBER.fullmatch(cleaned):
        raise Refusal.of("not_a_number", text=quoted) if cleaned else Refusal.of("number_missing")
    value = Decimal(cleaned)
    if not value:
        return Fraction(0)
    if abs(value.adjusted()) > limits.EXPONENT:
        raise Refusal.of("exponent_too_large", text=quoted, limit=limits.EXPONENT)
    sign, digits, _ = value.as_tuple()
    if any(digits[limits.DIGITS :]):
        raise Refusal.of("too_many_digits", text=quoted, limit=limits.DIGITS)
    digits = digits[: limits.DIGITS]  # thousands of trailing zeros would be slow to convert
    return Fraction(Decimal((sign, digits, value.adjusted() + 1 - len(digits))))


def places(value: Fraction) -> int:
    """How many decimal places write this value in full."""
    return _places(value.denominator)


@lru_cache(maxsize=1024)
def _places(denominator: int) -> int:
    for count in range(denominator.bit_length()):
        if 10**count % denominator == 0:
            return count
    raise ValueError(f"1/{denominator} is not a decimal")


def scaled(value: Fraction, count: int) -> int:
    """value × 10^count, which must be whole."""
    return int(value.numerator * 10**count // value.denominator)


def plain(value: Fraction) -> str:
    """Every digit, with no exponent and an ASCII minus: the form for machines."""
    if value.denominator == 1:
        return str(value.numerator)
    count = places(value)
    digits = str(abs(scaled(value, count))).zfill(count + 1)
    return f"{'-' if value.numerator < 0 else ''}{digits[:-count]}.{digits[-count:]}"
