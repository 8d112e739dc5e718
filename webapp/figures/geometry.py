"""Lines and convex polygons, as floats: they are only drawn. Clipping works in space as well as in the plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from operator import mul
from typing import Self

from webapp.learning.decimals import Floats

Point = tuple[float, ...]
Polygon = list[Point]
Line = Sequence[float]  # b, w1, w2: the points where b + w1·x + w2·y = 0

_UNLIKE_SPANS = 2.5  # past this ratio, one scale for both axes would flatten the data


def floats(weights: Sequence[Fraction | float]) -> tuple[float, ...]:
    return tuple(map(float, weights))


def padded(values: Floats, share: float) -> tuple[float, float]:
    """The values' range, with this share of it added on each side."""
    low, high = float(values.min()), float(values.max())
    # A span near the floats' own precision could not be drawn.
    span = max(high - low, abs(high) * 1e-9) if high > low else max(1.0, abs(high))
    return low - share * span, high + share * span


def padding(points: int) -> float:
    """A truth table needs room around it for the line to be seen arriving."""
    return 0.55 if points <= 8 else 0.2 if points <= 40 else 0.1


@dataclass(frozen=True)
class View:
    """The part of the plane that is shown. It is drawn as a square."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Floats, margin: float | None = None) -> Self:
        """A view of these rows of (x, y), with one scale for both axes unless their spans are very unlike."""
        (left, right), (bottom, top) = (padded(column, margin or padding(len(points))) for column in points.T)
        width, height = right - left, top - bottom
        side = max(width, height)
        if side > _UNLIKE_SPANS * min(width, height):
            return cls(left, right, bottom, top)
        across, up = (side - width) / 2, (side - height) / 2
        return cls(left - across, right + across, bottom - up, top + up)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def corners(self) -> Polygon:
        return [(self.left, self.bottom), (self.right, self.bottom), (self.right, self.top), (self.left, self.top)]

    def at(self, across: float, up: float) -> Point:
        """The point at these shares of the width and the height."""
        return self.left + across * self.width, self.bottom + up * self.height

    def rounded(self, points: Sequence[Point]) -> Polygon:
        """Without the digits that no screen could show."""
        across, up = visible_places(self.width), visible_places(self.height)
        return [(round(x, across), round(y, up)) for x, y in points]


def visible_places(span: float) -> int:
    return 4 - math.floor(math.log10(span))


def between(start: Point, end: Point, share: float) -> Point:
    return tuple(a + share * (b - a) for a, b in zip(start, end, strict=True))


def net_at(point: Point, line: Line) -> float:
    net: float = sum(map(mul, point, line[1:]), line[0])
    return net


def _edges(polygon: Polygon, line: Line) -> list[tuple[Point, float, Point | None]]:
    """Each corner, its net input, and where the edge that leaves it crosses the line."""
    nets = [net_at(corner, line) for corner in polygon]
    return [
        (start, here, between(start, end, here / (here - there)) if here < 0 < there or there < 0 < here else None)
        for start, end, here, there in zip(polygon, polygon[1:] + polygon[:1], nets, nets[1:] + nets[:1], strict=True)
    ]


def clip(polygon: Polygon, line: Line) -> Polygon:
    """The part of a convex polygon where b + w1·x + w2·y ≥ 0; empty if that has no area."""
    kept = []
    for corner, net, crossing in _edges(polygon, line):
        if net >= 0:
            kept.append(corner)
        if crossing:
            kept.append(crossing)
    return kept if len(kept) > 2 else []


def opposite(line: Line) -> Line:
    return [-value for value in line]


def segment(polygon: Polygon, line: Line) -> tuple[Point, Point] | None:
    """The part of the line inside a convex polygon, from left to right; None if it misses or is no line."""
    if not (line[1] or line[2]):
        return None
    ends = [crossing or corner for corner, net, crossing in _edges(polygon, line) if crossing or net == 0]
    return (min(ends), max(ends)) if len(ends) > 1 else None


def area_and_centre(polygon: Polygon) -> tuple[float, Point]:
    # Measured from the first corner, so that a polygon far from the origin loses no digits.
    x0, y0 = polygon[0]
    area = x = y = 0.0
    for (x1, y1), (x2, y2) in pairwise(polygon[1:]):
        part = abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)) / 2
        area, x, y = area + part, x + part * (x1 + x2 - 2 * x0) / 3, y + part * (y1 + y2 - 2 * y0) / 3
    return (area, (x0 + x / area, y0 + y / area)) if area else (0.0, polygon[0])


def path(polygon: Sequence[Point], closed: bool = True) -> str:
    """As the `path` of a Plotly shape."""
    return "M" + "L".join(f"{x:.15g},{y:.15g}" for x, y in polygon) + ("Z" if closed else "")
