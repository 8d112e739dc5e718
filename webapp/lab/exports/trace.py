"""The trace as a table of text, with every digit: what the CSV, the LaTeX and the report share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from webapp.lab.exports import limits
from webapp.lab.exports.limits import TraceLimit
from webapp.lab.exports.streaming import from_pool, pieces
from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.lab.on_run import on_run
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Refusal
from webapp.learning.numbers import Weights, plain
from webapp.learning.run import Run
from webapp.learning.settings import Model
from webapp.tables.writing import csv_chunks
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


def weight_cells(experiment: Experiment, weights: Weights) -> list[str]:
    return [plain(weight) for row in weights for weight in experiment.settings.notation.shown(row)]


def rows_of(run: Run, steps: range, mark: str = ".") -> Iterator[list[str]]:
    """A row for each step, ending in W after it."""
    experiment, inputs = run.experiment, {}
    names, low, competes = experiment.neuron_names, experiment.low, experiment.scheme.competes
    levels, known, weights = (str(low), "1"), None, []

    def marked(cells: Iterable[str]) -> list[str]:
        return [cell.replace(".", mark) for cell in cells]

    for step in run.trace(steps.start, len(steps)):
        if step.after is not known:
            known, weights = step.after, marked(weight_cells(experiment, step.after))
        if step.row not in inputs:
            inputs[step.row] = marked(map(plain, step.pattern[1:]))
        yield [
            *map(str, (step.number, step.epoch, step.row + 1)),
            *inputs[step.row],
            *([names[step.teacher]] if competes else [levels[level] for level in step.desired]),
            *marked(map(plain, step.nets)),
            *([names[step.winner]] if competes else [levels[level] for level in step.outputs]),
            *(str(error * (1 - low)) for error in step.errors),
            *weights,
        ]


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
    rows = list(rows_of(run, steps, "," if commas else "."))
    if header_language:
        rows.insert(0, [_heading(column, run.experiment) for column in columns_of(run.experiment, header_language)])
    return "".join(csv_chunks(rows, separator=";" if commas else ",", bom=bool(header_language)))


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
        before = weight_cells(run.experiment, run.weights_after(steps.start - 1))
        rows = [[""] * (len(columns) - len(before)) + before, *rows_of(run, steps)]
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
