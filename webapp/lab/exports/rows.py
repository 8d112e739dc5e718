"""A table's rows as lines of exact numbers: the inputs, then the number of the class in each target column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from webapp.lab.exports import limits
from webapp.lab.exports.streaming import from_pool, pieces
from webapp.lab.jobs import Jobs, Work
from webapp.learning.decimals import Decimals
from webapp.learning.messages import Refusal
from webapp.learning.numbers import read_number
from webapp.learning.table import Table
from webapp.tables.exact import Numbers, join

_LONGEST_PLAIN = 30  # characters; a longer number may be mostly zeros, which an exponent spares


def write_rows(jobs: Jobs, table: Table, between: str) -> Iterator[str]:
    """All the lines, with `between` between them, in pieces."""
    width = table.inputs.columns + len(table.target_names)
    if len(table) * width <= limits.QUICK_CELLS:
        return iter([_lines(table, between)])
    bare = replace(table, notes=(), origin=None)
    parts = pieces(range(len(table)), width)
    return from_pool(jobs, _piece, ((bare.take(slice(at.start, at.stop)), between, at.start > 0) for at in parts))


def _piece(work: Work, table: Table, between: str, continues: bool) -> str:
    return between * continues + _lines(table, between)


def _lines(table: Table, between: str) -> str:
    places = table.inputs.places
    rows = zip(table.inputs.integers().tolist(), table.targets.tolist(), strict=True)
    return between.join(
        " ".join([*(_decimal(cell, places) for cell in row), *map(str, labels)]) for row, labels in rows
    )


def _decimal(scaled: int, places: int) -> str:
    """Making a Fraction of each cell, only to print it, would take several times as long."""
    sign, digits = "-" * (scaled < 0), str(abs(scaled)).zfill(places + 1)
    point = len(digits) - places
    text = f"{sign}{digits[:point]}.{digits[point:]}".rstrip("0").rstrip(".")
    if len(text) <= _LONGEST_PLAIN or len(digits.strip("0")) > _LONGEST_PLAIN // 2:
        return text
    return f"{sign}{digits.strip('0')}e{point - len(digits.rstrip('0'))}"


def read_rows(lines: Sequence[str], inputs: int, targets: int, classes: int) -> tuple[Decimals, NDArray[np.int8]]:
    width = inputs + targets
    cells: list[str] = []
    for number, line in enumerate(lines, 1):
        cells += line.split(maxsplit=width)
        if len(cells) != number * width:
            raise Refusal.of("experiment_row_width", row=number, count=width)
    codes = {str(code): code for code in range(classes)}
    labels = np.array([[codes.get(cell, -1) for cell in cells[at::width]] for at in range(inputs, width)], np.int8).T
    if (unknown := (labels < 0).any(axis=1)).any():
        raise Refusal.of("experiment_row_class", row=int(unknown.argmax()) + 1, most=classes - 1)
    in_bulk = len(cells) > limits.QUICK_CELLS
    columns = (_numbers(cells[at::width], in_bulk) for at in range(inputs))
    return join(columns, len(lines) * inputs), np.ascontiguousarray(labels)


def _numbers(cells: list[str], in_bulk: bool) -> Numbers:
    if in_bulk:
        from webapp.tables.bulk import Texts  # Arrow is too heavy for a process that serves pages

        if (found := Texts(cells).plain_numbers(".")) and not found[1].any():
            return found[0]
    values = []
    for number, cell in enumerate(cells, 1):
        try:
            values.append(read_number(cell))
        except Refusal as refusal:
            raise Refusal(*Refusal.of("experiment_row_number", row=number).problems, *refusal.problems) from None
    return Numbers.of(values)
