"""The squared paper of an exercise, in SVG units. Unlike a Plotly figure it prints, and needs no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from webapp.figures import geometry
from webapp.figures.geometry import Line, Polygon, View

SIDE = 300
_PADDING = 0.6

Weights = Sequence[Fraction | int]


def _drawable(weights: Weights) -> Line:
    """Scaled first, since a student's numbers may be beyond any float."""
    largest = max(abs(Fraction(weight)) for weight in weights) or 1
    return [float(weight / largest) for weight in weights]


@dataclass(frozen=True)
class Paper:
    ticks: range

    @classmethod
    def around(cls, points: Sequence[Sequence[int]], reach: int) -> Self:
        """A truth table gets its own corners; other points get the whole grid."""
        values = {value for point in points for value in point}
        is_truth_table = len(values) == 2 and len(points) == 4
        return cls(range(min(values), 2) if is_truth_table else range(-reach, reach + 1))

    @property
    def side(self) -> int:
        return SIDE

    @property
    def view(self) -> View:
        low, high = self.ticks[0] - _PADDING, self.ticks[-1] + _PADDING
        return View(low, high, low, high)

    def x(self, value: float) -> float:
        return round((value - self.ticks[0] + _PADDING) * SIDE / (len(self.ticks) - 1 + 2 * _PADDING), 1)

    def y(self, value: float) -> float:
        return round(SIDE - self.x(value), 1)

    def line(self, weights: Weights) -> str:
        """A path, which is empty where the line misses the paper."""
        return self._path(geometry.segment(self.view.corners, _drawable(weights)) or (), closed=False)

    def region(self, lines: Sequence[Weights], inside: bool = True) -> str:
        """Where all of these have n ≥ 0 or, for the even-odd fill rule, everywhere else."""
        polygon: Polygon = self.view.corners
        for weights in lines:
            polygon = geometry.clip(polygon, _drawable(weights))
        return self._path(polygon) + ("" if inside else self._path(self.view.corners))

    def _path(self, points: Sequence[geometry.Point], closed: bool = True) -> str:
        return geometry.path([(self.x(x), self.y(y)) for x, y in points], closed) if points else ""
