"""Numbers as a textbook prints them. Both languages print a point."""

import re
from fractions import Fraction

from webapp.learning.numbers import plain

MINUS = "−"
LONGEST = 10  # digits shown before a number is shortened
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def whole(value: Fraction | int) -> str:
    """Every digit, with a true minus sign. A value that is no decimal is written as a fraction."""
    try:
        text = plain(Fraction(value) if isinstance(value, int) else value)
    except ValueError:
        text = str(value)
    return text.replace("-", MINUS)


def short(value: Fraction | int) -> str:
    return shorten(whole(value))


def shorten(text: str) -> str:
    """Cut a long number, never round it: every digit shown is a digit of the number. An ellipsis marks the cut."""
    if len(text) <= LONGEST + 1 or "/" in text:
        return text
    sign, digits = (MINUS, text[1:]) if text[0] == MINUS else ("", text)
    units, _, decimals = digits.partition(".")
    if len(units) + len(decimals) <= LONGEST:
        return text
    if len(units) < LONGEST - 2 and not (units == "0" and decimals.startswith("0000")):
        return f"{sign}{units}.{decimals[: max(1, LONGEST - 3 - len(units))]}…"
    significant = (units + decimals).lstrip("0")
    exponent = len(significant) - len(decimals) - 1
    kept = significant.rstrip("0")
    mantissa = f"{kept[0]}.{kept[1:5]}".rstrip(".") + ("…" if len(kept) > 5 else "")
    return f"{sign}{mantissa}×10{str(exponent).translate(_SUPERSCRIPTS)}"


def approximate(value: float, digits: int = 4) -> str:
    """A float, to this many significant digits. For what is not exact, such as a margin or a loss."""
    return short(Fraction(f"{value:.{digits}g}"))


def percent_of(part: int, total: int) -> str:
    """To a tenth, and cut rather than rounded, so that 100 means all of them."""
    return plain(Fraction(part * 1000 // total, 10))


def count_of(count: int) -> str:
    """A space groups thousands in both languages, where a comma or a point would read as a decimal mark."""
    return f"{count:,}".replace(",", "\u202f") if abs(count) > 9999 else str(count)


def split_weights(text: str) -> str | list[list[str]]:
    """Typed starting weights: a word, nothing (which is zeros), or rows such as "[1.5 0.5 1.5; 0 0 0]".

    A comma before a space parts two numbers. So do commas in a row that has no spaces.
    """
    text = text.strip()
    if not text or text.isalpha():
        return text.lower() or "zeros"
    rows = (row.strip(" ,[\t\r") for row in re.split(r"[;\n\]]", text))
    return [re.split(r",?\s+" if re.search(r"\s", row) else ",", row) for row in rows if row]


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)
