"""The trace as a table of text, with every digit: what the CSV, the LaTeX and the report share."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from webapp.lab.exports import limits
from webapp.lab.exports.limits import TraceLimit
from webapp.lab.exports.streaming import from_pool, pieces
from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.lab.on_run import on_run
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Refusal
from webapp.learning.run import Run
from webapp.learning.settings import Model
from webapp.learning.spelling import plain_lines, whole_lines
from webapp.tables.writing import csv_cell, csv_chunks
from webapp.text.language import translations

WIDEST_CELL = 44  # characters on paper; a longer cell wraps
_CELL_GAP = 2


class Holds(StrEnum):
    COUNT = "count"
    NUMBER = "number"
    CLASS = "class"


@dataclass(frozen=True)
class Column:
    symbol: str  # a word, for a count
    index: int | None = None
    neuron: int | None = None  # from 1, where there are several
    holds: Holds = Holds.NUMBER


class _Range(Model):
    first: Annotated[int, Field(ge=1)] = 1
    last: Annotated[int, Field(ge=1)] | None = None


def count_columns(experiment: Experiment) -> int:
    """len(columns_of(experiment)), without making what may be a hundred thousand of them."""
    neurons, width = len(experiment.start), len(experiment.start[0])
    return 2 + width + (2 if experiment.scheme.competes else 2 * neurons) + neurons * (2 + width)


def columns_of(experiment: Experiment, language: str) -> list[Column]:
    _ = translations(language).gettext
    inputs, competes = range(1, len(experiment.start[0])), experiment.scheme.competes
    neurons: Sequence[int | None] = range(1, len(experiment.start) + 1) if len(experiment.start) > 1 else [None]
    bias = experiment.settings.notation.symbol

    def each(symbol: str) -> list[Column]:
        return [Column(symbol, neuron=neuron) for neuron in neurons]

    def outputs(symbol: str) -> list[Column]:
        return [Column(symbol, holds=Holds.CLASS)] if competes else each(symbol)

    return [
        *(Column(word, holds=Holds.COUNT) for word in (_("Step"), _("Epoch"), _("Row"))),
        *(Column("p", index) for index in inputs),
        *outputs("d"),
        *each("φ" if competes else "n"),
        *outputs("a"),
        *each("e"),
        *(Column("w" if index else bias, index or None, neuron) for neuron in neurons for index in (0, *inputs)),
    ]


def chosen_steps(run: Run, asked: Mapping[str, str], limit: TraceLimit) -> range:
    """Steps `first` to `last`. Without a last one, as many as one download holds."""
    chosen = _Range.parse({name: asked[name] for name in _Range.model_fields if asked.get(name)})
    most = limit.steps(count_columns(run.experiment))
    if chosen.first > run.steps:
        raise Refusal.of("export_no_such_step", "first", steps=run.steps)
    last = min(chosen.last or chosen.first + most - 1, run.steps)
    if last < chosen.first:
        raise Refusal.of("export_range_reversed", "last")
    if last - chosen.first >= most:
        raise Refusal.of("export_too_many_steps", "last", limit=most, last=str(chosen.first + most - 1))
    return range(chosen.first, last + 1)


def _lines(run: Run, steps: range, names: Sequence[str], between: str = " ", mark: str = ".") -> tuple[str, list[str]]:
    """W before these steps, and a line for each step, ending in W after it. `names` are the cells of the classes."""
    experiment, worked = run.experiment, run.bulk_trace(steps)
    numbers, desired, low = np.array(steps), experiment.desired[worked.rows], experiment.low
    if experiment.scheme.competes:
        wanted, given = ([names[at] for at in each.tolist()] for each in (desired.argmax(axis=1), worked.winners))
    else:
        wanted, given = (whole_lines(np.where(each, 1, low), between) for each in (desired, desired - worked.errors))
    signs = np.array(experiment.settings.notation.shown((Fraction(1),) * len(experiment.start[0])), np.int32)
    shown = replace(worked.weights, limbs=worked.weights.limbs * np.tile(signs, len(experiment.start))[:, None])
    weights = plain_lines(shown, between, mark)
    parts = (
        whole_lines(np.column_stack([numbers, (numbers - 1) // len(experiment.table) + 1, worked.rows + 1]), between),
        plain_lines(experiment.table.inputs.take(worked.rows), between, mark),
        wanted,
        plain_lines(worked.nets, between, mark),
        given,
        whole_lines(worked.errors * (1 - low), between),
        [weights[updates] for updates in worked.errors.any(axis=1).cumsum().tolist()],
    )
    return weights[0], list(map(between.join, zip(*parts, strict=True)))


def csv_file(lab: Lab, run_id: str, steps: range, language: str, *, commas: bool = False) -> Iterator[str]:
    """With `commas`, the decimal mark is a comma and semicolons part the cells."""
    run = lab.links.open_run(run_id)
    width = count_columns(run.experiment)
    if len(steps) * width <= limits.QUICK_CELLS:
        return iter([_csv(run, steps, commas, language)])
    calls = ((run_id, part, commas, language if part.start == steps.start else None) for part in pieces(steps, width))
    return from_pool(lab.jobs, _csv_piece, calls)


def _csv_piece(work: Work, run_id: str, steps: range, commas: bool, header_language: str | None) -> str:
    return _csv(work.links.open_run(run_id), steps, commas, header_language)


def _csv(run: Run, steps: range, commas: bool, header_language: str | None) -> str:
    """Names are made safe once each. The other cells are our own numbers, which need no quotes."""
    experiment, separator = run.experiment, ";" if commas else ","
    names = [csv_cell(name) for name in experiment.neuron_names]
    _, lines = _lines(run, steps, names, separator, "," if commas else ".")
    header: Iterable[str] = ()
    if header_language:
        headings = [_heading(column, experiment) for column in columns_of(experiment, header_language)]
        header = csv_chunks([headings], separator=separator)
    return "".join([*header, csv.excel.lineterminator.join([*lines, ""])])


def _heading(column: Column, experiment: Experiment) -> str:
    symbol = f"{column.symbol}{column.index or ''}"
    if column.neuron:
        return f"{symbol} ({experiment.neuron_names[column.neuron - 1]})"
    name = experiment.table.input_names[column.index - 1] if column.symbol == "p" and column.index else symbol
    return symbol if name == symbol else f"{symbol} ({name})"


@dataclass(frozen=True)
class Sheet:
    """Columns of the trace that fit across a page. The first row holds only W before the first step."""

    columns: list[Column]
    widths: list[int]  # of the longest cell in each column
    rows: list[list[str]]
    epochs: list[int]  # of each row

    @classmethod
    def of(cls, run: Run, steps: range, language: str) -> Self:
        columns = columns_of(run.experiment, language)
        names = {str(number): name for number, name in enumerate(run.experiment.neuron_names)}
        before, lines = _lines(run, steps, list(names))
        rows = [[""] * (len(columns) - len(before.split())) + before.split()]
        for line in lines:
            pairs = zip(columns, line.split(), strict=True)
            rows.append([names[cell] if column.holds is Holds.CLASS else cell for column, cell in pairs])
        widths = [
            max(len(column.symbol) + 2 * bool(column.index) + 2 * bool(column.neuron), *map(len, cells))
            for column, cells in zip(columns, zip(*rows, strict=True), strict=True)
        ]
        return cls(columns, widths, rows, [int(row[1] or 0) for row in rows])

    def cut(self, characters: int) -> list[Self]:
        """Into sheets of at most this width, each of which repeats the step's number."""
        groups, room = [[0]], characters - self.widths[0]
        for position, width in enumerate(self.widths[1:], 1):
            needed = min(width, WIDEST_CELL) + _CELL_GAP
            if needed > room:
                groups.append([0])
                room = characters - self.widths[0]
            groups[-1].append(position)
            room -= needed
        return [self._only(group) for group in groups]

    def _only(self, positions: list[int]) -> Self:
        columns, widths = [self.columns[at] for at in positions], [self.widths[at] for at in positions]
        rows = [[row[at] for at in positions] for row in self.rows]
        start = 0 if any(rows[0]) else 1
        return type(self)(columns, widths, rows[start:], self.epochs[start:])


def sheets(lab: Lab, run_id: str, steps: range, language: str, characters: int) -> list[Sheet]:
    cells = len(steps) * count_columns(lab.links.open_run(run_id).experiment)
    return on_run(lab, run_id, _sheets, steps, language, characters, quick=cells <= limits.QUICK_CELLS)


def _sheets(run: Run, steps: range, language: str, characters: int) -> list[Sheet]:
    return Sheet.of(run, steps, language).cut(characters)
