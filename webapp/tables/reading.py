"""Read a table for training: a grid of text, then its layout, its columns' roles, and their values."""

from collections.abc import Iterator, Sequence

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Refusal
from webapp.learning.table import Origin, Source, Table
from webapp.tables import inputs, names
from webapp.tables.cells import Kind
from webapp.tables.columns import Column
from webapp.tables.grid import read_grid
from webapp.tables.options import ReadOptions
from webapp.tables.roles import Reason, Roles, assign_roles
from webapp.tables.sheet import Sheet, is_quick, open_grid, open_sheet
from webapp.tables.targets import read_targets

__all__ = ["build_table", "complete_rows", "is_quick", "number_notes", "read_rows", "read_table"]


def read_rows(content: bytes | str) -> list[list[str]]:
    """The rows that hold something, as text, from any format. They may differ in length."""
    return [row.cells for row in read_grid(content, ReadOptions(), by_rows=True).rows]


def read_table(content: bytes | str, options: ReadOptions, *, quick: bool = False) -> Table:
    """`quick` loads Arrow and Numba only for a file of a size that repays it, in a process that reads just one."""
    sheet = open_sheet(open_grid(content, options), options, quick=quick or is_quick(content))
    return build_table(sheet, assign_roles(sheet, options), options)


def build_table(sheet: Sheet, roles: Roles, options: ReadOptions) -> Table:
    _check_roles(sheet, roles, options)
    if len(roles.inputs) > limits.INPUTS:
        raise Refusal.of("too_many_inputs", limit=limits.INPUTS)
    used = roles.inputs + roles.targets
    rows, missing_notes = complete_rows(used)
    sources = [inputs.describe(column, rows, options) for column in roles.inputs]
    values = inputs.read_inputs(roles.inputs, sources, rows)
    targets = read_targets(roles.targets, rows, roles.one_hot, options.positive)
    notes = (
        *sheet.notes,
        *_role_notes(sheet, roles, options),
        *missing_notes,
        *number_notes(used),
        *inputs.notes_on(sources),
        *targets.notes,
    )
    pairs = targets.pairs or ((),)
    outputs = tuple(Source(each.name, each.position, pair) for each, pair in zip(roles.targets, pairs, strict=True))
    origin = Origin(len(sheet.columns), tuple(sources), outputs, targets.rest)
    codes = targets.codes.astype(np.int8)
    return Table(values, codes, inputs.input_names(sources), targets.names, targets.classes, notes, origin)


def _check_roles(sheet: Sheet, roles: Roles, options: ReadOptions) -> None:
    if len(sheet.columns) < 2:
        raise Refusal.of("table_has_one_column")
    if options.target == ():
        raise Refusal.of("no_target_chosen", "target")
    if not roles.targets:
        for column in sheet.columns:
            if column.kind is Kind.NUMBER:
                column.numbers()  # a damaged cell is the better thing to report
        raise Refusal.of("no_class_column", "target", column=sheet.columns[-1].name, limit=limits.CLASSES)
    words = [column.name for column, reason in roles.left_out.items() if reason is Reason.WORDS]
    if options.inputs is None and words and not any(column.kind is Kind.NUMBER for column in roles.inputs):
        raise Refusal.of("inputs_are_words", count=len(words), columns=names.listed(words))
    if not roles.inputs:
        raise Refusal.of("no_input_column", "inputs")


def complete_rows(columns: Sequence[Column]) -> tuple[Array, list[Message]]:
    """Which rows have a value in all these columns, and a note on the others."""
    lines = columns[0].lines
    lacking = [column for column in columns if column.missing_count]
    if not lacking:
        return np.ones(len(lines), bool), []
    missing = np.logical_or.reduce([column.missing for column in lacking])
    where = names.listed([column.name for column in lacking])
    if missing.all():
        raise Refusal.of("no_complete_row", columns=where)
    rows = lines[missing].tolist()
    return ~missing, [Message.of("incomplete_rows_left_out", count=len(rows), rows=names.spans(rows), columns=where)]


def number_notes(columns: Sequence[Column]) -> Iterator[Message]:
    for code in sorted({code for column in columns for code in column.notes}):
        yield Message.of(code, columns=names.listed([column.name for column in columns if code in column.notes]))


def _role_notes(sheet: Sheet, roles: Roles, options: ReadOptions) -> Iterator[Message]:
    if not sheet.has_header and options.header is None:
        yield Message.of("no_header_found")
    first = roles.targets[0]
    if options.target is None and not roles.one_hot:
        if len(roles.targets) > 1:
            yield Message.of("outputs_guessed", columns=names.listed([column.name for column in roles.targets]))
        elif first is not sheet.columns[-1] or not names.says_target(first.title):
            yield Message.of("target_guessed", column=first.name, number=first.position + 1)
    for reason in Reason if roles.left_out else ():
        if left_out := [column.name for column, why in roles.left_out.items() if why is reason]:
            yield Message.of(reason.value, count=len(left_out), columns=names.listed(left_out, 30))
