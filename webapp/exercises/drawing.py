"""Random draws of friendly numbers, for the kinds' generators."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import numpy as np

from webapp.learning import rule

Point = tuple[int, int]

CORNERS: tuple[Point, ...] = ((0, 0), (0, 1), (1, 0), (1, 1))


def grid(low: int, high: int) -> list[Point]:
    return list(product(range(low, high + 1), range(low, high + 1)))


def whole_numbers(random: Random, count: int, largest: int) -> list[int]:
    return random.choices(range(-largest, largest + 1), k=count)


def rehearse(
    start: Sequence[Sequence[int]], rate: int, points: Sequence[Point], desired: Sequence[Sequence[int]], contest: int
) -> Iterator[int]:
    """The updates in each epoch, on whole numbers. Most draws are thrown away, and this costs far less than a run."""
    weights, patterns, teacher = np.array(start), np.array([(1, *point) for point in points]), np.array(desired)
    nets, errors = np.zeros(len(start), int), np.zeros(len(start), int)
    while True:
        updates = 0
        for row in range(len(points)):
            rule.net_inputs(nets, weights, patterns, row)
            if rule.find_errors(errors, nets, teacher[row], contest, rule.ZERO_IS_HIGH):
                updates += 1
                for neuron, error in enumerate(errors):
                    rule.adapt(weights, neuron, rate * error, patterns, row)
        yield updates
