"""Networks evaluated the slow way, from their layers alone, and tables to try them on."""

import math
from fractions import Fraction

import numpy as np

from webapp.learning.table import Table

FUNCTIONS = {
    "step": lambda net: int(net >= 0),
    "tanh": math.tanh,
    "sigmoid": lambda net: 1 / (1 + math.exp(-max(-500, net))),
}


def answer(layers, inputs, activation="step"):
    for layer in layers:
        nets = [Fraction(b) + sum(Fraction(w) * p for w, p in zip(ws, inputs, strict=True)) for b, *ws in layer]
        inputs = [FUNCTIONS[activation](net) for net in nets]
    return int(nets[0] >= 0) if len(nets) == 1 else nets.index(max(nets))


def wrong(layers, table, activation="step"):
    return sum(answer(layers, row, activation) != d for row, d in zip(table.inputs.rows(), table.labels, strict=True))


def ring(count=200, centre=0, scale=1):
    """A blob inside a ring."""
    rows = []
    for index in range(count):
        radius = (2.5 if index % 2 else 0.8) + 0.6 * math.sin(index * 12.9898)
        point = (radius * math.cos(index * 2.4), radius * math.sin(index * 2.4))
        rows.append([centre + scale * Fraction(f"{value:.3f}") for value in point])
    return rows, [index % 2 for index in range(count)]


def ball(rows, inputs):
    """One class inside a sphere, and the other around it. With two inputs, a ring."""
    random = np.random.RandomState(0)
    directions, labels = random.normal(size=(rows, inputs)), np.arange(rows) % 2
    radii = 1 + 1.5 * labels + random.uniform(-0.4, 0.4, rows)
    points = directions * (radii / np.linalg.norm(directions, axis=1))[:, None]
    return Table.from_rows([[Fraction(f"{value:.3f}") for value in point] for point in points], labels)
