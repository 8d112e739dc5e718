"""A matrix of exact decimals that stays compact at millions of cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from webapp.learning import limits, numbers
from webapp.learning.messages import Refusal
from webapp.learning.numbers import Vector

Array = NDArray[Any]
Floats = NDArray[np.float64]
Index = slice | Sequence[int] | Array

LIMB_DIGITS = 9
BASE: int = 10**LIMB_DIGITS


def join_limbs(limbs: Array, dtype: type = object) -> Array:
    """Collapse the last axis, lowest limb first, into Python integers (or into floats)."""
    total: Array = limbs[..., -1].astype(dtype)
    for position in reversed(range(limbs.shape[-1] - 1)):
        total *= BASE
        total += limbs[..., position].astype(dtype)
    return total


def check_size(cells: int, limbs: int) -> None:
    if cells * limbs > limits.LIMBS:
        raise Refusal.of("numbers_span_too_far", digits=max(1, limits.LIMBS // cells) * LIMB_DIGITS)


@dataclass(frozen=True, eq=False)
class Decimals:
    """Cell (i, j) is Σ limbs[i, j, k] × 10^(9k) / 10^places. All limbs of a cell share its sign."""

    limbs: NDArray[np.int32]
    places: int

    @classmethod
    def from_integers(cls, integers: Array, places: int) -> Self:
        """From an int64 or object matrix that holds each value × 10^places."""
        rest = np.abs(integers)
        count = -(-len(str(rest.max(initial=0))) // LIMB_DIGITS)
        check_size(integers.size, count)
        if count == 1:
            return cls(integers.astype(np.int32)[..., None], places)
        limbs = np.empty((*integers.shape, count), np.int32)
        for position in range(count):
            limbs[..., position], rest = rest % BASE, rest // BASE
        limbs[integers < 0] *= -1
        return cls(limbs, places)

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Fraction]]) -> Self:
        places = max((numbers.places(value) for row in rows for value in row), default=0)
        integers = [[numbers.scaled(value, places) for value in row] for row in rows]
        return cls.from_integers(np.array(integers, dtype=object), places)

    def __len__(self) -> int:
        return len(self.limbs)

    @property
    def columns(self) -> int:
        return int(self.limbs.shape[1])

    def take(self, rows: Index) -> Self:
        return type(self)(self.limbs[rows], self.places)

    def integers(self, rows: Index = slice(None)) -> Array:
        """Those rows × 10^places, as Python integers."""
        return join_limbs(self.limbs[rows])

    def row(self, index: int) -> Vector:
        return self.rows([index])[0]

    def rows(self, rows: Index = slice(None)) -> list[Vector]:
        unit = 10**self.places
        return [tuple(Fraction(value, unit) for value in row) for row in self.integers(rows).tolist()]

    @cached_property
    def floats(self) -> Floats:
        """Close to the values, for drawing and for solvers whose answer is verified afterwards."""
        return join_limbs(self.limbs, float) / float(10**self.places)

    def after_constant(self, constant: int) -> Self:
        """The same rows behind a first column that holds `constant`."""
        first = self.from_integers(np.array([[constant * 10**self.places]], dtype=object), self.places).limbs
        count = max(first.shape[2], self.limbs.shape[2])
        limbs = np.zeros((len(self), self.columns + 1, count), np.int32)
        limbs[:, :1, : first.shape[2]] = first
        limbs[:, 1:, : self.limbs.shape[2]] = self.limbs
        return type(self)(limbs, self.places)
