"""The input plane and the hidden plane of a step network."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from webapp.figures import geometry, plane, points, regions, style
from webapp.figures.geometry import Line, Point, Polygon, View
from webapp.figures.networks import diagram, planes
from webapp.figures.style import Json
from webapp.learning.decimals import Array, Decimals, Floats
from webapp.learning.networks.step import StepNetwork, binary_patterns, count_weights, decide, has_winner
from webapp.learning.table import Table
from webapp.text import numbers

MOST_EXACT_LINES = 64  # which cut the plane into at most 2,081 cells
MOST_HANDLES = 12
_GRID_WORK = 40_000_000  # points × weights


@dataclass(frozen=True)
class Handle:
    """Where a line can be taken hold of. Its high side is on the left of the way from `start` to `end`."""

    neuron: int
    name: str
    start: Point
    middle: Point
    end: Point


@dataclass(frozen=True)
class StepPlane:
    figure: Json
    handles: list[Handle]
    is_exact: bool


def region_figure(table: Table, network: StepNetwork, wrong: Array, mark_size: float | None = None) -> Json:
    """The points over the network's regions and its first layer's lines, with a cross on each wrong one."""
    view, lines = planes.view_of(table), _lines(network)
    figure = planes.points_figure(table)
    shapes = _regions(table, network, view)
    if _has_lines(table, network):
        width = 2 if len(lines) <= 4 else 1 if len(lines) <= 16 else 0.3
        shapes += planes.line_shapes(view, lines, width / 2 if mark_size else width)
    size = mark_size or style.marker_size(len(table))
    for trace, kind in zip(figure["data"], np.unique(points.groups(table)[1]).tolist(), strict=False):
        trace["marker"] = style.marker(kind, size)
    across, up = planes.flat(table).inputs.floats[wrong].T.tolist()
    cross = {"symbol": "x-thin", "size": size * 1.15, "line": {"color": style.INK, "width": 0.5 + size / 10}}
    figure["data"].append(
        {"x": across, "y": up, "mode": "markers", "marker": cross, "showlegend": False, "hoverinfo": "skip"}
    )
    figure["layout"]["shapes"] = shapes
    return figure


def thumbnail(table: Table, network: StepNetwork) -> Json:
    """Without axes or legend, for a table of pictures."""
    figure = region_figure(table, network, network.wrong(table), 14 if len(table) <= 8 else 7)
    figure["layout"] |= {"showlegend": False, "hovermode": False, "margin": dict.fromkeys("lrtb", 0)}
    for axis in ("xaxis", "yaxis"):
        figure["layout"][axis]["visible"] = False
    return figure


def input_plane(table: Table, network: StepNetwork, row_numbers: Array, wrong: Array, row: int) -> StepPlane:
    figure, view = region_figure(table, network, wrong), planes.view_of(table)
    shown, places = points.sample(table), planes.flat(table).inputs.floats
    kinds = points.groups(table.take(shown))[1]
    for trace, kind in zip(figure["data"], np.unique(kinds), strict=False):
        trace["customdata"] = row_numbers[shown][kinds == kind].tolist()
    x, y = places[row].tolist()
    figure["layout"]["shapes"].append(plane.ring_shape(x, y, radius=style.marker_size(len(table)) + 2))
    taken = list(map(tuple, places.tolist())) if len(table) <= 64 else []
    handles = _handles(network, view, taken) if network.sizes[1] <= MOST_HANDLES and _has_lines(table, network) else []
    if len(network.layers) > 1 and network.sizes[1] <= 3 and len(table) <= 16:
        figure["layout"]["annotations"] = _cell_labels(view, _lines(network), taken)
    return StepPlane(figure, handles, network.sizes[1] <= MOST_EXACT_LINES)


def hidden_plane(table: Table, network: StepNetwork, hidden: Array, row: int) -> Json:
    """The patterns where the last hidden layer puts them, and the output neuron's line."""
    _, firsts = np.unique(np.column_stack([hidden, table.targets]), axis=0, return_index=True)
    moved = replace(
        table.take(firsts),
        inputs=Decimals.from_integers(hidden[firsts].astype(np.int64), 0),
        input_names=tuple(diagram.names(network.sizes)[-2]),
    )
    figure = plane.plane_figure(moved, network.layers[-1][0], View(-0.55, 1.55, -0.55, 1.55))
    for axis in ("xaxis", "yaxis"):
        figure["layout"][axis] |= {"tickvals": [0, 1], "ticktext": ["0", "1"]}
    # Both classes can land on one corner, where the larger square shows around the circle.
    figure["data"][0]["marker"]["size"] *= 1.2
    figure["layout"]["shapes"].append(plane.ring_shape(*hidden[row].tolist()))
    for corner in np.unique(hidden, axis=0):
        rows = np.flatnonzero((hidden == corner).all(axis=1))
        listed = (f"({', '.join(map(numbers.short, pattern))})" for pattern in table.inputs.rows(rows[:3]))
        text = "<br>".join(listed) if len(rows) <= 3 and table.inputs.columns <= 3 else f"× {len(rows)}"
        x, y = corner.tolist()
        side: Json = {"yanchor": "bottom", "yshift": 20} if y else {"yanchor": "top", "yshift": -20}
        figure["layout"]["annotations"].append(style.label(x, y, text, **side))
    return figure


def _has_lines(table: Table, network: StepNetwork) -> bool:
    """A lone layer of competing neurons has borders where two scores meet, not where one is 0."""
    return len(network.layers) > 1 or not has_winner(table)


def _lines(network: StepNetwork) -> list[Line]:
    return [planes.flat_line(geometry.floats(row)) for row in network.layers[0]]


def _regions(table: Table, network: StepNetwork, view: View) -> list[Json]:
    lines = _lines(network)
    if len(lines) > MOST_EXACT_LINES and _has_lines(table, network):
        side = min(150, math.isqrt(_GRID_WORK // count_weights(network.sizes)))
        return planes.sampled_regions(
            table, view, side, lambda grid: _signs(network, grid), lambda nets: decide(nets, table)
        )
    if _has_lines(table, network):
        polygons, fired = zip(*cells(view.corners, lines), strict=True)
        answers = _answers(table, network, np.array(fired))
    else:
        polygons, answers = tuple(regions.winner_regions(view, lines)), np.arange(len(lines))[:, None]
    by_ink: dict[str, list[Polygon]] = {}
    for polygon, ink in zip(polygons, planes.inks(table, answers), strict=True):
        by_ink.setdefault(ink, []).extend([view.rounded(polygon)] if polygon else [])
    return planes.filled(by_ink)


def cells(polygon: Polygon, lines: Sequence[Line]) -> Iterator[tuple[Polygon, Array]]:
    """The pieces into which the lines cut a convex polygon, each with the first layer's outputs in it."""
    matrix = np.array(lines)
    pending = [(polygon, np.ones(len(lines), bool), np.arange(len(lines)))]
    while pending:
        piece, fired, unsettled = pending.pop()
        nets = np.array(piece) @ matrix[unsettled, 1:].T + matrix[unsettled, 0]
        has_low, has_high = (nets < 0).any(axis=0), (nets > 0).any(axis=0)
        fired[unsettled] = ~has_low
        crossing = unsettled[has_low & has_high]
        if not len(crossing):
            yield piece, fired
            continue
        for is_high, side in ((True, lines[crossing[0]]), (False, geometry.opposite(lines[crossing[0]]))):
            if part := geometry.clip(piece, side):
                fired[crossing[0]] = is_high
                pending.append((part, fired.copy(), crossing[1:]))


def _answers(table: Table, network: StepNetwork, fired: Array) -> Array:
    """The later layers' exact answer to these outputs of the first."""
    nets = np.where(fired, 1.0, -1.0)
    for layer in network.layers[1:]:
        nets = binary_patterns(nets >= 0).comparable_nets(layer)
    return decide(nets, table)


def _signs(network: StepNetwork, values: Floats) -> Floats:
    """Net inputs in floats. Those of a lone output are cut down to their signs, which puts a border midway."""
    for layer in network.layers:
        weights = np.array(layer, float)
        nets = values @ weights[:, 1:].T + weights[:, 0]
        values = (nets >= 0).astype(float)
    return 2 * values - 1 if values.shape[1] == 1 else nets


def _roomiest(view: View, places: Sequence[Point], taken: Sequence[Point], enough: float) -> Point:
    """The first place that is this share of the view away from everything taken, or else the freest."""
    return max(places, key=lambda place: min(enough, _room(view, place, taken)))


def _room(view: View, place: Point, taken: Sequence[Point]) -> float:
    return min((math.hypot((place[0] - x) / view.width, (place[1] - y) / view.height) for x, y in taken), default=1)


def _handles(network: StepNetwork, view: View, taken: list[Point]) -> list[Handle]:
    """Adds the places that it uses to `taken`."""
    (left, bottom), (right, top) = view.at(0.04, 0.04), view.at(0.96, 0.96)
    handles, inner = list[Handle](), View(left, right, bottom, top)
    for neuron, (line, name) in enumerate(zip(_lines(network), diagram.names(network.sizes)[1], strict=True)):
        if ends := geometry.segment(inner.corners, line):
            start, end = ends
            if line[1] * (start[1] - end[1]) + line[2] * (end[0] - start[0]) < 0:
                start, end = end, start
            places = [geometry.between(start, end, share / 20) for share in (10, 8, 12, 6, 14, 4, 16, 3, 17)]
            # Covering a point hides it, but covering another handle puts that one out of reach.
            others = [place for handle in handles for place in (handle.start, handle.middle, handle.end)]
            free = [place for place in places if _room(view, place, others) > 0.14]
            middle = _roomiest(view, free, taken, 0.12) if free else _roomiest(view, places, others, 1)
            handles.append(Handle(neuron, name, start, middle, end))
            taken.append(handles[-1].middle)
    return handles


def _cell_labels(view: View, lines: Sequence[Line], taken: Sequence[Point]) -> list[Json]:
    labels, edges = [], filter(None, (geometry.segment(view.corners, line) for line in lines))
    taken = [*taken, *(geometry.between(*ends, share / 12) for ends in edges for share in range(13))]
    for polygon, fired in cells(view.corners, lines):
        area, centre = geometry.area_and_centre(polygon)
        if area > 0.05 * view.width * view.height:
            places = [geometry.between(centre, corner, share) for share in (0, 0.3, 0.45, 0.6) for corner in polygon]
            text = f"<i>h</i> = ({', '.join(str(int(output)) for output in fired)})"
            x, y = _roomiest(view, places, taken, 0.15)
            labels.append(style.label(x, y, text, style.MUTED))
    return labels
