"""The replay of backpropagation. Its figures are sent once, and only shapes for each frame."""

import math

import numpy as np

from webapp.figures import geometry, style
from webapp.figures.geometry import View
from webapp.figures.networks import planes
from webapp.figures.style import Json
from webapp.learning.decimals import Floats
from webapp.learning.networks.backprop import Trained, as_layers
from webapp.learning.networks.smooth import extended
from webapp.learning.networks.step import count_weights, decide
from webapp.text.language import translations

MOST_LINES = 32
_GRID_WORK = 20_000_000  # points × weights


def frame_shapes(trained: Trained, frame: int, view: View) -> list[Json]:
    """The regions, and the line n = 0 of each neuron of the first layer."""
    table, scaling = trained.table, trained.scaling

    def nets_at(grid: Floats) -> Floats:
        inputs = (grid - np.array(scaling.centres, float)) / np.array(scaling.spreads, float)
        return trained.passes(frame, len(grid)).forward(extended(inputs)).T

    side = min(64, math.isqrt(_GRID_WORK // count_weights(trained.sizes)))
    first = scaling.in_own_units(as_layers(trained.frames[frame], trained.sizes)[0][:MOST_LINES])
    lines = (planes.flat_line(geometry.floats(row)) for row in first)
    regions = planes.sampled_regions(table, view, side, nets_at, lambda nets: decide(nets, table))
    return regions + planes.line_shapes(view, lines, 1, "4px,4px")


def loss_figure(trained: Trained, language: str) -> Json:
    _ = translations(language).gettext
    trace = {
        "x": trained.epochs.tolist(),
        "y": [float(f"{loss:.4g}") for loss in trained.losses],
        "mode": "lines",
        "line": {"color": style.HIGH, "width": 2.5},
        "hovertemplate": "%{x}: %{y}<extra></extra>",
    }
    axes = {"xaxis": style.axis(_("Epoch")), "yaxis": style.axis(_("Loss"), rangemode="tozero")}
    return {"data": [trace], "layout": style.layout(**axes, showlegend=False, hovermode="x")}


def epoch_marker(epoch: int) -> list[Json]:
    pen = {"color": style.INK, "width": 1.5}
    return [{"type": "line", "x0": epoch, "x1": epoch, "yref": "paper", "y0": 0, "y1": 1, "line": pen}]
