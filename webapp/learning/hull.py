"""The point of a convex hull that is nearest to the origin, in exact arithmetic (Wolfe's method).

For the rows s·[1 p] it settles everything at once. If the nearest point is the origin, its multipliers prove
that no separator exists. If not, the point is the separator of the widest margin, and its length is that margin.
"""

import time
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpz_mat

from webapp.learning.decimals import Array
from webapp.learning.proofs import whole_multiples


def nearest_point(points: Array, deadline: float) -> dict[int, Fraction] | None:
    """The nearest point as a weighted mean of some of these whole-number points, or None once time is up."""
    mix = {int((points * points).sum(axis=1).argmin()): Fraction(1)}
    while time.monotonic() < deadline:
        shadows = points @ (whole_multiples(mix.values()) @ points[list(mix)])
        lowest = int(shadows.argmin())
        # The points of the mix all cast the same shadow on it. If none casts a shorter one, nothing is nearer.
        if shadows[lowest] == shadows[next(iter(mix))]:
            return dict(sorted(mix.items()))
        mix = _descend(points, mix | {lowest: Fraction(0)})
    return None


def _descend(points: Array, mix: dict[int, Fraction]) -> dict[int, Fraction]:
    """Walk towards the nearest point of the mix's plane, dropping each point whose share falls to zero on the way."""
    while True:
        goal = dict(zip(mix, _nearest_in_plane(points[list(mix)]), strict=True))
        if min(goal.values()) > 0:
            return goal
        way = min(mix[index] / (mix[index] - goal[index]) for index in mix if goal[index] <= 0)
        mix = {index: moved for index, share in mix.items() if (moved := share + way * (goal[index] - share))}


def _nearest_in_plane(points: Array) -> list[Fraction]:
    """The shares, of any sign, that add up to 1 and give the shortest mean of these independent points."""
    lifted = fmpz_mat(np.column_stack([points, np.ones(len(points), object)]).tolist())
    shares: Any = (lifted * lifted.transpose()).solve(fmpz_mat([[1]] * len(points)))
    return _adding_to_one(list(map(int, shares.numer_denom()[0].entries())))


def balance(points: Array) -> list[Fraction] | None:
    """The shares that add up to 1 and make these points cancel, if there is just one such set."""
    basis, count = fmpz_mat(points.T.tolist()).nullspace()
    shares = [int(basis[index, 0]) for index in range(len(points))]
    return _adding_to_one(shares) if count == 1 and sum(shares) != 0 else None


def _adding_to_one(shares: list[int]) -> list[Fraction]:
    total = sum(shares)
    return [Fraction(share, total) for share in shares]
