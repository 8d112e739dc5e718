"""Build a step network that fits every row of a two-class table.

While no line separates the rows that remain, a hidden neuron cuts off as many rows of one class as it can. One more
neuron separates the rest. The output neuron then sides with the earliest hidden neuron that fires.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from webapp.learning import separability
from webapp.learning.decimals import Array
from webapp.learning.messages import Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.cuts import Cutter
from webapp.learning.networks.step import StepNetwork, output_neurons
from webapp.learning.numbers import Vector, Weights
from webapp.learning.proofs import Inseparable, Proof, Separable, Split
from webapp.learning.table import Table

_NAMED_ROWS = 12


@dataclass(frozen=True)
class Duty:
    """What a constructed hidden neuron is for: the rows on which it is the earliest to fire."""

    rows: int
    label: int
    weight: Fraction


def is_quick(table: Table) -> bool:
    """Whether a request may construct for itself. Such a table needs no SciPy."""
    return len(table) <= 16 and table.inputs.columns <= 4 and table.inputs.limbs.shape[2] == 1


def check_classes(table: Table) -> None:
    if output_neurons(table) > 1:
        raise Refusal.of("construct_needs_two_classes")


def construct(table: Table, progress: Callable[[int, int], None] = lambda *_: None) -> StepNetwork:
    check_classes(table)
    table = table.take(_distinct_rows(table))
    deadline = time.monotonic() + separability.SECONDS
    proof = separability.decide(_split(table), deadline)
    if isinstance(proof, Separable):
        return StepNetwork(((proof.weights,),))
    if len(table) > limits.CONSTRUCT_ROWS or table.inputs.columns > limits.CONSTRUCT_INPUTS:
        raise Refusal.of("construct_table_too_large", rows=limits.CONSTRUCT_ROWS, inputs=limits.CONSTRUCT_INPUTS)
    room = min(limits.NEURONS, (limits.WEIGHTS - 1) // (table.inputs.columns + 2))
    hidden = None
    # Cutting off one class alone encloses the other in a convex region: the plainer picture, where it works.
    for labels in ((0, 1), (1,), (0,)):
        most = len(hidden) if hidden else room
        hidden = _hidden_layer(table, proof, Cutter(table, labels), most, deadline, progress) or hidden
    if hidden is None:
        raise Refusal.of("construct_needs_too_many", limit=room)
    fires = table.patterns.comparable_nets(hidden) >= 0
    return StepNetwork((hidden, (_output_neuron(fires, table.labels),)))


def _hidden_layer(
    table: Table, proof: Proof, cutter: Cutter, most: int, deadline: float, progress: Callable[[int, int], None]
) -> Weights | None:
    """None if it takes more than `most` neurons, or if the cutter finds nothing to cut."""
    left, hidden = np.arange(len(table)), list[Vector]()
    while not isinstance(proof, Separable):
        conflict = left[list(proof.witness)] if isinstance(proof, Inseparable) else left
        # While every row of the conflict remains, so does the conflict: there is no need to ask again.
        while np.isin(conflict, left).all():
            neuron, cut = cutter.best(left)
            if len(hidden) + 2 > most or not cut.any():
                return None
            hidden.append(neuron)
            left = left[~cut]
            progress(len(table) - len(left), len(table))
        proof = separability.decide(_split(table.take(left)), deadline)
    return (*hidden, proof.weights)


def duties(network: StepNetwork, table: Table) -> list[Duty]:
    """For each hidden neuron of a constructed network."""
    if len(network.layers) == 1:
        return []
    earliest = _earliest(network.outputs(table)[0])
    weights = network.layers[1][0][1:]
    return [Duty(int((earliest == neuron).sum()), int(weight > 0), weight) for neuron, weight in enumerate(weights)]


def _split(table: Table) -> Split:
    return Split(table.patterns, table.labels == 1)


def _distinct_rows(table: Table) -> Array:
    """The first row of each pattern. A pattern that stands in both classes is refused."""
    cells = np.ascontiguousarray(table.inputs.limbs).reshape(len(table), -1)
    _, firsts, patterns = np.unique(cells.view(f"V{cells[0].nbytes}")[:, 0], return_index=True, return_inverse=True)
    clashing = np.unique(firsts[patterns][table.labels != table.labels[firsts[patterns]]])
    if len(clashing):
        groups = [np.flatnonzero(patterns == patterns[first]) for first in clashing[:_NAMED_ROWS]]
        raise Refusal.of("contradictory_rows", count=len(clashing), rows=[_named(rows, table) for rows in groups])
    return np.sort(firsts)


def _named(rows: Array, table: Table) -> str:
    """The pattern's first row, and the first that disagrees with it."""
    return f"{rows[0] + 1} ≠ {rows[table.labels[rows] != table.labels[rows[0]]][0] + 1}"


def _earliest(fires: Array) -> Array:
    """Each row's earliest neuron that fires, or −1."""
    return np.where(fires.any(axis=1), fires.argmax(axis=1), -1)


def _output_neuron(fires: Array, labels: Array) -> Vector:
    """From the last neuron back, each gets the smallest whole weight that outvotes the later ones on its own rows.

    Weights of ±2^k would always do, but they outgrow what a student can add, and what a float can hold.
    """
    earliest = _earliest(fires)
    votes = np.zeros(len(fires), object)  # a row is high with at least one vote
    weights: list[int] = []
    for neuron in reversed(range(fires.shape[1])):
        own = np.flatnonzero(earliest == neuron)
        is_high = not len(own) or labels[own[0]]
        weights.append(1 - votes[own].min(initial=0) if is_high else -votes[own].max(initial=1))
        votes[fires[:, neuron]] += weights[-1]
    return (Fraction(-1, 2), *map(Fraction, reversed(weights)))
