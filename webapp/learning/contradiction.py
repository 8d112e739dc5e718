"""A witness as a student would write it: a few inequalities that add up to something impossible."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from webapp.learning.experiment import Experiment
from webapp.learning.numbers import Vector
from webapp.learning.proofs import whole_multiples
from webapp.learning.settings import AtZero, Scheme


@dataclass(frozen=True)
class Demand:
    """What one row asks of the weights."""

    row: int
    pattern: Vector  # with its leading 1
    times: Fraction


@dataclass(frozen=True)
class Side:
    relation: str  # of n to 0
    demands: tuple[Demand, ...]

    @property
    def total(self) -> Vector:
        multiples = ([demand.times * value for value in demand.pattern] for demand in self.demands)
        return tuple(sum(column, Fraction(0)) for column in zip(*multiples, strict=True))


@dataclass(frozen=True)
class Contradiction:
    """Both sides have the same total, which cannot stand in both relations to 0."""

    high: Side
    low: Side

    @classmethod
    def of(cls, experiment: Experiment, witness: Mapping[int, Fraction]) -> Self:
        table = experiment.table
        multiples = whole_multiples(witness.values())
        # Long whole numbers read better as decimals, and any common factor leaves the proof as it is.
        unit = 1 if max(multiples) < 1000 else 10 ** (len(str(max(multiples))) - 1)
        demands = [
            Demand(row, table.patterns.exact.row(row), Fraction(times, unit))
            for row, times in zip(witness, multiples, strict=True)
        ]
        # Two subnets act as one neuron with the difference of their weights, and a tie is its n = 0.
        at_zero = {Scheme.WINNER: AtZero.LOW, Scheme.RIVALS: AtZero.MISTAKE}.get(
            experiment.scheme, experiment.settings.at_zero
        )
        return cls(
            Side("≥" if at_zero is AtZero.HIGH else ">", tuple(d for d in demands if table.labels[d.row])),
            Side("≤" if at_zero is AtZero.LOW else "<", tuple(d for d in demands if not table.labels[d.row])),
        )

    @property
    def meeting_point(self) -> Vector:
        """A weighted mean of the high rows that is a weighted mean of the low rows too."""
        count, *sums = self.high.total
        return tuple(value / count for value in sums)
