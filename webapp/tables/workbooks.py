"""A sheet of an .xlsx, .xls or .ods workbook, as rows of text."""

import datetime
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from webapp.learning.messages import Message, Refusal
from webapp.tables import names, sizes
from webapp.tables.cells import Kind, kind_of, quoted
from webapp.tables.options import ColumnKey
from webapp.tables.splitting import Row
from webapp.tables.workbook_sizes import check_workbook

_SAMPLE_ROWS = 200
_TEXT_DECIMAL = re.compile(r"-?\d+\.\d+")


@dataclass(frozen=True)
class Worksheet:
    names: tuple[str, ...]
    rows: list[Row]
    notes: list[Message]


def read_sheet(content: bytes, key: ColumnKey | None) -> Worksheet:
    try:
        check_workbook(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            return _read(workbook, key)
    except PasswordError:
        raise Refusal.of("workbook_locked") from None
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a damaged workbook can make the library panic, which Python sees as no Exception
        raise Refusal.of("workbook_unreadable") from None


def _read(workbook: CalamineWorkbook, key: ColumnKey | None) -> Worksheet:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    titles = tuple(sheet.name for sheet in sheets)
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    chosen = visible if key is None else [titles[names.find(key, titles, "no_such_sheet", "sheet")]]
    try:
        return _worksheet(_first_table(workbook, chosen), titles)
    except Refusal as refusal:
        raise Refusal.of(refusal.message.code, **refusal.message.params, sheets=list(titles)) from None


def _worksheet(sheet: CalamineSheet, titles: tuple[str, ...]) -> Worksheet:
    cells: list[list[Any]] = sheet.to_python(preserve_errors=True)
    first_line = sheet.start[0] + 1 if sheet.start else 1
    _check_lost_points(cells[:_SAMPLE_ROWS], first_line)
    notes, rounded, rows = [], [0], []
    for index, row in enumerate(cells):
        if any(texts := [_text(cell, rounded) for cell in row]):
            rows.append(Row(first_line + index, texts))
        row.clear()
    if others := [title for title in titles if title != sheet.name]:
        notes.append(Message.of("sheet_read", name=quoted(sheet.name), names=names.listed(others)))
    if rounded[0]:
        notes.append(Message.of("float_noise_rounded", count=rounded[0]))
    return Worksheet(titles, rows, notes)


def _first_table(workbook: CalamineWorkbook, titles: list[str]) -> CalamineSheet:
    """The first sheet with a few rows of values: a cover or a page of instructions has none."""
    fallback = None
    for title in titles[:20]:
        sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
        sizes.check_roughly(sheet.height, sheet.height * sheet.width)
        rows = sheet.to_python(nrows=_SAMPLE_ROWS)
        if sum(_count_values(row) > 1 for row in rows) > 1:
            return sheet
        if fallback is None or sheet.height * sheet.width > fallback.height * fallback.width:
            fallback = sheet
    if fallback is None:
        raise Refusal.of("table_empty")
    return fallback


def _count_values(row: Iterable[Any]) -> int:
    return sum(kind_of(str(cell)) in (Kind.NUMBER, Kind.TRUTH) for cell in row)


def _text(cell: Any, rounded: list[int]) -> str:
    if type(cell) is float:
        text = repr(cell).removesuffix(".0")
        # A formula's 0.30000000000000004 is the 0.3 that the spreadsheet shows, to its fifteen digits.
        if len(text) > 16 and float(shown := f"{cell:.15g}") == float(f"{cell:.10g}") != cell:
            rounded[0] += 1
            return shown
        return text
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.timedelta):
        return str(cell)
    return str(cell).strip()


def _check_lost_points(rows: list[list[Any]], first_line: int) -> None:
    """Where the comma is the decimal mark, pasting 1.4492 makes the number 14492, and 0.68 stays text."""
    for position, cells in enumerate(zip(*rows, strict=True)):
        numbers = [cell for cell in cells if type(cell) in (int, float)]
        texts = [cell for cell in cells if isinstance(cell, str) and _TEXT_DECIMAL.fullmatch(cell)]
        if not texts or not numbers or any(number % 1 for number in numbers):
            continue
        largest = max(numbers, key=abs)
        if abs(largest) >= 1000 and abs(largest) > 50 * max(abs(float(text)) for text in texts):
            title = cells[0] if isinstance(cells[0], str) and kind_of(cells[0]) is Kind.WORD else f"#{position + 1}"
            row, text = first_line + cells.index(largest), str(int(largest))
            raise Refusal.of("workbook_points_lost", row=row, column=quoted(title), text=text, other=quoted(texts[0]))
