"""A table's rows as lines of exact numbers: the inputs, then the number of the class in each target column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from webapp.lab.exports import limits
from webapp.lab.exports.streaming import from_pool, pieces
from webapp.lab.jobs import Jobs, Work
from webapp.learning.decimals import Decimals
from webapp.learning.messages import Refusal
from webapp.learning.numbers import read_number
from webapp.learning.spelling import plain_lines, whole_lines
from webapp.learning.table import Table
from webapp.tables.exact import Numbers, join
from webapp.tables.options import Separator
from webapp.tables.splitting import Dialect

# A long number may be mostly zeros, which an exponent spares.
_LONG_NUMBER = re.compile(r"\S{31,}")
_ZEROS = "0" * 10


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
    lines = map(" ".join, zip(plain_lines(table.inputs), whole_lines(table.targets), strict=True))
    return between.join(_LONG_NUMBER.sub(_shorter, line) if _ZEROS in line else line for line in lines)


def _shorter(number: re.Match[str]) -> str:
    sign, digits, exponent = Decimal(number[0]).as_tuple()
    kept = "".join(map(str, digits)).rstrip("0")
    return min(number[0], f"{'-' * sign}{kept}e{int(exponent) + len(digits) - len(kept)}", key=len)


def read_rows(lines: Sequence[str], inputs: int, targets: int, classes: int) -> tuple[Decimals, NDArray[np.int8]]:
    width = inputs + targets
    in_bulk = len(lines) * width > limits.QUICK_CELLS
    columns = (in_bulk and _bulk_columns(lines, width)) or _columns(lines, width)
    codes = {str(code): code for code in range(classes)}
    labels = np.array([[codes.get(cell, -1) for cell in column[:]] for column in columns[inputs:]], np.int8).T
    if (unknown := (labels < 0).any(axis=1)).any():
        raise Refusal.of("experiment_row_class", row=int(unknown.argmax()) + 1, most=classes - 1)
    numbers = (_numbers(column, in_bulk) for column in columns[:inputs])
    return join(numbers, len(lines) * inputs), np.ascontiguousarray(labels)


def _bulk_columns(lines: Sequence[str], width: int) -> list[Sequence[str]] | None:
    from webapp.tables.bulk import count_lines, split_block  # Arrow is too heavy for a process that serves pages

    raw = "\n".join(lines).encode()
    block = split_block(raw, Dialect(Separator.SPACE), 1, count_lines(raw))
    if block is None or (block.width, len(block.lines)) != (width, len(lines)):
        return None
    return [block.column(position, (), ()) for position in range(width)]


def _columns(lines: Sequence[str], width: int) -> list[Sequence[str]]:
    cells: list[str] = []
    for number, line in enumerate(lines, 1):
        cells += line.split(maxsplit=width)
        if len(cells) != number * width:
            raise Refusal.of("experiment_row_width", row=number, count=width)
    return [cells[position::width] for position in range(width)]


def _numbers(cells: Sequence[str], in_bulk: bool) -> Numbers:
    if in_bulk:
        from webapp.tables.bulk import Texts

        if (found := Texts.of(cells).plain_numbers(".")) and not found[1].any():
            return found[0]
    values = []
    for number, cell in enumerate(cells[:], 1):
        try:
            values.append(read_number(cell))
        except Refusal as refusal:
            raise Refusal(*Refusal.of("experiment_row_number", row=number).problems, *refusal.problems) from None
    return Numbers.of(values)
