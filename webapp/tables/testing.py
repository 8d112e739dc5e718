"""New patterns for a trained table: the same inputs, treated in the same way, and labels among the same classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Problem, Refusal
from webapp.learning.numbers import Vector, plain, read_number
from webapp.learning.table import Origin, Source, Table
from webapp.tables import names
from webapp.tables.cells import fold, truth_values
from webapp.tables.columns import Column
from webapp.tables.inputs import read_inputs
from webapp.tables.marks import Marks
from webapp.tables.options import ReadOptions
from webapp.tables.reading import complete_rows, number_notes
from webapp.tables.roles import reasons_to_leave_out
from webapp.tables.sheet import Sheet, is_quick, open_grid, open_sheet
from webapp.tables.targets import find_class, known_codes


@dataclass(frozen=True)
class TestTable:
    __test__ = False  # pytest would collect it by its name

    table: Table  # without labels, its targets are zeros
    labelled: bool
    lines: Array  # of each pattern, in the file


def read_test_table(content: bytes | str, trained: Table, options: ReadOptions | None = None) -> TestTable:
    options, origin = options or ReadOptions(), _origin(trained)
    sheet = open_sheet(open_grid(content, options), options, quick=is_quick(content))
    inputs, labels, notes = _match(sheet, origin)
    labels = labels if all(column.missing_count < len(sheet.lines) for column in labels) else []
    if unused := [column.name for column in sheet.columns if column not in inputs + labels]:
        notes.append(Message.of("columns_not_chosen", count=len(unused), columns=names.listed(unused)))
    rows, missing_notes = complete_rows(inputs + labels)
    values = read_inputs(inputs, origin.inputs, rows)
    targets = _targets(labels, rows, trained, origin) if labels else np.zeros((len(values), trained.targets.shape[1]))
    notes = [*sheet.notes, *notes, *missing_notes, *number_notes(inputs + labels)]
    table = replace(trained, inputs=values, targets=targets.astype(np.int8), notes=tuple(notes))
    return TestTable(table, bool(labels), sheet.lines[rows])


def encode_pattern(trained: Table, cells: Sequence[str]) -> Vector:
    """The inputs for one typed cell per source. A problem's `where` is the number of its cell, from 0."""
    columns, problems = [], []
    for index, (source, cell) in enumerate(zip(trained.sources, map(str.strip, cells), strict=True)):
        try:
            columns.append(Column(index, "", source.name, [_typed(cell, source)], np.ones(1, int), Marks(".", True)))
        except Refusal as refusal:
            problems.append(Problem(refusal.message, (index,)))
    if problems:
        raise Refusal(*problems)
    return read_inputs(columns, trained.sources, np.ones(1, bool)).row(0)


def _typed(cell: str, source: Source) -> str:
    if not source.words:
        truth = truth_values([cell]) if cell.isalpha() else None
        return str(truth[cell]) if truth else plain(read_number(cell))
    if find_class(cell, source.words) is None:
        raise Refusal.of("not_a_choice", choices=names.listed(source.words))
    return cell


def _origin(trained: Table) -> Origin:
    if trained.origin:
        return trained.origin
    count = len(trained.sources)
    targets = tuple(Source(name, count + at, trained.classes) for at, name in enumerate(trained.target_names))
    return Origin(count + len(targets), trained.sources, targets)


def _match(sheet: Sheet, origin: Origin) -> tuple[list[Column], list[Column], list[Message]]:
    """The input columns and the label columns: by name, or else by position."""
    columns, count, outputs = sheet.columns, len(origin.inputs), len(origin.targets)
    by_name = {fold(column.name): column for column in columns} | {column.name: column for column in columns}

    def named(sources: Sequence[Source]) -> list[Column]:
        found = (by_name.get(source.name) or by_name.get(fold(source.name)) for source in sources)
        return [column for column in found if column]

    inputs, labels = named(origin.inputs), named(origin.targets)
    if len(inputs) == count:
        if len(labels) != outputs:
            rest = [column for column in columns if column not in inputs and column.says(names.TARGET)]
            rest = rest or [column for column in columns if column not in inputs and column.says(names.TARGET_LETTER)]
            labels = rest if len(rest) == 1 else []
        return inputs, labels, []
    skipped = reasons_to_leave_out(columns, sheet.has_header, any(source.words for source in origin.inputs))
    kept = [column for column in columns if column not in skipped or column is columns[-1]]
    # A first column of row numbers makes a table without labels as wide as one with them.
    shifted = len(kept) == count and columns[0] in skipped and columns[0].says(names.COUNTER) and sheet.has_header
    if len(columns) == origin.width and not shifted:
        inputs, labels = ([columns[source.position] for source in each] for each in (origin.inputs, origin.targets))
    elif len(columns) == count:
        inputs, labels = columns, []
    elif len(kept) in (count, count + 1, count + outputs):
        inputs, labels = kept[:count], kept[count:]
    else:
        wanted = names.listed([source.name for source in origin.inputs])
        raise Refusal.of("test_columns_differ", count=count, columns=wanted)
    for column, source in zip(inputs, origin.inputs, strict=True):
        if column in named(origin.inputs) and fold(column.name) != fold(source.name):
            raise Refusal.of("test_column_misplaced", column=column.name, name=source.name)
    pairs = [f"{column.name} → {source.name}" for column, source in zip(inputs, origin.inputs, strict=True)]
    return inputs, labels, [Message.of("test_columns_by_position", columns=names.listed(pairs))]


def _targets(columns: list[Column], rows: Array, trained: Table, origin: Origin) -> Array:
    if trained.has_several_outputs and len(columns) == 1:
        raise Refusal.of("test_columns_differ", count=len(origin.inputs), columns=names.listed(trained.input_names))
    known = (*origin.rest, trained.classes[-1]) if origin.rest else trained.classes
    if len(columns) == 1:
        codes = known_codes(columns[0], rows, known)
    else:
        highs = np.column_stack([known_codes(c, rows, s.words) for c, s in zip(columns, origin.targets, strict=True)])
        if trained.has_several_outputs:
            return highs
        if (wrong := highs.sum(axis=1) != 1).any():
            raise Refusal.of("not_one_hot", row=int(columns[0].lines[rows][wrong.argmax()]))
        codes = np.array([known.index(source.name) for source in origin.targets])[highs.argmax(axis=1)]
    return np.asarray(codes == len(origin.rest) if origin.rest else codes)[:, None]
