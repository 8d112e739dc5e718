"""Standardised inputs, and the way back from them to the table's own units."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from webapp.learning.decimals import Decimals, Floats, join_limbs
from webapp.learning.numbers import Vector, Weights


def offsets(inputs: Decimals) -> Floats:
    """Each row less the first. Subtracting before rounding keeps the differences of rows far from the origin."""
    return join_limbs(inputs.limbs - inputs.limbs[0], float) / float(10**inputs.places)


def decimal(value: float) -> Fraction:
    """The shortest decimal that reads back as this float."""
    return Fraction(repr(float(value)))


@dataclass(frozen=True)
class Scaling:
    """z = (p − centre) / spread, for each input."""

    centres: Vector
    spreads: Vector

    @classmethod
    def of(cls, inputs: Decimals) -> Self:
        """The mean and standard deviation, to three digits of the latter, so that they can be used by hand."""
        values = offsets(inputs)
        centres, spreads = [], []
        for first, mean, deviation in zip(inputs.row(0), values.mean(axis=0), values.std(axis=0), strict=True):
            places = 2 - math.floor(math.log10(deviation or 1))
            centres.append(round(first + Fraction(mean), places) if deviation else first)
            spreads.append(round(Fraction(deviation or 1), places))
        return cls(tuple(centres), tuple(spreads))

    def standardise(self, inputs: Decimals) -> Floats:
        shifts = [float(first - centre) for first, centre in zip(inputs.row(0), self.centres, strict=True)]
        return np.asarray((offsets(inputs) + shifts) / np.array(self.spreads, float))

    def in_own_units(self, layer: Floats) -> Weights:
        """A first layer that does to the table's inputs what this one does to standardised ones."""
        rows = []
        for bias, slopes in zip(layer[:, 0], layer[:, 1:] / np.array(self.spreads, float), strict=True):
            weights = tuple(map(decimal, slopes))
            rows.append((decimal(bias) - sum(w * c for w, c in zip(weights, self.centres, strict=True)), *weights))
        return tuple(rows)
