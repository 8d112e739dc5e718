"""Any file or pasted text, as rows of text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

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
_BLOCK_CHARACTERS = 100_000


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
    text = _without_empty_end(text)
    lines = text.count("\n") + 1
    if lines > sizes.SPARE_ROWS:
        sizes.check_roughly(lines // 3, 0)  # each row may have blank lines around it
    text = undress(text)
    dialect = find_dialect(text, separator)
    if dialect is None:
        rows = list(Dialect(Separator.TAB).rows(text))
        return ('"' in text and _unwrapped(rows, separator)) or Grid(rows, separator=Separator.TAB)
    if len(text) > _BLOCK_CHARACTERS:
        _check_size(text, lines, dialect)
        if not by_rows and lines > 4 * _EDGE_LINES and (grid := _with_block(text, lines, dialect)):
            return grid
    return Grid(list(dialect.rows(text)), separator=dialect.separator)


def _without_empty_end(text: str) -> str:
    """A spreadsheet may save a million rows of bare separators."""
    end = text.find("\n", len(text.rstrip(" \t\n,;")))
    if end == 0 or not text or text.isspace():
        raise Refusal.of("table_empty")
    return text[:end] if end > 0 else text


def _check_size(text: str, lines: int, dialect: Dialect) -> None:
    """By counting, since splitting all of a file that is too large would take seconds."""
    raw = np.frombuffer(text.encode(), np.uint8)
    filled = raw > ord(" ")
    if dialect.separator is not Separator.SPACE:
        filled &= raw != ord(CHARACTERS[dialect.separator])
    runs = int(np.count_nonzero(filled[1:] > filled[:-1]))
    blank_lines = int(np.count_nonzero((raw[1:] == ord("\n")) & (raw[:-1] == ord("\n"))))
    # Runs of characters overcount cells that hold spaces, and separators are not there to count between spaces.
    cells = runs if dialect.separator is Separator.SPACE else text.count(CHARACTERS[dialect.separator])
    sizes.check_roughly(lines - blank_lines, cells)


def _with_block(text: str, lines: int, dialect: Dialect) -> Grid | None:
    from webapp.tables.bulk import split_block

    start, end = 0, len(text)
    for _ in range(_EDGE_LINES):
        start, end = text.index("\n", start) + 1, text.rindex("\n", 0, end)
    if text.count('"', 0, start) % 2 or text.count('"', end) % 2:
        return None
    rows = [*dialect.rows(text[:start]), *dialect.rows(text[end + 1 :], lines - _EDGE_LINES + 1)]
    head = text[:start].split("\n")
    titles = [
        head[row.line - 1]
        for row in rows[:3]
        if row.line < len(head) and kind_of(row.filled[0]) is Kind.WORD and Kind.NUMBER not in map(kind_of, row.cells)
    ]
    # Files that were joined end to end repeat their header.
    if len(rows) < _EDGE_LINES // 2 or any(text.find(f"\n{title}\n", start, end) >= 0 for title in titles):
        return None
    block = split_block(text[start:end], dialect, _EDGE_LINES + 1, lines - 2 * _EDGE_LINES)
    return block and Grid(rows, block, dialect.separator)


def _unwrapped(rows: list[Row], separator: Separator | None) -> Grid | None:
    """A spreadsheet that opens a file with the wrong separator puts each whole row in one cell."""
    lines = [" ".join(row.filled).replace("\n", " ") for row in rows]
    text = "\n".join(lines)
    dialect = find_dialect(text, separator)
    if dialect is None:
        return None
    _check_size(text, len(lines), dialect)
    split = [Row(rows[row.line - 1].line, row.cells) for row in dialect.rows(text)]
    return Grid(split, separator=dialect.separator)
