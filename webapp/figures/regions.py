"""The decision regions of a layer of neurons, as convex polygons."""

from collections.abc import Iterable, Sequence

from webapp.figures import geometry
from webapp.figures.geometry import Line, Point, Polygon, View


def _keep(polygon: Polygon, side: Line, with_ties: bool) -> Polygon:
    """Where the side's net input is positive. Ties matter only when they fill the plane."""
    if any(side[1:]):
        return geometry.clip(polygon, side)
    return polygon if side[0] > 0 or (side[0] == 0 and with_ties) else []


def difference(line: Line, other: Line) -> Line:
    return [a - b for a, b in zip(line, other, strict=True)]


def winning_part(polygon: Polygon, lines: Sequence[Line], neuron: int, rivals: Iterable[int]) -> Polygon:
    """Where this neuron beats these rivals. A tie goes to the earliest."""
    for rival in rivals:
        if rival != neuron and polygon:
            polygon = _keep(polygon, difference(lines[neuron], lines[rival]), neuron < rival)
    return polygon


def winner_regions(view: View, lines: Sequence[Line]) -> list[Polygon]:
    """For each neuron, where its discriminant is the largest; empty if nowhere in view."""
    # The strongest rivals come first, so a neuron that wins nowhere is soon done with.
    rivals = sorted(range(len(lines)), key=lambda neuron: -geometry.net_at(view.at(0.5, 0.5), lines[neuron]))
    return [winning_part(view.corners, lines, neuron, rivals) for neuron in range(len(lines))]


def output_region(view: View, lines: Sequence[Line], outputs: Sequence[int], at_zero: int | None) -> Polygon:
    """Where step neurons give just these outputs (1 high, 0 low). `at_zero` is f(0), if it has one value."""
    polygon = view.corners
    for line, output in zip(lines, outputs, strict=True):
        if polygon:
            polygon = _keep(polygon, line if output else geometry.opposite(line), output == at_zero)
    return polygon


def borders(view: View, regions: Iterable[Polygon]) -> list[tuple[Point, Point]]:
    """The regions' edges, each once, without those along the edge of the view."""
    (left, bottom), (right, top) = view.rounded(view.corners[::2])
    edges = set()
    for polygon in map(view.rounded, regions):
        for start, end in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            on_rim = start[0] == end[0] in (left, right) or start[1] == end[1] in (bottom, top)
            if not on_rim:
                edges.add((min(start, end), max(start, end)))
    return sorted(edges)
