"""A small table as it stands in the form: text, whether or not it is valid yet."""

import csv
import io
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Self

from webapp.learning.decimals import Decimals
from webapp.learning.gates import MOST_INPUTS, Gate, truth_table
from webapp.learning.messages import Message, Problem, Refusal
from webapp.learning.numbers import read_number
from webapp.learning.table import Table
from webapp.tables.options import ReadOptions
from webapp.tables.reading import read_table
from webapp.text.numbers import MINUS, whole

MOST_ROWS = 128
MOST_OUTPUTS = 6
MINUS_ONE = f"{MINUS}1"

Row = tuple[str, ...]


def _tidy(cell: str) -> str | None:
    """A number in its usual spelling, or None."""
    try:
        return whole(read_number(cell))
    except Refusal:
        return None


@dataclass(frozen=True)
class Grid:
    names: Row  # the inputs', then the outputs'
    inputs: int
    rows: tuple[Row, ...]

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """None when the table is too large to type."""
        if len(table) > MOST_ROWS or table.inputs.columns > MOST_INPUTS or len(table.target_names) > MOST_OUTPUTS:
            return None
        classes = [_tidy(name) or name for name in table.classes]
        rows = zip(table.inputs.rows(), table.targets.tolist(), strict=True)
        cells = tuple((*map(whole, inputs), *(classes[label] for label in labels)) for inputs, labels in rows)
        return cls(table.input_names + table.target_names, table.inputs.columns, cells)

    @classmethod
    @cache
    def of_gate(cls, gate: Gate, inputs: int, bipolar: bool) -> Self:
        grid = cls.of(truth_table(gate, inputs, bipolar))
        assert grid is not None
        return grid

    @property
    def outputs(self) -> int:
        return len(self.names) - self.inputs

    @property
    def is_full(self) -> bool:
        return len(self.rows) == MOST_ROWS

    @property
    def is_widest(self) -> bool:
        return self.inputs == MOST_INPUTS

    @cached_property
    def is_bipolar(self) -> bool:
        return set(map(_tidy, {cell for row in self.rows for cell in row[: self.inputs]})) == {MINUS_ONE, "1"}

    @cached_property
    def gate(self) -> Gate | None:
        if len(self.rows) != 2**self.inputs:
            return None
        return next((g for g in Gate if self.of_gate(g, self.inputs, self.is_bipolar).rows == self.rows), None)

    @cached_property
    def choices(self) -> list[str]:
        """The values through which a click on an output goes, the lowest first."""
        typed = {cell for row in self.rows for cell in row[self.inputs :] if cell}
        if typed <= {"0", "1"} and not (self.is_bipolar and "0" not in typed):
            return ["0", "1"]
        if typed <= {MINUS_ONE, "1"}:
            return [MINUS_ONE, "1"]
        return sorted(typed, key=read_number if all(map(_tidy, typed)) else str.casefold)

    def table(self) -> Table:
        """Empty rows are passed over. Raises a Refusal with a problem for each wrong cell."""
        rows = {index: row for index, row in enumerate(self.rows) if any(row)}
        if not rows:
            raise Refusal.of("grid_is_empty", "table")
        numbered = any(_tidy(cell) for row in rows.values() for cell in row[self.inputs :])
        problems = [
            Problem(message, ("cell", index, column))
            for index, row in rows.items()
            for column, cell in enumerate(row)
            if (message := _fault(cell, must_be_number=numbered or column < self.inputs))
        ]
        if problems:
            raise Refusal(*problems)
        return replace(
            self._read_targets([row[self.inputs :] for row in rows.values()]),
            inputs=Decimals.from_rows([list(map(read_number, row[: self.inputs])) for row in rows.values()]),
            input_names=self.names[: self.inputs],
            target_names=self.names[self.inputs :],
            origin=None,
        )

    def _read_targets(self, targets: list[Row]) -> Table:
        """The reader of files knows how labels are matched and ordered."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t")
        writer.writerow(["row", *self.names[self.inputs :]])
        writer.writerows([number, *(_tidy(cell) or cell for cell in row)] for number, row in enumerate(targets))
        layout = {"header": True, "transpose": False, "separator": "tab", "decimal": "point"}
        columns = {"inputs": [1], "target": list(range(2, self.outputs + 2))}
        table = read_table(text.getvalue(), ReadOptions.parse(layout | columns))
        if len(table) != len(targets):
            raise Refusal.of("output_is_a_missing_value", "table")
        return table

    def with_row(self) -> Self:
        return replace(self, rows=(*self.rows, ("",) * len(self.names))[:MOST_ROWS])

    def without_row(self, index: int) -> Self:
        return replace(self, rows=self.rows[:index] + self.rows[index + 1 :] or (("",) * len(self.names),))

    def with_row_moved(self, index: int, by: int) -> Self:
        rows = list(self.rows)
        if index < len(rows):
            rows.insert(max(0, index + by), rows.pop(index))
        return replace(self, rows=tuple(rows))

    def with_input(self) -> Self:
        """A gate stays that gate, and a whole truth table stays whole."""
        if self.is_widest:
            return self
        if self.gate and (wider := self.of_gate(self.gate, self.inputs + 1, self.is_bipolar)).inputs > self.inputs:
            return wider
        levels = (MINUS_ONE if self.is_bipolar else "0", "1")
        is_whole = sorted(row[: self.inputs] for row in self.rows) == sorted(product(levels, repeat=self.inputs))
        at = self.inputs
        rows = tuple((*row[:at], level, *row[at:]) for row in self.rows for level in (levels if is_whole else ("0",)))
        return type(self)((*self.names[:at], f"p{at + 1}", *self.names[at:]), at + 1, rows)

    def without_input(self) -> Self:
        """Of rows that become alike, the first stays."""
        at = self.inputs - 1
        if at == 0:
            return self
        if self.gate and (narrower := self.of_gate(self.gate, at, self.is_bipolar)).inputs == at:
            return narrower
        rows = {row[:at]: row[:at] + row[at + 1 :] for row in reversed(self.rows)}
        order = dict.fromkeys(row[:at] for row in self.rows)
        return type(self)(self.names[:at] + self.names[at + 1 :], at, tuple(rows[inputs] for inputs in order))

    def with_output(self) -> Self:
        if self.outputs == MOST_OUTPUTS:
            return self
        rows = tuple((*row, self.choices[0]) for row in self.rows)
        return replace(self, names=(*self.names, f"d{self.outputs + 1}"), rows=rows)

    def without_output(self) -> Self:
        if self.outputs == 1:
            return self
        return replace(self, names=self.names[:-1], rows=tuple(row[:-1] for row in self.rows))

    def with_low(self, low: str) -> Self:
        """Write every low value of a truth table, 0 or −1, this way."""
        if not {_tidy(cell) for row in self.rows for cell in row[: self.inputs] if cell} <= {"0", "1", MINUS_ONE}:
            raise Refusal.of("not_a_truth_table", "table")
        rows = tuple(tuple(low if _tidy(cell) in ("0", MINUS_ONE) else cell for cell in row) for row in self.rows)
        return replace(self, rows=rows)


def _fault(cell: str, must_be_number: bool) -> Message | None:
    try:
        if must_be_number or not cell:
            read_number(cell)
    except Refusal as refusal:
        return refusal.message
    return None
