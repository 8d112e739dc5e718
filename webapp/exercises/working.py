"""Small sums on exact numbers, and the same sums written out as on paper."""

import math
from collections.abc import Sequence
from fractions import Fraction

from webapp.learning.numbers import Vector
from webapp.text.numbers import short

Numbers = Sequence[Fraction | int]

_UNBROKEN = "\u00a0\u00a0"  # keeps a vector on one line, with its entries apart


def dot(weights: Numbers, pattern: Numbers) -> Fraction:
    """Reduced once at the end, since most of the time of marking would go on reducing each term."""
    above, below = 0, 1
    for weight, value in zip(weights, pattern, strict=True):
        unit = weight.denominator * value.denominator
        common = math.lcm(below, unit)
        above, below = above * (common // below) + weight.numerator * value.numerator * (common // unit), common
    return Fraction(above, below)


def moved(weights: Vector, amount: Fraction | int, pattern: Numbers) -> Vector:
    """W + amount·p."""
    if not amount:
        return weights
    return tuple(weight + amount * value for weight, value in zip(weights, pattern, strict=True))


def factor(value: Fraction | int) -> str:
    return f"({short(value)})" if value < 0 else short(value)


def vector(values: Numbers) -> str:
    return f"[{_UNBROKEN.join(map(short, values))}]"


def point(values: Numbers) -> str:
    return "(" + ",\u00a0".join(map(short, values)) + ")"


def dot_written(weights: Numbers, pattern: Numbers) -> str:
    terms = (f"{factor(weight)}·{factor(value)}" for weight, value in zip(weights, pattern, strict=True))
    return f"{' + '.join(terms)} = {short(dot(weights, pattern))}"


def move_written(weights: Vector, rate: Fraction | int, error: Fraction | int, pattern: Numbers) -> str:
    after = moved(weights, rate * error, pattern)
    return f"{vector(weights)} + {factor(rate)}·{factor(error)}·{vector(pattern)} = {vector(after)}"


def equation(weights: Numbers) -> str:
    b, w1, w2 = weights
    return f"{short(b)} + {factor(w1)}·p₁ + {factor(w2)}·p₂ = 0"
