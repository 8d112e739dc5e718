"""CSV for download, which a spreadsheet opens without running anything."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from webapp.learning.numbers import plain

Cell = str | int | float | Fraction | None

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as a Windows code page
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-|[+-]\d+([.,]\d+)?([eE][+-]?\d+)?", re.ASCII)  # a lone dash, or a signed number
_ROWS_PER_CHUNK = 500


def spreadsheet_text(cell: Cell) -> str:
    """Numbers stay numbers. Text that would start a formula gets the apostrophe that marks it as text."""
    if not isinstance(cell, str):
        return "" if cell is None else plain(cell) if isinstance(cell, Fraction) else str(cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def csv_cell(text: str) -> str:
    """One cell, which is safe between commas and between semicolons."""
    return next(csv_chunks([[text]], bom=False)).removesuffix(csv.excel.lineterminator)


def csv_chunks(rows: Iterable[Iterable[Cell]], *, separator: str = ",", bom: bool = True) -> Iterator[str]:
    """The rows as CSV text, a few hundred at a time, so that a response can stream them."""
    if bom:
        yield _BYTE_ORDER_MARK
    remaining = iter(rows)
    while chunk := [[spreadsheet_text(cell) for cell in row] for row in islice(remaining, _ROWS_PER_CHUNK)]:
        # A spreadsheet may split at another separator than ours, so text that holds one is quoted too.
        text = io.StringIO()
        plain_writer = csv.writer(text, delimiter=separator)
        quoting_writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
        for row in chunk:
            joined = "".join(row)
            (quoting_writer if ";" in joined or "\t" in joined else plain_writer).writerow(row)
        yield text.getvalue()
