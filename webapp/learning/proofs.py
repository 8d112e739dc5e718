"""The two proofs about linear separability, and their exact checks. Nothing here trusts a solver.

With s = +1 on high rows and −1 on low ones, exactly one of these exists (Gordan's theorem): weights W with
s·W·[1 p] > 0 on every row, or multipliers λ > 0 on a few rows with Σ λ·s·[1 p] = 0.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from webapp.learning.decimals import Array, Index
from webapp.learning.numbers import Vector
from webapp.learning.patterns import Patterns


@dataclass(frozen=True)
class Separable:
    weights: Vector  # decimals [b, w1, ...], with n > 0 on every high row and n < 0 on every low one
    widest: bool = False  # whether it is proved that no separator has a wider margin


@dataclass(frozen=True)
class Inseparable:
    witness: Mapping[int, Fraction]  # λ for each row that takes part, by its index from 0. They add up to 1


@dataclass(frozen=True)
class Undecided:
    """Neither proof was found within the limits."""


Proof = Separable | Inseparable | Undecided


@dataclass(frozen=True, eq=False)
class Split:
    """The question: can one neuron, with a free bias, be high on these rows and low on the others?"""

    patterns: Patterns
    high: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.high)

    @property
    def width(self) -> int:
        return self.patterns.exact.columns

    @cached_property
    def signs(self) -> Array:
        return np.where(self.high, 1, -1)

    def signed(self, rows: Index = slice(None)) -> Array:
        """s·[1 p] × 10^places for these rows, as Python integers."""
        return self.patterns.exact.integers(rows) * self.signs[rows, None].astype(object)  # type: ignore[no-any-return]

    def wrong_rows(self, weights: Vector) -> Array:
        """The rows that are not strictly on their own side."""
        return np.flatnonzero(self.patterns.comparable_nets([weights])[:, 0] * self.signs <= 0)

    def is_proved_by(self, proof: Proof) -> bool:
        match proof:
            case Separable(weights):
                return len(weights) == self.width and not len(self.wrong_rows(weights))
            case Inseparable(witness) if witness and min(witness.values()) > 0:
                return not (whole_multiples(witness.values()) @ self.signed(list(witness))).any()
        return False


def whole_multiples(values: Iterable[Fraction]) -> Array:
    """The smallest whole numbers in the same proportions."""
    fractions = list(values)
    unit = math.lcm(*(value.denominator for value in fractions))
    whole = [value.numerator * (unit // value.denominator) for value in fractions]
    common = math.gcd(*whole) or 1
    return np.array([value // common for value in whole], dtype=object)
