"""The course's closing table: three problems, each met by a network of one, two and three layers."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from webapp.learning.gates import Gate, truth_table
from webapp.learning.networks.step import XOR, StepNetwork
from webapp.learning.table import Table


@dataclass(frozen=True)
class Example:
    table: Table
    networks: tuple[StepNetwork, ...]  # in order of depth

    def with_layers(self, count: int | None) -> StepNetwork:
        """The network of this depth, or else the deepest."""
        return next((network for network in self.networks if len(network.layers) == count), self.networks[-1])


def _drawn(*lines: str) -> Table:
    """A table from its picture, with the origin at the bottom left: # is high, o is low."""
    cells = [(x, y, mark) for y, line in enumerate(reversed(lines)) for x, mark in enumerate(line) if mark != "."]
    return Table.from_rows([cell[:2] for cell in cells], [cell[2] == "#" for cell in cells])


def _grid(width: int, height: int, is_high: Callable[[int, int], bool]) -> Table:
    points = list(product(range(width), range(height)))
    return Table.from_rows(points, [is_high(*point) for point in points])


def _network(*layers: str) -> StepNetwork:
    return StepNetwork.of([row.split() for row in layer.split(";")] for layer in layers)


_OUTER_DIAMOND = "-2.5 1 1; 9.5 -1 -1; 3.5 1 -1; 3.5 -1 1"
_INNER_DIAMOND = "-4.5 1 1; 7.5 -1 -1; 1.5 1 -1; 1.5 -1 1"

PROBLEMS = {
    "xor": Example(
        truth_table(Gate.XOR),
        (
            _network("-0.5 1 1"),
            XOR,
            _network("-0.5 1 0; -0.5 0 1", "-0.5 1 -1; -0.5 -1 1", "-0.5 1 1"),
        ),
    ),
    "meshed": Example(
        _drawn("#####..", "#......", "#.ooooo", "#.....o", "#####.o", "......o", "..ooooo"),
        (
            _network("0.5 -1 1"),
            _network("-1 0 1; 4.5 -1 0", "-1.5 1 1"),
            _network(
                "1 -1 0; -5 0 1; -1 0 1; 3 0 -1; 5 -1 0",
                "-0.5 1 0 0 0 0; -0.5 0 1 0 0 0; -2.5 0 0 1 1 1",
                "-0.5 1 1 1",
            ),
        ),
    ),
    "general": Example(
        _grid(9, 7, lambda x, y: abs(x - 3) + abs(y - 3) in (2, 3) or x + y >= 13),
        (
            _network("5.5 -1 0"),
            _network(_OUTER_DIAMOND, "-3.5 1 1 1 1"),
            _network(
                f"{_OUTER_DIAMOND}; {_INNER_DIAMOND}; -12.5 1 1",
                "-3.5 1 1 1 1 0 0 0 0 0; -3.5 0 0 0 0 1 1 1 1 0; -0.5 0 0 0 0 0 0 0 0 1",
                "-0.5 1 -1 1",
            ),
        ),
    ),
}

# Two layers and a region that is not convex: the output asks for three of the four half-planes, not for all.
CROSS = Example(
    _grid(7, 7, lambda x, y: 2 <= x <= 4 or 2 <= y <= 4),
    (_network("-1.5 1 0; 4.5 -1 0; -1.5 0 1; 4.5 0 -1", "-2.5 1 1 1 1"),),
)

EXAMPLES = PROBLEMS | {"cross": CROSS}
