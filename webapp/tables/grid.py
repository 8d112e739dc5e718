"""Any file or pasted text, as rows of text."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from webapp.learning import limits
from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Refusal
from webapp.tables import sizes
from webapp.tables.cells import Kind, kind_of
from webapp.tables.decoding import decode
from webapp.tables.dressing import undress
from webapp.tables.options import ReadOptions, Separator
from webapp.tables.splitting import CHARACTERS, Dialect, Row, find_dialect

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DECLARED_SEPARATOR = re.compile(r'"?sep=([;,|\t])"?[;,\t ]*(?=\n)', re.I)
_SEPARATORS = {character: separator for separator, character in CHARACTERS.items()}
_EDGE_LINES = 50  # at each end of a large file, where titles and footers are looked for
_EDGE_CHARACTERS = 3_000_000
_BLOCK_CHARACTERS = 100_000
_LINES_PER_ROW = 3  # empty lines count too, once there are more than doubled line ends explain
_BLANK = " \t\n,;"
_ONE_COLUMN = Dialect(Separator.TAB)


class Block(Protocol):
    """The rectangular middle of a large file, which is split by column and never looked at row by row."""

    lines: Array
    width: int

    def column(self, position: int, before: Sequence[str], after: Sequence[str]) -> Sequence[str]: ...


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # those that hold something, but for the block's
    block: Block | None = None
    separator: Separator | None = None  # None in a workbook
    sheets: tuple[str, ...] = ()
    notes: list[Message] = field(default_factory=list)


def is_workbook(content: bytes | str) -> bool:
    return isinstance(content, bytes) and content.startswith(_WORKBOOK_STARTS)


def read_grid(content: bytes | str, options: ReadOptions, *, by_rows: bool = False) -> Grid:
    """With `by_rows` there is no block."""
    sizes.check_file(len(content))
    if isinstance(content, bytes) and is_workbook(content):
        return _workbook_grid(content, options)
    text, notes = decode(content)
    return replace(_text_grid(text, options.separator, by_rows), notes=notes)


def _workbook_grid(content: bytes, options: ReadOptions) -> Grid:
    from webapp.tables.workbooks import read_sheet

    sheet = read_sheet(content, options.sheet)
    grid = Grid(sheet.rows)
    if all(len(row.filled) == 1 for row in sheet.rows):
        grid = _unwrapped(sheet.rows, options.separator) or grid
    return replace(grid, sheets=sheet.names, notes=sheet.notes)


def _text_grid(text: str, separator: Separator | None, by_rows: bool) -> Grid:
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], separator or _SEPARATORS[declared[1]]
    text = undress(_without_empty_end(text))
    dialect = find_dialect(text, separator)
    if len(text) > _BLOCK_CHARACTERS:
        if dialect and not by_rows and (grid := _with_block(text, dialect)):
            return grid
        _check_size(text, dialect or _ONE_COLUMN)
    if dialect:
        return Grid(list(dialect.rows(text)), separator=dialect.separator)
    rows = list(_ONE_COLUMN.rows(text))
    return ('"' in text and _unwrapped(rows, separator)) or Grid(rows, separator=Separator.TAB)


def _without_empty_end(text: str) -> str:
    """A spreadsheet may save a million rows of bare separators."""
    if text[-20:].strip(_BLANK):
        return text
    if not (filled := len(text.rstrip(_BLANK))):
        raise Refusal.of("table_empty")
    return text[: text.find("\n", filled) + 1] or text


def _check_size(text: str, dialect: Dialect) -> None:
    """By counting, since splitting all of a file that is too large would take seconds."""
    raw = np.frombuffer(text.encode(), np.uint8)
    ends, filled = raw == ord("\n"), raw > ord(" ")
    if dialect.separator is Separator.SPACE:
        cells = int(np.count_nonzero(filled[1:] > filled[:-1]))
    else:
        cells = int(np.count_nonzero(raw == ord(CHARACTERS[dialect.separator])))
    rows = max(int(np.count_nonzero(ends[1:] > ends[:-1])), int(np.count_nonzero(ends)) // _LINES_PER_ROW)
    sizes.check_roughly(rows, cells)


def _with_block(text: str, dialect: Dialect) -> Grid | None:
    from webapp.tables.bulk import count_lines, split_block

    start, end = 0, len(text)
    for _ in range(_EDGE_LINES):
        start, end = text.find("\n", start) + 1, text.rfind("\n", 0, end)
        if not 0 < start < end:
            return None
    head, middle, tail = text[:start], _encoded(text, start, end), text[end + 1 :]
    if head.count('"') % 2 or tail.count('"') % 2 or len(head) + len(tail) > _EDGE_CHARACTERS:
        return None
    lines = count_lines(middle)
    rows = [*dialect.rows(head), *dialect.rows(tail, _EDGE_LINES + lines + 1)]
    if len(rows) < _EDGE_LINES // 2 or _repeats_a_title(rows[:3], head, middle):
        return None
    if lines > limits.ROWS or lines * len(rows[-2].cells) > limits.CELLS:
        _check_size(text, dialect)
    block = split_block(middle, dialect, _EDGE_LINES + 1, lines)
    return Grid(rows, block, dialect.separator) if block else None


def _encoded(text: str, start: int, end: int) -> bytes:
    """In pieces, since a slice of it all would be one more copy of the file."""
    raw = io.BytesIO()
    raw.writelines(text[at : min(end, at + _BLOCK_CHARACTERS)].encode() for at in range(start, end, _BLOCK_CHARACTERS))
    return raw.getvalue()


def _repeats_a_title(rows: list[Row], head: str, middle: bytes) -> bool:
    """Files that were joined end to end repeat their header."""
    lines = head.split("\n")
    for row in rows:
        kinds = set(map(kind_of, row.cells))
        if row.line < len(lines) and Kind.WORD in kinds and Kind.NUMBER not in kinds:
            title = lines[row.line - 1].encode()
            # Looking for one letter is many times quicker, and most files of numbers fail that.
            if max(title) in middle and b"\n%s\n" % title in middle:
                return True
    return False


def _unwrapped(rows: list[Row], separator: Separator | None) -> Grid | None:
    """A spreadsheet that opens a file with the wrong separator puts each whole row in one cell."""
    lines = [" ".join(row.filled).replace("\n", " ") for row in rows]
    text = "\n".join(lines)
    dialect = find_dialect(text, separator)
    if dialect is None:
        return None
    _check_size(text, dialect)
    split = [Row(rows[row.line - 1].line, row.cells) for row in dialect.rows(text)]
    return Grid(split, separator=dialect.separator)
