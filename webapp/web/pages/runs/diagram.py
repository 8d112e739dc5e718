"""Where the parts of a neuron's picture go."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

_MOST_NODES = 7
_ROW_HEIGHT = 34


@dataclass(frozen=True)
class Diagram:
    """Each node is an index and a height. An index of None stands for those that are left out."""

    height: int
    inputs: list[tuple[int | None, int]]
    neurons: list[tuple[int | None, int]]


def diagram_of(width: int, neurons: int, involved: Collection[int] = ()) -> Diagram:
    """Of many neurons, those `involved` in the step are the ones drawn."""
    return _diagram(width, neurons, tuple(involved) if neurons > _MOST_NODES else ())


@lru_cache(maxsize=256)
def _diagram(width: int, neurons: int, involved: tuple[int, ...]) -> Diagram:
    inputs, subnets = _drawn(width, ()), _drawn(neurons, involved)
    height = _ROW_HEIGHT * max(3, len(inputs), len(subnets))
    return Diagram(height, _spread(inputs, height), _spread(subnets, height))


def _drawn(count: int, first: tuple[int, ...]) -> list[int | None]:
    if count <= _MOST_NODES:
        return list(range(count))
    return [*sorted(list(dict.fromkeys([*first, *range(_MOST_NODES)]))[:4]), None]


def _spread(nodes: list[int | None], height: int) -> list[tuple[int | None, int]]:
    return [(node, height * (2 * place + 1) // (2 * len(nodes))) for place, node in enumerate(nodes)]
