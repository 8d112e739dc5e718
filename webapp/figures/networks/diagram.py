"""Where the neurons and connections of a network's diagram go. A template draws them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from webapp.learning.networks.step import LayerPass
from webapp.text import numbers

WIDTH = 360
MOST_IN_COLUMN = 12
_MOST_LABELS = 6  # between two columns
_MARGIN = 34


@dataclass(frozen=True)
class Node:
    x: float
    y: float
    name: str
    value: str
    is_high: bool | None  # None for an input
    bias: Fraction | None = None


@dataclass(frozen=True)
class Connection:
    start: Node
    end: Node
    weight: Fraction
    thickness: float
    is_labelled: bool


@dataclass(frozen=True)
class Diagram:
    width: int
    height: int
    nodes: list[Node]
    connections: list[Connection]


def names(sizes: Sequence[int]) -> list[list[str]]:
    """p1, p2, ... for the inputs, h1, h2, ... on through all the hidden layers, and a for the output."""
    columns, count = [[f"p{number + 1}" for number in range(sizes[0])]], 0
    for size in sizes[1:-1]:
        columns.append([f"h{count + number + 1}" for number in range(size)])
        count += size
    return [*columns, ["a"] if sizes[-1] == 1 else [f"a{number + 1}" for number in range(sizes[-1])]]


def diagram(passes: Sequence[LayerPass], winner: int | None) -> Diagram | None:
    """With one pattern's values in it. None for a network too wide to draw."""
    sizes = (len(passes[0].inputs), *(len(layer.nets) for layer in passes))
    if max(sizes) > MOST_IN_COLUMN:
        return None
    is_roomy = max(sizes) <= 3 and len(passes) <= 3
    height = max(sizes) * (76 if is_roomy else 42)
    labels = names(sizes)

    def place(column: int, index: int) -> tuple[float, float, str]:
        x = _MARGIN + column * (WIDTH - 2 * _MARGIN) / len(passes)
        return round(x, 1), round(height * (index + 0.5) / sizes[column], 1), labels[column][index]

    nodes = before = [Node(*place(0, i), _fitted(value), None) for i, value in enumerate(passes[0].inputs)]
    connections = []
    for column, layer in enumerate(passes, 1):
        outputs = layer.outputs
        if winner is not None and column == len(passes):
            outputs = tuple(int(index == winner) for index in range(len(outputs)))
        after = [
            Node(*place(column, i), str(output), bool(output), layer.weights[i][0] if is_roomy else None)
            for i, output in enumerate(outputs)
        ]
        largest = max(abs(weight) for row in layer.weights for weight in row[1:])
        is_labelled = is_roomy and len(before) * len(after) <= _MOST_LABELS
        connections += [
            Connection(start, end, weight, round(1 + 1.6 * float(abs(weight) / largest), 1), is_labelled)
            for end, row in zip(after, layer.weights, strict=True)
            for start, weight in zip(before, row[1:], strict=True)
            if weight
        ]
        nodes, before = nodes + after, after
    return Diagram(WIDTH, height, nodes, connections)


def _fitted(value: Fraction) -> str:
    """A circle holds four characters. The arithmetic beside the diagram has every digit."""
    text = numbers.whole(value)
    return text if len(text) <= 4 else "…"
