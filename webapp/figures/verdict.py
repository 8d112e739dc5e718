"""Pictures of the proofs: a separator, or the rows that conflict."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from webapp.figures import plane, points, style
from webapp.figures.geometry import View
from webapp.figures.style import Json
from webapp.learning.decimals import Floats
from webapp.learning.numbers import Vector
from webapp.learning.proofs import whole_multiples
from webapp.learning.table import Table
from webapp.text.language import translations

_MOST_CELLS = 100_000  # that a request works through exactly for one picture
_FAR = 10**300  # about as far as floats reach


def most_drawn(table: Table) -> int:
    return min(points.MOST_POINTS, _MOST_CELLS // table.inputs.columns)


def separator_figure(table: Table, separator: Vector, language: str) -> Json:
    """The line itself for two inputs. For any other number, each row's net input, so the boundary is seen edge on."""
    if table.inputs.columns == 2:
        return plane.plane_figure(table, [weight / max(map(abs, separator)) for weight in separator])
    _, rows = translations(language).gettext, points.sample(table, most_drawn(table))
    shown = table.take(rows)
    whole = whole_multiples(separator)
    unit = max(map(abs, separator)) / np.abs(whole).max() / 10**shown.inputs.places
    nets = np.array([max(-_FAR, min(_FAR, unit * net)) for net in shown.patterns.exact.integers() @ whole], float)
    reach, spare = 1.15 * float(np.abs(nets).max()), 0.5 + 0.05 * len(table)
    view = View(-reach, reach, 1 - spare, len(table) + spare)
    layout = style.layout(
        xaxis=style.axis(_("Net input n"), range=[view.left, view.right]),
        yaxis=style.axis(_("Row"), range=[view.top, view.bottom], dtick=1 if len(table) <= 10 else None),
        shapes=plane.side_shapes(view, (0, 1, 0)) + plane.line_shapes(view, (0, 1, 0)),
    )
    return {"data": points.class_traces(shown, np.column_stack([nets, rows + 1])), "layout": layout}


def conflict_figure(table: Table, rows: Sequence[int], kinds: Sequence[int], meeting: Vector | None = None) -> Json:
    """These rows, ringed, numbered, and joined to the others of their kind. The two shapes cross.

    With other than two inputs it shows their shadow on a plane, in which the shapes still cross.
    """
    conflict = table.take(list(rows))
    corners = conflict.inputs.floats
    marks = np.vstack([corners, np.array([meeting], float)]) if meeting else corners
    if table.inputs.columns == 2:
        figure = plane.plane_figure(table)
        for trace in figure["data"]:
            trace["opacity"] = 0.35 if len(table) > len(rows) else 1
        figure["data"] += points.class_traces(conflict, corners, style.marker_size(len(table)), showlegend=False)
    else:
        marks = _flattened(marks)
        view = View.around(marks)
        across = style.axis(points.input_title(table.input_names[0]), visible=table.inputs.columns == 1)
        layout = style.layout(
            xaxis=across | {"range": [view.left, view.right]},
            yaxis=style.axis(visible=False, range=[view.bottom, view.top]),
            shapes=[],
        )
        figure = {"data": points.class_traces(conflict, marks[: len(rows)]), "layout": layout}

    places, shapes = [(x, y) for x, y in marks.tolist()], figure["layout"]["shapes"]
    numbers: dict[tuple[float, float], str] = {}
    for kind in set(kinds):
        own = [place for place, other in zip(places, kinds, strict=False) if other == kind]
        shapes += plane.stroke_shapes(list(combinations(own, 2)), style.colour(kind), 2.5)
    for row, place in zip(rows, places, strict=False):
        numbers[place] = f"{numbers[place]}, {row + 1}" if place in numbers else str(row + 1)
    shapes += [plane.ring_shape(*place, radius=14) for place in numbers]
    labels = [style.label(*place, f"<b>{text}</b>", yshift=25, bgcolor=style.CARD) for place, text in numbers.items()]
    if meeting and places[-1] not in numbers:
        shapes.append(plane.ring_shape(*places[-1], radius=4) | {"fillcolor": style.INK})
    figure["layout"]["annotations"] = labels
    return figure


def _flattened(marks: Floats) -> Floats:
    """Seen from the direction in which they are most spread out, whatever the columns' units."""
    if marks.shape[1] == 1:
        return np.column_stack([marks, np.zeros(len(marks))])
    centred = marks - marks.mean(axis=0)
    scaled = centred / np.where(spans := np.ptp(marks, axis=0), spans, 1)
    return (scaled @ np.linalg.svd(scaled, full_matrices=False)[2][:2].T).round(9)  # type: ignore[no-any-return]
