"""Numbers and vectors as HTML. These are filters rather than macros because a page holds thousands of them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup, escape

from webapp.learning.numbers import Vector
from webapp.learning.settings import Notation
from webapp.text.numbers import shorten, whole

Number = Fraction | int
_MANY = 12
_SPACE_IN_FORMULA = re.compile(r" (?:[=≥]|&[lg]t;) |\d, −?\d+\)")


def num(value: Number) -> Markup:
    """A long number carries its whole self, which a tap or the "all digits" switch reveals."""
    return _num(value.numerator, value.denominator)


@lru_cache(maxsize=8192)
def _num(numerator: int, denominator: int) -> Markup:
    text = whole(Fraction(numerator, denominator))
    brief = shorten(text)
    if brief == text:
        return Markup(text)
    return Markup(f'<span class="long" title="{text}"><span>{brief}</span><span hidden>{text}</span></span>')


def factor(value: Number) -> Markup:
    """In parentheses when negative, as a factor or after an operator."""
    return Markup(f"({num(value)})") if value.numerator < 0 else num(value)


def _group(kind: str, cells: Iterable[str], joint: str) -> Markup:
    """A long group may be made to scroll, so the keyboard must be able to reach it."""
    spans = [f"<span>{cell}</span>" for cell in cells]
    start = f'<span class="{kind} many" tabindex="0">' if len(spans) > _MANY else f'<span class="{kind}">'
    return Markup(f"{start}{joint.join(spans)}</span>")


def brackets(cells: Iterable[str]) -> Markup:
    """A row vector of cells that are already HTML."""
    return _group("vector", cells, " ")


def vector(values: Sequence[Number], before: Sequence[Number] | None = None) -> Markup:
    """A row vector. Entries that differ from `before` are highlighted."""
    if before is None:
        return brackets(map(num, values))
    return brackets(
        num(new) if new == old else f"<mark>{num(new)}</mark>" for new, old in zip(values, before, strict=True)
    )


def products(weights: Sequence[Number], pattern: Sequence[Number]) -> Markup:
    """w₀·p₀ + w₁·p₁ + …, with the numbers put in."""
    return _group("terms", (f"{factor(w)}·{factor(p)}" for w, p in zip(weights, pattern, strict=True)), " + ")


def symbol(letter: str, index: int) -> Markup:
    return Markup(f"<i>{letter}</i><sub>{index}</sub>")


def weight_symbols(width: int, notation: Notation = Notation.BIAS) -> list[Markup]:
    return [Markup(f"<i>{notation.symbol}</i>"), *(symbol("w", index) for index in range(1, width))]


def unbroken(prose: str) -> Markup:
    """A line never breaks at a relation or inside a point."""
    return Markup(_SPACE_IN_FORMULA.sub(lambda found: found[0].replace(" ", "\u00a0"), escape(prose)))


def shown(row: Vector, notation: Notation) -> Vector:
    return notation.shown(row)
