"""A network of step neurons, evaluated exactly. A neuron gives 1 for n ≥ 0, and 0 otherwise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from webapp.learning.decimals import Array, Decimals, Floats
from webapp.learning.messages import Refusal
from webapp.learning.networks import limits
from webapp.learning.numbers import Vector, Weights
from webapp.learning.patterns import Patterns
from webapp.learning.table import Table

_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class LayerPass:
    """One layer's work on one pattern. `inputs` lacks the leading 1."""

    weights: Weights
    inputs: Vector
    nets: Vector

    @property
    def outputs(self) -> tuple[int, ...]:
        return tuple(int(net >= 0) for net in self.nets)


@dataclass(frozen=True)
class StepNetwork:
    """Each layer is a row [b, w1, ...] for each of its neurons. The last layer is the output."""

    layers: tuple[Weights, ...]

    @classmethod
    def of(cls, layers: Iterable[Iterable[Iterable[Fraction | int | str]]]) -> Self:
        return cls(tuple(tuple(tuple(Fraction(value) for value in row) for row in layer) for layer in layers))

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then of neurons in each layer."""
        return (len(self.layers[0][0]) - 1, *map(len, self.layers))

    def forward(self, inputs: Sequence[Fraction | int]) -> tuple[LayerPass, ...]:
        """One pattern (without the leading 1) through every layer."""
        passes = []
        for layer in self.layers:
            values = tuple(map(Fraction, inputs))
            nets = tuple(row[0] + sum(w * p for w, p in zip(row[1:], values, strict=True) if p) for row in layer)
            passes.append(LayerPass(layer, values, nets))
            inputs = passes[-1].outputs
        return tuple(passes)

    def outputs(self, table: Table) -> list[Array]:
        """For each layer, a rows × neurons matrix of 0s and 1s."""
        return [(nets >= 0).astype(np.int8) for nets in self.comparable_nets(table.inputs)]

    def answers(self, table: Table) -> Array:
        """What the network says of each row, in the form of `table.targets`."""
        size = max(1, _CELLS_AT_ONCE // max(self.sizes))
        parts = (table.inputs.take(slice(start, start + size)) for start in range(0, len(table), size))
        return np.concatenate([decide(self.comparable_nets(part)[-1], table) for part in parts])

    def wrong(self, table: Table) -> Array:
        """True for each row that the network gets wrong."""
        return np.asarray((self.answers(table) != table.targets).any(axis=1))

    def comparable_nets(self, inputs: Decimals) -> list[Floats]:
        """For each layer, a matrix with exactly the signs, order and ties of each row's net inputs."""
        nets = [Patterns.of(inputs).comparable_nets(self.layers[0])]
        for layer in self.layers[1:]:
            nets.append(binary_patterns(nets[-1] >= 0).comparable_nets(layer))
        return nets

    def check(self, table: Table) -> None:
        """Refuse a network that does not fit the table, or that passes a limit."""
        if not self.layers:
            raise Refusal.of("network_is_empty", "layers")
        sizes = (table.inputs.columns, *map(len, self.layers))
        check_sizes(sizes, "layers")
        for index, layer in enumerate(self.layers):
            if not layer:
                raise Refusal.of("network_is_empty", "layers", index)
            for neuron, row in enumerate(layer):
                if len(row) != sizes[index] + 1:
                    raise Refusal.of("neuron_width", "layers", index, neuron, width=sizes[index] + 1)
        if sizes[-1] != output_neurons(table):
            raise Refusal.of("output_layer_size", "layers", len(self.layers) - 1, count=output_neurons(table))


def binary_patterns(outputs: Array) -> Patterns:
    return Patterns.of(Decimals(outputs.astype(np.int32)[..., None], 0))


def has_winner(table: Table) -> bool:
    """With more than two classes the output layer has a neuron for each, and the largest net input wins."""
    return len(table.classes) > 2


def output_neurons(table: Table) -> int:
    return len(table.classes) if has_winner(table) else len(table.target_names)


def decide(nets: Array, table: Table) -> Array:
    """The output layer's net inputs as targets of this table. A tie goes to the earliest class."""
    return np.asarray(nets.argmax(axis=1)[:, None] if has_winner(table) else nets >= 0, np.int8)


def count_weights(sizes: Sequence[int]) -> int:
    return sum((sizes[index] + 1) * neurons for index, neurons in enumerate(sizes[1:]))


def check_sizes(sizes: Sequence[int], where: str) -> None:
    if len(sizes) - 1 > limits.LAYERS:
        raise Refusal.of("too_many_layers", where, limit=limits.LAYERS)
    if max(sizes[1:]) > limits.NEURONS:
        raise Refusal.of("too_many_neurons", where, limit=limits.NEURONS)
    if count_weights(sizes) > limits.WEIGHTS:
        raise Refusal.of("too_many_network_weights", where, limit=limits.WEIGHTS)


# Two parallel lines make three regions. XOR is high in the middle one; XNOR joins the outer two.
_OR_AND = (("-0.5", 1, 1), ("-1.5", 1, 1))
XOR = StepNetwork.of([_OR_AND, [("-0.5", 1, -1)]])
XNOR = StepNetwork.of([_OR_AND, [("0.5", -1, 1)]])


def three_neurons(table: Table) -> StepNetwork | None:
    """The slides' solution, if this is the table of XOR or XNOR in any order and any two input values."""
    if table.inputs.columns != 2 or len(table) != 4 or output_neurons(table) != 1:
        return None
    rows = table.inputs.rows()
    values = sorted({value for row in rows for value in row})
    if len(values) != 2 or len(set(rows)) != 4:
        return None
    low, high = values
    lines = [(-(3 * low + high) / 2, 1, 1), (-(low + 3 * high) / 2, 1, 1)]
    networks = (StepNetwork.of([lines, gate.layers[1]]) for gate in (XOR, XNOR))
    return next((network for network in networks if not network.wrong(table).any()), None)
