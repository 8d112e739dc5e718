"""Find the row that names the columns, among those above the first sound pattern."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from webapp.learning.messages import Refusal
from webapp.tables import names
from webapp.tables.cells import Kind, kind_of
from webapp.tables.grid import Grid
from webapp.tables.options import Separator
from webapp.tables.shape import Shape
from webapp.tables.splitting import COMMENT, Row


def find_header(grid: Grid, start: int, shape: Shape, has_header: bool | None) -> int | None:
    rows = grid.rows
    if has_header is False:
        return None
    texts = [index for index in range(start) if has_header or not is_damaged_pattern(rows[index], shape)]
    fitting = [index for index in texts if _as_names(rows[index], shape) is not None]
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
    is_labelled = len(labels) > 2 and (_count_up(labels) or (0 not in shape.kinds and len(set(labels)) == len(labels)))
    return ["", *cells] if row.reach == shape.reach - 1 and is_labelled else None


def _count_up(labels: list[str]) -> bool:
    if not all(label.isdecimal() for label in labels):
        return False
    return all(int(after[:9]) == int(before[:9]) + 1 for before, after in pairwise(labels))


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


def header_names(rows: Sequence[Row], top: int, start: int, shape: Shape) -> list[str]:
    header = _as_names(rows[top], shape) or rows[top].cells
    if 0 < top < start and rows[top - 1].line + 1 == rows[top].line and len(rows[top - 1].filled) > 1:
        # A cell merged over two rows has its text in the upper one.
        return [name or above for name, above in zip_longest(header, rows[top - 1].cells, fillvalue="")]
    return header


def is_damaged_pattern(row: Row, shape: Shape) -> bool:
    """A row before the first sound pattern may be one with a slip in it. Taking it for a title would hide the slip."""
    if len(row.filled) < 2 or shape.is_comment(row) or row.cells[0].endswith(":") or _is_numbered(row):
        return False
    if not shape.fits(row):
        numbers = sum(kind_of(cell) is Kind.NUMBER for cell in row.filled)
        return numbers > 1 and 2 * numbers >= len(row.filled)
    if shape.shares_a_label(row):
        return True
    values, words = shape.count(row)
    return values >= max(1, words) and 2 * len(row.filled) > shape.reach and not _names_a_target(row)
