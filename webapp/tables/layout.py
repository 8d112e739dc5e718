"""Tell a grid's patterns from what surrounds them: titles, the header, units, comments, totals and footers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Refusal
from webapp.tables import names, sizes
from webapp.tables.cells import quoted
from webapp.tables.grid import Grid
from webapp.tables.header import find_header, header_names, is_damaged_pattern
from webapp.tables.shape import Shape
from webapp.tables.splitting import Row

_QUOTED_ROWS = 3


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    columns: list[Sequence[str]]
    lines: Array  # of each pattern
    notes: list[Message]


def lay_out(grid: Grid, has_header: bool | None) -> Layout:
    if not grid.rows:
        raise Refusal.of("table_empty")
    shape = Shape(grid.rows)
    start = next((index for index, row in enumerate(grid.rows) if shape.is_pattern(row)), 0)
    top = find_header(grid, start, shape, has_header)
    header = None if top is None else header_names(grid.rows, top, start, shape)
    skipped: list[Row] = []
    body: list[Row] = []
    for index, row in enumerate(grid.rows):
        if index == top:
            continue
        if index < start:
            belongs = (top is None or index > top) and is_damaged_pattern(row, shape)
        else:
            belongs = not _is_aside(row, shape, header, len(grid.rows) - index)
        (body if belongs else skipped).append(row)
    if not body or (len(body) == 1 and shape.reach > 1 and not shape.kinds):
        raise Refusal.of("table_has_no_patterns")
    for row in body:
        if not shape.fits(row):
            raise Refusal.of("row_of_other_width", row=row.line, count=row.reach, width=shape.reach)
    columns, lines = _columns(grid, body, shape, Row(0, header or []).reach)
    notes = _notes(grid, skipped)
    if header and has_header is None and all(cell.isdigit() for cell in header if cell):
        notes.append(Message.of("numbers_are_header", row=grid.rows[start].line))
    return Layout(header and (header + [""] * len(columns))[: len(columns)], columns, lines, notes)


def _is_aside(row: Row, shape: Shape, header: list[str] | None, from_end: int) -> bool:
    first = row.cells[0]
    if len(row.cells) == shape.width and first[-1:].isdigit() and first[0] in "-.0123456789" and row.cells[-1]:
        return False
    if row.cells == header or shape.is_remark(row):
        return True
    if from_end > _QUOTED_ROWS or not names.says(names.TOTAL, row.filled[0]):
        return False
    # "Media" is also a size, in a column of words.
    return 0 in shape.kinds or [other.cells[0] for other in shape.sample if other is not row].count(first) == 0


def _columns(grid: Grid, body: list[Row], shape: Shape, named: int) -> tuple[list[Sequence[str]], Array]:
    block, lines = grid.block, np.array([row.line for row in body])
    width = shape.width if block else max(named, *(row.reach for row in body))
    count = len(body) + (len(block.lines) if block else 0)
    sizes.check_table(count, count * (shape.reach if block else width))
    if width > sizes.COLUMNS:
        raise Refusal.of("too_many_inputs", limit=limits.INPUTS)
    padded = (row.cells[:width] + [""] * (width - len(row.cells)) for row in body)
    columns: list[Sequence[str]] = list(zip(*padded, strict=True))
    if block is None:
        return columns, lines
    if block.width != shape.width:
        raise Refusal.of("row_of_other_width", row=int(block.lines[0]), count=block.width, width=shape.width)
    cut = int(np.searchsorted(lines, block.lines[0]))
    columns = [block.column(position, cells[:cut], cells[cut:]) for position, cells in enumerate(columns)]
    return columns, np.concatenate([lines[:cut], block.lines, lines[cut:]])


def _notes(grid: Grid, skipped: list[Row]) -> list[Message]:
    notes = [
        Message.of("text_row_left_out", row=row.line, text=quoted(" ".join(row.filled)))
        for row in skipped[:_QUOTED_ROWS]
    ]
    if more := [row.line for row in skipped[_QUOTED_ROWS:]]:
        notes.append(Message.of("text_rows_left_out", count=len(more), rows=names.spans(more)))
    filled = len(grid.rows) + (len(grid.block.lines) if grid.block else 0)
    if (empty := grid.rows[-1].line - grid.rows[0].line + 1 - filled - _wrapped_lines(grid.rows)) > 0:
        notes.append(Message.of("empty_rows_left_out", count=empty))
    return notes


def _wrapped_lines(rows: list[Row]) -> int:
    return sum(cell.count("\n") for row in rows[:_QUOTED_ROWS] for cell in row.cells)
