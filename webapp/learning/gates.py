"""The truth tables of the named gates."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import product

from webapp.learning.table import Table

MOST_INPUTS = 6


class Gate(StrEnum):
    OR = "or"
    AND = "and"
    XOR = "xor"
    NAND = "nand"
    NOR = "nor"
    XNOR = "xnor"
    NOT = "not"
    IMPLICATION = "implication"
    MAJORITY = "majority"


_FUNCTIONS: dict[Gate, Callable[[Sequence[int]], bool]] = {
    Gate.OR: any,
    Gate.AND: all,
    Gate.XOR: lambda bits: sum(bits) % 2 == 1,
    Gate.NAND: lambda bits: not all(bits),
    Gate.NOR: lambda bits: not any(bits),
    Gate.XNOR: lambda bits: sum(bits) % 2 == 0,
    Gate.NOT: lambda bits: not bits[0],
    Gate.IMPLICATION: lambda bits: not bits[0] or bool(bits[1]),
    Gate.MAJORITY: lambda bits: 2 * sum(bits) > len(bits),
}


def truth_table(gate: Gate, inputs: int = 2, bipolar: bool = False) -> Table:
    """Rows count up from all-low, the order in which the course trains. A gate that cannot have this
    many inputs gets the nearest number that it can."""
    inputs = {Gate.NOT: 1, Gate.IMPLICATION: 2}.get(gate, max(inputs, 3 if gate is Gate.MAJORITY else 2))
    rows = list(product((0, 1), repeat=inputs))
    low = -1 if bipolar else 0
    return Table.from_rows(
        [[bit or low for bit in bits] for bits in rows], [_FUNCTIONS[gate](bits) for bits in rows], (str(low), "1")
    )
