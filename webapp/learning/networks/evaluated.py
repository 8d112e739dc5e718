"""A step network together with the table that it was made for."""

from dataclasses import dataclass
from typing import Self

from webapp.learning.messages import Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.step import StepNetwork, count_weights
from webapp.learning.table import Table


@dataclass(frozen=True, eq=False)
class Evaluated:
    table: Table
    network: StepNetwork
    misclassified: int
    is_constructed: bool

    @classmethod
    def of(cls, table: Table, network: StepNetwork, *, is_constructed: bool = False) -> Self:
        return cls(table, network, int(network.wrong(table).sum()), is_constructed)


def evaluation_work(table: Table, network: StepNetwork) -> int:
    return len(table) * count_weights(network.sizes)


def check_given(table: Table, network: StepNetwork) -> None:
    network.check(table)
    if evaluation_work(table, network) > limits.EVALUATION_WORK:
        raise Refusal.of("evaluation_too_long", "layers", limit=limits.EVALUATION_WORK)
