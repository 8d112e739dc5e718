"""What the planes of step networks and of trained networks share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np
from contourpy import FillType, contour_generator

from webapp.figures import geometry, plane, points, style
from webapp.figures.geometry import Line, Polygon, View
from webapp.figures.style import Json
from webapp.learning.decimals import Array, Decimals, Floats
from webapp.learning.limits import CLASSES
from webapp.learning.table import Table

OPACITY = 0.18


def flat(table: Table) -> Table:
    """A table of one input lies along p2 = 0."""
    if table.inputs.columns == 2:
        return table
    limbs = np.concatenate([table.inputs.limbs, np.zeros_like(table.inputs.limbs)], axis=1)
    return replace(table, inputs=Decimals(limbs, table.inputs.places), input_names=(*table.input_names, ""))


def flat_line(row: Iterable[float]) -> Line:
    return (*row, 0.0)[:3]


def view_of(table: Table) -> View:
    return View.around(flat(table).inputs.floats)


def points_figure(table: Table) -> Json:
    figure = plane.plane_figure(flat(table))
    figure["layout"]["yaxis"]["visible"] = table.inputs.columns == 2
    return figure


def inks(table: Table, answers: Array) -> list[str]:
    """The colour of each answer: that of the points with this target, or grey if the table has none."""
    if not table.has_several_outputs:
        return list(map(style.colour, answers[:, 0].tolist()))
    kinds = dict(zip(map(bytes, table.targets), points.groups(table)[1].tolist(), strict=True))
    return [style.colour(kinds[key]) if key in kinds else style.GREY for key in map(bytes, answers)]


def filled(regions: Mapping[str, list[Polygon]]) -> list[Json]:
    """One shape for each colour, so that no seam shows between its polygons. One inside another is a hole."""
    return [
        plane.region_shape([], style.tint(ink, OPACITY), path="".join(map(geometry.path, polygons)))
        for ink, polygons in regions.items()
        if polygons
    ]


def sampled_regions(
    table: Table, view: View, side: int, nets_at: Callable[[Floats], Floats], decide: Callable[[Floats], Array]
) -> list[Json]:
    """Regions outlined from the output's net inputs on a grid. `nets_at` takes and gives a row for each point."""
    across, up = np.linspace(view.left, view.right, side), np.linspace(view.bottom, view.top, side)
    nets = nets_at(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)[:, : table.inputs.columns])
    answers, counts = np.unique(decide(nets), axis=0, return_counts=True)
    answers = answers[np.argsort(-counts)[:CLASSES]]  # many output columns combine in more ways than can be told apart
    regions: dict[str, list[Polygon]] = {}
    for answer, ink in zip(answers, inks(table, answers), strict=True):
        if len(answer) < nets.shape[1]:
            lead = nets[:, answer[0]] - np.delete(nets, answer[0], axis=1).max(axis=1)
        else:
            lead = (nets * (2 * answer - 1)).min(axis=1)
        outlines = contour_generator(across, up, lead.reshape(side, side), fill_type=FillType.OuterOffset)
        for corners, starts in zip(*outlines.filled(0, np.inf), strict=True):
            rings = np.split(np.asarray(corners), np.asarray(starts)[1:-1])
            regions.setdefault(ink, []).extend(view.rounded(ring.tolist()) for ring in rings)
    return filled(regions)


def line_shapes(view: View, lines: Iterable[Line], width: float, dash: str = "solid") -> list[Json]:
    segments = (geometry.segment(view.corners, line) for line in lines)
    return plane.stroke_shapes([view.rounded(ends) for ends in segments if ends], style.INK, width, dash)
