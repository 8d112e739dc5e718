"""Patterns [1 p1 p2 ...], with a float copy that decides signs quickly wherever that is provably safe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from webapp.learning.decimals import Array, Decimals, Floats, join_limbs

# Twice the unit roundoff. The spare factor covers second-order terms and the rounding of the bounds themselves.
ROUNDING = 2.0**-52
# Sums of whole numbers are exact below 2^53; the spare factor again covers the test's own rounding.
EXACT_BITS = 52
LANES = 8
CACHE_LINE = 64


def lane_matrix(rows: int, columns: int, dtype: type = np.float64) -> Array:
    """Zeros, padded to a multiple of LANES columns, and aligned so that no group straddles two cache lines."""
    columns = -(-columns // LANES) * LANES
    size = rows * columns * np.dtype(dtype).itemsize
    spare = np.zeros(size + CACHE_LINE, np.uint8)
    first = -spare.__array_interface__["data"][0] % CACHE_LINE
    return spare[first : first + size].view(dtype).reshape(rows, columns)


@dataclass(frozen=True, eq=False)
class Patterns:
    exact: Decimals
    floats: Floats  # exact × 10^places, padded with zeros to a multiple of LANES columns
    sizes: Floats  # Σ|floats| of each row

    @classmethod
    def of(cls, inputs: Decimals, constant: int = 1) -> Self:
        exact = inputs.after_constant(constant)
        floats = lane_matrix(len(exact), exact.columns)
        floats[:, : exact.columns] = join_limbs(exact.limbs, float)
        return cls(exact, floats, np.abs(floats) @ np.ones(floats.shape[1]))

    @cached_property
    def limb_rows(self) -> Array:
        """Each row's limbs side by side, padded like the floats."""
        limbs = self.exact.limbs.reshape(len(self.exact), -1)
        rows = lane_matrix(len(limbs), limbs.shape[1], np.int32)
        rows[:, : limbs.shape[1]] = limbs
        return rows

    @property
    def roundings(self) -> int:
        """Roundings behind one float net input: one per term summed, two per limb joined, one for the weight."""
        return int(self.floats.shape[1] + 2 * self.exact.limbs.shape[2] + 1)

    def float_weights(self, whole: Array, shift: int) -> Floats:
        """Whole-number weights / 2^shift, padded like the patterns. A power of two costs no exactness."""
        weights = lane_matrix(len(whole), self.floats.shape[1])
        weights[:, : whole.shape[1]] = whole / (1 << shift)
        return weights

    def comparable_nets(self, weights: Sequence[Sequence[Fraction]]) -> Floats:
        """A rows × neurons matrix with exactly the signs, order and ties of each row's net inputs."""
        unit = math.lcm(*(value.denominator for row in weights for value in row))
        whole = np.array([[v.numerator * (unit // v.denominator) for v in row] for row in weights], dtype=object)
        shift = int(np.abs(whole).max()).bit_length()
        nets: Floats = self.floats @ self.float_weights(whole, shift).T
        if shift == 0 or self.sizes.max(initial=0) < math.ldexp(1, EXACT_BITS - shift):
            return nets
        # Each float weight is at most 1, so a net is off by at most roundings × ROUNDING × size.
        gaps = np.diff(np.sort(np.column_stack([nets, np.zeros(len(nets))]))).min(axis=1)
        unsure = np.flatnonzero(gaps <= 2 * self.roundings * ROUNDING * self.sizes)
        nets[unsure] = ranks(self.exact.integers(unsure) @ whole.T)
        return nets


def ranks(nets: Array) -> Array:
    """Small numbers with the same signs, order and ties as these huge ones."""
    _, order = np.unique(np.append(nets, 0), return_inverse=True)
    return (order[:-1] - order[-1]).reshape(nets.shape)  # type: ignore[no-any-return]
