"""Measure a workbook before it is opened.

The library fills in the whole rectangle between the first cell and the last, so a file of a few kilobytes with one
far-off cell, or with a cell repeated a million times, would take gigabytes. And it takes seconds over a large
sheet, so one that is just past a limit is refused here too, by its rows that hold a number.
"""

import io
import re
import struct
import zipfile

from webapp.learning import limits
from webapp.learning.messages import Refusal
from webapp.tables import sizes

_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{4}...\x00...[\x00\x01])\x00\x00", re.S)
_XLSX_CELL = re.compile(rb""" r=["']([A-Za-z]{1,3})(\d{1,9})["'][^>/]*>""")
_XLSX_NUMBER = re.compile(rb"""<c(?: [rs]=["']\w+["']| t=["']n["'])*><[vf]""")
_ODS_NUMBER = re.compile(rb"""value-type=["']float""")
_ODS_ROWS = re.compile(rb"""number-rows-repeated=["'](\d{1,12})""")
_ODS_COLUMNS = re.compile(rb"""number-columns-repeated=["'](\d{1,12})""")
_XLS_ROWS = 65_536
_CHUNK_BYTES = 4_000_000


def check_workbook(content: bytes) -> None:
    if not content.startswith(b"PK"):
        _check_xls(content)
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > sizes.UNPACKED_BYTES:
            raise Refusal.of("workbook_unpacks_too_large", limit=sizes.UNPACKED_BYTES // 1_000_000)
        for part in parts:
            if part.filename == "content.xml":
                _check_ods(archive.read(part))
            elif part.filename.lower().endswith(".xml") and b"sheetData" in (sheet := archive.read(part)):
                _check_xlsx(sheet)


def _check_xls(content: bytes) -> None:
    for record in _XLS_DIMENSIONS.findall(content):
        first_row, end_row, first_column, end_column = struct.unpack("<IIHH", record)
        if first_row < end_row <= _XLS_ROWS and first_column < end_column:
            sizes.check_roughly(0, (end_row - first_row) * (end_column - first_column))


def _check_xlsx(sheet: bytes) -> None:
    sizes.check_roughly(0, sheet.count(b"</c>"))
    numeric_rows = rows = columns = at = 0
    while at >= 0 and numeric_rows <= limits.ROWS and (number := _XLSX_NUMBER.search(sheet, at)):
        numeric_rows, at = numeric_rows + 1, sheet.find(b"</row>", number.end())
    # From the end, where a sheet of too many rows shows it at once.
    for start in reversed(range(0, len(sheet), _CHUNK_BYTES)):
        if cells := _XLSX_CELL.findall(sheet, start, start + _CHUNK_BYTES + 200):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
            sizes.check_roughly(rows, rows * columns)
            sizes.check_table(numeric_rows, numeric_rows * columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def _check_ods(document: bytes) -> None:
    """All sheets count together, since the library loads them together."""
    cells = 0
    for sheet in re.split(rb"<table:table\s", document)[1:]:
        rows = numeric_rows = last_row = columns = 0
        for row in re.split(rb"<table:table-row(?=[\s>/])", sheet)[1:]:
            repeated = _ODS_ROWS.search(row, 0, row.find(b">"))
            rows += (times := int(repeated[1]) if repeated else 1)
            numeric_rows += times if _ODS_NUMBER.search(row) else 0
            if (last_value := max(row.rfind(b"office:value"), row.rfind(b"<text:p"))) >= 0:
                filled = row[: row.find(b">", last_value)]
                written = filled.count(b"<table:table-cell") + filled.count(b"<table:covered-table-cell")
                columns = max(columns, written + sum(int(count) - 1 for count in _ODS_COLUMNS.findall(filled)))
                last_row = rows
                sizes.check_roughly(last_row, cells + last_row * columns)
        sizes.check_table(numeric_rows, numeric_rows * columns)
        cells += last_row * columns
