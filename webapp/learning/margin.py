"""A separator's margin, and the convergence theorem's bound on the number of updates."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Self

import numpy as np

from webapp.learning.experiment import Experiment
from webapp.learning.numbers import Vector
from webapp.learning.patterns import ROUNDING
from webapp.learning.proofs import Split, whole_multiples
from webapp.learning.settings import Bias, Scheme


@dataclass(frozen=True)
class Margin:
    """Lengths are those of the extended vectors [1 p] and [b w], as in the theorem."""

    separator: Vector
    least_net: Fraction  # min s·W·[1 p]
    radius_squared: Fraction  # R² = max ‖[1 p]‖²

    @classmethod
    def of(cls, split: Split, separator: Vector) -> Self:
        """Floats pick the rows that could be the closest or the longest, and those are worked exactly."""
        patterns, whole = split.patterns, whole_multiples(separator)
        unit, slack = 10**patterns.exact.places, 2 * patterns.roundings * ROUNDING

        weights = patterns.float_weights(whole[None], int(np.abs(whole).max()).bit_length())[0]
        nets, doubt = patterns.floats @ weights * split.signs, slack * patterns.sizes
        closest = np.flatnonzero(nets - doubt <= (nets + doubt).min())
        least = (split.signed(closest) @ whole).min() * max(map(abs, separator)) / np.abs(whole).max() / unit

        lengths = np.linalg.norm(patterns.floats / patterns.sizes.max(), axis=1)
        longest = patterns.exact.integers(np.flatnonzero(lengths >= (1 - slack) * lengths.max()))
        return cls(separator, least, Fraction((longest * longest).sum(axis=1).max(), unit * unit))

    @property
    def length_squared(self) -> Fraction:
        return Fraction(sum(weight * weight for weight in self.separator))

    @property
    def gamma(self) -> Decimal:
        """γ = min s·W·[1 p] / ‖W‖. It may be out of a float's range."""
        squared = self.least_net**2 / self.length_squared
        return (Decimal(squared.numerator) / squared.denominator).sqrt()

    def most_updates(self, experiment: Experiment) -> int | None:
        """‖W₀ − ηR²V‖² / (η²R²), where V is the separator scaled to a least net of 1. From zero it is R²/γ².

        Each update brings W at least η²R² nearer to ηR²V in squared distance, in any order of the rows and with
        any rule for n = 0. That takes one neuron whose bias learns; for anything else there is no bound here.
        """
        if experiment.scheme is not Scheme.SINGLE or experiment.settings.bias is Bias.FIXED:
            return None
        stretch = experiment.gain * self.radius_squared / self.least_net
        distance = sum((w - stretch * v) ** 2 for w, v in zip(experiment.start[0], self.separator, strict=True))
        return math.floor(distance / (experiment.gain**2 * self.radius_squared))
