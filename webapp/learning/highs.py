"""SciPy's guesses, in floats. Importing SciPy is slow and large, so only large tables import this."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog, nnls

from webapp.learning.decimals import Array, Floats, join_limbs
from webapp.learning.numbers import Vector
from webapp.learning.proofs import Split

_SAMPLE = 501  # rows from which a column's centre and scale are taken


@dataclass(frozen=True, eq=False)
class Scaled:
    """The rows s·[1 p] with each column centred and scaled, and each row scaled. None of that changes the answer."""

    rows: Floats
    centres: Vector
    scales: Vector

    @classmethod
    def of(cls, split: Split) -> "Scaled":
        exact = split.patterns.exact
        limbs = exact.limbs[:, 1:]
        stride = -(-len(split) // _SAMPLE)
        order = np.argsort(split.patterns.floats[::stride, 1 : split.width], axis=0)
        centres = limbs[order[len(order) // 2] * stride, np.arange(limbs.shape[1])]
        # Subtracting limb by limb keeps the last digits of a column such as 100000000000000000001, ...002.
        rows = np.ones((len(split), split.width))
        rows[:, 1:] = join_limbs(limbs - centres, float)
        powers = [_typical_power(column) for column in rows.T[1:]]
        rows[:, 1:] /= 10.0 ** np.array(powers)
        rows *= (split.signs / np.abs(rows).max(axis=1))[:, None]
        unit = 10**exact.places
        return cls(
            rows,
            centres=tuple(Fraction(centre, unit) for centre in join_limbs(centres)),
            scales=tuple(Fraction(10**power, unit) for power in powers),
        )

    def weights(self, guess: Floats) -> Vector:
        """The same boundary in the table's own units."""
        weights = [Fraction(value) / scale for value, scale in zip(guess[1:].tolist(), self.scales, strict=True)]
        return Fraction(guess[0]) - sum(w * centre for w, centre in zip(weights, self.centres, strict=True)), *weights


def _typical_power(column: Floats) -> int:
    sizes = np.abs(column[:: -(-len(column) // _SAMPLE)])
    typical = np.median(sizes[sizes > 0]) if sizes.any() else max(1.0, np.abs(column).max())
    return round(float(np.log10(typical)))


def guess(rows: Floats, seconds: float) -> tuple[Floats, Array] | None:
    """Weights that may separate these rows, and the few rows that may prove that none do.

    The program is: make Σ λ·row as short as possible, with λ ≥ 0 and Σ λ = 1. The simplex method leaves few λ
    above zero, and its dual values are the weights within ±1 whose least net input is largest.
    """
    count, width = rows.shape
    slack = np.eye(width + 1, width)
    result = linprog(
        np.append(np.zeros(count), np.ones(2 * width)),
        A_eq=np.hstack([np.vstack([-rows.T, np.ones(count)]), slack, -slack]),
        b_eq=np.append(np.zeros(width), 1),
        method="highs-ds",
        options={"time_limit": max(seconds, 0), "presolve": False},
    )
    return (result.eqlin.marginals[:width], np.flatnonzero(result.x[:count] > 0)) if result.success else None


def widest(rows: Floats) -> Floats | None:
    """About the shortest weights with a net input of at least 1 on each row, by least squares with λ ≥ 0."""
    try:
        shares, _ = nnls(np.vstack([rows.T, np.ones(len(rows))]), np.append(np.zeros(rows.shape[1]), 1))
    except RuntimeError:  # out of iterations
        return None
    touching = rows[shares > 0]
    return np.asarray(np.linalg.lstsq(touching, np.ones(len(touching)))[0])
