import re
from fractions import Fraction

import numpy as np
import pytest

from tests.learning.networks import by_hand
from webapp.figures import style
from webapp.figures.networks import planes, step_plane, training
from webapp.learning.networks.backprop import Descent, train
from webapp.learning.networks.examples import EXAMPLES
from webapp.learning.networks.step import StepNetwork
from webapp.learning.table import Table

THREE = Table.from_rows([[0, 0], [4, 0], [2, 4]], [0, 1, 2], "abc")
CASES = [(case.table, network) for case in EXAMPLES.values() for network in case.networks] + [
    (THREE, StepNetwork.of([[[2, -1, 0], [-2, 1, 0], [-1, 0, 1]]])),
    (THREE, StepNetwork.of([[[-2, 1, 0], [-2, 0, 1], [0, 0, 0]], [[0, 0, 0, 1], [0, 2, 0, 0], [0, 0, 3, 0]]])),
]


def painted_at(shapes, x, y):
    """The classes whose shading covers a point, by the even-odd rule with which Plotly fills a path."""
    found = []
    for shape in (shape for shape in shapes if "fillcolor" in shape):
        crossings = 0
        for outline in shape["path"].split("Z")[:-1]:
            corners = [tuple(map(float, pair.split(","))) for pair in re.split("[ML]", outline)[1:]]
            for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
                crossings += (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        if crossings % 2:
            found.append([style.tint(ink, planes.OPACITY) for ink in style.COLOURS].index(shape["fillcolor"]))
    return found


def agreement(shapes, table, layers, activation="step"):
    view = planes.view_of(table)
    spots = [view.at(*shares) for shares in np.random.RandomState(3).uniform(size=(50, 2)).tolist()]
    inputs = table.inputs.columns
    answers = [by_hand.answer(layers, list(map(Fraction, spot[:inputs])), activation) for spot in spots]
    return sum(painted_at(shapes, *spot) == [answer] for spot, answer in zip(spots, answers, strict=True)) / 50


@pytest.mark.parametrize(("table", "network"), CASES)
def test_the_shading_is_the_networks_answer(table, network):
    figure = step_plane.region_figure(table, network, network.wrong(table))
    assert agreement(figure["layout"]["shapes"], table, network.layers) == 1
    assert len(figure["data"][-1]["x"]) == by_hand.wrong(network.layers, table)
    style.checked(figure["data"], figure["layout"])


def test_too_many_lines_are_shaded_from_a_grid(monkeypatch):
    monkeypatch.setattr(step_plane, "MOST_EXACT_LINES", 2)
    table, network = EXAMPLES["general"].table, EXAMPLES["general"].networks[-1]
    shapes = step_plane.region_figure(table, network, network.wrong(table))["layout"]["shapes"]
    assert agreement(shapes, table, network.layers) >= 0.96


@pytest.mark.parametrize(
    "table", [Table.from_rows(*by_hand.ring(60, 500)), THREE, Table.from_rows([[1], [2], [3]], [0, 1, 0])]
)
def test_a_trained_networks_shading_is_its_answer(table):
    trained = train(table, Descent(max_epochs=300))
    shapes = training.frame_shapes(trained, -1, planes.view_of(table))
    assert agreement(shapes, table, trained.layers(), "tanh") >= 0.98
