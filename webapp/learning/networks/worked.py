"""One step of backpropagation with all its numbers, for a table that is a single batch."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from webapp.learning.decimals import Floats
from webapp.learning.networks.backprop import BATCH, Trained, as_layers, desired_outputs
from webapp.learning.networks.smooth import extended
from webapp.learning.networks.step import count_weights
from webapp.learning.numbers import Vector

MOST_WEIGHTS = 200
DIGITS = 4


@dataclass(frozen=True)
class WorkedNeuron:
    """Rounded to DIGITS significant digits. All but the last two fields are about the chosen pattern."""

    weights: Vector
    net: Fraction
    output: Fraction
    delta: Fraction
    onward_weights: Vector  # with which the next layer hears this neuron
    gradient: Vector
    mean_gradient: Vector
    after: Vector


@dataclass(frozen=True)
class WorkedLayer:
    pattern: Vector  # behind its leading 1
    neurons: list[WorkedNeuron]


@dataclass(frozen=True)
class WorkedStep:
    layers: list[WorkedLayer]
    desired: Vector
    loss: float


def is_small(trained: Trained) -> bool:
    return len(trained.table) <= BATCH and count_weights(trained.sizes) <= MOST_WEIGHTS


def worked_step(trained: Trained, frame: int, row: int) -> WorkedStep:
    """The step that leaves this frame, seen from one row."""
    table, desired = trained.table, desired_outputs(trained.table)
    passes = trained.passes(frame, len(table))
    sums = as_layers(np.empty_like(trained.frames[frame]), trained.sizes)
    passes.forward(extended(trained.scaling.standardise(table.inputs)))
    passes.backward(desired, sums)
    outputs, layers = [*passes.hidden, passes.probabilities()], []
    for index, weights in enumerate(passes.layers):
        pattern, deltas, means = passes.inputs[index][:, row], passes.deltas[index][:, row], sums[index] / len(table)
        onward = passes.layers[index + 1][:, 1:].T if index < len(passes.hidden) else np.empty((len(weights), 0))
        columns = (
            map(_rounded, weights),
            _rounded(passes.nets[index][:, row]),
            _rounded(outputs[index][:, row]),
            _rounded(deltas),
            map(_rounded, onward),
            map(_rounded, np.outer(deltas, pattern)),
            map(_rounded, means),
            map(_rounded, weights - float(trained.settings.rate) * means),
        )
        layers.append(WorkedLayer(_rounded(pattern), list(map(WorkedNeuron, *columns))))
    return WorkedStep(layers, _rounded(desired[:, row]), float(passes.losses(desired)[row]))


def _rounded(values: Floats) -> Vector:
    return tuple(Fraction(f"{value:.{DIGITS}g}") for value in values)
