"""The plane of a two-input table: its points, lines and shaded regions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from webapp.figures import geometry, points, style
from webapp.figures.geometry import Line, Point, Polygon, View
from webapp.figures.style import Json
from webapp.learning.decimals import Floats
from webapp.learning.table import Table
from webapp.text import numbers


def plane_figure(table: Table, weights: Sequence[Fraction | float] | None = None, view: View | None = None) -> Json:
    """The table's points and, given one neuron's [b, w1, w2], its line and shaded sides.

    Add to `figure["layout"]["shapes"]` and `["annotations"]` at will. A long table is drawn as `points.sample`.
    """
    view = view or View.around(table.inputs.floats)
    shown = table.take(points.sample(table))
    traces = points.class_traces(shown, shown.inputs.floats)
    shapes = []
    if weights is not None:
        line = geometry.floats(weights)
        shapes = side_shapes(view, line) + line_shapes(view, line)
    layout = plane_layout(shown, view, shapes=shapes, annotations=[], showlegend=len(traces) <= points.MOST_IN_LEGEND)
    return {"data": traces, "layout": layout}


def plane_layout(table: Table, view: View, **options: Any) -> Json:
    """Fixed axes around a square."""
    across, up = (
        input_axis(name, values, ends)
        for name, values, ends in zip(
            table.input_names, table.inputs.floats.T, ((view.left, view.right), (view.bottom, view.top)), strict=True
        )
    )
    square = {"scaleanchor": "x", "scaleratio": view.width / view.height, "constrain": "domain"}
    return style.layout(xaxis=across | {"constrain": "domain"}, yaxis=up | square, **options)


def input_axis(name: str, values: Floats, ends: tuple[float, float]) -> Json:
    """An input of two or three values, as in a truth table, is ticked at those alone."""
    axis = style.axis(points.input_title(name), range=list(ends))
    distinct = np.unique(values).tolist()
    if len(distinct) > 1 and set(distinct) <= {-1, 0, 1}:
        axis |= {"tickvals": distinct, "ticktext": [numbers.whole(int(value)) for value in distinct]}
    return axis


def region_shape(polygon: Polygon, fill: str, **options: Any) -> Json:
    shape = {"type": "path", "path": geometry.path(polygon), "fillcolor": fill, "line": {"width": 0}, "layer": "below"}
    return shape | options


def side_shapes(view: View, line: Line) -> list[Json]:
    """The high and the low side. With W = 0 there are none."""
    if not any(line):
        return []
    sides = ((line, style.HIGH), (geometry.opposite(line), style.LOW))
    parts = ((geometry.clip(view.corners, side), ink) for side, ink in sides)
    return [region_shape(view.rounded(part), style.tint(ink)) for part, ink in parts if part]


def line_shapes(view: View, line: Line, ink: str = style.INK, width: float = 2.5, dash: str = "solid") -> list[Json]:
    """The line under the points, or nothing where it misses the view."""
    ends = geometry.segment(view.corners, line)
    return stroke_shapes([view.rounded(ends)] if ends else [], ink, width, dash)


def stroke_shapes(strokes: Sequence[Sequence[Point]], ink: str, width: float, dash: str = "solid") -> list[Json]:
    """All these open lines as one shape, or nothing if there are none."""
    path = "".join(geometry.path(stroke, closed=False) for stroke in strokes)
    pen = {"color": ink, "width": width, "dash": dash}
    return [{"type": "path", "path": path, "line": pen, "layer": "between"}] if path else []


def ring_shape(x: float, y: float, radius: float = 20, ink: str = style.INK) -> Json:
    """A ring around a point. Its radius is in pixels."""
    return {
        "type": "circle",
        "xsizemode": "pixel",
        "ysizemode": "pixel",
        "xanchor": x,
        "yanchor": y,
        "x0": -radius,
        "x1": radius,
        "y0": -radius,
        "y1": radius,
        "line": {"color": ink, "width": 2},
    }
