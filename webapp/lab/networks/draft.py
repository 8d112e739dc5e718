"""A network as it stands in the builder's fields. Its cells are text, so that an edit loses nothing that was typed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from webapp.figures.geometry import Point, View
from webapp.learning.messages import Problem, Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.cuts import simplest_between
from webapp.learning.networks.scaling import Scaling
from webapp.learning.networks.step import StepNetwork, check_sizes, count_weights, output_neurons
from webapp.learning.numbers import plain, read_number
from webapp.learning.table import Table

MOST_FIELDS = 600
_LONGEST_CELL = 200
_SHIFTS = (0, 2, -2, 1, -1, 3, -3)  # of new lines from the centre, in half deviations

Row = tuple[str, ...]
Layer = tuple[Row, ...]


@dataclass(frozen=True)
class Draft:
    layers: tuple[Layer, ...]

    @classmethod
    def of(cls, network: StepNetwork) -> Self:
        return cls(tuple(tuple(tuple(map(plain, row)) for row in layer) for layer in network.layers))

    @classmethod
    def starter(cls, table: Table) -> Self:
        """Two lines through the data, and output neurons that each ask for one of their four corners."""
        corners = (("-1.5", "1", "1"), ("0.5", "-1", "-1"), ("-0.5", "1", "-1"), ("-0.5", "-1", "1"))
        return cls((_new_lines(table, range(2)), tuple(corners[i % 4] for i in range(output_neurons(table)))))

    @classmethod
    def read(cls, table: Table, shape: str, cells: Sequence[str]) -> Self:
        """From the neurons of each layer, as "2-1", and all the cells in order."""
        counts = [int(part) if part.isdecimal() and len(part) < 5 else 0 for part in shape[:50].split("-")]
        sizes = (table.inputs.columns, *counts)
        if 0 in counts or counts[-1] != output_neurons(table) or count_weights(sizes) != len(cells):
            raise Refusal.of("draft_damaged")
        _check_room(sizes)
        rest = (cell.strip()[:_LONGEST_CELL] for cell in cells)
        rows = ((tuple(next(rest) for _ in range(sizes[i] + 1)) for _ in range(n)) for i, n in enumerate(counts))
        return cls(tuple(map(tuple, rows)))

    @property
    def sizes(self) -> tuple[int, ...]:
        return (len(self.layers[0][0]) - 1, *map(len, self.layers))

    @property
    def shape(self) -> str:
        return "-".join(map(str, self.sizes[1:]))

    @property
    def cells(self) -> list[str]:
        return [cell for layer in self.layers for row in layer for cell in row]

    @property
    def can_add_layer(self) -> bool:
        return len(self.layers) < limits.LAYERS

    def parse(self, original: StepNetwork | None) -> tuple[StepNetwork, list[Problem]]:
        """The network, with 0 for each cell that is not a number, and the problem with each of those.

        The original's weights pass as they are: a constructed one may have more digits than can be typed.
        """
        problems, kept = [], set(self.of(original).cells if original else ())

        def number(cell: str, *where: int) -> Fraction:
            try:
                return Fraction(cell) if cell in kept else read_number(cell)
            except Refusal as refusal:
                problems.append(Problem(refusal.message, ("w", *where)))
                return Fraction(0)

        network = StepNetwork.of(
            ([number(cell, i, j, k) for k, cell in enumerate(row)] for j, row in enumerate(layer))
            for i, layer in enumerate(self.layers)
        )
        return network, problems

    def edited(self, table: Table, action: str) -> Self:
        """After one of the builder's buttons. An action that does not fit this draft changes nothing."""
        layers, hidden = list(self.layers), [str(index) for index in range(len(self.layers) - 1)]
        match action.split():
            case ["add-neuron", layer] if layer in hidden:
                _add_neuron(layers, int(layer), table)
            case ["remove-neuron", layer, neuron] if layer in hidden and len(layers[int(layer)]) > 1:
                _remove_neuron(layers, int(layer), neuron)
            case ["add-layer"]:
                # The old output layer becomes a hidden one, and the new one repeats it.
                count = len(layers[-1])
                layers.append(tuple(("-0.5", *(str(int(i == j)) for j in range(count))) for i in range(count)))
            case ["remove-layer", layer] if layer in hidden:
                _remove_layer(layers, int(layer), table)
        draft = type(self)(tuple(layers))
        _check_room(draft.sizes)
        return draft

    def with_line(self, neuron: int, start: Point, end: Point, view: View) -> Self:
        """That first-layer neuron with its line through both points, and its high side on the left of the way."""
        row = _line_through(start, end, view)[: self.sizes[0] + 1]  # with one input the line is upright
        first = tuple(row if row and index == neuron else old for index, old in enumerate(self.layers[0]))
        return type(self)((first, *self.layers[1:]))


def _check_room(sizes: Sequence[int]) -> None:
    check_sizes(sizes, "layers")
    if count_weights(sizes) > MOST_FIELDS:
        raise Refusal.of("draft_too_large", limit=MOST_FIELDS)


def _new_lines(table: Table, indices: Sequence[int]) -> Layer:
    """First-layer neurons that each cut across one input, somewhere among the data."""
    scaling, inputs, rows = Scaling.of(table.inputs), table.inputs.columns, []
    for index in indices:
        turn, column = divmod(index, inputs)
        spread = scaling.spreads[column]
        middle = scaling.centres[column] + spread * _SHIFTS[turn % len(_SHIFTS)] * Fraction(2, 5)
        threshold = simplest_between(middle - spread / 3, middle + spread / 3)
        rows.append((plain(-threshold), *(str(int(other == column)) for other in range(inputs))))
    return tuple(rows)


def _any_of(inputs: int) -> Row:
    return ("-0.5", *"1" * inputs)


def _add_neuron(layers: list[Layer], layer: int, table: Table) -> None:
    """The next layer hears it with weight 0, so that nothing changes until that weight does."""
    layers[layer] += (_any_of(len(layers[layer - 1])),) if layer else _new_lines(table, [len(layers[0])])
    layers[layer + 1] = tuple((*row, "0") for row in layers[layer + 1])


def _remove_neuron(layers: list[Layer], layer: int, neuron: str) -> None:
    kept = [index for index in range(len(layers[layer])) if str(index) != neuron]
    layers[layer] = tuple(layers[layer][index] for index in kept)
    layers[layer + 1] = tuple((row[0], *(row[index + 1] for index in kept)) for row in layers[layer + 1])


def _remove_layer(layers: list[Layer], layer: int, table: Table) -> None:
    """The next layer takes over the removed one's weights, as far as they go: they fit the inputs that it now has."""
    removed, count = layers.pop(layer), len(layers[layer])
    spare = (_any_of(len(removed[0]) - 1),) * count if layer else _new_lines(table, range(count))
    layers[layer] = removed[:count] + spare[len(removed) :]


def _line_through(start: Point, end: Point, view: View) -> Row:
    """Weights of at most 1, with no more decimals than a hand can aim. Empty if the points are too close to tell."""
    normal = (start[1] - end[1], end[0] - start[0])
    if max(abs(normal[0]) / view.height, abs(normal[1]) / view.width) < 0.01:
        return ()
    slopes = [value / max(map(abs, normal)) for value in normal]
    spans = (view.width, view.height)
    reach = max(abs(slope) * span for slope, span in zip(slopes, spans, strict=True))  # of n, across the view

    def rounded(value: Fraction, span: float) -> Fraction:
        return round(value, math.ceil(-math.log10(0.03 * reach / span)))

    weights = [rounded(Fraction(slope), span) for slope, span in zip(slopes, spans, strict=True)]
    bias = -sum(w * (Fraction(a) + Fraction(b)) for w, a, b in zip(weights, start, end, strict=True)) / Fraction(2)
    return tuple(map(plain, (rounded(bias, 1), *weights)))
