"""The equation of one neuron's boundary, as plain text."""

import re
from collections.abc import Iterable
from fractions import Fraction

from webapp.learning.numbers import Vector
from webapp.learning.settings import Notation
from webapp.text import numbers

_LONGEST_SOLVED = 26  # characters; fractions longer than this help nobody


def boundary_equation(weights: Vector, notation: Notation) -> str:
    """n = 0 with the numbers put in; in threshold notation, with θ alone on the right."""
    terms = [(weight, f"·{_input(number)}") for number, weight in enumerate(weights[1:], 1)]
    if notation is Notation.THRESHOLD:
        return f"{_sum(terms)} = {numbers.short(-weights[0])}"
    return f"{_sum([(weights[0], ''), *terms])} = 0"


def solved_equation(weights: Vector) -> str:
    """The same solved for its last input, such as p₂ = −(1/3)·p₁ + 1/3; empty if that is long or impossible."""
    last = max((number for number, weight in enumerate(weights) if weight), default=0)
    if not last:
        return ""
    terms = [(-weights[number] / weights[last], f"·{_input(number)}") for number in range(1, last)]
    right = _sum(term for term in [*terms, (-weights[0] / weights[last], "")] if term[0])
    right = re.sub(r"(\d+/\d+)·", r"(\1)·", right)
    solved = f"{_input(last)} = {right or 0}".replace("−1·", "−").replace(" 1·", " ")
    return solved if len(solved) <= _LONGEST_SOLVED else ""


def _input(number: int) -> str:
    return f"p{numbers.subscript(number)}"


def _sum(terms: Iterable[tuple[Fraction, str]]) -> str:
    text = ""
    for factor, rest in terms:
        number = numbers.short(factor)
        if text:
            number = f" − {number[1:]}" if number[0] == numbers.MINUS else f" + {number}"
        text += number + rest
    return text
