"""Patterns written as columns, as lecture slides write them."""

from collections import Counter
from dataclasses import replace

from webapp.learning import limits
from webapp.learning.messages import Message, Refusal
from webapp.tables import names, sizes
from webapp.tables.cells import Kind, kind_of, quoted
from webapp.tables.grid import Grid
from webapp.tables.splitting import Row

_SAMPLE_CELLS = 30


def looks_turned(grid: Grid) -> bool:
    """Whether the names run down the first column, each with its values beside it."""
    if grid.block or len(grid.rows) > limits.INPUTS + 1:
        return False
    rows = [row.filled[:_SAMPLE_CELLS] for row in grid.rows if row.reach > 2]
    if len(rows) < 2 or not rows[-1] or kind_of(rows[-1][0]) is Kind.NUMBER:
        return False
    rows = [row for row in rows if len(row) == len(rows[-1])]
    heads = [row[0] for row in rows]
    if len(rows) < 2 or len(set(heads)) < len(heads) or not all(_holds_values(row) for row in rows[:-1]):
        return False
    *inputs, target = heads
    named = names.says(names.TARGET_LETTER, target) and any(names.says(names.INPUT, name) for name in inputs)
    labels, last_column = set(rows[-1][1:]), {row[-1] for row in rows}
    wide = len(rows[-1]) > len(rows) + 1 and len(labels) == 2 and len(last_column) > 2
    return named or wide or (names.says(names.TARGET, target) and not names.says(names.TARGET, inputs[-1]))


def _holds_values(row: list[str]) -> bool:
    return kind_of(row[0]) is not Kind.NUMBER and all(kind_of(cell) is not Kind.WORD for cell in row[1:])


def turn(grid: Grid) -> Grid:
    titles = [row for row in grid.rows if len(row.filled) == 1 and kind_of(row.filled[0]) is Kind.WORD]
    rows = [row for row in grid.rows if len(row.filled) > 1 or kind_of(row.filled[0]) is not Kind.WORD]
    if not rows:
        raise Refusal.of("table_has_no_patterns")
    if len(rows) > sizes.COLUMNS:
        raise Refusal.of("too_many_inputs", limit=limits.INPUTS)
    width = Counter(row.reach for row in rows).most_common(1)[0][0]
    sizes.check_roughly(width, width * len(rows))
    for row in rows:
        if not len(row.cells) >= width >= row.reach:
            raise Refusal.of("row_of_other_width", row=row.line, count=row.reach, width=width)
    columns = enumerate(zip(*(row.cells[:width] for row in rows), strict=True), 1)
    notes = [Message.of("text_row_left_out", row=row.line, text=quoted(row.filled[0])) for row in titles[:20]]
    turned = [Row(number, list(cells)) for number, cells in columns if any(cells)]
    return replace(grid, rows=turned, notes=[*grid.notes, *notes, Message.of("patterns_are_columns")])
