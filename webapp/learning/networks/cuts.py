"""Find a neuron that fires on many rows of one class and on none of the other.

Floats search for a good direction. The neuron is then rounded to few digits, and its rows are found exactly.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from webapp.learning.decimals import Array, Floats
from webapp.learning.networks.scaling import offsets
from webapp.learning.numbers import Vector
from webapp.learning.table import Table

_TRIALS = 192  # directions tried at once
_WIDTHS = (0.7, 0.5, 0.3, 0.3, 0.2, 0.1, 0.1, 0.05, 0.02)  # of each round's changes to the best direction so far
_CLIMBERS = 4
_LARGEST_WEIGHTS = (1, 2, 3, 5, 10, 30, 100, 1_000, 10**5, 10**9)


class Cutter:
    """For a table without repeated patterns. It cuts off only rows of the classes in `labels`."""

    def __init__(self, table: Table, labels: Sequence[int]) -> None:
        self._labels = labels
        self._high, self._unit = table.labels == 1, 10**table.inputs.places
        self._random = np.random.RandomState(0)
        # Columns are compared by their ranges, and written in powers of ten near those.
        self._points = offsets(table.inputs)
        ranges = np.ptp(self._points, axis=0)
        self._varies = ranges > 0
        self._points /= np.where(self._varies, ranges, 1)
        widest = ranges.max()
        self._tens = [round(math.log10(widest / size)) if size else 0 for size in ranges]
        self._to_digits = np.array(
            [widest / size / 10.0**ten if size else 0 for size, ten in zip(ranges, self._tens, strict=True)]
        )
        self._integers = table.inputs.integers()
        self._used = np.empty((0, table.inputs.columns))

    def best(self, rows: Array) -> tuple[Vector, Array]:
        """A neuron for these rows, which hold both classes, and which of them it cuts off.

        If it may cut off either class, that is at least one row.
        """
        direction, hoped = self._search(self._points[rows], self._high[rows])
        self._used = np.vstack([self._used[-8:], direction])
        best: tuple[Vector, Array] = ((), np.zeros(len(rows), bool))
        for weights in self._roundings(direction):
            best = max(best, self._cut(rows, weights), key=lambda found: found[1].sum())
            if best[1].sum() >= max(1, hoped):
                break
        return best if best[1].any() else self._cut(rows, self._farthest(rows))

    def _search(self, points: Floats, high: Array) -> tuple[Floats, int]:
        points = points - points.mean(axis=0)
        sides = points[~high], points[high], self._labels
        fitted = np.linalg.lstsq(points, high - high.mean())[0]
        # A row's own direction from the centre cuts it off if it is far out; its signs do so on a truth table.
        outward = points[self._random.permutation(len(points))[:_TRIALS]]
        trials = np.vstack([fitted, self._used, np.eye(points.shape[1]), np.sign(outward), outward, self._noise()])
        best, scores = _best(np.vstack([trials, -trials]) * self._varies, *sides)
        for width in _WIDTHS:
            near = np.repeat(best, _TRIALS // _CLIMBERS, axis=0)
            best, scores = _best(np.vstack([best, near + width * self._noise()[: len(near)]]), *sides)
        return best[0], int(scores[0])

    def _noise(self) -> Floats:
        return self._random.normal(size=(_TRIALS, len(self._varies))) * self._varies / math.sqrt(self._varies.sum())  # type: ignore[no-any-return]

    def _roundings(self, direction: Floats) -> Iterator[list[int]]:
        """The direction in the table's own units, as ever longer whole numbers."""
        digits = direction * self._to_digits
        for largest in _LARGEST_WEIGHTS if digits.any() else ():
            rounded = np.rint(digits * (largest / np.abs(digits).max()))
            yield [int(digit) * 10**ten for digit, ten in zip(rounded, self._tens, strict=True)]

    def _farthest(self, rows: Array) -> list[int]:
        """The row q farthest from the origin has q·q > q·p for every other p, so its direction cuts it off.

        This serves where the rows differ by less than floats can tell.
        """
        integers = self._integers[rows]
        return integers[(integers * integers).sum(axis=1).argmax()].tolist()  # type: ignore[no-any-return]

    def _cut(self, rows: Array, weights: list[int]) -> tuple[Vector, Array]:
        sums, high = self._integers[rows] @ np.array(weights, object), self._high[rows]
        barrier = min(sums[high != label].max() for label in self._labels)
        cut = sums > barrier
        if not cut.any():
            return (), cut
        threshold = simplest_between(Fraction(barrier, self._unit), Fraction(sums[cut].min(), self._unit))
        return (-threshold, *map(Fraction, weights)), cut


def _best(directions: Floats, low: Floats, high: Floats, labels: Sequence[int]) -> tuple[Floats, Floats]:
    """The few directions that cut off most rows, as unit vectors, and their scores.

    The whole part of a score is that number of rows. The rest grows as the next row comes closer to being cut off,
    which gives the search a slope to climb.
    """
    lengths = np.linalg.norm(directions, axis=1, keepdims=True)
    directions = directions / np.where(lengths > 0, lengths, 1)
    sums = directions @ low.T, directions @ high.T
    scores = np.zeros(len(directions))
    for label in labels:
        beyond = sums[label] - sums[1 - label].max(axis=1, keepdims=True) - 1e-9
        cut = beyond > 0
        missed_by = -np.where(cut, -np.inf, beyond).max(axis=1)
        scores = np.maximum(scores, cut.sum(axis=1) + 0.9 / (1 + missed_by))
    order = np.argsort(-scores, kind="stable")[:_CLIMBERS]
    return directions[order], scores[order]


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """A decimal of few digits in the middle half of the gap, so that no row lies on the line or close to it."""
    middle, places = (low + high) / 2, -len(str(math.ceil(high - low)))
    while abs(round(middle, places) - middle) > (high - low) / 4:
        places += 1
    return round(middle, places)
