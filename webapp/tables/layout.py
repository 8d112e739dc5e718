"""Tell a grid's patterns from what surrounds them: titles, the header, units, comments, totals and footers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Refusal
from webapp.tables import names, sizes
from webapp.tables.cells import Kind, kind_of, quoted
from webapp.tables.grid import Grid
from webapp.tables.options import Separator
from webapp.tables.splitting import COMMENT, Row

_SAMPLE_ROWS = 40
_QUOTED_ROWS = 3
_VALUES = (Kind.NUMBER, Kind.TRUTH)


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    columns: list[Sequence[str]]
    lines: Array  # of each pattern
    notes: list[Message]


class Shape:
    """What most rows look like."""

    def __init__(self, rows: Sequence[Row]) -> None:
        # The rows after the first few are the least likely to be titles.
        sample = rows[min(len(rows) // 4, _SAMPLE_ROWS) :][:_SAMPLE_ROWS]
        self.has_comments = 2 * sum(bool(COMMENT.match(row.cells[0])) for row in rows[-200:]) <= len(
            rows[-200:]
        ) or any(kind_of(row.cells[0]) is Kind.NUMBER for row in rows[-_SAMPLE_ROWS:])
        sample = [row for row in sample if not self.is_comment(row)] or list(rows[-_SAMPLE_ROWS:])
        sample = [row for row in sample if row.reach > 1] or sample
        sample = [row for row in sample if any(kind_of(cell) is Kind.NUMBER for cell in row.cells)] or sample
        self.width = _commonest([len(row.cells) for row in sample])
        self.reach = min(self.width, _commonest([row.reach for row in sample]))
        if self.width > sizes.COLUMNS and self.reach > sizes.COLUMNS:
            raise Refusal.of("too_many_inputs", limit=limits.INPUTS)
        self.sample = [row for row in sample if self.fits(row)]
        self.kinds: dict[int, Kind] = {}  # of the columns that hold numbers or truth values
        for position, cells in enumerate(zip(*(row.cells for row in self.sample[-12:]), strict=False)):
            kinds = [kind for kind in map(kind_of, cells) if kind is not Kind.MISSING]
            if kinds and 2 * kinds.count(Kind.NUMBER) >= len(kinds):
                self.kinds[position] = Kind.NUMBER
            elif 4 * kinds.count(Kind.TRUTH) >= 3 * len(kinds) > 0:
                self.kinds[position] = Kind.TRUTH

    def fits(self, row: Row) -> bool:
        return len(row.cells) == self.width or (len(row.cells) >= self.reach and row.reach <= self.width)

    def is_comment(self, row: Row) -> bool:
        return self.has_comments and COMMENT.match(row.cells[0]) is not None

    def count(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, stand where values belong."""
        values = words = 0
        for position, expected in self.kinds.items():
            kind = kind_of(row.cells[position]) if position < len(row.cells) else Kind.MISSING
            if kind in (expected, Kind.NUMBER):
                values += 1
            elif kind is not Kind.MISSING:
                words += 1
        return values, words

    def is_pattern(self, row: Row) -> bool:
        """Beyond doubt."""
        values, words = self.count(row)
        whole = self.fits(row) and len(row.filled) >= min(2, self.reach)
        return whole and not words and (values > 0 or not self.kinds) and not self.is_comment(row)

    def is_remark(self, row: Row) -> bool:
        """Text among the patterns, as opposed to a damaged pattern."""
        if self.is_comment(row):
            return True
        kinds = [kind_of(cell) for cell in row.filled]
        if len(kinds) == 1 and self.reach > 1:
            return kinds[0] in (Kind.WORD, Kind.DATE)
        values, words = self.count(row)
        if self.fits(row):
            return (words > 1 and not values) or (2 * len(kinds) <= self.reach + 1 and row.cells[0].endswith(":"))
        return bool(self.kinds) and kinds[0] is Kind.WORD and (0 in self.kinds or Kind.NUMBER not in kinds)


def _commonest(values: list[int]) -> int:
    return Counter(reversed(values)).most_common(1)[0][0]


def lay_out(grid: Grid, has_header: bool | None) -> Layout:
    if not grid.rows:
        raise Refusal.of("table_empty")
    shape = Shape(grid.rows)
    start = next((index for index, row in enumerate(grid.rows) if shape.is_pattern(row)), 0)
    top = _find_header(grid, start, shape, has_header)
    header = None if top is None else _names(grid.rows, top, start, shape)
    skipped, body = [], []
    for index, row in enumerate(grid.rows):
        if index == top:
            continue
        if index < start:
            belongs = (top is None or index > top) and _is_damaged_pattern(row, shape)
        else:
            belongs = not _is_aside(row, shape, header, len(grid.rows) - index)
        (body if belongs else skipped).append(row)
    if not body:
        raise Refusal.of("table_has_no_patterns")
    for row in body:
        if not shape.fits(row):
            raise Refusal.of("row_of_other_width", row=row.line, count=row.reach, width=shape.reach)
    columns, lines = _columns(grid, body, shape)
    notes = _notes(grid, skipped)
    if header and has_header is None and all(cell.isdigit() for cell in header if cell):
        notes.append(Message.of("numbers_are_header", row=grid.rows[start].line))
    return Layout(header and (header + [""] * len(columns))[: len(columns)], columns, lines, notes)


def _is_damaged_pattern(row: Row, shape: Shape) -> bool:
    """A row before the first sound pattern may be one with a slip in it. Taking it for a title would hide the slip."""
    values = sum(kind_of(cell) in _VALUES for cell in row.filled)
    enough = values > 1 or (values == 1 and shape.fits(row) and len(row.filled) == shape.reach > 1)
    return enough and 2 * values >= len(row.filled) and not shape.is_comment(row) and not _is_numbered(row)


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


def _find_header(grid: Grid, start: int, shape: Shape, has_header: bool | None) -> int | None:
    rows = grid.rows
    if has_header is False:
        return None
    texts = [index for index in range(start) if has_header or not _is_damaged_pattern(rows[index], shape)]
    texts += [index for index in range(start) if index not in texts and _names_a_target(rows[index])]
    fitting = [index for index in sorted(texts) if _as_names(rows[index], shape) is not None]
    if fitting:
        # The row with the most names; of equals the lowest, unless it gives units.
        def merit(index: int) -> tuple[bool, int, bool, int]:
            cells = set(_as_names(rows[index], shape) or ()) - {""}
            units = all(map(names.UNIT.fullmatch, cells))
            return not shape.is_comment(rows[index]), len(cells), not units, index

        return max(fitting, key=merit)
    if _heads_words(rows, start, shape) or _is_numbered_header(rows, start):
        return start
    if texts and grid.separator is not Separator.SPACE:
        last = rows[texts[-1]]
        if len(last.filled) > 1 and not shape.is_comment(last) and (has_header or _are_short(last.filled)):
            raise Refusal.of("header_of_other_width", row=last.line, count=last.reach, width=shape.reach)
    return start if has_header else None


def _are_short(cells: list[str]) -> bool:
    """Like names, and unlike a title with a comma in it."""
    return 2 * sum(" " not in cell for cell in cells) > len(cells) or len(cells) > 2


def _names_a_target(row: Row) -> bool:
    return names.says(names.TARGET, row.filled[-1]) or names.says(names.TARGET, row.filled[0])


def _as_names(row: Row, shape: Shape) -> list[str] | None:
    """This row's cells as one name for each column, if they can be that."""
    cells = row.cells
    if COMMENT.match(cells[0]):
        bare = cells[0].lstrip("#%/ ")
        cells = [bare, *cells[1:]] if bare else cells if shape.fits(row) else cells[1:]
    row = Row(row.line, cells)
    if len(row.filled) < min(2, shape.reach) or 2 * len(row.filled) < len(shape.kinds):
        return None
    if shape.fits(row):
        return cells
    # R and pandas print no name over the row labels.
    labels = [other.cells[0] for other in shape.sample]
    counts = all(label.isdigit() for label in labels) and [int(label[:9]) for label in labels] == [
        int(labels[0][:9]) + step for step in range(len(labels))
    ]
    is_labelled = len(labels) > 2 and (counts or (0 not in shape.kinds and len(set(labels)) == len(labels)))
    return ["", *cells] if row.reach == shape.reach - 1 and is_labelled else None


def _heads_words(rows: Sequence[Row], start: int, shape: Shape) -> bool:
    """Over columns of words, a name is a word that never comes again."""
    first, rest = rows[start], rows[start + 1 : start + 200]
    if Kind.NUMBER in shape.kinds.values() and not _is_numbered(first):
        return False
    new = [all(row.cells[at : at + 1] != [cell] for row in rest) for at, cell in enumerate(first.cells) if cell]
    if shape.kinds:
        return _names_a_target(first) and new[-1]
    return bool(rest) and (2 * sum(new) > len(new) or (_names_a_target(first) and new[-1]))


def _is_numbered(row: Row) -> bool:
    """0, 1, 2, … and then a name, as pandas writes an array with a label added."""
    *numbers, last = row.filled
    return len(numbers) > 1 and numbers == list(map(str, range(len(numbers)))) and kind_of(last) is not Kind.NUMBER


def _is_numbered_header(rows: Sequence[Row], start: int) -> bool:
    """0, 1, 2, … over values that it could not be one of."""
    first, rest = rows[start], rows[start + 1 : start + 200]
    if len(first.filled) < 3 or len(rest) < 4 or first.filled != list(map(str, range(len(first.filled)))):
        return False
    last = {row.filled[-1] for row in rest}
    unlike_class = first.filled[-1] not in last and len(last) <= 2
    return unlike_class or not first.cells[0] or not any(row.cells[0].lstrip("-").isdigit() for row in rest)


def _names(rows: Sequence[Row], top: int, start: int, shape: Shape) -> list[str]:
    header = _as_names(rows[top], shape) or rows[top].cells
    if 0 < top < start and rows[top - 1].line + 1 == rows[top].line and len(rows[top - 1].filled) > 1:
        # A cell merged over two rows has its text in the upper one.
        return [name or above for name, above in zip_longest(header, rows[top - 1].cells, fillvalue="")]
    return header


def _columns(grid: Grid, body: list[Row], shape: Shape) -> tuple[list[Sequence[str]], Array]:
    block, lines = grid.block, np.array([row.line for row in body])
    width = shape.width if block else max(row.reach for row in body)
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
